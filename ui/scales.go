package ui

import (
	"fmt"
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/widget"
)

// NamedSize is a common picture size with its name.
type NamedSize struct {
	Name string
	Size image.Point
}

func (s NamedSize) String() string { return fmt.Sprintf("%d × %d", s.Size.X, s.Size.Y) }

// Sizes lists the picture sizes that the menus offer.
var Sizes = []NamedSize{
	{"Draft", image.Pt(640, 360)},
	{"HD", image.Pt(1280, 720)},
	{"Full HD", image.Pt(1920, 1080)},
	{"4K", image.Pt(3840, 2160)},
	{"Portrait", image.Pt(1080, 1920)},
	{"Portrait 4:5", image.Pt(1080, 1350)},
	{"Square", image.Pt(1080, 1080)},
}

// SizeScale is the range of the controls for a picture's width and height.
var SizeScale = widget.Scale{Min: 1, Max: graph.MaxSize, Whole: true, Loose: true, Unit: " px"}

// LoopScale is the range of the controls for the loop's length.
var LoopScale = widget.Scale{Min: 0.1, Max: graph.MaxLoop, Step: 0.1, Loose: true, Unit: " s"}

// ScaleOf returns the range of a parameter's component.
func ScaleOf(p *effects.Param, component int) widget.Scale {
	least, most := p.Limits(component)
	return widget.Scale{
		Min:   p.Min.Component(component, least),
		Max:   p.Max.Component(component, most),
		Step:  p.Step.Component(component, 0),
		Whole: p.Type == effects.TypeInt,
		Soft:  true,
		Least: least,
		Most:  most,
	}
}
