package script

import (
	"context"
	"slices"
	"time"
)

const (
	// updateEvery spaces the uploads that are carried out while a script is still drawing.
	updateEvery = 300 * time.Millisecond
	batchSize   = 512
	maxHeld     = 1 << 16 // tasks waiting behind an upload
)

// easel does a script's drawing on a second goroutine, in order, while the script goes on.
//
// Copying a canvas costs far more than a stroke, and scripts upload after every few strokes. So an
// upload, and all that follows it, is held back for a while, and dropped if another upload to the
// same texture comes first.
type easel struct {
	held    []task
	uploads int // among held
	flushed time.Time
	batches chan []task
	done    chan struct{}
}

type task struct {
	do      func()
	texture string // set for an upload
}

func newEasel(ctx context.Context) *easel {
	e := &easel{flushed: time.Now(), batches: make(chan []task, 8), done: make(chan struct{})}
	go func() {
		for batch := range e.batches {
			for _, t := range batch {
				if ctx.Err() == nil {
					t.do()
				}
			}
			if batch == nil {
				e.done <- struct{}{}
			}
		}
	}()
	return e
}

func (e *easel) draw(do func()) {
	e.held = append(e.held, task{do: do})
	if len(e.held) >= maxHeld || e.uploads == 0 && len(e.held) >= batchSize {
		e.flush()
	}
}

func (e *easel) upload(texture string, do func()) {
	if i := slices.IndexFunc(e.held, func(t task) bool { return t.texture == texture }); i >= 0 {
		e.held = slices.Delete(e.held, i, i+1)
		e.uploads--
	}
	if e.uploads == 0 {
		e.flush()
	}
	e.held = append(e.held, task{do, texture})
	e.uploads++
	if time.Since(e.flushed) >= updateEvery {
		e.flush()
	}
}

// flush sends off everything that is held.
func (e *easel) flush() {
	if e.uploads > 0 {
		e.flushed = time.Now()
	}
	if len(e.held) > 0 {
		e.batches <- e.held
	}
	e.held, e.uploads = nil, 0
}

// wait returns when all that was sent off has been done.
func (e *easel) wait() {
	e.batches <- nil
	<-e.done
}

// close drops what is still held and ends the goroutine.
func (e *easel) close() {
	e.wait()
	close(e.batches)
}
