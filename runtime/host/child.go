package host

import (
	"encoding/json"
	"fmt"
	"io"
	"net/rpc"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/script"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
)

// childVariable is set in the environment of a process that is to be the engine.
const childVariable = "WEFT_ENGINE_PROCESS"

// serves is set once this program has shown that, started again, it would be the engine.
var serves atomic.Bool

// ServeIfChild makes this process the engine, and never returns, if a Process started it.
// A program that uses this package calls it first thing in main, or in TestMain.
func ServeIfChild() {
	serves.Store(true)
	if os.Getenv(childVariable) == "" {
		return
	}
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // Ctrl+C is for the parent, whose end is this one's; Ignore is no shield on Windows
	replies, err := claimStdout()
	if err == nil {
		err = rpc.RegisterName(serviceName, &Service{})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	books.open()
	script.ObservePainting(announcePainting)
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
	Lane  lane             `json:",omitempty"`
	Fatal string           `json:",omitempty"` // why the child is about to end; Doing is then what is to blame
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

// lane names one goroutine of the child that announces its work.
type lane int64

// The fixed lanes. Each run of an asyncInit has one of its own, after these.
const (
	drawingLane lane = iota
	preparingLane
)

func (l lane) paints() bool { return l > preparingLane }

func announce(a engine.Activity) {
	if a.Background {
		books.announce(preparingLane, a)
	} else {
		books.announce(drawingLane, a)
	}
}

// paintAllowance is a little above the limit at which the interpreter stops an asyncInit by itself.
const paintAllowance = 62

var paintings atomic.Int64

// announcePainting follows one run of an asyncInit, for which no call need be waiting. Once it has been
// told to stop, it has as long as any script to do so.
func announcePainting(def *effects.Definition) (stopping, ended func()) {
	on := preparingLane + lane(paintings.Add(1))
	doing := func(allowance int) {
		books.announce(on, engine.Activity{Span: def.Span, What: "running asyncInit of " + string(def.ID), Allowance: allowance})
	}
	doing(paintAllowance)
	return func() { doing(1) }, func() { books.announce(on, engine.Activity{}) }
}
