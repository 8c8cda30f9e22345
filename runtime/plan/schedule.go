package plan

import (
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// PassKind says what kind of work a pass is.
//
// Only a ShaderPass has code. The Program of any other just describes it: the Resources are the
// textures and buffers that it reads and writes, and the Uniforms the values that it takes. So what
// follows from a pass's reads, writes and slots holds for every kind.
type PassKind uint8

// The kinds of pass.
const (
	ShaderPass PassKind = iota
	// QueuePass copies its uniforms into its one buffer, at that Binding's Offset.
	QueuePass
	// CopyPass copies its first buffer over its second.
	CopyPass
	// GoPass runs the passes of an effect that is written in Go, over a copy of its input.
	GoPass
)

// maxQueueSize is the most bytes that one write of a queue takes from a named value.
const maxQueueSize = 64 << 10

// Conditional reports whether there may be frames in which the pass does not run.
func (p *Pass) Conditional() bool { return len(p.RunIf)+len(p.SkipIf) > 0 || p.Once != "" }

// schedule adds the passes of each of a node's frames. All are planned, each on the condition that the
// scene is its own, so that choosing another takes no new plan.
func (c *compiler) schedule(n *node) {
	frames := n.def.Schedules()
	scene := c.sceneSlot(n)
	for i, frame := range frames {
		first := len(c.plan.Passes)
		for _, step := range frame.Init {
			c.step(n, step)
			p := &c.plan.Passes[len(c.plan.Passes)-1]
			p.Once = c.onceKey(n, &n.def.Passes[step.Index], p)
		}
		for _, step := range frame.Steps {
			if len(c.plan.Passes) > MaxPasses && len(n.def.Frames) > 0 {
				break // the plan will be refused
			}
			c.step(n, step)
		}
		for j := first; scene != 0 && j < len(c.plan.Passes); j++ {
			p := &c.plan.Passes[j]
			p.RunIf = append(p.RunIf, Predicate{Slot: scene, Equals: effects.Number(float64(i))})
		}
	}
}

// sceneSlot returns the slot that holds the index of a node's frame, or 0 if it has no choice of them.
// A value between two rounds down, and one that names no frame picks the first.
func (c *compiler) sceneSlot(n *node) SlotID {
	if len(n.def.Frames) < 2 {
		return 0
	}
	slot := Slot{Kind: PresetSlot, Name: effects.SceneParam, By: n.out.scope.params[effects.SceneParam]}
	for i := range n.def.Frames {
		slot.Table = append(slot.Table, effects.Number(float64(i)))
	}
	slot.Base = c.newSlot(Slot{Name: effects.SceneParam, Value: slot.Table[0]})
	return c.newSlot(slot)
}

func (c *compiler) step(n *node, step effects.Step) {
	if step.Queue {
		queue := &n.def.Queues[step.Index]
		for i := range queue.Writes {
			c.plan.Passes = append(c.plan.Passes, c.write(n, queue.Name, &queue.Writes[i]))
		}
		return
	}
	if n.def.InGo {
		c.plan.Passes = append(c.plan.Passes, c.goPass(n))
		return
	}
	spec := &n.def.Passes[step.Index]
	p := c.pass(n, spec, n.programs[step.Index])
	c.feed(n, spec, n.layouts[step.Index], &p)
	c.spread(n, spec, &p)
	c.jitter(&p)
	c.plan.Passes = append(c.plan.Passes, p)
}

// onceKey identifies a run of an init. An edit to its shader is a new load, and so is one that replaces
// a buffer that it fills, which would otherwise stay empty. A new render size is not.
func (c *compiler) onceKey(n *node, spec *effects.Pass, p *Pass) string {
	var checksum uint32
	for _, file := range n.def.Programs[spec.Program].Source.Files() {
		checksum = crc32.Update(checksum, crc32.IEEETable, []byte(file.Text))
	}
	key := fmt.Sprintf("%s %08x", TextureKey(n.ID, spec.Name), checksum)
	for i, r := range c.plan.Programs[p.Program].Resources {
		ref, _ := n.def.BufferFor(spec, r)
		if b, ok := n.def.Buffer(ref.Buffer); ok && r.Kind == shaders.StorageBuffer && r.Writes && !b.PerPixel {
			key += fmt.Sprint(" ", c.plan.Buffers[p.Bindings[i].Buffer])
		}
	}
	return key
}

// spread copies what an init has seeded to the rest of the pool, so that every offset starts with it.
func (c *compiler) spread(n *node, spec *effects.Pass, p *Pass) {
	b, ok := n.def.Buffer(spec.Seeds)
	for offset := 1; ok && offset < b.Pool; offset++ {
		from, to := c.member(n, effects.BufferRef{Buffer: b.Name}), c.member(n, effects.BufferRef{Buffer: b.Name, PoolOffset: offset})
		p.After = append(p.After, Pass{
			Kind: CopyPass, Node: n.index, Name: "fill pool", Span: spec.Span, Repeat: 1, Bindings: []Binding{from, to},
			Program: c.program(&shaders.Program{Resources: []shaders.Resource{
				{Name: b.Name, Kind: shaders.StorageBuffer}, {Name: b.Name, Kind: shaders.StorageBuffer, Writes: true},
			}}),
		})
	}
}

// write returns the pass for one write of a queue. Its data travels among the frame's uniforms.
func (c *compiler) write(n *node, name string, w *effects.Write) Pass {
	to := c.member(n, w.BufferRef)
	to.Offset = w.Offset
	p := Pass{Kind: QueuePass, Node: n.index, Name: name, Span: w.Span, Repeat: 1, Bindings: []Binding{to}}
	program := &shaders.Program{Resources: []shaders.Resource{{Name: w.Buffer, Kind: shaders.StorageBuffer, Writes: true}}}
	add := func(name string, slot SlotID, count int) {
		block := &program.Uniforms
		block.Fields = append(block.Fields, shaders.Field{Name: name, Offset: block.Size, Type: w.Type, Rows: 1, Columns: count, Stride: 4})
		block.Size += 4 * count
		p.Uniforms = append(p.Uniforms, slot)
	}
	switch w.From {
	case "":
		add("data", c.newSlot(Slot{Name: name, Value: effects.Vector(slices.Clone(w.Data)...)}), len(w.Data))
	case effects.QueueInputs:
		for _, input := range []string{"time", "width", "height", "aspect"} {
			add(input, c.builtin(effects.BuiltinNamed(input), input), 1)
		}
	default:
		add(w.From, c.control(n, nil, w.From), min(max(c.plan.Buffers[to.Buffer].Size-w.Offset, 4), maxQueueSize)/4)
	}
	p.Program = c.program(program)
	return p
}

// Queued returns how many bytes a QueuePass has to write in the current frame.
func (v *Values) Queued(p *Pass) int {
	size := 0
	for _, slot := range p.Uniforms {
		if value := v.current[slot]; value.IsScalar() {
			size += 4
		} else {
			size += 4 * len(value.Vec)
		}
	}
	return size
}
