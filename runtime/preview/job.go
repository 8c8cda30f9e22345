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
	// leastSide is the shortest side that is rendered. Effects that count in pixels show nothing below it.
	leastSide = 180
	// lead is how many frames a simulation runs before it is shown.
	lead               = 30
	palette effects.ID = "filter.cosinePalette"
	fps                = 60
)

// job is a wish that is ready to draw.
type job struct {
	plan *plan.Plan
	run  host.Run
	key  string // names its picture on disk; "" if that is not kept
}

func newJob(p *plan.Planner, w Wish) (*job, error) {
	source, err := w.document()
	if err != nil {
		return nil, err
	}
	doc := *source
	scale := max(float64(w.Size.X)/float64(doc.Width), float64(w.Size.Y)/float64(doc.Height), leastSide/float64(min(doc.Width, doc.Height)))
	if scale < 1 {
		doc.Width, doc.Height = int(float64(doc.Width)*scale+0.5), int(float64(doc.Height)*scale+0.5)
	}
	compiled, findings := p.Compile(&doc, w.Catalog, plan.Options{Watch: []graph.NodeID{doc.Output}})
	if compiled == nil || w.Doc == nil && findings.HasErrors() {
		return nil, findings
	}
	view := engine.View{Watchpoint: compiled.MainOutput().Picture, Size: w.Size, Backdrop: engine.Checkerboard}
	for _, point := range compiled.Watchpoints {
		if point.Node == view.Watchpoint.Node && point.Primary {
			view.Watchpoint = point
		}
	}
	j := &job{plan: compiled, run: host.Run{Frame: engine.Frame{Clock: plan.Clock{Frame: max(w.Frame, lead), FPS: fps}, Views: []engine.View{view}, Await: true}}}
	if compiled.Stateful {
		j.run.Lead = lead
	}
	// The plan holds every shader, script and value, so it is all that the picture depends on.
	if sum := sha256.New(); w.Doc == nil && json.NewEncoder(sum).Encode([]any{compiled, j.run}) == nil {
		j.key = hex.EncodeToString(sum.Sum(nil)[:16])
	}
	return j, nil
}

func (w Wish) document() (*graph.Document, error) {
	def, known := w.Catalog.Lookup(w.Effect)
	switch {
	case w.Doc != nil:
		return w.Doc, nil
	case known:
		w.Program = dsl.Example(def, w.Catalog)
	case w.Effect != "":
		return nil, fmt.Errorf("there is no effect %s", w.Effect)
	}
	doc, faults := dsl.Import("", w.Program, w.Catalog)
	if doc == nil {
		return nil, faults
	}
	if known && w.Program != def.DefaultProgram {
		return coloured(doc, def, w.Catalog), nil
	}
	return doc, nil
}

// coloured puts a palette before a filter in its example, whose source is grey and would hide what
// the filter does to colour.
func coloured(doc *graph.Document, def *effects.Definition, cat *effects.Catalog) *graph.Document {
	if _, ok := cat.Lookup(palette); !ok || def.ID == palette || def.IsStarter() || def.Ports()[0].Signal != effects.Picture || def.Gives() != effects.Picture {
		return doc
	}
	add := graph.AddNode{ID: doc.FreshID(palette), Effect: palette}
	next, err := graph.Batch{Edits: []graph.Edit{add, graph.Insert{Catalog: cat, Node: add.ID, To: doc.Output, Port: effects.MainPort}}}.Apply(doc)
	if err != nil {
		return doc
	}
	return next
}
