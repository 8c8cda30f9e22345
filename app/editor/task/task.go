// Package task runs slow work off the editor's frame loop, and brings the results back to that loop.
//
// Only the frame loop touches the editor's state. Other goroutines reach it by posting a function to a Queue.
package task

import (
	"context"
	"sync"
)

// Queue carries functions from other goroutines to the frame loop.
type Queue struct {
	wake    func()
	running sync.WaitGroup
	started int // how much work from Start has yet to finish on the frame loop

	mu     sync.Mutex
	posted []func()
}

// NewQueue returns an empty queue. wake must make the frame loop call RunPosted soon. Any goroutine may call it.
func NewQueue(wake func()) *Queue { return &Queue{wake: wake} }

// Start runs work in the background, and then the function that work returns on the frame loop.
// Only the frame loop may call it.
func (q *Queue) Start(work func() (finish func())) {
	q.started++
	q.Go(func() {
		finish := work()
		q.Post(func() {
			q.started--
			finish()
		})
	})
}

// Idle reports whether all work from Start has finished. Only the frame loop may call it.
func (q *Queue) Idle() bool { return q.started == 0 }

// Go runs f on a goroutine that Wait waits for.
func (q *Queue) Go(f func()) { q.running.Go(f) }

// Post runs f on the frame loop. Any goroutine may call it.
func (q *Queue) Post(f func()) {
	q.mu.Lock()
	q.posted = append(q.posted, f)
	q.mu.Unlock()
	q.wake()
}

// Wake asks for a frame. Any goroutine may call it.
func (q *Queue) Wake() { q.wake() }

// RunPosted runs what has been posted so far. The frame loop calls it.
func (q *Queue) RunPosted() {
	q.mu.Lock()
	posted := q.posted
	q.posted = nil
	q.mu.Unlock()
	for _, f := range posted {
		f()
	}
}

// Wait returns when all background work has ended. Every Watcher must have been stopped. It runs nothing posted.
func (q *Queue) Wait() { q.running.Wait() }

// Serial runs background work one piece at a time, so that an older save never overwrites a newer one.
// Its methods belong to the frame loop.
type Serial struct {
	Queue *Queue

	busy    bool
	waiting []func()
}

// Busy reports whether work is under way.
func (s *Serial) Busy() bool { return s.busy }

// WhenIdle calls f at once if no work is under way, and otherwise after that work and the calls already waiting.
func (s *Serial) WhenIdle(f func()) {
	if s.busy {
		s.waiting = append(s.waiting, f)
		return
	}
	f()
}

// Start is Queue.Start for a function that was passed to WhenIdle.
func (s *Serial) Start(work func() (finish func())) {
	s.busy = true
	s.Queue.Start(func() func() {
		finish := work()
		return func() {
			s.busy = false
			finish()
			for !s.busy && len(s.waiting) > 0 {
				next := s.waiting[0]
				s.waiting = s.waiting[1:]
				next()
			}
		}
	})
}

// Watcher is a goroutine that watches something until it is stopped or replaced. The zero Watcher has none.
// Its methods belong to the frame loop.
type Watcher struct{ cancel context.CancelFunc }

// Start stops the present goroutine and runs watch on a new one. watch must return once ctx is done.
// Its post is Queue.Post, except that nothing runs after the watcher has been stopped.
func (w *Watcher) Start(q *Queue, watch func(ctx context.Context, post func(func()))) {
	w.Stop()
	ctx, cancel := context.WithCancel(context.Background())
	w.cancel = cancel
	post := func(f func()) {
		q.Post(func() {
			if ctx.Err() == nil {
				f()
			}
		})
	}
	q.Go(func() { watch(ctx, post) })
}

// Stop ends the goroutine, and does not wait for it.
func (w *Watcher) Stop() {
	if w.cancel != nil {
		w.cancel()
	}
}
