package svg

import (
	"math"
	"strings"

	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/internal/canvas"
)

// pixelsIn has the length of each unit. An em is that of the default font size.
var pixelsIn = map[string]float64{
	"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96.0 / 72, "pc": 16, "em": 16, "rem": 16, "ex": 8,
}

// length reads a length, in which 100% is whole. It returns 0 for anything else.
func length(text string, whole float64) float64 {
	s := bezier.Scanner{Rest: text}
	number, _ := s.Number()
	if s.Rest == "%" {
		return number * whole / 100
	}
	return number * pixelsIn[s.Rest]
}

// fraction reads an opacity or an offset, which is 1 if it is not given.
func fraction(text string) float64 {
	s := bezier.Scanner{Rest: text}
	if _, ok := s.Number(); !ok {
		return 1
	}
	return min(max(length(text, 1), 0), 1)
}

// numbers reads numbers up to the first fault.
func numbers(text string) (list []float64) {
	s := bezier.Scanner{Rest: text}
	for number, ok := s.Number(); ok; number, ok = s.Number() {
		list = append(list, number)
		s.Rest = strings.TrimPrefix(strings.TrimPrefix(s.Rest, "px"), "deg")
	}
	return list
}

// transformOf reads a list of transforms.
func transformOf(text string) canvas.Matrix {
	const degree = math.Pi / 180
	m := canvas.Identity()
	for call := range strings.SplitSeq(text, ")") {
		name, rest, _ := strings.Cut(call, "(")
		given := numbers(rest)
		if len(given) == 0 {
			continue
		}
		var a [6]float64
		copy(a[:], given)
		switch strings.Trim(name, ", \t\r\n") {
		case "matrix":
			m = m.Mul(canvas.Matrix{XX: a[0], YX: a[1], XY: a[2], YY: a[3], DX: a[4], DY: a[5]})
		case "translate":
			m = m.Translate(a[0], a[1])
		case "scale":
			m = m.Scale(a[0], given[len(given)-1])
		case "rotate":
			m = m.Translate(a[1], a[2]).Rotate(a[0]*degree).Translate(-a[1], -a[2])
		case "skewX":
			m = m.Mul(canvas.Matrix{XX: 1, YY: 1, XY: math.Tan(a[0] * degree)})
		case "skewY":
			m = m.Mul(canvas.Matrix{XX: 1, YY: 1, YX: math.Tan(a[0] * degree)})
		}
	}
	return m
}

// box is an upright rectangle.
type box struct{ corner, size canvas.Point }

// fromUnit returns the matrix that takes the unit square to the box.
func (b box) fromUnit() canvas.Matrix {
	return canvas.Identity().Translate(b.corner.X, b.corner.Y).Scale(b.size.X, b.size.Y)
}

func viewBox(e *element) (box, bool) {
	n := numbers(e.props["viewBox"])
	if len(n) != 4 || n[2] <= 0 || n[3] <= 0 {
		return box{}, false
	}
	return box{canvas.Pt(n[0], n[1]), canvas.Pt(n[2], n[3])}, true
}

// fitted returns the matrix that puts a view box in a viewport of that size, as a preserveAspectRatio says.
func (b box) fitted(size canvas.Point, aspect string) canvas.Matrix {
	scale := canvas.Pt(size.X/b.size.X, size.Y/b.size.Y)
	switch {
	case strings.Contains(aspect, "none"):
	case strings.Contains(aspect, "slice"):
		scale = canvas.Pt(1, 1).Mul(max(scale.X, scale.Y))
	default:
		scale = canvas.Pt(1, 1).Mul(min(scale.X, scale.Y))
	}
	align := func(axis string, spare float64) float64 {
		switch {
		case strings.Contains(aspect, axis+"Min"):
			return 0
		case strings.Contains(aspect, axis+"Max"):
			return spare
		}
		return spare / 2
	}
	m := canvas.Identity().Translate(align("x", size.X-b.size.X*scale.X), align("Y", size.Y-b.size.Y*scale.Y))
	return m.Scale(scale.X, scale.Y).Translate(-b.corner.X, -b.corner.Y)
}

// context is an element as it is reached in the tree, which may be through a reference.
type context struct {
	*element
	outer    *context
	depth    int
	toPixels canvas.Matrix
	viewport canvas.Point // the size to which percentages refer
	clipping bool         // Shapes give only their area, for a clip path.
}

// enter returns the context of an element within this one.
func (c *context) enter(e *element) *context {
	inner := *c
	inner.element = e
	inner.outer = c
	inner.depth++
	return &inner
}

// inherited returns a property of the element, or else of the nearest one round it that has it.
func (c *context) inherited(name string) string {
	for ; c != nil && c.element != nil; c = c.outer {
		if value := c.props[name]; value != "" && value != "inherit" {
			return value
		}
	}
	return ""
}

// point reads two attributes that are lengths across and down.
func (c *context) point(x, y string) canvas.Point {
	return canvas.Pt(length(c.props[x], c.viewport.X), length(c.props[y], c.viewport.Y))
}

// diagonal returns what 100% is for a length that has no direction.
func diagonal(viewport canvas.Point) float64 { return viewport.Length() / math.Sqrt2 }
