package engine

import (
	_ "embed" // for go:embed
	"encoding/json"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// computeMargin is how much faster compute passes must be to be chosen.
const computeMargin = 1.3

var (
	//go:embed wgsl/trial.wgsl
	trialSource string
	//go:embed wgsl/rounding.wgsl
	roundingSource string
)

// Traits returns what plans need to know of this adapter. It must be called before any plan is loaded.
func (e *Engine) Traits() (plan.Traits, error) {
	traits, err := e.measured()
	traits.Samples = !e.device.Adapter.Software
	return traits, err
}

// measured returns the traits that take a trial. They are remembered on disk, so that renders repeat exactly.
func (e *Engine) measured() (traits plan.Traits, err error) {
	cache, cacheErr := os.UserCacheDir()
	path := filepath.Join(cache, "weft", "adapters", e.device.Adapter.CacheKey()+".json")
	if text, err := os.ReadFile(path); cacheErr == nil && err == nil && json.Unmarshal(text, &traits) == nil {
		return traits, nil
	}
	if traits, err = e.measure(); err != nil {
		return traits, fmt.Errorf("%s cannot draw: %w", e.device.Adapter.Name, err)
	}
	if cacheErr == nil && os.MkdirAll(filepath.Dir(path), 0o755) == nil {
		// If this fails, the next run measures again.
		_ = atomicfile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(traits) })
	}
	return traits, nil
}

func (e *Engine) measure() (traits plan.Traits, err error) {
	defer func() { _ = e.retire(nil) }() // the trials have no hooks to fail
	p, err := e.loadShader(roundingSource, image.Pt(1, 1), plan.Options{})
	if err != nil {
		return traits, err
	}
	drawn, err := e.Draw(Frame{Clock: plan.Clock{FPS: 1}, Views: []View{{Watchpoint: p.MainOutput().Picture, Size: image.Pt(1, 1), Backdrop: Raw}}})
	if err != nil {
		return traits, err
	}
	traits.Truncates = drawn.Pictures[0].Floats(0, 0)[0] == 1
	// The CPU driver runs draws and compute passes as the same kind of code, and a trial there is slow.
	traits.Compute = !e.device.Adapter.Software && e.trial(true)*computeMargin < e.trial(false)
	return traits, nil
}

// loadShader loads a plan of one full-screen shader.
func (e *Engine) loadShader(source string, size image.Point, opts plan.Options) (*plan.Plan, error) {
	def := &effects.Definition{
		ID:       "weft.trial",
		Passes:   []effects.Pass{{Name: "trial", Program: "trial", Outputs: []effects.Binding{{Key: "color", Value: effects.OutputTex}}}},
		Programs: map[string]effects.Program{"trial": {Source: shaders.Source{File: "<trial>", Text: source}}},
	}
	timebase := flat.Timebase{Loop: graph.DefaultLoop}
	node := &flat.Node{Path: flat.PathOf("trial"), Effect: def.ID, Def: def, Size: size, Timebase: timebase}
	output := flat.Output{From: flat.Source{Node: node.Path, Port: flat.PicturePort}, Size: size, Timebase: timebase}
	g := &flat.Graph{Nodes: []*flat.Node{node}, Outputs: []flat.Output{output}}
	p, findings := new(plan.Planner).CompileGraph(g, opts)
	if findings != nil {
		return nil, findings
	}
	_, err := e.Load(p)
	return p, err
}

// trial returns the seconds that a few frames of a test picture take at best, or infinity if they fail.
func (e *Engine) trial(compute bool) float64 {
	best := math.Inf(1)
	if _, err := e.loadShader(trialSource, image.Pt(1920, 1080), plan.Options{Tune: &plan.Tuning{}, Traits: plan.Traits{Compute: compute}}); err != nil {
		return best
	}
	for range 3 {
		start := time.Now()
		for range 4 {
			if _, err := e.Draw(Frame{Clock: plan.Clock{FPS: 1}}); err != nil {
				return math.Inf(1)
			}
		}
		e.Wait()
		best = min(best, time.Since(start).Seconds())
	}
	return best
}
