package editor

import "sync"

// tasks carries results from other goroutines to the frame loop, which alone touches the editor.
type tasks struct {
	wake    func() // asks for a frame; any goroutine may call it
	running sync.WaitGroup

	mu   sync.Mutex
	done []func()
}

// start runs work off the frame loop, and the function that it returns on it.
func (t *tasks) start(work func() func()) { t.running.Go(func() { t.post(work()) }) }

// post runs f on the frame loop. Any goroutine may call it.
func (t *tasks) post(f func()) {
	t.mu.Lock()
	t.done = append(t.done, f)
	t.mu.Unlock()
	t.wake()
}

// finish runs what has been posted.
func (t *tasks) finish() {
	t.mu.Lock()
	done := t.done
	t.done = nil
	t.mu.Unlock()
	for _, f := range done {
		f()
	}
}

// halt ends a goroutine that watches something. The zero halt has none.
type halt struct{ stop chan struct{} }

// renew ends the goroutine, and returns the channel whose closing will end the next.
func (h *halt) renew() chan struct{} {
	h.unwatch()
	h.stop = make(chan struct{})
	return h.stop
}

func (h *halt) unwatch() {
	if h.stop != nil {
		close(h.stop)
		h.stop = nil
	}
}
