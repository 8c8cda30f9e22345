package builtins

import (
	"flag"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

const usualReuseSeeds = 4

var reuseSeeds = flag.Int("reuse", usualReuseSeeds, "how many random series of frames to draw with and without reuse")

// withEditedGain returns a catalog in which only the shader of user.gain is another.
func withEditedGain(cat *effects.Catalog) *effects.Catalog {
	defs := slices.Clone(cat.All())
	i := slices.IndexFunc(defs, func(def *effects.Definition) bool { return def.ID == "user.gain" })
	defs[i] = new(*defs[i])
	program := defs[i].Programs["main"]
	program.Source.Text = strings.Replace(program.Source.Text, "return ", "return 0.5 * ", 1)
	defs[i].Programs = map[string]effects.Program{"main": program}
	return effects.NewCatalog(defs, nil)
}

// One engine draws every pass of every frame. The other keeps results, through the same edits of the graph, of a
// shader and of a picture file. With more seeds than usual, the graphs also take in the other built-in effects.
func TestReuseNeverShowsAStalePicture(t *testing.T) {
	dir := t.TempDir()
	const arguments = "-v error -f lavfi -i testsrc2=s=32x20:r=4:d=9 -c:v ffv1 clip.mkv"
	clip := exec.Command("ffmpeg", strings.Fields(arguments)...)
	clip.Dir = dir
	if said, err := clip.CombinedOutput(); err != nil {
		t.Fatal(err, string(said))
	}
	full := newFixture(t)
	catalogs := []*effects.Catalog{full.Catalog, withEditedGain(full.Catalog)}
	const tenPictures = 10 * 24 * 16 * 8
	roomy := enginetest.New(t, nil, engine.Options{})
	cramped := enginetest.New(t, nil, engine.Options{ResultBudget: tenPictures})
	var drawn, saved int
	for seed := range *reuseSeeds {
		s := reuseSeries{
			t: t, seed: seed, dir: dir, catalogs: catalogs,
			engines: [2]*engine.Engine{full.Engine, []*enginetest.Rig{roomy, cramped}[seed%2].Engine},
		}
		s.Editor = graphtest.Editor{
			Random:  rand.New(rand.NewPCG(uint64(seed), 2)),
			Catalog: catalogs[0],
			Effects: []effects.ID{"user.gain", "filter.transform", effects.LayersID, "value.pictureMean"},
		}
		s.options.Traits = full.Options.Traits
		s.run()
		drawn += s.passes[0]
		saved += s.passes[0] - s.passes[1]
	}
	if saved < drawn/4 {
		t.Errorf("reuse saved only %d of %d passes, so little was compared", saved, drawn)
	}
}

// reuseSeries draws the same frames with two engines, of which only the second reuses results.
type reuseSeries struct {
	graphtest.Editor
	t        *testing.T
	seed     int
	dir      string
	catalogs []*effects.Catalog
	engines  [2]*engine.Engine
	passes   [2]int

	planner plan.Planner
	options plan.Options
	doc     *graph.Document
	plan    *plan.Plan
	frame   engine.Frame
}

func (s *reuseSeries) run() {
	s.paintPicture()
	if !s.load(enginetest.Import(s.t, s.Catalog, s.program(), 24, 16)) {
		s.t.Fatalf("seed %d cannot be loaded", s.seed)
	}
	for _, e := range s.engines {
		if err := e.Reset(); err != nil {
			s.t.Fatal(err)
		}
	}
	s.frame = engine.Frame{Clock: plan.Clock{FPS: enginetest.FPS}, Snapshot: true, Await: true}
	for step := range 60 {
		s.compare(step)
		s.frame.Changes = nil
		s.frame.Again = s.frame.Again || s.frame.Snapshot
		s.frame.Snapshot = false
		s.change()
	}
}

// program returns a stack of blended chains. Between them, they have every kind of input that a pass can read.
func (s *reuseSeries) program() string {
	choose := func(options string) string {
		words := strings.Fields(options)
		return words[s.Random.IntN(len(words))]
	}
	const filters = `gain() gain() gain(amount:0.8) gain(amount:osc()) swap() curves() gaussianBlur() transform()
		levels() autoLevels() trails() frameDelay() add(tex:read(o1))`
	sources := []string{
		fmt.Sprintf("image(file: %q)", filepath.Join(s.dir, "picture.png")),
		fmt.Sprintf("video(file: %q)", filepath.Join(s.dir, "clip.mkv")),
		choose("checker() clock() counter(times:2) lettering() bezierPath()"),
	}
	if s.seed >= usualReuseSeeds {
		all := builtins(s.Catalog)
		def := all[s.seed%len(all)]
		if chain, ok := exampleChain(dsl.Example(def, s.Catalog)); ok {
			sources = append(sources, chain)
		}
	}
	text := search + "ramp().write(o1)\nchecker().write(o0)\n"
	for _, i := range s.Random.Perm(len(sources)) {
		text += sources[i]
		for range 2 + s.Random.IntN(4) {
			text += "." + choose(filters)
		}
		text += ".blend(tex: read(o0), opacity: 0.5).write(o0)\n"
	}
	return text + "render(o0)"
}

// exampleChain returns an example program up to its last write, so that more calls can follow.
func exampleChain(example string) (string, bool) {
	_, body, _ := strings.Cut(example, "\n")
	end := strings.LastIndex(body, ".write(")
	return strings.ReplaceAll(body[:max(end, 0)], "o0", "o5"), end > 0
}

// paintPicture gives the picture file new contents, and a new date.
func (s *reuseSeries) paintPicture() {
	picture := image.NewGray(image.Rect(0, 0, 6, 4))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(s.Random.IntN(256))
	}
	file, err := os.Create(filepath.Join(s.dir, "picture.png"))
	if err == nil {
		defer file.Close()
		err = png.Encode(file, picture)
	}
	if err == nil {
		err = os.Chtimes(file.Name(), time.Time{}, time.Unix(s.Random.Int64N(1e9), 0))
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

// change does one of the things that may happen between two frames.
func (s *reuseSeries) change() {
	node := s.plan.Nodes[s.Random.IntN(len(s.plan.Nodes))].Path.Canvas()
	switch s.Random.IntN(12) {
	case 0:
		s.paintPicture()
		s.load(s.doc)
	case 1:
		s.Catalog = s.catalogs[s.Random.IntN(len(s.catalogs))]
		s.load(s.doc)
	case 2, 3:
		s.frame.Clock.Frame++
		s.frame.Again = false
		s.frame.Snapshot = s.Random.IntN(2) == 0
	case 4:
		s.apply(graph.DeleteNodes{Nodes: []graph.NodeID{node}})
	case 5, 6, 7:
		s.apply(s.Edit(s.doc))
	case 8, 9, 10:
		s.drag(node)
	}
}

// drag changes one of a node's numbers.
func (s *reuseSeries) drag(id graph.NodeID) {
	if s.doc.Nodes[id] == nil {
		return
	}
	def, ok := s.Catalog.Lookup(s.doc.Nodes[id].Effect)
	if !ok {
		return
	}
	for _, i := range s.Random.Perm(len(def.Params)) {
		if p := &def.Params[i]; p.Type == effects.TypeFloat && p.Max.IsScalar() {
			value := 0.9*p.Default.Num + 0.1*(p.Min.Num+s.Random.Float64()*(p.Max.Num-p.Min.Num))
			s.apply(graph.SetValue{Node: id, Param: p.Name, Value: effects.Number(value)})
			return
		}
	}
}

// apply makes an edit, unless that is refused or leaves little to draw.
func (s *reuseSeries) apply(edit graph.Edit) {
	next, err := edit.Apply(s.doc)
	if err != nil || next.Width != s.doc.Width || next.Height != s.doc.Height || len(next.Nodes) < len(s.doc.Nodes)-1 {
		return
	}
	if changes, ok := s.plan.Changes(s.doc, next); ok {
		s.frame.Changes = changes
		s.doc = next
	} else {
		s.load(next)
	}
}

func (s *reuseSeries) load(doc *graph.Document) bool {
	s.options.Watch = doc.IDs()
	s.options.Traits.Compute = s.seed%4 == 3
	p, _ := s.planner.Compile(doc, s.Catalog, s.options)
	if p == nil || p.Memory() > 1<<28 {
		return false
	}
	for _, e := range s.engines {
		if _, err := e.Load(p); err != nil {
			s.t.Fatalf("seed %d: %v", s.seed, err)
		}
	}
	s.doc = doc
	s.plan = p
	return true
}

// compare draws the output and a few other nodes with both engines.
func (s *reuseSeries) compare(step int) {
	f := s.frame
	f.Profile = s.Random.IntN(8) == 0
	points := []plan.Watchpoint{s.plan.MainOutput().Picture}
	for range s.Random.IntN(3) {
		points = append(points, s.plan.Watchpoints[s.Random.IntN(len(s.plan.Watchpoints))])
	}
	for _, point := range points {
		view := engine.View{Watchpoint: point, Size: image.Pt(24, 16)}
		view.Backdrop = engine.Raw
		f.Views = append(f.Views, view)
	}
	var results [2]engine.Result
	for i, e := range s.engines {
		f.Reuse = i == 1
		before := e.Stats().Passes
		var err error
		if results[i], err = e.Draw(f); err != nil {
			s.t.Fatalf("seed %d, step %d: %v", s.seed, step, err)
		}
		s.passes[i] += e.Stats().Passes - before - len(points)
	}
	for i, point := range points {
		if !slices.Equal(results[0].Pictures[i].Pix, results[1].Pictures[i].Pix) {
			s.t.Fatalf("seed %d, step %d: %s differs with reuse, in\n%v", s.seed, step, point.Node, s.plan)
		}
	}
}
