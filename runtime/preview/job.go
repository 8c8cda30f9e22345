package preview

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

const (
	// minSide is the shortest side that is rendered. Effects that count in pixels show nothing below it.
	minSide = 180
	// warmUpFrames is how many frames a simulation runs before it is shown.
	warmUpFrames            = 30
	palette      effects.ID = "filter.cosinePalette"
	fps                     = 60
)

// job is a request that has been planned and is ready to draw.
type job struct {
	plan *plan.Plan
	run  host.Run
	key  string // It names the picture in the disk cache. It is "" if the picture is not cached.
}

func newJob(p *plan.Planner, req Request) (*job, error) {
	source, err := req.document()
	if err != nil {
		return nil, err
	}
	doc := *source
	scale := max(
		float64(req.Size.X)/float64(doc.Width),
		float64(req.Size.Y)/float64(doc.Height),
		minSide/float64(min(doc.Width, doc.Height)),
	)
	if scale < 1 {
		doc.Width, doc.Height = int(float64(doc.Width)*scale+0.5), int(float64(doc.Height)*scale+0.5)
	}
	compiled, findings := p.Compile(&doc, req.Catalog, plan.Options{Watch: []graph.NodeID{doc.Output}})
	if compiled == nil || req.Doc == nil && findings.HasErrors() {
		return nil, findings
	}
	view := engine.View{Watchpoint: compiled.MainOutput().Picture, Size: req.Size, Backdrop: engine.Checkerboard}
	for _, point := range compiled.Watchpoints {
		if point.Node == view.Watchpoint.Node && point.Primary {
			view.Watchpoint = point
		}
	}
	frame := engine.Frame{
		Clock: plan.Clock{Frame: max(req.Frame, warmUpFrames), FPS: fps},
		Views: []engine.View{view},
		Await: true,
	}
	j := &job{plan: compiled, run: host.Run{Frame: frame}}
	if compiled.Stateful {
		j.run.WarmUpFrames = warmUpFrames
	}
	// The plan holds every shader, script and value, so it is all that the picture depends on.
	sum := sha256.New()
	if req.Doc == nil && json.NewEncoder(sum).Encode([]any{compiled, j.run}) == nil {
		j.key = hex.EncodeToString(sum.Sum(nil)[:16])
	}
	return j, nil
}

func (req Request) document() (*graph.Document, error) {
	def, known := req.Catalog.Lookup(req.Effect)
	switch {
	case req.Doc != nil:
		return req.Doc, nil
	case known:
		req.Program = dsl.Example(def, req.Catalog)
	case req.Effect != "":
		return nil, fmt.Errorf("there is no effect %s", req.Effect)
	}
	doc, faults := dsl.Import("", req.Program, req.Catalog)
	if doc == nil {
		return nil, faults
	}
	if known && req.Program != def.DefaultProgram {
		return withPalette(doc, def, req.Catalog), nil
	}
	return doc, nil
}

// withPalette puts a palette before a filter in its example, whose source is grey and would hide what
// the filter does to colour.
func withPalette(doc *graph.Document, def *effects.Definition, cat *effects.Catalog) *graph.Document {
	_, hasOwnExample := graph.ExampleOf(def)
	if _, ok := cat.Lookup(palette); !ok || def.ID == palette || hasOwnExample {
		return doc
	}
	if def.IsStarter() || def.Ports()[0].Signal != effects.Picture || def.Gives() != effects.Picture {
		return doc
	}
	add := graph.AddNode{ID: doc.FreshID(palette), Effect: palette}
	insert := graph.Insert{Catalog: cat, Node: add.ID, To: doc.Output, Port: effects.MainPort}
	next, err := graph.Batch{Edits: []graph.Edit{add, insert}}.Apply(doc)
	if err != nil {
		return doc
	}
	return next
}
