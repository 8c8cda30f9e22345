package engine

import (
	_ "embed" // for go:embed
	"encoding/binary"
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
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// computeMargin is how many times as fast as draws compute passes must be, for plans to use them.
const computeMargin = 1.3

var (
	//go:embed wgsl/trial.wgsl
	trialSource string
	//go:embed wgsl/rounding.wgsl
	roundingSource string
)

// latestTraitsFile is the name of the cached copy of the traits that an engine returned last.
const latestTraitsFile = "latest"

// latestTraits is what that file holds. Unlike the file of an adapter, it has the traits that are not measured.
type latestTraits struct {
	Measured plan.Traits `json:"measured"`
	Samples  bool        `json:"samples"`
}

// LatestTraits returns the traits of the adapter that was opened last on this computer, or else the zero Traits.
// They are only a guess at the next adapter's, but no adapter has to be opened for them.
func LatestTraits() plan.Traits {
	var latest latestTraits
	if !readTraitsFile(latestTraitsFile, &latest) {
		return plan.Traits{}
	}
	latest.Measured.Samples = latest.Samples
	return latest.Measured
}

// Traits returns what plans need to know of this adapter. It must be called before any plan is loaded.
// Those that have to be measured are cached on disk, so that renders repeat exactly.
func (e *Engine) Traits() (traits plan.Traits, err error) {
	if name := e.device.Adapter.CacheKey(); !readTraitsFile(name, &traits) {
		if traits, err = e.measureTraits(); err != nil {
			return traits, fmt.Errorf("%s cannot draw: %w", e.device.Adapter.Name, err)
		}
		writeTraitsFile(name, traits)
	}
	traits.Samples = !e.device.Adapter.Software
	if traits != LatestTraits() {
		writeTraitsFile(latestTraitsFile, latestTraits{traits, traits.Samples})
	}
	return traits, nil
}

func traitsPath(name string) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "weft", "adapters", name+".json"), err
}

// readTraitsFile reports whether it could read a file of the cache.
func readTraitsFile(name string, contents any) bool {
	path, err := traitsPath(name)
	if err != nil {
		return false
	}
	text, err := os.ReadFile(path)
	return err == nil && json.Unmarshal(text, contents) == nil
}

// writeTraitsFile writes a file of the cache. If that fails, the next run only takes longer.
func writeTraitsFile(name string, contents any) {
	path, err := traitsPath(name)
	if err == nil && os.MkdirAll(filepath.Dir(path), 0o755) == nil {
		_ = atomicfile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(contents) })
	}
}

// measureTraits draws test shaders, to find how the adapter rounds and whether its compute passes are faster.
func (e *Engine) measureTraits() (traits plan.Traits, err error) {
	defer func() { _ = e.replacePlan(nil) }() // The test shaders have no hooks that could fail.
	p, err := e.loadShader(roundingSource, image.Pt(1, 1), plan.Options{})
	if err != nil {
		return traits, err
	}
	if _, err := e.Draw(Frame{Clock: plan.Clock{FPS: 1}}); err != nil {
		return traits, err
	}
	texel, err := e.readTexels(e.current.memory.textures[p.MainOutput().Picture.Texture].read())
	if err != nil {
		return traits, err
	}
	const one = 0x3c00 // as a half float
	traits.Truncates = binary.LittleEndian.Uint16(texel) == one
	// The CPU driver runs draws and compute passes as the same kind of code, and timing them there is slow.
	traits.Compute = !e.device.Adapter.Software && e.benchmark(true)*computeMargin < e.benchmark(false)
	return traits, nil
}

// readTexels returns the bytes of a texture. Unlike a View, it compiles no shader.
func (e *Engine) readTexels(from *gpu.Texture) ([]byte, error) {
	readback, err := e.device.NewReadback(from)
	if err != nil {
		return nil, err
	}
	defer readback.Release()
	if err := e.recordAndSubmit(func() error { return e.encoder.Fetch(readback) }); err != nil {
		return nil, err
	}
	readback.Start()
	texels := make([]byte, from.Bytes())
	return texels, readback.Read(texels)
}

// loadShader loads a plan of one full-screen shader.
func (e *Engine) loadShader(source string, size image.Point, opts plan.Options) (*plan.Plan, error) {
	outputs := []effects.Binding{{Key: "color", Value: effects.OutputTex}}
	def := &effects.Definition{
		ID:       "weft.trial",
		Passes:   []effects.Pass{{Name: "trial", Program: "trial", Outputs: outputs}},
		Programs: map[string]effects.Program{"trial": {Source: shaders.Source{File: "<trial>", Text: source}}},
	}
	timebase := flat.Timebase{Loop: graph.DefaultLoop}
	node := &flat.Node{Path: flat.PathOf("trial"), Effect: def.ID, Def: def, Size: size, Timebase: timebase}
	output := flat.Output{From: flat.Outlet{Node: node.Path, Port: flat.PicturePort}, Size: size, Timebase: timebase}
	g := &flat.Graph{Nodes: []*flat.Node{node}, Outputs: []flat.Output{output}}
	p, findings := new(plan.Planner).CompileGraph(g, opts)
	if findings != nil {
		return nil, findings
	}
	_, err := e.Load(p)
	return p, err
}

// benchmark returns the shortest time, in seconds, that a few frames of a test picture take. It returns infinity if
// they fail.
func (e *Engine) benchmark(compute bool) float64 {
	best := math.Inf(1)
	opts := plan.Options{Tune: &plan.Tuning{}, Traits: plan.Traits{Compute: compute}}
	if _, err := e.loadShader(trialSource, image.Pt(1920, 1080), opts); err != nil {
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
