package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
)

// valueWarnings returns the findings about a node that depend on its values and drivers. reportValues locates and
// reports them. Changes asks for a new plan when an edit alters them, so they never go out of date.
func (p *Plan) valueWarnings(n *Node, params flat.Params) (found diag.List) {
	for _, id := range n.Params {
		slot := &p.Slots[id]
		if slot.Immovable == "" {
			continue
		}
		// A formula or a curve moves a structural parameter by way of new plans. See Pins.
		if c := slot.Read(id, params); c.Driven() && (!slot.Structural || !c.linked()) {
			finding := diag.Warningf(diag.Span{}, "fixed-parameter", "a driver cannot move %s.%s, because %s",
				n.Path, slot.Name, slot.Immovable)
			found.Add(finding.WithHint("give it a plain value"))
		}
	}
	if n.Text != nil {
		found.Add(p.textWarnings(n.Text, params)...)
	}
	return found
}

// reportValues finds the parameters that no driver can move, and reports every node's valueWarnings. It must run
// after all passes have been emitted, because a later node may make an earlier node's parameter structural.
func reportValues(c *compiler) {
	var inUse map[SlotID]bool
	for _, n := range c.nodes {
		if !n.runs {
			continue
		}
		onlyPaints := n.Def.Script.AsyncInit && !n.Def.Script.Update
		if onlyPaints && inUse == nil {
			inUse = slotsInUse(c)
		}
		for i, id := range n.planned.Params {
			if slot := &c.plan.Slots[id]; slot.Structural {
				slot.Immovable = whyStructural(&n.Def.Params[i])
			} else if onlyPaints && !inUse[id] {
				slot.Immovable = "the effect's script paints with it only once"
			}
		}
		warnings := c.plan.valueWarnings(n.planned, n.Params)
		if c.opts.Export {
			refuseLostFonts(warnings)
		}
		for _, warning := range warnings {
			warning.Span = n.Span
			n.report(warning)
		}
	}
}

func whyStructural(p *effects.Param) string {
	switch {
	case p.Define != "":
		return "it is built into the shader"
	case p.IsPort():
		return "it takes a wire"
	case p.Type == effects.TypeFile:
		return "it names a file"
	case p.Uniform == effects.CameraSwitch:
		return "only a press switches it on"
	case p.Uniform == effects.MeshFit:
		return "it applies as the model is read"
	}
	return "it sets the size of a texture, a buffer or a pass"
}

// slotsInUse returns the slots that a pass, a preset or a feed reads in every frame.
func slotsInUse(c *compiler) map[SlotID]bool {
	read := map[SlotID]bool{}
	mark := func(ids ...SlotID) {
		for _, id := range ids {
			read[id] = true
		}
	}
	for i := range c.plan.Passes {
		pass := &c.plan.Passes[i]
		mark(pass.RepeatBy)
		mark(pass.ResetBy...)
		for step := range pass.Steps() {
			mark(step.Uniforms...)
			if draw, ok := step.Work.(*Draw); ok {
				mark(draw.Count, draw.InstancesBy)
			}
		}
		for _, p := range slices.Concat(pass.RunIf, pass.SkipIf) {
			mark(p.Slot)
		}
	}
	for i := range c.plan.Slots {
		mark(c.plan.Slots[i].By, c.plan.Slots[i].Base)
	}
	for i := range c.textures {
		if feed := c.textures[i].Feed; feed != nil {
			for _, id := range feed.Controls {
				mark(id)
			}
		}
	}
	return read
}
