package graph

import "github.com/weft/weft/effects"

// The node ControlsID, whose effect is ControlsEffect, holds the values and the drivers of a document's Controls.
const (
	ControlsID     NodeID     = "controls"
	ControlsEffect effects.ID = "io.controls"
)

// ControlsDefinition returns a new definition of ControlsEffect, whose parameters are the document's Controls.
func (d *Document) ControlsDefinition() *effects.Definition {
	return &effects.Definition{
		ID:        ControlsEffect,
		Name:      "Controls",
		Builtin:   true,
		Hidden:    true,
		Params:    d.Controls,
		Interface: &effects.Interface{},
	}
}
