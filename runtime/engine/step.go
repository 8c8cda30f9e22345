package engine

import (
	"fmt"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// step is a single pass that is ready to record. The passes that complete it are steps of their own.
type step struct {
	*plan.Pass
	pipeline *pipeline
	bound    []*texture // the ping-pong pairs and the histories that it binds
	swaps    []*texture // those that it writes
	pools    []*buffer  // the buffer pools that it uses
	// bindings caches a bind group for each combination of the pairs' front sides and the pools' positions so far.
	bindings map[uint64]*gpu.Bindings

	table   *texture // the glyph table that it binds, or nil
	growths int      // those of the table when the bindings were made
}

func (l *loadedPlan) newStep(pass *plan.Pass) (step, error) {
	st := step{Pass: pass, bindings: map[uint64]*gpu.Bindings{}}
	program := l.plan.Programs[pass.Program]
	add := func(pairs *[]*texture, id plan.TextureID) {
		if t := l.memory.textures[id]; len(t.sides) > 1 && !slices.Contains(*pairs, t) {
			*pairs = append(*pairs, t)
		}
	}
	for i, r := range program.Resources {
		if r.Kind == shaders.Texture || r.Kind == shaders.StorageTexture {
			add(&st.bound, pass.Bindings[i].Texture)
			if feed := l.plan.Textures[pass.Bindings[i].Texture].Feed; feed != nil && feed.Glyphs != nil {
				st.table = l.memory.textures[pass.Bindings[i].Texture]
			}
		}
		if r.Kind == shaders.StorageTexture && pass.Bindings[i].Level == 0 {
			add(&st.swaps, pass.Bindings[i].Texture)
		}
	}
	for _, t := range pass.Targets() {
		if t.Level == 0 && !st.drawsInPlace(t, l.memory.textures[t.Texture]) {
			add(&st.swaps, t.Texture)
		}
	}
	for id := range l.plan.BufferUses(pass) {
		if b := l.memory.buffers[*id]; b.Pool > 1 && !slices.Contains(st.pools, b) {
			st.pools = append(st.pools, b)
		}
	}
	var err error
	st.pipeline, err = l.engine.pipelineFor(l.plan, pass, false)
	return st, err
}

func (st *step) release() {
	for _, b := range st.bindings {
		b.Release()
	}
}

// passResources returns the textures and buffers that a pass binds now. The result is valid until the next call.
func (l *loadedPlan) passResources(pass *plan.Pass) []gpu.Resource {
	l.resources = l.resources[:0]
	for i, r := range l.plan.Programs[pass.Program].Resources {
		b := pass.Bindings[i]
		bound := gpu.Resource{Level: b.Level, Linear: b.Linear, Wrap: b.Wrap}
		switch r.Kind {
		case shaders.Texture:
			bound.Texture = l.memory.textures[b.Texture].readAt(b.Age)
		case shaders.StorageTexture:
			bound.Texture = l.memory.textures[b.Texture].target(b.Level)
		case shaders.StorageBuffer:
			bound.Buffer = l.memory.member(b)
		}
		l.resources = append(l.resources, bound)
	}
	return l.resources
}

// bindings returns the bind groups of a step, for the present front sides of its pairs and positions of its pools.
func (l *loadedPlan) bindings(st *step) (*gpu.Bindings, error) {
	if st.table != nil && st.table.growths != st.growths {
		st.release()
		clear(st.bindings)
		st.growths = st.table.growths
	}
	var key uint64
	for _, t := range st.bound {
		key = key*uint64(len(t.sides)) + uint64(t.front)
	}
	for _, b := range st.pools {
		key = key*uint64(b.Pool) + uint64(b.first)
	}
	if b, ok := st.bindings[key]; ok {
		return b, nil
	}
	b, err := st.pipeline.Bind(l.passResources(st.Pass), l.memory.uniforms, st.UniformOffset)
	if err == nil {
		st.bindings[key] = b
	}
	return b, err
}

// recordAlone runs a pipeline for the first time, in a submit of its own. The graphics driver may compile it only now,
// and the shader may never end. If either kills the engine, the host then knows which effect is at fault.
func (l *loadedPlan) recordAlone(st *step) error {
	e := l.engine
	if err := e.flush(); err != nil {
		return err
	}
	node := &l.plan.Nodes[st.Node]
	defer e.announce(Activity{
		Node:       node.Path.Canvas(),
		Span:       st.Span,
		What:       "drawing " + l.plan.Effects(st.Pass),
		TimeFactor: passAllowance(node.Size),
	})()
	if err := l.recordStep(st); err != nil {
		return err
	}
	st.pipeline.hasRun = true
	return e.flush()
}

// recordStep records the commands of one step.
func (l *loadedPlan) recordStep(st *step) error {
	var err error
	switch work := st.Work.(type) {
	case *plan.Draw:
		err = l.recordDraw(st, work)
	case *plan.Dispatch:
		err = l.recordDispatch(st, work)
	case *plan.BufferWrite:
		err = l.recordWrite(st, work)
	case *plan.BufferCopy:
		err = l.engine.encoder.CopyBuffer(l.memory.member(st.Bindings[1]), l.memory.member(st.Bindings[0]))
	case *plan.GoCall:
		return l.recordGoCall(st.Pass, work)
	}
	if err != nil {
		return diag.List{passFault(l.plan, st.Pass, err)}
	}
	return nil
}

func (l *loadedPlan) recordDraw(st *step, work *plan.Draw) error {
	bindings, err := l.bindings(st)
	if err != nil {
		return err
	}
	l.attachments = l.attachments[:0]
	for _, t := range work.Targets {
		l.attachments = append(l.attachments, gpu.Attachment{
			Texture:    st.attachment(l.memory.textures[t.Texture], t.Level),
			Level:      t.Level,
			Clear:      t.Clear,
			Overwrites: t.Overwrites,
		})
	}
	l.vertexBuffers = l.vertexBuffers[:0]
	for _, b := range work.VertexBuffers {
		l.vertexBuffers = append(l.vertexBuffers, l.memory.member(b.Binding))
	}
	draw := gpu.Draw{
		Bindings:      bindings,
		Targets:       l.attachments,
		Viewport:      work.Viewport,
		VertexBuffers: l.vertexBuffers,
		Instances:     l.values.Instances(work),
	}
	if draw.Instances > 0 {
		draw.Vertices = l.values.Vertices(work)
	}
	if work.Raster.DepthTest {
		draw.Depth = l.memory.textures[work.Depth].read()
	}
	return l.engine.encoder.Draw(draw)
}

func (l *loadedPlan) recordDispatch(st *step, work *plan.Dispatch) error {
	bindings, err := l.bindings(st)
	if err != nil {
		return err
	}
	if l.drawn {
		l.engine.encoder.DispatchAgain(bindings, work.Workgroups)
		return nil
	}
	return l.engine.encoder.Dispatch(bindings, work.Workgroups)
}

func (l *loadedPlan) recordWrite(st *step, work *plan.BufferWrite) error {
	to := l.memory.member(st.Bindings[0])
	size := l.values.WriteSize(st.Pass)
	room := min(l.plan.Programs[st.Program].Uniforms.Size, to.Size-work.Offset)
	if size > room {
		return fmt.Errorf("it has %d bytes to write, and there is room for %d", size, max(room, 0))
	}
	return l.engine.encoder.CopyRange(to, work.Offset, l.memory.uniforms, st.UniformOffset, size)
}
