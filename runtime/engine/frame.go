package engine

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// step is one draw or dispatch, ready to record.
type step struct {
	*plan.Pass
	pipeline *pipeline
	bound    []*texture // the pairs that it binds
	turns    []*texture // the pairs that it writes the back of
	pools    []*buffer  // those of several members that it uses
	// bindings holds a bind group for each way that the bound pairs and pools have been seen to stand.
	bindings map[uint64]*gpu.Bindings
}

func (s *stage) newStep(pass *plan.Pass) (step, error) {
	st := step{Pass: pass, bindings: map[uint64]*gpu.Bindings{}}
	program := s.plan.Programs[pass.Program]
	add := func(pairs *[]*texture, id plan.TextureID) {
		if t := s.textures[id]; t.lifetime.IsPair() && !slices.Contains(*pairs, t) {
			*pairs = append(*pairs, t)
		}
	}
	for i, r := range program.Resources {
		if r.Kind == shaders.Texture || r.Kind == shaders.StorageTexture {
			add(&st.bound, pass.Bindings[i].Texture)
		}
		if r.Kind == shaders.StorageTexture && pass.Bindings[i].Level == 0 {
			add(&st.turns, pass.Bindings[i].Texture)
		}
	}
	for _, t := range pass.Targets {
		if t.Level == 0 {
			add(&st.turns, t.Texture)
		}
	}
	for id := range s.plan.BufferUses(pass) {
		if b := s.buffers[*id]; b.Pool > 1 && !slices.Contains(st.pools, b) {
			st.pools = append(st.pools, b)
		}
	}
	var err error
	st.pipeline, err = s.engine.pipeline(s.plan, pass, false)
	return st, err
}

func (st *step) release() {
	for _, b := range st.bindings {
		b.Release()
	}
}

// bind returns a pass's resources as its pairs now stand. The result is valid until the next call.
func (s *stage) bind(pass *plan.Pass) []gpu.Resource {
	s.resources = s.resources[:0]
	for i, r := range s.plan.Programs[pass.Program].Resources {
		b := pass.Bindings[i]
		bound := gpu.Resource{Level: b.Level, Linear: b.Linear}
		switch r.Kind {
		case shaders.Texture:
			bound.Texture = s.textures[b.Texture].read()
		case shaders.StorageTexture:
			bound.Texture = s.textures[b.Texture].target(b.Level)
		case shaders.StorageBuffer:
			bound.Buffer = s.member(b)
		}
		s.resources = append(s.resources, bound)
	}
	return s.resources
}

// update brings the values to a frame and uploads the uniforms.
func (s *stage) update(f Frame) error {
	s.values.Apply(f.Changes)
	s.values.Advance(f.Clock)
	for _, script := range s.scripts {
		if err := script.update(s, f); err != nil {
			return err
		}
	}
	if err := s.updateFeeds(f); err != nil {
		return err
	}
	return s.upload()
}

func (s *stage) upload() error {
	if s.uniforms == nil {
		return nil
	}
	return s.uniforms.Write(s.values.Bytes())
}

// encode records a frame. shots are in the order of their taps, and timer may be nil.
func (s *stage) encode(f Frame, shots []shot, timer *gpu.Timer) error {
	if err := s.startFrame(f); err != nil {
		return err
	}
	s.beginFrame(f)
	optional := s.needsOptional(f) || slices.ContainsFunc(shots, func(sh shot) bool { return sh.Tap.Optional })
	encoder := &s.engine.encoder
	for i := 0; ; i++ {
		if i == s.plan.Taps[0].At {
			if err := s.finish(f); err != nil {
				return err
			}
		}
		for ; len(shots) > 0 && shots[0].Tap.At == i; shots = shots[1:] {
			if err := shots[0].encode(s); err != nil {
				return err
			}
		}
		if i == len(s.passes) {
			s.drawn = true
			return encoder.FetchMarks(timer)
		}
		times := 0
		if s.wanted(i, shots, optional) {
			times = s.runs(&s.plan.Passes[i])
		}
		err := encoder.Mark(timer)
		if err == nil {
			err = s.run(s.passes[i], times)
		}
		if err == nil {
			err = encoder.Mark(timer)
		}
		if err != nil {
			return err
		}
	}
}

