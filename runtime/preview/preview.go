// Package preview draws small still pictures of effects and documents in the background.
//
// It has an engine process of its own, which starts on demand and ends when idle, so an effect that
// kills or stalls it costs only its own preview. Pictures are kept on disk by what draws them.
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

// remembered is how many results a Studio holds before it forgets those that are not wanted.
const remembered = 512

// Wish asks for a picture of one of Effect, Program and Doc.
type Wish struct {
	Catalog *effects.Catalog
	Effect  effects.ID      // in its example program
	Program string          // DSL text
	Doc     *graph.Document // its picture is not kept on disk
	Size    image.Point
	Frame   int // the moment shown, unless that is among the first few
}

// Result is what became of a wish. The zero Result is still to come.
type Result struct {
	Picture *image.RGBA // opaque
	Err     error
}

// Studio makes previews. Its methods may be called from any goroutine, and only Close blocks.
type Studio struct {
	changed func()
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu      sync.Mutex
	moved   *sync.Cond // wanted or jobs has changed, or the studio is closing
	wanted  []Wish
	jobs    map[Wish]*job // planned, and not on disk
	results map[Wish]Result
}

// New returns a studio that keeps its pictures in dir, or nowhere if that is "". changed is called, on
// a goroutine of the studio, after each new result.
func New(dir string, changed func()) *Studio {
	return start(cache(dir), &camera{patience: patience, linger: linger}, changed)
}

func start(disk cache, cam *camera, changed func()) *Studio {
	ctx, stop := context.WithCancel(context.Background())
	s := &Studio{changed: changed, stop: stop, jobs: map[Wish]*job{}, results: map[Wish]Result{}}
	s.moved = sync.NewCond(&s.mu)
	// Two workers, so that a picture on disk never waits behind one that is being drawn.
	s.workers.Go(func() { s.planAll(ctx, disk) })
	s.workers.Go(func() { s.drawAll(ctx, disk, cam) })
	return s
}

// Want replaces the queue. The first wish is served first.
func (s *Studio) Want(wishes []Wish) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.Equal(wishes, s.wanted) {
		return
	}
	s.wanted = slices.Clone(wishes)
	maps.DeleteFunc(s.jobs, func(w Wish, _ *job) bool { return !slices.Contains(wishes, w) })
	if len(s.results) > remembered {
		maps.DeleteFunc(s.results, func(w Wish, _ Result) bool { return !slices.Contains(wishes, w) })
	}
	s.moved.Broadcast()
}

// Result returns what there is for a wish so far.
func (s *Studio) Result(w Wish) Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.results[w]
}

// Close stops the studio and its engine, even in the middle of a picture.
func (s *Studio) Close() {
	s.mu.Lock()
	s.stop()
	s.moved.Broadcast()
	s.mu.Unlock()
	s.workers.Wait()
}

// next waits for the first wish with no result that is planned, or that is not. It reports false once closed.
func (s *Studio) next(ctx context.Context, planned bool) (Wish, *job, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for ; ctx.Err() == nil; s.moved.Wait() {
		for _, w := range s.wanted {
			if s.results[w] == (Result{}) && (s.jobs[w] != nil) == planned {
				return w, s.jobs[w], true
			}
		}
	}
	return Wish{}, nil, false
}

func (s *Studio) finish(w Wish, r Result) {
	s.mu.Lock()
	s.results[w] = r
	delete(s.jobs, w)
	s.mu.Unlock()
	s.changed()
}

func (s *Studio) planAll(ctx context.Context, disk cache) {
	var planner plan.Planner
	for {
		w, _, ok := s.next(ctx, false)
		if !ok {
			return
		}
		j, err := newJob(&planner, w)
		if err != nil {
			s.finish(w, Result{Err: err})
		} else if picture := disk.load(j.key); picture != nil {
			s.finish(w, Result{Picture: picture})
		} else {
			s.mu.Lock()
			s.jobs[w] = j
			s.moved.Broadcast()
			s.mu.Unlock()
		}
	}
}

func (s *Studio) drawAll(ctx context.Context, disk cache, cam *camera) {
	defer cam.close()
	trim := sync.OnceFunc(disk.trim)
	for {
		w, j, ok := s.next(ctx, true)
		if !ok {
			return
		}
		picture, err := cam.shoot(ctx, j)
		if err == nil {
			disk.save(j.key, picture)
		}
		s.finish(w, Result{picture, err})
		trim()
	}
}
