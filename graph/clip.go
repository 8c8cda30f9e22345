package graph

import (
	"math"

	"github.com/weft/weft/effects"
)

// Clip describes when a node plays its video, for drawing and dragging it as a bar. The bar is the node's span, and
// the rest are the node's values of the parameters that set effects.ClipBegin and its like. Drivers are left out.
type Clip struct {
	Node *Node

	Begin   float64 // the time in the project at which it is Start seconds after its in point
	Start   float64
	Rate    float64
	In, Out float64 // the part of the file that is played, in seconds. An Out of 0 is the end of the file.

	Reverse, Repeat, Bounce bool
	// Even is set if the clip plays at one speed, so that its passes through the file have a fixed length.
	Even bool

	def *effects.Definition
}

// ClipOf returns the clip that a node plays. It reports false if the effect has no parameter for a clip's begin.
func ClipOf(n *Node, def *effects.Definition) (Clip, bool) {
	c := Clip{Node: n, def: def}
	if c.Param(effects.ClipBegin) == "" {
		return Clip{}, false
	}
	number := func(uniform string, fallback float64) float64 {
		if p, ok := def.ParamFor(uniform); ok {
			return n.Value(p).Or(fallback)
		}
		return fallback
	}
	c.Begin = number(effects.ClipBegin, 0)
	c.Start = number(effects.ClipStart, 0)
	c.Rate = number(effects.ClipSpeed, 1)
	c.In = number(effects.ClipIn, 0)
	c.Out = number(effects.ClipOut, 0)
	c.Reverse = number(effects.ClipReverse, 0) != 0
	c.Repeat = number(effects.ClipRepeat, 1) != 0
	c.Bounce = c.Repeat && number(effects.ClipBounce, 0) != 0
	c.Even = c.Rate > 0 && number(effects.ClipRemap, 0) == 0 && n.Drivers[Whole(c.Param(effects.ClipSpeed))] == nil
	return c, true
}

// Param returns the name of the parameter that sets a uniform, such as effects.ClipIn, or "" if there is none.
func (c Clip) Param(uniform string) string {
	if p, ok := c.def.ParamFor(uniform); ok {
		return p.Name
	}
	return ""
}

// Bar returns the time in which the clip is shown. A clip that does not repeat holds its last frame to the bar's end.
func (c Clip) Bar() Interval { return c.Node.Active }

// Passes returns when the clip's first pass from its in point to its out point starts, and how long each pass takes.
// fileSeconds is the length of the file. The length is 0 if that is not known yet, or if the clip is not Even.
func (c Clip) Passes(fileSeconds float64) (start, length float64) {
	if !c.Even {
		return c.Begin, 0
	}
	out := fileSeconds
	if c.Out > c.In {
		out = math.Min(out, c.Out)
	}
	return c.Begin - c.Start/c.Rate, math.Max(out-c.In, 0) / c.Rate
}

// Move returns the edit that moves the bar and its pictures later by a number of seconds, or earlier if that is
// negative. What moves to before the start of the project is trimmed off.
func (c Clip) Move(seconds float64) Edit {
	bar := c.Bar()
	bar.Start = math.Max(bar.Start+seconds, 0)
	if bar.End != 0 {
		bar.End = math.Max(bar.End+seconds, bar.Start+1.0/MaxFPS)
	}
	begin := SetValue{Node: c.Node.ID, Param: c.Param(effects.ClipBegin), Value: effects.Number(c.Begin + seconds)}
	return Batch{Name: "Move clip", Edits: []Edit{begin, SetSpan{Node: c.Node.ID, Span: bar}}}
}

// Trim returns the edit that gives the bar other ends. The pictures stay where they are in time.
func (c Clip) Trim(bar Interval) Edit {
	return Batch{Name: "Trim clip", Edits: []Edit{SetSpan{Node: c.Node.ID, Span: bar}}}
}
