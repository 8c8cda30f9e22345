package engine

import (
	"cmp"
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
			if l.plan.Textures[pass.Bindings[i].Texture].IsGlyphTable() {
				st.table = l.memory.textures[pass.Bindings[i].Texture]
			}
		}
		if r.Kind == shaders.StorageTexture && pass.Bindings[i].Level == 0 {
			add(&st.swaps, pass.Bindings[i].Texture)
		}
	}
	draw, isDraw := pass.Work.(*plan.Draw)
	for _, t := range pass.Targets() {
		if t.Level == 0 && (!isDraw || !draw.Continued) && !st.drawsInPlace(t, l.memory.textures[t.Texture]) {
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
		bound := gpu.Resource{
			Level: b.Level, View: b.View, Start: b.Start, Length: b.Length,
			Linear: b.Linear, Wrap: b.Wrap, Sampler: b.Sampler,
		}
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
		from := l.memory.bytes(st.Bindings[0])
		to := l.memory.bytes(st.Bindings[1])
		size := cmp.Or(work.Size, from.Buffer.Size)
		err = l.engine.encoder.CopyRange(to.Buffer, to.Start, from.Buffer, from.Start, size)
	case *plan.TextureCopy:
		ends := l.passResources(st.Pass)
		err = l.engine.encoder.CopyTexels(ends[1], ends[0], work)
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
	l.vertexBuffers = l.vertexBuffers[:0]
	for _, b := range work.VertexBuffers {
		l.vertexBuffers = append(l.vertexBuffers, l.memory.bytes(b.Binding))
	}
	draw := gpu.Draw{
		Bindings:         bindings,
		Targets:          l.colorAttachments(st, work),
		Depth:            l.depthAttachment(work),
		Joins:            work.Joins && l.drawn, // Until then, a fault must be found at the draw that has it.
		Viewport:         work.Viewport,
		DepthRange:       work.DepthRange,
		Scissor:          work.Scissor,
		BlendConstant:    work.BlendConstant,
		StencilReference: work.StencilReference,
		VertexBuffers:    l.vertexBuffers,
		Instances:        l.values.Instances(work),
		First:            work.First,
		BaseVertex:       work.BaseVertex,
		FirstInstance:    work.FirstInstance,
	}
	if draw.Instances > 0 {
		draw.Vertices = l.values.Vertices(work)
	}
	if work.Indices != nil {
		draw.Indices = l.memory.bytes(work.Indices.Binding)
		draw.ShortIndices = work.Indices.Short
	}
	if work.Indirect != nil {
		draw.Indirect = l.memory.bytes(*work.Indirect)
	}
	return l.engine.encoder.Draw(draw)
}

// colorAttachments returns the textures that a draw writes now. The result is valid until the next call.
func (l *loadedPlan) colorAttachments(st *step, work *plan.Draw) []gpu.Attachment {
	l.attachments = l.attachments[:0]
	for i := range work.Targets {
		t := &work.Targets[i]
		attachment := gpu.Attachment{
			Texture:    st.attachment(l.memory.textures[t.Texture], t.Level),
			Level:      t.Level,
			Layer:      t.Layer,
			Clear:      t.Clear,
			ClearValue: t.ClearValue,
			Overwrites: t.Overwrites,
		}
		if t.Resolves {
			attachment.Samples = l.memory.textures[t.Samples].read()
		}
		l.attachments = append(l.attachments, attachment)
	}
	return l.attachments
}

func (l *loadedPlan) depthAttachment(work *plan.Draw) gpu.DepthAttachment {
	d := work.Depth
	if d == nil {
		return gpu.DepthAttachment{}
	}
	return gpu.DepthAttachment{
		Texture: l.memory.textures[d.Texture].read(), Level: d.Level, Layer: d.Layer,
		Clear: d.Clear, ClearValue: d.ClearValue, ClearStencil: d.ClearStencil, StencilValue: d.StencilValue,
		ReadOnly: d.ReadOnly, Discard: d.Name == "" && !work.Continued,
	}
}

func (l *loadedPlan) recordDispatch(st *step, work *plan.Dispatch) error {
	bindings, err := l.bindings(st)
	if err != nil {
		return err
	}
	if work.Indirect != nil {
		return l.engine.encoder.DispatchIndirect(bindings, l.memory.bytes(*work.Indirect))
	}
	if l.drawn {
		l.engine.encoder.DispatchAgain(bindings, work.Workgroups)
		return nil
	}
	return l.engine.encoder.Dispatch(bindings, work.Workgroups)
}

func (l *loadedPlan) recordWrite(st *step, work *plan.BufferWrite) error {
	to := l.memory.member(st.Bindings[0])
	size := cmp.Or(work.Size, l.values.WriteSize(st.Pass))
	room := min(l.plan.Programs[st.Program].Uniforms.Size, to.Size-work.Offset)
	if size > room {
		return fmt.Errorf("it has %d bytes to write, and there is room for %d", size, max(room, 0))
	}
	return l.engine.encoder.CopyRange(to, work.Offset, l.memory.uniforms, st.UniformOffset, size)
}
