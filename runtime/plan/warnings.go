package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// valueWarnings returns the findings that depend on the values and drivers that n holds for a planned node.
// Compile locates and reports them. Changes asks for a new plan when an edit alters them, so they never go out of date.
func (p *Plan) valueWarnings(planned *Node, n *graph.Node) (found diag.List) {
	for _, id := range planned.Params {
		if slot := &p.Slots[id]; slot.Immovable != "" && slot.Read(id, n).Driven() {
			d := diag.Warningf(diag.Span{}, "fixed-parameter", "a driver cannot move %s.%s, because %s",
				n.ID, slot.Name, slot.Immovable)
			found.Add(d.WithHint("give it a plain value"))
		}
	}
	if planned.Text != nil {
		found.Add(p.textWarnings(planned.Text, n)...)
	}
	return found
}

// reportValues finds the parameters that no driver can move, and reports every node's valueWarnings.
// It must run after all the passes have been emitted, because a later node may fix an earlier node's parameter.
func (c *compiler) reportValues() {
	var read map[SlotID]bool
	for _, n := range c.nodes {
		if n.def == nil {
			continue
		}
		onlyPaints := n.def.Script.AsyncInit && !n.def.Script.Update
		if onlyPaints && read == nil {
			read = c.slotsInUse()
		}
		planned := &c.plan.Nodes[n.index]
		for i, id := range planned.Params {
			if slot := &c.plan.Slots[id]; slot.Structural {
				slot.Immovable = whyStructural(&n.def.Params[i])
			} else if onlyPaints && !read[id] {
				slot.Immovable = "the effect's script paints with it only once"
			}
		}
		for _, d := range c.plan.valueWarnings(planned, n.Node) {
			d.Span = n.Span
			c.report(n, d)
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
		return "only a press switches the camera on"
	case p.Uniform == effects.MeshFit:
		return "it applies as the model is read"
	}
	return "it sets the size of a texture, a buffer or a pass"
}

// slotsInUse returns the slots that a pass, a preset or a feed reads in every frame.
func (c *compiler) slotsInUse() map[SlotID]bool {
	read := map[SlotID]bool{}
	mark := func(ids ...SlotID) {
		for _, id := range ids {
			read[id] = true
		}
	}
	for i := range c.plan.Passes {
		pass := &c.plan.Passes[i]
		mark(pass.Uniforms...)
		mark(pass.RepeatBy, pass.Count, pass.InstancesBy)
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
