package plan

import (
	_ "embed" // for go:embed
	"slices"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/shaders"
)

// This file plans a Switch. Each input has a pass that copies it while it shows, and two more that copy it while a
// transition leaves or enters it. Slots turn those passes on and off, as they do for spans. So an input that does not
// show rests, and a launch takes no new plan. See launches.go for what the slots hold.

//go:embed wgsl/transition.wgsl
var transitionSource string

var transitionProgram = sync.OnceValue(func() *shaders.Program { return BuildUtility("transition", transitionSource) })

// Switch holds the slots of a Switch's parameters.
type Switch struct {
	Count                                    int // the number of inputs
	Index, Crossfade, Speed, Quantise, Beats SlotID
	Restarts                                 bool // Each input has a clock that starts when it is launched.
	// Selection is the slot that holds the Selection, for the editor to show. See SelectionOf.
	Selection SlotID
}

// controls lists the slots that decide what the Switch shows.
func (s *Switch) controls() []SlotID {
	return []SlotID{s.Index, s.Crossfade, s.Speed, s.Quantise, s.Beats}
}

// SwitchControls lists the slots of the Switch that a slot follows, if it follows one.
func (p *Plan) SwitchControls(s *Slot) []SlotID {
	if s.Timing.Kind < InputShown {
		return nil
	}
	return p.Nodes[s.Timing.Switch].Switch.controls()
}

// SwitchSlots lists the slots that a launch may change. A tuned plan can leave them live at no cost.
func (p *Plan) SwitchSlots() (slots []SlotID) {
	for i := range p.Nodes {
		if n := &p.Nodes[i]; n.Effect == effects.SwitchID {
			slots = append(slots, n.Params...)
		}
	}
	return slots
}

// HasSwitch reports whether any of the plan's nodes is a Switch.
func (p *Plan) HasSwitch() bool {
	return slices.ContainsFunc(p.Nodes, func(n Node) bool { return n.Switch != nil })
}

// switchRole is what a node with the effect of a Switch is to show.
type switchRole struct {
	of   *node      // the Switch
	kind TimingKind // of the slots that turn its copies on
}

// declareSwitch finds the textures of a Switch's inputs, and tells its parts which Switch they work for.
func (n *node) declareSwitch(surfaces *surfaces) {
	if _, isLowered := n.Input(flat.LeavingPort); !isLowered && n.Part != flat.PickPart {
		return
	}
	c := n.compiler
	count := 1
	for _, in := range n.Inputs {
		if input, ok := effects.SwitchInputOf(in.Name); ok {
			count = max(count, input+1)
		}
		if _, known := n.textures[in.Name]; !known && in.Name != effects.MainPort && in.From.Port == flat.PicturePort {
			n.textures[in.Name] = surfaces.read(in)
		}
	}
	if n.Part == flat.PickPart {
		return
	}
	n.role = switchRole{n, InputShown}
	n.planned.Switch = &Switch{
		Count:     count,
		Index:     n.scope.param(effects.SwitchIndex),
		Crossfade: n.scope.param(effects.SwitchCrossfade),
		Speed:     n.scope.param(effects.SwitchSpeed),
		Quantise:  n.scope.param(effects.SwitchQuantise),
		Beats:     n.scope.param(effects.SwitchBeats),
		Restarts:  c.structuralValue(n.scope.param(effects.SwitchRestart)).Num != 0,
		Selection: n.switchSlot("selection", SwitchSelection, 0),
	}
	for _, in := range n.Inputs {
		n.adopt(in.Name, c.byPath[in.From.Node])
	}
}

// adopt ties the source of one of a Switch's inputs to the Switch, if it is one of its parts.
func (n *node) adopt(port string, source *node) {
	switch {
	case port == flat.LeavingPort:
		source.role = switchRole{n, InputLeft}
	case port == flat.EnteringPort:
		source.role = switchRole{n, InputEntered}
	case source.Part == flat.ClockPart:
		input, _ := effects.SwitchInputOf(port)
		source.planned.Launch = &Launch{Switch: n.index, Input: input}
	case port == effects.SwitchTransition:
		if p, ok := source.progressParam(); ok {
			slot := n.switchSlot(p.Uniform, TransitionProgress, 0)
			n.compiler.plan.Slots[slot].Value = effects.Vector(p.Min.Or(0), p.Max.Or(1))
			source.scope.uniforms[p.Uniform] = slot
		}
	}
}

// progressParam returns the parameter that makes a mixer a transition, if it has one.
func (n *node) progressParam() (*effects.Param, bool) {
	if !n.runs {
		return nil, false
	}
	p, ok := n.Def.Param(effects.TransitionProgress)
	return p, ok && p.Type == effects.TypeFloat
}

// switchSlot returns a new slot that follows the Switch n.
func (n *node) switchSlot(name string, kind TimingKind, input int) SlotID {
	return n.newTimeSlot(name, Timing{Kind: kind, Span: n.Active, Switch: n.index, Input: input}, 0)
}

// emitSwitch adds the passes of a Switch, or of one side of its transition. They take the place of the effect's own.
func emitSwitch(n *node) {
	c := n.compiler
	to := Target{Texture: n.textures[effects.OutputTex]}
	for input := range n.role.of.planned.Switch.Count {
		port := effects.SwitchPort(input)
		if input == 0 {
			port = effects.InputTex
		}
		source := Binding{Texture: c.orBlank(n.textures[port], pixelDesc)}
		pass := n.utilityPass(port, CopyProgram(), to, source, Binding{})
		pass.InSpan = n.role.of.switchSlot("input", n.role.kind, input)
		c.addPass(pass)
	}
	if n.role.of == n {
		c.addPass(n.transitionPass(to))
	}
	n.passesEnd = len(c.plan.Passes)
}

// transitionPass returns the pass that draws a Switch while it is between two inputs.
func (n *node) transitionPass(to Target) Pass {
	shares := FadeShares
	mixed := n.textures[flat.LeavingPort]
	if in, ok := n.Input(effects.SwitchTransition); ok && n.compiler.byPath[in.From.Node].runs {
		shares = BlendShares
		mixed = n.textures[effects.SwitchTransition]
		if _, ok := n.compiler.byPath[in.From.Node].progressParam(); ok {
			shares = TransitionShares
		}
	}
	var bindings []Binding
	for _, id := range []TextureID{n.textures[flat.LeavingPort], mixed, n.textures[flat.EnteringPort]} {
		bindings = append(bindings, Binding{Texture: n.compiler.orBlank(id, pictureDesc(n.Size))})
	}
	pass := n.utilityPass("transition", transitionProgram(), to, bindings...)
	pass.Uniforms = []SlotID{n.switchSlot("shares", shares, 0)}
	pass.InSpan = n.switchSlot("transition", InTransition, 0)
	return pass
}
