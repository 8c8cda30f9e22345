package plan

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// maxQueueSize is the most bytes that one write of a queue takes from a named value.
const maxQueueSize = 64 << 10

// emitPasses adds a node's passes to the plan. If the effect has several schedules, all are planned, each on the
// condition that it is the one selected. Selecting another then takes no new plan.
func emitPasses(n *node) {
	p := n.compiler.plan
	if n.runs {
		emitSound(n)
		selector := scheduleSelector(n)
		for i, schedule := range n.Def.Schedules() {
			first := len(p.Passes)
			emitSchedule(n, schedule)
			selected := Predicate{Slot: selector, Equals: effects.Number(float64(i))}
			for j := first; selector != 0 && j < len(p.Passes); j++ {
				p.Passes[j].RunIf = append(p.Passes[j].RunIf, selected)
			}
		}
	}
	n.passesEnd = len(p.Passes)
}

// scheduleSelector returns the slot that holds the index of a node's schedule, or 0 if the effect has only one.
// A value between two indices rounds down, and a value that is no index selects the first schedule.
func scheduleSelector(n *node) SlotID {
	if len(n.Def.Frames) < 2 {
		return 0
	}
	slot := Slot{Kind: PresetSlot, Name: effects.SceneParam, By: n.scope.param(effects.SceneParam)}
	for i := range n.Def.Frames {
		slot.Table = append(slot.Table, effects.Number(float64(i)))
	}
	slot.Base = n.compiler.newSlot(Slot{Name: effects.SceneParam, Value: slot.Table[0]})
	return n.compiler.newSlot(slot)
}

func emitSchedule(n *node, schedule effects.Schedule) {
	p := n.compiler.plan
	for _, step := range schedule.Setup {
		emitStep(n, step)
	}
	for _, step := range schedule.Init {
		emitStep(n, step)
		pass := &p.Passes[len(p.Passes)-1]
		pass.Once = onceKey(n, &n.Def.Passes[step.Index], pass)
		pass.ResetBy = resetSlots(n)
	}
	for _, step := range schedule.Steps {
		if len(p.Passes) > MaxPasses && len(n.Def.Frames) > 0 {
			return // The plan will be refused.
		}
		emitStep(n, step)
	}
}

func emitStep(n *node, step effects.Step) {
	switch {
	case step.Queue:
		queue := &n.Def.Queues[step.Index]
		for i := range queue.Writes {
			n.compiler.addPass(writePass(n, queue.Name, &queue.Writes[i]))
		}
		for i := range queue.Copies {
			emitCopy(n, queue.Name, &queue.Copies[i])
		}
	case n.Def.InGo:
		n.compiler.addPass(goPass(n))
	default:
		emitShaderPass(n, step.Index)
	}
}

// resetSlots returns the slots of the parameters whose change makes a node's inits run again.
func resetSlots(n *node) (slots []SlotID) {
	for i := range n.Def.Params {
		if p := &n.Def.Params[i]; p.UI.ResetOnChange {
			slots = append(slots, n.scope.param(p.Name))
		}
	}
	return slots
}

// onceKey returns the Once of a pass that initialises a node. The key changes, so that the pass runs again, when its
// shader is edited or when a buffer that it fills is replaced. It does not change with the node's size.
func onceKey(n *node, spec *effects.Pass, pass *Pass) StateKey {
	var checksum uint32
	for _, file := range n.Def.Programs[spec.Program].Source.Files() {
		checksum = crc32.Update(checksum, crc32.IEEETable, []byte(file.Text))
	}
	key := n.key(spec.Name)
	key.Version = fmt.Sprintf("%08x", checksum)
	p := n.compiler.plan
	for binding, r := range p.bindings(pass, shaders.StorageBuffer) {
		ref, _ := n.Def.BufferFor(spec, r)
		if b, ok := n.Def.Buffer(ref.Buffer); ok && r.Writes && !b.PerPixel {
			filled := p.Buffers[binding.Buffer]
			filled.Contents = versionOf([]byte(filled.Contents))
			key.Version += fmt.Sprint(" ", filled)
		}
	}
	return key
}

// writePass returns the pass for one write of a queue. Its data travels among the frame's uniforms.
func writePass(n *node, name string, w *effects.Write) Pass {
	c := n.compiler
	to := n.declaredBuffer(w.BufferRef)
	pass := Pass{
		Node:     n.index,
		Name:     name,
		Span:     w.Span,
		Work:     &BufferWrite{Offset: w.Offset, Size: w.Length},
		Schedule: Schedule{Repeat: 1},
		Bindings: []Binding{to},
	}
	program := &shaders.Program{
		Resources: []shaders.Resource{{Name: w.Buffer, Kind: shaders.StorageBuffer, Writes: true}},
	}
	add := func(name string, slot SlotID, count int) {
		block := &program.Uniforms
		field := shaders.Field{Name: name, Offset: block.Size, Type: w.Type, Rows: 1, Columns: count, Stride: 4}
		block.Fields = append(block.Fields, field)
		block.Size += 4 * count
		pass.Uniforms = append(pass.Uniforms, slot)
	}
	switch w.From {
	case "":
		add("data", c.newSlot(Slot{Name: name, Value: effects.Vector(slices.Clone(w.Data)...)}), len(w.Data))
	case effects.QueueInputs:
		for _, input := range []string{"time", "width", "height", "aspect"} {
			add(input, c.builtinSlot(n.Node, input), 1)
		}
	default:
		room := min(max(c.plan.Buffers[to.Buffer].Size-w.Offset, 4), maxQueueSize)
		add(w.From, n.scope.control(nil, w.From), cmp.Or(w.Length, room)/4)
	}
	pass.Program = c.programID(program)
	return pass
}

// goPass returns the one pass of a node whose effect is written in Go.
func goPass(n *node) Pass {
	spec := &n.Def.Passes[0]
	pass := Pass{
		Node: n.index,
		Name: spec.Name,
		Span: spec.Span,
		Work: &GoCall{
			Targets:  [1]Target{{Name: effects.OutputTex, Texture: n.target(effects.OutputTex), Overwrites: true}},
			Geometry: int(n.in.signals[effects.Geometry]),
			Stateful: n.Def.Stateful,
		},
		Schedule: Schedule{Repeat: 1},
	}
	program := &shaders.Program{}
	addTexture := func(name string, id TextureID) {
		program.Resources = append(program.Resources, shaders.Resource{Name: name, Kind: shaders.Texture})
		pass.Bindings = append(pass.Bindings, Binding{Texture: n.compiler.orBlank(id, pixelDesc), Level: AllLevels})
	}
	addUniform := func(name string) {
		program.Uniforms.Fields = append(program.Uniforms.Fields, shaders.Field{Name: name})
		pass.Uniforms = append(pass.Uniforms, n.scope.uniform(nil, name))
	}
	addTexture(effects.InputTex, n.in.signals[effects.Picture])
	addTexture(effects.InputGeo, n.in.signals[effects.Geometry])
	addUniform("frame") // Go code may draw something else in every frame.
	for i := range n.Def.Params {
		if p := &n.Def.Params[i]; p.IsPort() {
			addTexture(p.Name, n.textures[p.Name])
		} else {
			addUniform(p.Uniform)
		}
	}
	pass.Program = n.compiler.programID(program)
	return pass
}
