package host

import (
	"encoding/json"
	"fmt"
	"io"
	"net/rpc"
	"os"
	"os/signal"
	"sync"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
)

// childVariable is set in the environment of a process that is to be the engine.
const childVariable = "WEFT_ENGINE_PROCESS"

// ServeIfChild makes this process the engine, and never returns, if a Process started it.
// A program that uses this package calls it first thing in main, or in TestMain.
func ServeIfChild() {
	if os.Getenv(childVariable) == "" {
		return
	}
	signal.Ignore(os.Interrupt) // Ctrl+C is for the parent, whose end is this one's
	replies, err := claimStdout()
	if err == nil {
		err = rpc.RegisterName(serviceName, &Service{})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	rpc.ServeConn(pipes{lifeline{os.Stdin}, replies})
	os.Exit(0)
}

// pipes joins the two directions of a connection.
type pipes struct {
	io.Reader
	io.WriteCloser
}

// lifeline ends the process when the parent's end of a pipe closes, even in the middle of a call.
type lifeline struct{ io.Reader }

func (l lifeline) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	if err != nil {
		os.Exit(0)
	}
	return n, nil
}

// A notice is a line on the child's standard error that is meant for the parent. It is written
// before the work that it announces, so it arrives even if that work kills the child.
type notice struct {
	Doing *engine.Activity `json:",omitempty"`
	Node  graph.NodeID     `json:",omitempty"`
	Log   string           `json:",omitempty"`
}

// noticePrefix tells notices from what drivers print.
const noticePrefix = "\x1eweft "

var noticeMu sync.Mutex

func (n notice) send() {
	text, _ := json.Marshal(n) // it holds only strings and numbers
	noticeMu.Lock()
	defer noticeMu.Unlock()
	fmt.Fprintf(os.Stderr, "%s%s\n", noticePrefix, text)
}

func announce(a engine.Activity) { notice{Doing: &a}.send() }
