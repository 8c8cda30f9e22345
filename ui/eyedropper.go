package ui

import "github.com/weft/weft/effects"

// Eyedropper is a request for a colour from the picture. The viewer calls Take when the user clicks on it.
type Eyedropper struct {
	// Owner identifies the control that asked, so that it can show that it is waiting.
	Owner string
	// Take receives red, green and blue, with straight alpha.
	Take func(effects.Value)
}

// PickColour is the action that starts an eyedropper. A nil one stops it.
type PickColour struct{ Eyedropper *Eyedropper }

func (PickColour) isAction() {}
