package engine

import (
	"image/color"
	"math"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

// controls reads the values by which a node steers its feed. One that the node lacks has a default.
type controls struct {
	*plan.Feed
	values *plan.Values
}

func (c controls) get(uniform string) effects.Value { return c.values.Get(c.Controls[uniform]) }

func (c controls) number(uniform string, fallback float64) float64 {
	if n := c.get(uniform).Or(fallback); math.Abs(n) < 1e9 {
		return n
	}
	return fallback
}

// frame returns the frame of a clip that is on show at the clock's time.
func (c controls) frame(clock plan.Clock) int {
	const sequenceRate, slack = 24, 1e-4 // slack keeps a frame that is due exactly now from being missed by rounding
	rate := c.Video.Rate
	if c.Kind == media.SequenceSource {
		rate = c.number(effects.ClipFPS, sequenceRate)
	}
	seconds := c.number(effects.ClipStart, 0) + c.number(effects.ClipSpeed, 1)*float64(clock.Frame)/clock.FPS
	number := int(math.Floor(seconds*rate + slack))
	if c.number(effects.ClipRepeat, 1) != 0 {
		number = (number%c.Frames + c.Frames) % c.Frames
	}
	return min(max(number, 0), c.Frames-1)
}

func (c controls) text() media.Text {
	width, height := float64(c.Width), float64(c.Height)
	t := media.Text{
		Text: c.get("text").Text, Font: c.get("font").Text, Weight: c.number("weight", 400), Italic: c.number("italic", 0) != 0,
		Size: c.number("size", 0.1) * height, Leading: c.number("leading", 1.2), Tracking: c.number("tracking", 0),
		X: c.number("posX", 0.5) * width, Y: c.number("posY", 0.5) * height, Rotation: c.number("rotation", 0), Align: 0.5,
	}
	switch strings.ToLower(c.get("justify").Text) {
	case "left":
		t.Align = 0
	case "right":
		t.Align = 1
	}
	rgba := [4]uint8{255, 255, 255, 255}
	for i, component := range c.get("color").Vec {
		rgba[i%4] = uint8(min(max(component, 0), 1)*255 + 0.5)
	}
	t.Color = color.NRGBA{R: rgba[0], G: rgba[1], B: rgba[2], A: rgba[3]}
	return t
}
