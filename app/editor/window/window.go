// Package window has a Gio window that never misses a request for a frame.
package window

import (
	"sync/atomic"
	"time"

	"gioui.org/app"
)

// Window is a Gio window. Call Start before anything else, BeginFrame for each frame, and Stop at the end.
type Window struct {
	app.Window
	wanted, ended chan struct{}
	due           atomic.Bool // A frame was asked for and has not begun.
}

// Start gives the window its first options.
func (w *Window) Start(options ...app.Option) {
	w.wanted = make(chan struct{}, 1)
	w.ended = make(chan struct{})
	w.Option(options...)
	go w.repeatRequests()
}

// Stop ends the goroutine that Start began.
func (w *Window) Stop() { close(w.ended) }

// Wake asks for a frame. Any goroutine may call it.
func (w *Window) Wake() {
	w.due.Store(true)
	select {
	case w.wanted <- struct{}{}:
	default:
	}
}

// BeginFrame records that every request so far is being served.
func (w *Window) BeginFrame() { w.due.Store(false) }

// repeatRequests repeats each request until its frame begins. Gio drops an Invalidate that comes while it is drawing
// a frame that an earlier one asked for.
func (w *Window) repeatRequests() {
	for wait := time.Millisecond; ; wait = min(wait+wait/4, time.Second) {
		var again <-chan time.Time
		if w.due.Load() {
			w.Invalidate()
			again = time.After(wait)
		}
		select {
		case <-again:
		case <-w.wanted:
			wait = time.Millisecond
		case <-w.ended:
			return
		}
	}
}
