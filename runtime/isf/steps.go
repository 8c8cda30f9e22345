package isf

import (
	_ "embed" // for go:embed
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/glsl/printer"
	"github.com/weft/weft/shaders/optimise"
)

const (
	maxSteps    = 512  // the draws in one file, each of which is a copy of a shader
	maxHostSide = 8192 // the longest side of a buffer that every host allows; a large volume needs more
)

// step is one draw to one target.
type step struct {
	node    plan.NodeIndex
	problem string // why ISF cannot do it, or ""

	program  *shaders.Program
	location int     // of the colour that it draws
	uniforms []value // one for each field
	reads    []read  // one for each resource
	result   *picture

	// While a condition fails, the target keeps what it held, which may be nil.
	conditions []condition
	previous   *picture

	index int      // in the plan's passes, or -1 for one that is not there
	call  string   // the GLSL for its colour; "" if nothing needs it
	pass  *isfPass // the one that runs it
}

// read is what a step has at one resource.
type read struct {
	plan.Binding
	levels []*picture // of a texture
}

// condition holds while a value is equal to a number, or while it is not.
type condition struct {
	value    value
	operator string
	number   float64
}

//go:embed finish.wgsl
var finishSource string

var finishProgram = sync.OnceValue(func() *shaders.Program { return plan.BuildUtility("finish", finishSource) })

// traceSteps follows the plan's passes up to the output, and finds which drawing each of them reads.
func (x *exporter) traceSteps() {
	output := x.plan.MainOutput().Picture
	for i := range x.plan.Passes[:output.At] {
		pass := &x.plan.Passes[i]
		runs := pass.Repeat
		if pass.RepeatBy != 0 {
			runs = int(min(x.plan.first.Get(pass.RepeatBy).Or(float64(runs)), plan.MaxRepeat))
		}
		for range max(runs, 1) {
			x.trace(pass, pass, i)
			for j := range pass.After {
				x.trace(&pass.After[j], pass, -1)
			}
		}
	}
	node := max(slices.IndexFunc(x.plan.Nodes, func(n plan.Node) bool { return n.Path == output.Node }), 0)
	finish := &step{node: plan.NodeIndex(node), program: finishProgram(), index: -1}
	for _, field := range finish.program.Uniforms.Fields {
		finish.uniforms = append(finish.uniforms, map[string]value{
			"resolution": moving("RENDERSIZE.x", "RENDERSIZE.y"),
			"curve":      {fixed: effects.Number(float64(x.doc.Tone.Curve))},
			"gain":       {fixed: effects.Number(x.doc.Tone.Gain())},
		}[field.Name])
	}
	finish.reads = []read{{levels: []*picture{x.pictureAt(output.Texture, 0)}}, {}}
	finish.result = &picture{step: finish, size: fullSize}
	x.steps = append(x.steps, finish)
}

// trace adds the steps of a pass. scheduled is the pass whose conditions apply. That is the pass itself, or the one
// that has it among its After.
func (x *exporter) trace(pass, scheduled *plan.Pass, index int) {
	model := step{node: pass.Node, program: x.plan.Programs[pass.Program], index: index}
	model.conditions = x.conditions(scheduled)
	model.problem = x.problem(pass, scheduled)
	targets := slices.Clone(pass.Targets())
	for i, r := range model.program.Resources {
		in := read{Binding: pass.Bindings[i]}
		switch r.Kind {
		case shaders.StorageTexture:
			targets = append(targets, plan.Target{Texture: in.Texture})
		case shaders.Texture:
			in.levels = x.levelsOf(in.Binding)
		}
		model.reads = append(model.reads, in)
	}
	for _, id := range pass.Uniforms {
		model.uniforms = append(model.uniforms, x.values.slot(id, pass.Node))
	}
	for location, target := range targets {
		s := model
		s.location = location
		key := textureLevel{target.Texture, target.Level}
		if s.conditions != nil {
			s.previous = x.pictureAt(target.Texture, target.Level)
		}
		t := &x.plan.Textures[target.Texture]
		if t.Height > max(maxHostSide, x.doc.Height) && s.problem == "" {
			s.problem = fmt.Sprintf("it needs a texture %d texels high, and hosts allow %d", t.Height, maxHostSide)
		}
		s.result = &picture{step: &s, size: x.targetSize(s.node, target), format: t.Format}
		x.current[key] = s.result
		x.steps = append(x.steps, &s)
	}
}

func (x *exporter) levelsOf(b plan.Binding) (levels []*picture) {
	texture := &x.plan.Textures[b.Texture]
	if b.Level != plan.AllLevels || texture.Feed != nil {
		return []*picture{x.pictureAt(b.Texture, max(b.Level, 0))}
	}
	for level := range texture.Levels {
		levels = append(levels, x.pictureAt(b.Texture, level))
	}
	return levels
}

