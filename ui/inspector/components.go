package inspector

import (
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// newControl returns the control for a parameter. A vector or a colour also gets a control for each component,
// which is shown while that component is driven.
func newControl(p *effects.Param) *control {
	k := new(control)
	k.describe(p)
	return k
}

// describe makes k the control of p. Its widgets keep their state, so a drag survives a new version of p.
func (k *control) describe(p *effects.Param) {
	k.param = p
	k.whole = p
	k.target = graph.Whole(p.Name)
	k.swatches = nil
	count := 0
	if p.Default.Kind == effects.VectorKind {
		count = len(p.Default.Vec)
	}
	for len(k.parts) < count {
		k.parts = append(k.parts, new(control))
	}
	k.parts = k.parts[:count]
	for i, part := range k.parts {
		part.target = graph.Component(p.Name, i)
		part.param = part.target.Describe(p)
		part.whole = p
	}
}

// components lays out the driven components of a control under it. The menus of the other components open at anchor.
func (f form) components(rest *image.Rectangle, k *control, anchor image.Rectangle) {
	for _, part := range k.parts {
		if f.driver(part) != nil || f.learning(part) || part.link.field.IsOpen() {
			f.control(rest, part, nil)
		} else {
			f.menu(part, anchor, false)
		}
	}
}
