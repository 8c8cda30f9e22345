package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// errInterrupted ends a command that was told to stop.
var errInterrupted = errors.New("interrupted")

// untilInterrupted returns a context that ends at Ctrl+C or a similar signal, so that a command can clean up.
// A second signal ends the program at once, so that the user can still stop a stream whose reader has stalled.
func untilInterrupted(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
