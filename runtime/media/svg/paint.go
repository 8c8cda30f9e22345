package svg

import (
	"cmp"
	"image/color"
	"math"
	"sort"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/canvas"
)

// rgba is a colour with straight alpha, from 0 to 1.
type rgba [4]float64

func (c rgba) premultiplied() color.RGBA {
	toByte := func(v float64) uint8 { return uint8(255*v + 0.5) }
	return color.RGBA{toByte(c[0] * c[3]), toByte(c[1] * c[3]), toByte(c[2] * c[3]), toByte(c[3])}
}

// paint is a colour or a gradient.
type paint struct {
	stops []stop // A plain colour has one.
	// place returns how far along the gradient a point is, in pixels. It is NaN where the gradient does not reach.
	place  func(canvas.Point) float64
	spread string
}

type stop struct {
	at     float64
	colour rgba
}

var opaque = &paint{stops: []stop{{colour: rgba{1, 1, 1, 1}}}}

// at returns the colour of a gradient at a point.
func (p *paint) at(point canvas.Point) color.RGBA {
	t := p.place(point)
	switch p.spread {
	case "repeat":
		t -= math.Floor(t)
	case "reflect":
		t = math.Abs(math.Remainder(t, 2))
	}
	if math.IsNaN(t) {
		return color.RGBA{}
	}
	next := sort.Search(len(p.stops), func(i int) bool { return p.stops[i].at > t })
	from, to := p.stops[max(next-1, 0)], p.stops[min(next, len(p.stops)-1)]
	for i := 0; i < len(from.colour) && to.at > from.at; i++ {
		from.colour[i] += (to.colour[i] - from.colour[i]) * (t - from.at) / (to.at - from.at)
	}
	return from.colour.premultiplied()
}

func (b *builder) colour(text string, c *context, opacity float64) rgba {
	if strings.EqualFold(text, "currentColor") {
		text = cmp.Or(c.inherited("color"), "black")
	}
	text, _, _ = strings.Cut(text, " icc-color")
	parsed, ok := effects.CSSColor(text)
	if !ok {
		b.omitted["colours that are not names, hex, rgb() or hsl()"] = true
		parsed = color.NRGBA{A: 255}
	}
	channel := func(v uint8) float64 { return float64(v) / 255 }
	return rgba{channel(parsed.R), channel(parsed.G), channel(parsed.B), channel(parsed.A) * opacity}
}

// paint returns the "fill" or the "stroke" of a shape that has those bounds, or nil for none.
func (b *builder) paint(c *context, property, fallback string, bounds box) *paint {
	text := cmp.Or(c.inherited(property), fallback)
	opacity := fraction(c.inherited(property + "-opacity"))
	if strings.HasPrefix(text, "url(") {
		server := b.lookUp(text)
		if server != nil && isGradient(server) {
			return b.gradient(server, c, opacity, bounds)
		}
		if server != nil {
			b.omitted["patterns and meshes"] = true
		}
		_, text, _ = strings.Cut(text, ")")
		text = strings.TrimSpace(text)
	}
	if text == "none" || text == "" {
		return nil
	}
	return &paint{stops: []stop{{colour: b.colour(text, c, opacity)}}}
}

func isGradient(e *element) bool { return e.name == "linearGradient" || e.name == "radialGradient" }

// gradient returns the paint that a gradient gives a shape. What it lacks comes from the gradient that it refers to.
func (b *builder) gradient(server *element, c *context, opacity float64, bounds box) *paint {
	p := &paint{}
	var chain []*element
	for e := server; e != nil && isGradient(e) && len(chain) < maxDepth; e = b.lookUp(e.props["href"]) {
		chain = append(chain, e)
		if len(p.stops) == 0 {
			p.stops = b.stops(e, c, opacity)
		}
	}
	if len(p.stops) == 0 {
		return nil
	}
	get := func(name, fallback string) string {
		for _, e := range chain {
			if value := e.props[name]; value != "" {
				return value
			}
		}
		return fallback
	}
	toPixels, whole := c.toPixels.Mul(bounds.fromUnit()), canvas.Pt(1, 1)
	if get("gradientUnits", "") == "userSpaceOnUse" {
		toPixels, whole = c.toPixels, c.viewport
	}
	fromPixels := toPixels.Mul(transformOf(get("gradientTransform", ""))).Inverse()
	point := func(x, y string) canvas.Point { return canvas.Pt(length(x, whole.X), length(y, whole.Y)) }
	p.spread = get("spreadMethod", "")
	isEmpty := false
	if server.name == "linearGradient" {
		from := point(get("x1", "0"), get("y1", "0"))
		axis := point(get("x2", "100%"), get("y2", "0")).Sub(from)
		p.place = func(at canvas.Point) float64 { return fromPixels.Apply(at).Sub(from).Dot(axis) / axis.Dot(axis) }
		isEmpty = axis.Length() == 0
	} else {
		x, y := get("cx", "50%"), get("cy", "50%")
		focus := point(get("fx", x), get("fy", y))
		axis := point(x, y).Sub(focus)
		inner, outer := length(get("fr", "0"), diagonal(whole)), length(get("r", "50%"), diagonal(whole))
		p.place = func(at canvas.Point) float64 { return radial(fromPixels.Apply(at).Sub(focus), axis, inner, outer) }
		isEmpty = outer <= 0
	}
	if isEmpty {
		p.stops = p.stops[len(p.stops)-1:]
	}
	return p
}

// radial returns the greatest t for which a point lies on the circle that is the fraction t of the way from one about
// the origin to one about centre.
func radial(p, centre canvas.Point, inner, outer float64) float64 {
	growth := outer - inner
	a := centre.Dot(centre) - growth*growth
	half := p.Dot(centre) + inner*growth
	c := p.Dot(p) - inner*inner
	t := c / (2 * half)
	if math.Abs(a) > 1e-9*growth*growth {
		root := math.Sqrt(half*half - a*c)
		t = max((half+root)/a, (half-root)/a)
	}
	if inner+t*growth < 0 {
		return math.NaN()
	}
	return t
}

func (b *builder) stops(gradient *element, user *context, opacity float64) (stops []stop) {
	at := 0.0
	within := definition(gradient, user)
	b.vertices += len(gradient.children)
	for _, e := range gradient.children {
		if e.name == "stop" {
			at = max(at, fraction(cmp.Or(e.props["offset"], "0")))
			text := cmp.Or(e.props["stop-color"], "black")
			stops = append(stops, stop{at, b.colour(text, within.enter(e), opacity*fraction(e.props["stop-opacity"]))})
		}
	}
	return stops
}
