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
	pipeline *gpu.Pipeline
	bound    []*texture // the pairs that it binds
	turns    []*texture // the pairs that it writes the back of
	// bindings holds a bind group for each way that the bound pairs have been seen to stand.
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
		if r.Kind == shaders.StorageTexture {
			add(&st.turns, pass.Bindings[i].Texture)
		}
	}
	desc := gpu.PipelineDesc{Program: program, Resources: s.bind(pass), Raster: pass.Raster}
	for _, t := range pass.Targets {
		desc.Targets = append(desc.Targets, s.textures[t.Texture].Format)
		if t.Level == 0 {
			add(&st.turns, t.Texture)
		}
	}
	node := s.plan.Nodes[pass.Node]
	var err error
	st.pipeline, err = s.engine.pipelines.get(desc, func() func() {
		return s.engine.doing(Activity{Node: node.ID, Span: pass.Span, What: "compiling a shader of " + string(node.Effect)})
	})
	return st, err
}

// doing announces an activity, and returns the function that ends it.
func (e *Engine) doing(a Activity) (done func()) {
	e.opts.Doing(a)
	return func() { e.opts.Doing(Activity{}) }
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
			bound.Texture = s.textures[b.Texture].target(0)
		case shaders.StorageBuffer:
			bound.Buffer = s.buffers[b.Buffer].memory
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
	if s.uniforms == nil {
		return nil
	}
	return s.uniforms.Write(s.values.Bytes())
}

// encode records a frame. looks are in the order of their taps.
func (s *stage) encode(f Frame, looks []look) error {
	if err := s.startFrame(f); err != nil {
		return err
	}
	optional := slices.ContainsFunc(looks, func(l look) bool { return l.tap.Optional })
	for i := 0; ; i++ {
		for ; len(looks) > 0 && looks[0].tap.At == i; looks = looks[1:] {
			if err := looks[0].encode(s); err != nil {
				return err
			}
		}
		if i == len(s.passes) {
			return nil
		}
		if pass := &s.plan.Passes[i]; optional || !pass.Optional {
			if err := s.run(s.passes[i], s.values.Runs(pass)); err != nil {
				return err
			}
		}
	}
}

// run records a pass, with those that complete it, a number of times.
func (s *stage) run(steps []step, times int) error {
	for range times {
		for i := range steps {
			st := &steps[i]
			if err := s.record(st, s.values.Vertices(st.Pass)); err != nil {
				return err
			}
			for _, t := range st.turns {
				t.wrote(times > 1)
			}
		}
	}
	return nil
}

func (s *stage) record(st *step, vertices int) error {
	bindings, err := s.bindings(st)
	if err == nil && st.Workgroups[0] > 0 {
		err = s.engine.encoder.Dispatch(bindings, st.Workgroups)
	} else if err == nil {
		draw := gpu.Draw{Bindings: bindings, Targets: s.attachments[:0], Viewport: st.Viewport, Vertices: vertices}
		for _, t := range st.Targets {
			draw.Targets = append(draw.Targets,
				gpu.Attachment{Texture: s.textures[t.Texture].target(t.Level), Level: t.Level, Clear: t.Clear, Overwrites: t.Overwrites})
		}
		if st.Raster.DepthTest {
			draw.Depth = s.textures[st.Depth].read()
		}
		s.attachments, err = draw.Targets, s.engine.encoder.Draw(draw)
	}
	if err != nil {
		return diag.List{s.fault(st.Pass, err)}
	}
	return nil
}

func (s *stage) bindings(st *step) (*gpu.Bindings, error) {
	var standing uint64
	for i, t := range st.bound {
		standing |= uint64(t.front) << i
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