func (x *exporter) conditions(pass *plan.Pass) (all []condition) {
	add := func(slot plan.SlotID, operator string, number float64) {
		all = append(all, condition{x.values.slot(slot, pass.Node), operator, number})
	}
	for _, p := range pass.RunIf {
		add(p.Slot, "==", p.Equals.Num)
	}
	for _, p := range pass.SkipIf {
		add(p.Slot, "!=", p.Equals.Num)
	}
	if pass.InSpan != 0 {
		add(pass.InSpan, ">", 0.999) // The recording is interpolated, so between two frames it is a fraction.
	}
	return all
}

// problem returns the reason why ISF cannot do what a pass does, or "".
func (x *exporter) problem(pass, scheduled *plan.Pass) string {
	program := x.plan.Programs[pass.Program]
	node := &x.plan.Nodes[pass.Node]
	draw, isDraw := pass.Work.(*plan.Draw)
	for _, id := range node.Params {
		if s := &x.plan.Slots[id]; s.Structural && slices.ContainsFunc(s.Drivers, isLinked) {
			return fmt.Sprintf("its parameter %s shapes its shaders or textures, and so cannot move there", s.Name)
		}
	}
	isBuffer := func(r shaders.Resource) bool { return r.Kind == shaders.StorageBuffer }
	hasSamplerState := func(b plan.Binding) bool { return b.Sampler != nil }
	switch {
	case !scheduled.Once.IsZero():
		return keepsState
	case node.Hooks != nil:
		return "it runs JavaScript"
	case !pass.HasShader():
		return "it is written in Go, or works on buffers"
	case !isDraw:
		return "it runs a compute shader"
	case !program.FullScreen || !draw.IsPlain():
		return "it draws points or shapes, or blends them into its target"
	case slices.ContainsFunc(program.Resources, isBuffer):
		return "it works on buffers"
	case slices.ContainsFunc(program.Resources, func(r shaders.Resource) bool { return r.Volume }):
		return "it reads a 3D texture"
	case !x.plan.BindsPictures(pass) || slices.ContainsFunc(pass.Bindings, hasSamplerState):
		return "it reads a texture or uses a sampler of a kind that ISF lacks"
	case x.values.reads(scheduled.RepeatBy) != 0:
		return "the number of its passes moves"
	}
	return ""
}

func isLinked(d plan.Driver) bool {
	_, linked := d.Term.(expr.Linked)
	return linked
}

// write prints the step's shader, and so finds the pictures that it reads.
func (x *exporter) write(s *step) {
	var tests []string
	for _, c := range s.conditions {
		if c.value.component != nil {
			tests = append(tests, x.number(s, c.value, 0)+" "+c.operator+" "+printer.Float(c.number))
		} else if equal := c.value.fixed.IsScalar() && c.value.fixed.Num == c.number; equal != (c.operator == "==") {
			s.call = x.kept(s)
			return
		}
	}
	s.call = x.draw(s)
	if tests != nil {
		s.call = fmt.Sprintf("(%s ? %s : %s)", strings.Join(tests, " && "), s.call, x.kept(s))
	}
}

// kept returns the colour that a step leaves in its target when it does not run.
func (x *exporter) kept(s *step) string {
	return x.load(s, s.previous, true, "ivec2(gl_FragCoord.xy)")
}

func (x *exporter) number(s *step, v value, component int) string {
	text, err := v.number(component)
	if err != nil {
		x.refuse(s.node, err.Error())
	}
	return text
}

func (x *exporter) draw(s *step) string {
	if s.problem != "" {
		x.refuse(s.node, s.problem)
		x.needInputs(s)
		return "vec4(0.0)"
	}
	known := s.known()
	special, err := optimise.Specialise(s.program, known)
	if err != nil {
		x.refuse(s.node, err.Error())
		return "vec4(0.0)"
	}
	ownOnly := x.readsOnlyOwnTexel(s)
	name, err := x.file.FullScreen(special.Program, x.label(s.node), printer.Host{
		Place: "isf_FragNormCoord", Target: s.location,
		Uniform: func(index, i int) string {
			field := special.Uniforms.Fields[index]
			v := s.uniforms[special.FieldFrom[index]]
			if field.Matrix && v.component == nil && !v.fixed.IsSet() && i/field.Rows == i%field.Rows {
				return "1.0"
			}
			return x.number(s, v, i)
		},
		Lookup: func(l printer.Lookup) string { return x.lookup(s, l, ownOnly) },
	})
	if err != nil {
		x.refuse(s.node, err.Error())
	}
	return name + "()"
}

// needInputs makes the drawings that a refused step reads needed, so that their own problems are reported too.
func (x *exporter) needInputs(s *step) {
	for _, in := range s.reads {
		for _, p := range in.levels {
			p.uses = append(p.uses, use{by: s})
		}
	}
}
