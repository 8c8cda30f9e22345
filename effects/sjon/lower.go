package sjon

import (
	_ "embed" // for go:embed
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// Limits on what a file is lowered to.
const (
	maxDraws      = 4096    // and dispatches
	maxFrameSteps = 1 << 16 // in all frames together
)

var (
	//go:embed canvas.wgsl
	canvasShader string
	//go:embed pointer.wgsl
	pointerShader string
)

// lowering makes a definition of all that a file's frames run. What no frame uses is left out.
type lowering struct {
	*reader
	def   *effects.Definition
	steps map[*task][]effects.Step // of each task that has been lowered
	count int                      // of steps in frames

	bufferIndex  map[string]int // in def.Buffers
	textureIndex map[string]int // in def.Textures
	texturePools []*texture
}

func (r *reader) lower() *effects.Definition {
	l := lowering{
		reader: r, steps: map[*task][]effects.Step{}, bufferIndex: map[string]int{}, textureIndex: map[string]int{},
		def: &effects.Definition{
			ID: r.job.ID(), Name: r.job.Title(), Span: r.top, Tags: []string{"pngine"},
			Programs: map[string]effects.Program{},
		},
	}
	var names []string
	for _, f := range r.frames {
		names = append(names, f.name)
		schedule := effects.Schedule{Name: f.name, Init: l.lowerSteps(f.init), Steps: l.lowerSteps(f.steps)}
		l.def.Frames = append(l.def.Frames, schedule)
	}
	if len(names) > 1 {
		l.def.Params = append(l.def.Params, effects.NewSceneParam(names, r.frames[0].at))
	}
	l.refuseQueryResults()
	l.markTransientBuffers()
	controls := l.addControls()
	before := l.addPointerPass()
	after := slices.Concat(l.addPoolRotations(), l.addOutputPass())
	var clearing []effects.Step
	for i, f := range r.frames {
		s := &l.def.Frames[i]
		s.Setup = controls
		if !f.overwritesCanvas() {
			if clearing == nil {
				clearing = l.lowerTask(clearCanvas(f))
			}
			s.Steps = slices.Concat(clearing, s.Steps)
		}
		s.Steps = slices.Concat(before, s.Steps, after)
	}
	return l.def
}

func (l *lowering) lowerSteps(steps []step) (lowered []effects.Step) {
	for _, s := range steps {
		for _, part := range l.lowerTask(s.task) {
			part.Span = s.named
			lowered = append(lowered, part)
		}
		l.count += len(l.steps[s.task])
		if l.count > maxFrameSteps {
			l.fail(s.named, codeLimit, "the frames do more than the limit of %d things", maxFrameSteps)
		}
	}
	return lowered
}

// lowerTask adds a pass or a queue to the definition, the first time that it is asked to. It returns its steps.
func (l *lowering) lowerTask(t *task) []effects.Step {
	steps, isLowered := l.steps[t]
	switch {
	case isLowered:
	case len(l.def.Passes)+len(l.def.Queues)+len(t.commands) > maxDraws:
		l.fail(t.at, codeLimit, "the file has more draws, dispatches and queues than the limit of %d", maxDraws)
	case t.render != nil:
		steps = l.lowerRenderPass(t)
	case t.commands != nil:
		steps = l.lowerComputePass(t)
	default:
		steps = l.lowerQueue(t)
	}
	l.steps[t] = steps
	return steps
}

func (l *lowering) addPass(p effects.Pass) []effects.Step {
	p.Repeat = 1
	l.def.Passes = append(l.def.Passes, p)
	return []effects.Step{{Span: p.Span, Index: len(l.def.Passes) - 1}}
}

func (l *lowering) addQueue(q effects.Queue) []effects.Step {
	l.def.Queues = append(l.def.Queues, q)
	return []effects.Step{{Span: l.top, Queue: true, Index: len(l.def.Queues) - 1}}
}

// addOwnProgram adds WGSL of Weft's, and returns its name.
func (l *lowering) addOwnProgram(name, text string) string {
	name = "<" + name + ">"
	l.def.Programs[name] = effects.Program{Source: shaders.Source{File: name, Text: text}}
	return name
}

// overwritesCanvas reports whether the first thing that a frame does to the canvas replaces all of it.
func (f frame) overwritesCanvas() bool {
	for _, s := range f.steps {
		for _, a := range s.actions {
			if a.fromTexture == canvas || a.toTexture == canvas {
				return a.fromTexture != nil && a.fromTexture != canvas && a.fromTexture.size == canvas.size
			}
		}
		if s.render == nil {
			continue
		}
		for _, a := range s.render.colours {
			if a.view == canvas || a.resolve == canvas {
				return a.clear || a.resolve == canvas
			}
		}
	}
	return false
}

// clearCanvas returns a pass that empties the canvas, as a browser does before each frame.
func clearCanvas(f frame) *task {
	return &task{name: "clear canvas", at: f.at, render: &renderPass{
		colours: []colourAttachment{{view: canvas, clear: true}},
		layout:  passLayout{colours: []string{canvas.format}, samples: 1},
	}}
}

func (l *lowering) addOutputPass() []effects.Step {
	return l.addPass(effects.Pass{
		Name: "show canvas", Span: l.top, Program: l.addOwnProgram("canvas", canvasShader),
		Defines: []shaders.Define{effects.NewDefine("OPAQUE", effects.Bool(!l.premultiplied))},
		Inputs:  []effects.Binding{{Key: "canvas", Value: l.texture(canvas, 0)}},
		Outputs: []effects.Binding{{Key: "color", Value: effects.OutputTex}},
	})
}

// addPointerPass adds the pass that fills the buffer of pointer-inputs, if a queue reads that.
func (l *lowering) addPointerPass() []effects.Step {
	if _, isRead := l.bufferIndex[pointerInputs]; !isRead {
		return nil
	}
	return l.addPass(effects.Pass{
		Name: "pointer", Span: l.top, Program: l.addOwnProgram("pointer", pointerShader), Workgroups: [3]int{1, 1, 1},
		Buffers: []effects.BufferBinding{{Variable: "pointer", BufferRef: effects.BufferRef{Buffer: pointerInputs}}},
		Uniforms: []effects.Binding{
			{Key: "at", Value: builtin("unitPointer")},
			{Key: "click", Value: builtin("pointerClick")},
			{Key: "size", Value: builtin("resolution")},
		},
	})
}

func builtin(name string) string { return effects.BuiltinPrefix + name }
