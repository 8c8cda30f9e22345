// Package preview draws small still pictures of effects and documents in the background.
//
// It has an engine process of its own, which starts on demand and ends when it is idle. An effect that kills or stalls
// that process therefore loses only its own preview. Pictures are cached on disk under a hash of all that draws them.
package preview

import (
	"context"
	"image"
	"maps"
	"slices"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/plan"
)

const (
	// maxResults is how many results a Renderer holds before it forgets those that are not in its queue.
	maxResults = 512
	// maxDocuments is the same for the pictures of documents, since each edit makes another and outdates the last.
	maxDocuments = 16
)

// Request asks for a picture of an effect, a program or a document. Set only one of Effect, Program and Doc.
type Request struct {
	Catalog *effects.Catalog
	Effect  effects.ID      // The effect is shown in its example program.
	Program string          // DSL text
	Doc     *graph.Document // A document's picture is not cached on disk.
	Size    image.Point
	Frame   int // the frame to show; one before warmUpFrames is replaced by that frame
}

// Result is the outcome of a request. The zero Result means that the request has not been served yet.
type Result struct {
	Picture *image.RGBA // opaque
	Err     error
}

// Renderer makes previews. Its methods may be called from any goroutine, and only Close blocks.
type Renderer struct {
	changed func()
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu      sync.Mutex
	wake    *sync.Cond // It is signalled when queue or jobs changes, and when the renderer closes.
	queue   []Request
	jobs    map[Request]*job // the requests that have been planned and were not found on disk
	results map[Request]Result
}

// New returns a renderer that keeps its pictures in dir, or nowhere if that is "". changed is called, on
// a goroutine of the renderer, after each new result.
func New(dir string, changed func()) *Renderer {
	return start(cache(dir), &engineProcess{drawTimeout: drawTimeout, idleTimeout: idleTimeout}, changed)
}

func start(disk cache, worker *engineProcess, changed func()) *Renderer {
	ctx, stop := context.WithCancel(context.Background())
	r := &Renderer{changed: changed, stop: stop, jobs: map[Request]*job{}, results: map[Request]Result{}}
	r.wake = sync.NewCond(&r.mu)
	// There are two goroutines, so that a picture on disk never waits behind one that is being drawn.
	r.workers.Go(func() { r.planAll(ctx, disk) })
	r.workers.Go(func() { r.drawAll(ctx, disk, worker) })
	return r
}

// SetQueue replaces the queue. The first request is served first.
func (r *Renderer) SetQueue(requests []Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.Equal(requests, r.queue) {
		return
	}
	r.queue = slices.Clone(requests)
	maps.DeleteFunc(r.jobs, func(req Request, _ *job) bool { return !slices.Contains(requests, req) })
	documents := 0
	for req := range r.results {
		if req.Doc != nil {
			documents++
		}
	}
	isFull := len(r.results) > maxResults
	maps.DeleteFunc(r.results, func(req Request, _ Result) bool {
		return (isFull || req.Doc != nil && documents > maxDocuments) && !slices.Contains(requests, req)
	})
	r.wake.Broadcast()
}

// Result returns the result of a request, or the zero Result if there is none yet.
func (r *Renderer) Result(req Request) Result {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.results[req]
}

// Close stops the renderer and its engine, even in the middle of a picture.
func (r *Renderer) Close() {
	r.mu.Lock()
	r.stop()
	r.wake.Broadcast()
	r.mu.Unlock()
	r.workers.Wait()
}

// next waits until the queue has a request with no result, and returns the first one. It considers only the requests
// that have a job if planned is set, and otherwise only those that have none. It reports false once r is closed.
func (r *Renderer) next(ctx context.Context, planned bool) (Request, *job, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for ; ctx.Err() == nil; r.wake.Wait() {
		for _, req := range r.queue {
			if r.results[req] == (Result{}) && (r.jobs[req] != nil) == planned {
				return req, r.jobs[req], true
			}
		}
	}
	return Request{}, nil, false
}

func (r *Renderer) setResult(req Request, result Result) {
	r.mu.Lock()
	r.results[req] = result
	delete(r.jobs, req)
	r.mu.Unlock()
	r.changed()
}

func (r *Renderer) planAll(ctx context.Context, disk cache) {
	var planner plan.Planner
	for {
		req, _, ok := r.next(ctx, false)
		if !ok {
			return
		}
		j, err := newJob(&planner, req)
		if err != nil {
			r.setResult(req, Result{Err: err})
		} else if picture := disk.load(j.key); picture != nil {
			r.setResult(req, Result{Picture: picture})
		} else {
			r.mu.Lock()
			r.jobs[req] = j
			r.wake.Broadcast()
			r.mu.Unlock()
		}
	}
}

func (r *Renderer) drawAll(ctx context.Context, disk cache, worker *engineProcess) {
	defer worker.close()
	trim := sync.OnceFunc(disk.trim)
	for {
		req, j, ok := r.next(ctx, true)
		if !ok {
			return
		}
		picture, err := worker.render(ctx, j)
		if err == nil {
			disk.save(j.key, picture)
		}
		r.setResult(req, Result{picture, err})
		trim()
	}
}
