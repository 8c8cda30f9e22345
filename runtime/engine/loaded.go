package engine

import (
	"maps"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// loadedPlan is a plan together with all that it needs to run.
type loadedPlan struct {
	engine  *Engine
	plan    *plan.Plan
	values  *plan.Values
	memory  memory
	passes  [][]step // the steps of each pass: the pass itself, and then the passes that complete it
	scripts []*nodeScript
	inits   initFlags
	goNodes map[goNodeKey]*goNode
	flow    *dataflow // nil until it is needed for Frame.Reuse

	clock   plan.Clock // the clock of the frame that is being recorded
	again   bool       // The frame that is being recorded is a held frame that is drawn again.
	drawn   bool       // A frame has been drawn, so the still passes have run.
	resting plan.Resting
	readers [][]int // the passes that read each texture; nil until that is needed
	// skips, if set, chooses steps to leave out of a frame whose picture does not matter.
	skips func(*step) bool

	// These are scratch space for recording a step.
	resources     []gpu.Resource
	attachments   []gpu.Attachment
	vertexBuffers []gpu.Range
}

func newLoadedPlan(e *Engine, p *plan.Plan) *loadedPlan {
	return &loadedPlan{engine: e, plan: p, values: plan.NewValues(p), memory: memory{plan: p}}
}

// prepare makes the loaded plan ready to draw. It shares what it can with old, which may be nil.
// Whether it succeeds or fails, old can still be drawn.
func (l *loadedPlan) prepare(old *loadedPlan) error {
	if old == nil {
		old = &loadedPlan{}
	}
	if old.values != nil {
		l.values.ShareMemory(old.values)
	}
	l.values.ShareTotals(l.engine.totals)
	if err := l.memory.allocate(l.engine.device, &old.memory); err != nil {
		return err
	}
	l.inits = newInitFlags(l.plan, old.inits)
	if err := l.compile(); err != nil {
		return err
	}
	if err := l.dryRun(old); err != nil {
		return err
	}
	if err := l.startScripts(old); err != nil {
		return err
	}
	if err := l.startGoNodes(old); err != nil {
		return err
	}
	return l.memory.fill(l.engine, &old.memory)
}

// compile finds or makes a pipeline for each pass, and reports every node whose shader is refused.
func (l *loadedPlan) compile() error {
	var faults diag.List
	failed := plan.NodeIndex(-1)
	l.passes = make([][]step, len(l.plan.Passes))
	for i := range l.plan.Passes {
		for pass := range l.plan.Passes[i].Steps() {
			if pass.Node == failed {
				continue
			}
			st, err := l.newStep(pass)
			if err != nil {
				failed = pass.Node
				faults.Add(compileFault(l.plan, pass, err))
			}
			l.passes[i] = append(l.passes[i], st)
		}
	}
	return faults.Err()
}

// dryRun records the passes and discards the recording. The WebGPU library checks a pass only when it is
// recorded, and a plan must not become current and then fail.
//
// Of a simple draw whose pipeline has been accepted before, only the bindings can be refused. Such draws are not
// recorded, because in a large graph that takes much time, and memory that the library never gives back. They are
// not even bound if the old plan has a pass with the same signature, because most of them will never run.
func (l *loadedPlan) dryRun(old *loadedPlan) error {
	e := l.engine
	known := map[contentHash]bool{}
	if old.flow != nil && !l.plan.Tuned {
		l.flow = newDataflow(l)
		for i := range old.flow.passes {
			known[old.flow.passes[i].signature] = true
		}
	}
	if err := e.device.Begin(&e.encoder); err != nil {
		return err
	}
	defer e.encoder.Discard()
	accepted := map[*pipeline]bool{}
	for index, steps := range l.passes {
		isKnown := l.flow != nil && known[l.flow.passes[index].signature]
		for i := range steps {
			st := &steps[i]
			if isKnown && l.isSimpleDraw(st) {
				continue
			}
			if (st.pipeline.hasRun || accepted[st.pipeline]) && l.isSimpleDraw(st) {
				if _, err := l.bindings(st); err != nil {
					return diag.List{passFault(l.plan, st.Pass, err)}
				}
			} else if err := l.recordStep(st); err != nil {
				return err
			}
			accepted[st.pipeline] = true
		}
	}
	return nil
}

// isSimpleDraw reports whether a step is a plain draw that uses no buffer, to one target that it does not also bind.
func (l *loadedPlan) isSimpleDraw(st *step) bool {
	draw, isDraw := st.Work.(*plan.Draw)
	if !isDraw || !draw.IsPlain() || len(draw.Targets) != 1 || len(draw.VertexBuffers) > 0 {
		return false
	}
	for i, r := range l.plan.Programs[st.Program].Resources {
		isInput := r.Kind == shaders.Texture && st.Bindings[i].Texture != draw.Targets[0].Texture
		if !isInput && r.Kind != shaders.Sampler {
			return false
		}
	}
	return true
}

// release frees what the loaded plan does not share with others, any of which may be nil.
// It returns the faults of onDestroy hooks.
func (l *loadedPlan) release(others ...*loadedPlan) diag.List {
	keep := &loadedPlan{goNodes: map[goNodeKey]*goNode{}}
	for _, other := range others {
		if other != nil {
			keep.memory.textures = append(keep.memory.textures, other.memory.allTextures()...)
			keep.memory.buffers = append(keep.memory.buffers, other.memory.allBuffers()...)
			keep.scripts = append(keep.scripts, other.scripts...)
			maps.Copy(keep.goNodes, other.goNodes)
		}
	}
	for _, steps := range l.passes {
		for _, st := range steps {
			st.release()
		}
	}
	l.memory.release(&keep.memory)
	return append(l.stopScripts(keep), l.stopGoNodes(keep)...)
}
