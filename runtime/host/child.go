package host

import (
	"fmt"
	"io"
	"net/rpc"
	"os"
	"os/signal"
	"sync/atomic"

	"github.com/weft/weft/effects/script"
)

// childVariable is set in the environment of a process that is to be the engine.
const childVariable = "WEFT_ENGINE_PROCESS"

// canBeEngine is set once this program has called ServeIfChild, which shows that a copy of it can be the engine.
var canBeEngine atomic.Bool

// ServeIfChild makes this process the engine, and never returns, if a Process started it.
// A program that uses this package calls it first thing in main, or in TestMain.
func ServeIfChild() {
	canBeEngine.Store(true)
	if os.Getenv(childVariable) == "" {
		return
	}
	// Ctrl+C is meant for the parent, and this process ends when the parent does. The signal is caught and
	// dropped, because signal.Ignore does not protect a process on Windows.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	replies, err := claimStdout()
	if err == nil {
		err = rpc.RegisterName(serviceName, &Service{})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	guard.start()
	script.ObservePainting(announceAsyncInit)
	rpc.ServeConn(pipes{exitOnClose{os.Stdin}, replies})
	os.Exit(0)
}

// pipes joins the two directions of a connection.
type pipes struct {
	io.Reader
	io.WriteCloser
}

// exitOnClose is a reader that ends the process when the parent's end of the pipe closes, even in the middle of a call.
type exitOnClose struct{ io.Reader }

func (r exitOnClose) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil {
		os.Exit(0)
	}
	return n, nil
}
