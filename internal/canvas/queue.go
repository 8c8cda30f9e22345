package canvas

import (
	"context"
	"slices"
	"time"
)

const (
	// snapshotInterval spaces the snapshots that are delivered while drawing goes on.
	snapshotInterval = 300 * time.Millisecond
	// batchSize is how many commands go to the worker at a time.
	batchSize = 512
	// maxPending is how many commands may wait behind a snapshot.
	maxPending = 1 << 16
)

// Queue carries out the drawing of some canvases on a second goroutine, in order, while their caller goes on.
// The queue and its canvases belong to one goroutine.
//
// Copying a canvas costs far more than a stroke, and scripts ask for a snapshot after every few strokes.
// So a snapshot, and all that follows it, is held back for a while. It is dropped if another of the same name
// comes first.
type Queue struct {
	pending   []command
	snapshots int       // The number of snapshots among the pending commands.
	flushed   time.Time // When a snapshot last went to the worker.
	batches   chan []command
	idle      chan struct{}

	// Only commands use these.
	rasteriser Rasteriser
	outline    Path
}

type command struct {
	run      func()
	snapshot string // The name of a snapshot, or "" for any other command.
}

// NewQueue starts a queue. Once ctx is done, it skips its commands. The caller must Close it.
func NewQueue(ctx context.Context) *Queue {
	q := &Queue{flushed: time.Now(), batches: make(chan []command, 8), idle: make(chan struct{})}
	go q.work(ctx)
	return q
}

// work runs each batch. It answers a nil batch on idle.
func (q *Queue) work(ctx context.Context) {
	for batch := range q.batches {
		for _, c := range batch {
			if ctx.Err() == nil {
				c.run()
			}
		}
		if batch == nil {
			q.idle <- struct{}{}
		}
	}
}

func (q *Queue) draw(run func()) {
	q.pending = append(q.pending, command{run: run})
	if len(q.pending) >= maxPending || q.snapshots == 0 && len(q.pending) >= batchSize {
		q.Flush()
	}
}

func (q *Queue) snapshot(name string, run func()) {
	if i := slices.IndexFunc(q.pending, func(c command) bool { return c.snapshot == name }); i >= 0 {
		q.pending = slices.Delete(q.pending, i, i+1)
		q.snapshots--
	}
	if q.snapshots == 0 {
		q.Flush()
	}
	q.pending = append(q.pending, command{run, name})
	q.snapshots++
	if time.Since(q.flushed) >= snapshotInterval {
		q.Flush()
	}
}

// Flush sends all the pending commands to the worker.
func (q *Queue) Flush() {
	if q.snapshots > 0 {
		q.flushed = time.Now()
	}
	if len(q.pending) > 0 {
		q.batches <- q.pending
	}
	q.pending = nil
	q.snapshots = 0
}

// wait returns when the worker has run all that it was sent.
func (q *Queue) wait() {
	q.batches <- nil
	<-q.idle
}

// Close waits for the commands that were flushed, drops the others, and ends the worker.
func (q *Queue) Close() {
	q.wait()
	close(q.batches)
}
