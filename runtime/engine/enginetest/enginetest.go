// Package enginetest draws DSL programs on a real device, in the test's own process.
// Tests that use it fail if there is no adapter. On a machine with no GPU, install Mesa's CPU driver.
package enginetest

import (
	"image"
	"iter"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/library"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/loader"
	"github.com/weft/weft/runtime/plan"
)

// FPS is the rate at which a Rig counts frames. With the default loop, 40 frames are one loop.
const FPS = 4

// Catalog returns the built-in effects and those in dirs, all of which must load.
func Catalog(t testing.TB, dirs ...string) *effects.Catalog {
	t.Helper()
	lib, err := library.Open(library.Locations(dirs...), func(jobs []effects.Job) (results []effects.Loaded, _ error) {
		for _, job := range jobs {
			results = append(results, loader.Load(job))
		}
		return results, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := lib.Findings().Err(); err != nil {
		t.Fatal(err)
	}
	return lib.Catalog()
}

// Import returns the document for a program that must have no error, at a size.
func Import(t testing.TB, cat *effects.Catalog, program string, width, height int) *graph.Document {
	t.Helper()
	doc, findings := dsl.Import("test.dsl", program, cat)
	if doc == nil {
		t.Fatal(findings)
		return nil
	}
	doc.Width, doc.Height = width, height
	return doc
}

// Rig is an engine with a catalog. A fault fails the test.
type Rig struct {
	Engine  *engine.Engine
	Catalog *effects.Catalog
	Options plan.Options
	Plan    *plan.Plan // the current one

	t       testing.TB
	planner plan.Planner
}

// New opens an engine that closes with the test.
func New(t testing.TB, cat *effects.Catalog, opts engine.Options) *Rig {
	t.Helper()
	e, err := engine.New(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := e.Close(); err != nil {
			t.Error(err)
		}
	})
	traits, err := e.Traits()
	if err != nil {
		t.Fatal(err)
	}
	return &Rig{Engine: e, Catalog: cat, Options: plan.Options{Traits: traits}, t: t}
}

// Compile plans a document that must have no error.
func (r *Rig) Compile(doc *graph.Document) *plan.Plan {
	r.t.Helper()
	p, findings := r.planner.Compile(doc, r.Catalog, r.Options)
	if findings.HasErrors() || r.Options.Tune != nil && !p.Tuned {
		r.t.Fatal(findings)
	}
	return p
}

// Modes sets Options for each way of planning in turn, and yields its name. Every mode must draw the same picture.
func (r *Rig) Modes() iter.Seq[string] {
	return func(yield func(string) bool) {
		was := r.Options
		defer func() { r.Options = was }()
		for _, mode := range []string{"unoptimised", "general", "tuned", "compute"} {
			r.Options.NoOptimize = mode == "unoptimised"
			r.Options.Traits.Compute = mode == "compute"
			r.Options.Tune = nil
			if mode == "tuned" || mode == "compute" {
				r.Options.Tune = &plan.Tuning{}
			}
			if !yield(mode) {
				return
			}
		}
	}
}

// Load makes a document current. Nodes that the last one also had keep their state.
func (r *Rig) Load(doc *graph.Document) {
	r.t.Helper()
	r.Plan = r.Compile(doc)
	if findings, err := r.Engine.Load(r.Plan); err != nil || findings != nil {
		r.t.Fatal(err, findings)
	}
}

// Draw draws one frame of the output, with straight alpha.
func (r *Rig) Draw(f engine.Frame) *image.NRGBA {
	r.t.Helper()
	f.Clock.FPS = FPS
	f.Await = true
	f.Views = []engine.View{{Watchpoint: r.Plan.MainOutput().Picture, Size: r.Plan.MainOutput().Size}}
	result, err := r.Engine.Draw(f)
	if err != nil {
		r.t.Fatal(err)
	}
	return result.Pictures[0].NRGBA()
}

// Frame draws the frame with that number.
func (r *Rig) Frame(frame int) *image.NRGBA {
	r.t.Helper()
	return r.Draw(engine.Frame{Clock: plan.Clock{Frame: frame}})
}

// Play returns the picture that playing a document from frame 0, with no state, gives at a frame.
func (r *Rig) Play(doc *graph.Document, frame int) *image.NRGBA {
	r.t.Helper()
	r.Load(doc)
	if err := r.Engine.Reset(); err != nil {
		r.t.Fatal(err)
	}
	for earlier := 0; r.Plan.Stateful && earlier < frame; earlier++ {
		r.Frame(earlier)
	}
	return r.Frame(frame)
}

// Render is Play for a DSL program.
func (r *Rig) Render(program string, width, height, frame int) *image.NRGBA {
	r.t.Helper()
	return r.Play(Import(r.t, r.Catalog, program, width, height), frame)
}
