package plan

import (
	"fmt"
	"iter"
	"maps"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// specialise gives every pass a program for its resting values.
func (t *tuner) specialise() error {
	var jobs []job[*optimise.Specialised]
	var passes []*Pass
	for pass := range t.tunable() {
		passes = append(passes, pass)
		program, known := t.plan.Programs[pass.Program], t.known(pass)
		jobs = append(jobs, job[*optimise.Specialised]{
			key:  fmt.Sprintf("%p %x %v %v %v %v", program, known.Uniforms, known.Dynamic, known.Sizes, known.Target, known.Exact),
			keep: []*shaders.Program{program},
			run:  func() (*optimise.Specialised, error) { return optimise.Specialise(program, known) },
		})
	}
	results, err := t.cache.specialised.all(jobs)
	if err != nil {
		return err
	}
	for i, s := range results {
		pass := passes[i]
		pass.Program = t.program(s.Program)
		pass.Bindings, pass.Uniforms = pick(pass.Bindings, s.ResourceFrom), pick(pass.Uniforms, s.FieldFrom)
		t.facts[s.Program] = s.Analysis
	}
	return nil
}

// tunable yields every step that is not left alone.
func (t *tuner) tunable() iter.Seq[*Pass] {
	return func(yield func(*Pass) bool) {
		for i := range t.plan.Passes {
			for step := range t.plan.Passes[i].Steps() {
				if !t.leftAlone(step) && !yield(step) {
					return
				}
			}
		}
	}
}

func pick[T any](from []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = from[index]
	}
	return picked
}

func (t *tuner) known(pass *Pass) optimise.Known {
	program := t.plan.Programs[pass.Program]
	known := optimise.Known{Uniforms: make([]byte, program.Uniforms.Size), Sizes: make([]optimise.Size, len(program.Resources))}
	for i, slot := range pass.Uniforms {
		if known.Dynamic = append(known.Dynamic, t.moving[slot]); !t.moving[slot] {
			placedField{Field: &program.Uniforms.Fields[i]}.write(known.Uniforms, t.resting.Get(slot))
		}
	}
	for i, r := range program.Resources {
		if texture := &t.textures[pass.Bindings[i].Texture]; r.Kind == shaders.Texture && texture.Depth == 0 {
			known.Sizes[i] = optimise.Size{Width: texture.Width, Height: texture.Height, Levels: texture.Levels}
		}
	}
	if len(pass.Targets) > 0 && pass.Viewport == (Viewport{}) {
		target := t.drawnTo(pass.Targets[0])
		known.Target = [2]int{target.Width, target.Height}
	}
	for id := range t.writes(pass) {
		known.Exact = known.Exact || t.textures[id].Written
	}
	return known
}

// tuneCache remembers optimised programs from one plan to the next.
type tuneCache struct {
	specialised memo[*optimise.Specialised]
	fused       memo[*optimise.Fused]
}

// job is a piece of work whose key says all that its result depends on.
type job[T any] struct {
	key  string
	keep []*shaders.Program // those whose addresses the key holds, which must not be reused meanwhile
	run  func() (T, error)
}

// memo holds the results of the jobs that recent plans have needed.
type memo[T any] struct {
	entries map[string]*memoEntry[T]
	now     int
}

type memoEntry[T any] struct {
	keep   []*shaders.Program
	result func() (T, error)
	used   int
}

// all returns the jobs' results, and works out the new ones on every core.
func (m *memo[T]) all(jobs []job[T]) ([]T, error) {
	if m.now++; m.entries == nil {
		m.entries = map[string]*memoEntry[T]{}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range jobs {
		if m.entries[j.key] == nil {
			entry := &memoEntry[T]{keep: j.keep, result: sync.OnceValues(j.run)}
			m.entries[j.key] = entry
			group.Go(func() error {
				_, err := entry.result()
				return err
			})
		}
		m.entries[j.key].used = m.now
	}
	err := group.Wait()
	results := make([]T, len(jobs))
	for i := 0; i < len(jobs) && err == nil; i++ {
		results[i], err = m.entries[jobs[i].key].result()
	}
	maps.DeleteFunc(m.entries, func(_ string, e *memoEntry[T]) bool { return m.now-e.used > keptPlans })
	return results, err
}
