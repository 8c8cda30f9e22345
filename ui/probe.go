package ui

import (
	"image"

	"github.com/weft/weft/runtime/view"
)

// ProbeAt returns the probe that reads the centre of one pixel, in a picture of that size.
func ProbeAt(pixel, size image.Point) view.Probe {
	return view.Probe{
		On: true,
		X:  (float64(pixel.X) + 0.5) / float64(size.X),
		Y:  (float64(pixel.Y) + 0.5) / float64(size.Y),
	}
}
