package plan

import (
	"cmp"
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/handles"
)

// The uniforms through which a file or a transform says how it is sampled.
const (
	edgesUniform     = "edges"
	pixelatedUniform = "pixelated"
)

// transparentEdges is the value of edgesUniform with which nothing lies beyond a picture.
const transparentEdges = 3

// Placement describes a PlacementSlot, which holds the uniforms of wgsl/place.wgsl. It is worked out from the slots of
// the nodes' parameters, so dragging a handle takes no new plan.
type Placement struct {
	Project  image.Point
	From, To Frame
	Warps    []Mover
	Target   image.Point // the size of the texture that is drawn
}

// Frame is a Layout with the node that places it, which has no Def unless the layout has a PlacedBy.
type Frame struct {
	Layout Layout
	Placer Mover
}

// Mover is a node whose handles say how it moves a picture.
type Mover struct {
	Def    *effects.Definition // only its parameters and its handles
	Params []SlotID
	// Time is what its Spin is multiplied by. Both are 0 if it does not spin.
	Time, Spin SlotID
}

// mover describes the node as a Mover.
func (n *node) mover() Mover {
	m := Mover{Def: &effects.Definition{Params: n.Def.Params, Handles: n.Def.Handles}}
	for i := range n.Def.Params {
		p := &n.Def.Params[i]
		m.Params = append(m.Params, n.scope.uniform(nil, p.Uniform))
		if slices.ContainsFunc(n.Def.Handles, func(h effects.Handle) bool { return h.Spin == p.Name }) {
			m.Spin = m.Params[i]
			m.Time = n.scope.uniform(nil, cmp.Or(p.RateOf, "time"))
		}
	}
	return m
}

// placementSlot returns the slot for a placing whose texture has the size target.
func (c *compiler) placementSlot(p placing, target image.Point) SlotID {
	frame := func(l Layout) Frame {
		if l.PlacedBy == "" {
			return Frame{Layout: l}
		}
		return Frame{l, c.byPath[l.PlacedBy].mover()}
	}
	placement := &Placement{Project: c.sizes.project.Size, Target: target}
	if p.layer.layout == p.layout && len(p.warps) == 0 {
		// Where the two lie does not matter, so moving them does not draw this again.
		placement.From.Layout = c.sizes.project
		placement.To.Layout = c.sizes.project
	} else {
		placement.From = frame(p.layer.layout)
		placement.To = frame(p.layout)
	}
	for _, n := range p.warps {
		placement.Warps = append(placement.Warps, n.mover())
	}
	return c.newSlot(Slot{Kind: PlacementSlot, Name: "placement", Placement: placement})
}

// Movers lists the nodes that the placement, which may be nil, depends on.
func (p *Placement) Movers() []Mover {
	if p == nil {
		return nil
	}
	return append([]Mover{p.From.Placer, p.To.Placer}, p.Warps...)
}

// moves reports whether the placement, which may be nil, can differ from one frame to the next.
func (p *Placement) moves(slots []Slot, moving []bool) bool {
	for _, m := range p.Movers() {
		spin := &slots[m.Spin]
		spins := spin.Value.Num != 0 || slots[spin.By].Value.Num != 0
		if spins || slices.ContainsFunc(m.Params, func(id SlotID) bool { return moving[id] }) {
			return true
		}
	}
	return false
}

// handleNode describes a mover in the current frame.
func (v *Values) handleNode(m Mover, size image.Point) handles.Node {
	value := func(p *effects.Param) effects.Value {
		i := slices.IndexFunc(m.Def.Params, func(other effects.Param) bool { return other.Name == p.Name })
		return v.current[m.Params[i]]
	}
	return handles.Node{Def: m.Def, Value: value, Size: size, Loop: v.current[m.Time].Num}
}

// setting returns the number in the parameter of a mover that has a uniform, or else the fallback.
func (v *Values) setting(m Mover, uniform string, fallback float64) float64 {
	for i, id := range m.Params {
		if m.Def.Params[i].Uniform == uniform {
			return v.current[id].Or(fallback)
		}
	}
	return fallback
}

// toProject returns the matrix from the texture coordinates of a frame to the project's picture space.
func (v *Values) toProject(f Frame, project image.Point) handles.Matrix {
	size := f.Layout.Size
	place := handles.Identity()
	switch {
	case f.Layout.PlacedBy != "":
		place = v.handleNode(f.Placer, project).Placement(size)
	case f.Layout.Covers:
		place = handles.Cover(size, project)
	default:
		size = project
	}
	corner := handles.Corner(size)
	return handles.Scaling(corner.Mul(2)).Then(handles.Translation(corner.Mul(-1))).Then(place)
}

// placement returns what a PlacementSlot holds in the current frame: the rows of the matrix from a target's pixels
// to the source's texture coordinates, each followed by one setting.
func (v *Values) placement(p *Placement) effects.Value {
	forward := v.toProject(p.From, p.Project)
	edges := float64(transparentEdges)
	for _, m := range p.Warps {
		forward = forward.Then(v.handleNode(m, p.Project).Warp())
		if own := v.setting(m, edgesUniform, transparentEdges); own != transparentEdges {
			edges = own
		}
	}
	back, _ := forward.Inverse() // A picture that is flattened gets the zero matrix, and is not seen.
	toTexture := handles.Scaling(handles.Point{X: 1 / float64(p.Target.X), Y: 1 / float64(p.Target.Y)})
	m := toTexture.Then(v.toProject(p.To, p.Project)).Then(back)
	return effects.Vector(
		m[0][0], m[0][1], m[0][2], edges,
		m[1][0], m[1][1], m[1][2], v.setting(p.From.Placer, pixelatedUniform, 0),
		m[2][0], m[2][1], m[2][2], 0,
	)
}
