package ui

import (
	"fmt"
	"image"
	"math"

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
	part := func(v effects.Value, fallback float64) float64 {
		if component < len(v.Vec) {
			return v.Vec[component]
		}
		return v.Or(fallback)
	}
	return widget.Scale{
		Min:   part(p.Min, math.Inf(-1)),
		Max:   part(p.Max, math.Inf(1)),
		Step:  part(p.Step, 0),
		Whole: p.Type == effects.TypeInt,
	}
}