// run records a pass, with those that complete it, a number of times.
func (s *stage) run(steps []step, times int) error {
	for range times {
		for i := range steps {
			st, record := &steps[i], (*stage).record
			if !st.pipeline.proven {
				record = (*stage).prove
			}
			if err := record(s, st, s.values.Vertices(st.Pass)); err != nil {
				return err
			}
			for _, t := range st.turns {
				t.wrote(times > 1)
			}
			for _, b := range st.pools {
				b.used = true
			}
		}
	}
	return nil
}

// prove runs a pipeline for the first time, alone. A driver may only now compile it, and the shader
// may never end; if either kills the engine, the host then knows which effect to blame.
func (s *stage) prove(st *step, vertices int) error {
	e, node := s.engine, s.plan.Nodes[st.Node]
	if err := e.flush(); err != nil {
		return err
	}
	defer e.doing(Activity{Node: node.ID, Span: st.Span, What: "drawing " + s.plan.Effects(st.Pass), Allowance: s.passAllowance()})()
	if err := s.record(st, vertices); err != nil {
		return err
	}
	st.pipeline.proven = true
	return e.flush()
}

func (s *stage) record(st *step, vertices int) error {
	var err error
	switch st.Kind {
	case plan.ShaderPass:
		err = s.shade(st, vertices)
	case plan.GoPass:
		return s.runGoNode(st.Pass)
	default:
		err = s.transfer(st)
	}
	if err != nil {
		return diag.List{s.fault(st.Pass, err)}
	}
	return nil
}

func (s *stage) shade(st *step, vertices int) error {
	bindings, err := s.bindings(st)
	switch {
	case err != nil:
	case st.Workgroups[0] > 0 && s.drawn:
		s.engine.encoder.DispatchAgain(bindings, st.Workgroups)
	case st.Workgroups[0] > 0:
		err = s.engine.encoder.Dispatch(bindings, st.Workgroups)
	default:
		draw := gpu.Draw{Bindings: bindings, Targets: s.attachments[:0], Viewport: st.Viewport, Vertices: vertices}
		for _, t := range st.Targets {
			draw.Targets = append(draw.Targets,
				gpu.Attachment{Texture: s.textures[t.Texture].target(t.Level), Level: t.Level, Clear: t.Clear, Overwrites: t.Overwrites})
		}
		if st.Raster.DepthTest {
			draw.Depth = s.textures[st.Depth].read()
		}
		s.attachments, err = draw.Targets, s.engine.encoder.Draw(s.feed(st, draw))
	}
	return err
}

func (s *stage) bindings(st *step) (*gpu.Bindings, error) {
	var standing uint64
	for i, t := range st.bound {
		standing |= uint64(t.front) << i
	}
	for _, b := range st.pools {
		standing = standing*uint64(b.Pool) + uint64(b.first)
	}
	if b, ok := st.bindings[standing]; ok {
		return b, nil
	}
	b, err := st.pipeline.Bind(s.bind(st.Pass), s.uniforms, st.UniformOffset)
	if err == nil {
		st.bindings[standing] = b
	}
	return b, err
}

// wanted reports whether a frame needs a pass. shots are the views still to come.
func (s *stage) wanted(index int, shots []shot, optional bool) bool {
	switch pass := &s.plan.Passes[index]; {
	case pass.Still:
		return !s.drawn
	case pass.Glimpse:
		return slices.ContainsFunc(shots, func(sh shot) bool { return sh.Tap.At == index+1 })
	default:
		return optional || !pass.Optional
	}
}
