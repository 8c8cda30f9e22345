package preview

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

const (
	// leastSide is the shortest side that is rendered. Effects that count in pixels show nothing below it.
	leastSide = 180
	// moment is the frame that is shown. A simulation runs up to it.
	moment = 30
	fps    = 60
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
	chief := slices.IndexFunc(compiled.Taps, func(t plan.Tap) bool { return t.Node == doc.Output && t.Chief })
	view := engine.View{Tap: compiled.Taps[max(chief, 0)], Size: w.Size, Backdrop: engine.Checkerboard}
	j := &job{plan: compiled, run: host.Run{Frame: engine.Frame{Clock: plan.Clock{Frame: moment, FPS: fps}, Views: []engine.View{view}, Await: true}}}
	if compiled.Stateful {
		j.run.Lead = moment
	}
	// The plan holds every shader, script and value, so it is all that the picture depends on.
	if sum := sha256.New(); w.Doc == nil && json.NewEncoder(sum).Encode([]any{compiled, j.run}) == nil {
		j.key = hex.EncodeToString(sum.Sum(nil)[:16])
	}
	return j, nil
}

func (w Wish) document() (*graph.Document, error) {
	if w.Doc != nil {
		return w.Doc, nil
	}
	if w.Effect != "" {
		def, ok := w.Catalog.Lookup(w.Effect)
		if !ok {
			return nil, fmt.Errorf("there is no effect %s", w.Effect)
		}
		w.Program = dsl.Example(def, w.Catalog)
	}
	doc, faults := dsl.Import("", w.Program, w.Catalog)
	if doc == nil {
		return nil, faults
	}
	return doc, nil
}
