package engine

import (
	"errors"
	"fmt"
	"maps"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// stage is a plan with everything made that it needs to run.
type stage struct {
	engine   *Engine
	plan     *plan.Plan
	values   *plan.Values
	uniforms *gpu.Buffer
	textures []*texture // by plan.TextureID
	buffers  []*buffer  // by plan.BufferID
	resting  resting
	passes   [][]step // for each pass, itself and then those that complete it
	scripts  []*nodeScript
	latches  map[string]*latch // by plan.Pass.Once
	goNodes  map[goNodeKey]*goNode
	moment   pass.Moment // of the frame being recorded

	drawn bool // a frame has been, so its still passes have run

	resources   []gpu.Resource   // scratch
	attachments []gpu.Attachment // scratch

	vertexBuffers []*gpu.Buffer // scratch
}

func newStage(e *Engine, p *plan.Plan) *stage {
	return &stage{engine: e, plan: p, values: plan.NewValues(p)}
}

// prepare makes the stage ready to draw, borrowing what it can from old, which may be nil and is
// left able to go on.
func (s *stage) prepare(old *stage) error {
	if old == nil {
		old = &stage{}
	}
	if err := s.allocate(old); err != nil {
		return err
	}
	if err := s.compile(); err != nil {
		return err
	}
	if err := s.rehearse(); err != nil {
		return err
	}
	if err := s.startScripts(old); err != nil {
		return err
	}
	if err := s.startGoNodes(old); err != nil {
		return err
	}
	return s.fill(old)
}

// compile finds or makes a pipeline for each pass, and reports every node whose shader is refused.
func (s *stage) compile() error {
	var faults diag.List
	failed := plan.NodeIndex(-1)
	s.passes = make([][]step, len(s.plan.Passes))
	for i := range s.plan.Passes {
		for pass := range s.plan.Passes[i].Steps() {
			if pass.Node == failed {
				continue
			}
			st, err := s.newStep(pass)
			if err != nil {
				failed = pass.Node
				faults.Add(s.explain(pass, err))
			}
			s.passes[i] = append(s.passes[i], st)
		}
	}
	return faults.Err()
}

// explain locates the compiler's refusal of a pass's program.
func (s *stage) explain(pass *plan.Pass, err error) diag.Diagnostic {
	refusal := (*gpu.Error)(nil)
	if !errors.As(err, &refusal) {
		return s.fault(pass, err)
	}
	d := s.plan.Programs[pass.Program].Explain(refusal.Raw)
	d.Node = string(s.plan.Nodes[pass.Node].ID)
	return d
}

// fault locates any other failure of a pass.
func (s *stage) fault(pass *plan.Pass, err error) diag.Diagnostic {
	node := s.plan.Nodes[pass.Node]
	d := diag.Errorf(pass.Span, "gpu", "pass %q of %s cannot run: %v", pass.Name, node.Effect, err)
	d.Node = string(node.ID)
	return d
}

// rehearse records every pass and throws the recording away. The library checks a pass only as it is
// recorded, and a plan must not be swapped in and then fail.
func (s *stage) rehearse() error {
	e := s.engine
	if err := e.device.Begin(&e.encoder); err != nil {
		return err
	}
	defer e.encoder.Discard()
	for _, steps := range s.passes {
		for i := range steps {
			if err := s.record(&steps[i], steps[i].Vertices); err != nil {
				return err
			}
		}
	}
	return nil
}

// blame returns the first pass that uses a texture or buffer, given a test for each kind of use.
func (s *stage) blame(what string, err error, uses func(*plan.Pass, []shaders.Resource) bool) error {
	err = fmt.Errorf("%s cannot be made: %w", what, err)
	for i := range s.plan.Passes {
		for pass := range s.plan.Passes[i].Steps() {
			if uses(pass, s.plan.Programs[pass.Program].Resources) {
				return diag.List{s.fault(pass, err)}
			}
		}
	}
	return err
}

// release frees what the stage does not share with others, any of which may be nil.
// It returns the faults of onDestroy hooks.
func (s *stage) release(others ...*stage) diag.List {
	keep := &stage{goNodes: map[goNodeKey]*goNode{}}
	for _, other := range others {
		if other != nil {
			keep.textures, keep.buffers = append(keep.textures, other.allTextures()...), append(keep.buffers, other.allBuffers()...)
			keep.scripts = append(keep.scripts, other.scripts...)
			maps.Copy(keep.goNodes, other.goNodes)
		}
	}
	for _, steps := range s.passes {
		for _, st := range steps {
			st.release()
		}
	}
	if s.uniforms != nil {
		s.uniforms.Release()
	}
	for _, t := range without(s.allTextures(), keep.textures) {
		t.release()
	}
	for _, b := range without(s.allBuffers(), keep.buffers) {
		b.release()
	}
	return append(s.stopScripts(keep), s.stopGoNodes(keep)...)
}

// without returns the items of all that are not in kept.
func without[T comparable](all, kept []T) []T {
	set := make(map[T]bool, len(kept))
	for _, item := range kept {
		set[item] = true
	}
	var rest []T
	for _, item := range all {
		if !set[item] {
			rest = append(rest, item)
		}
	}
	return rest
}
