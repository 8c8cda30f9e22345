package editor

import (
	"sync/atomic"
	"time"

	"gioui.org/app"
)

// window is a Gio window that never misses a request for a frame.
type window struct {
	app.Window
	wanted, ended chan struct{}
	due           atomic.Bool // a frame was asked for and has not begun
}

func (w *window) start(options ...app.Option) {
	w.wanted, w.ended = make(chan struct{}, 1), make(chan struct{})
	w.Option(options...)
	go w.keepAsking()
}

func (w *window) stop() { close(w.ended) }

// wake asks for a frame. Any goroutine may call it.
func (w *window) wake() {
	w.due.Store(true)
	select {
	case w.wanted <- struct{}{}:
	default:
	}
}

// keepAsking repeats each request until its frame begins, because Gio drops an Invalidate that
// comes while it draws a frame that an earlier one asked for.
func (w *window) keepAsking() {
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
