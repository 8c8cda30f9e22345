package builtins

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

// w3cColor is a straight colour, with the operations of W3C Compositing and Blending Level 1.
type w3cColor [3]float64

func (c w3cColor) each(f func(float64) float64) w3cColor { return w3cColor{f(c[0]), f(c[1]), f(c[2])} }
func (c w3cColor) lum() float64                          { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c w3cColor) sat() float64                          { return slices.Max(c[:]) - slices.Min(c[:]) }

func (c w3cColor) setLum(l float64) w3cColor {
	c = c.each(func(v float64) float64 { return v + l - c.lum() })
	lo, hi := slices.Min(c[:]), slices.Max(c[:])
	if lo < -1e-9 {
		c = c.each(func(v float64) float64 { return l + (v-l)*l/(l-lo) })
	}
	if hi > 1+1e-9 {
		c = c.each(func(v float64) float64 { return l + (v-l)*(1-l)/(hi-l) })
	}
	return c
}

func (c w3cColor) setSat(s float64) w3cColor {
	if c.sat() == 0 {
		return w3cColor{}
	}
	return c.each(func(v float64) float64 { return (v - slices.Min(c[:])) * s / c.sat() })
}

// blend returns B(c, s) for the backdrop c.
func (c w3cColor) blend(mode string, s w3cColor) w3cColor {
	switch mode {
	case "hue":
		return s.setSat(c.sat()).setLum(c.lum())
	case "saturation":
		return c.setSat(s.sat()).setLum(c.lum())
	case "color":
		return s.setLum(c.lum())
	case "luminosity":
		return c.setLum(s.lum())
	}
	return w3cColor{w3cChannels(c[0], s[0])[mode], w3cChannels(c[1], s[1])[mode], w3cChannels(c[2], s[2])[mode]}
}

// w3cChannels returns the result of each separable mode.
func w3cChannels(b, s float64) map[string]float64 {
	when := func(cond bool, then, otherwise float64) float64 {
		if cond {
			return then
		}
		return otherwise
	}
	hardLight := func(b, s float64) float64 { return when(s <= 0.5, 2*b*s, 1-2*(1-b)*(1-s)) }
	d := when(b <= 0.25, ((16*b-12)*b+4)*b, math.Sqrt(b))
	return map[string]float64{
		"normal":     s,
		"darken":     min(b, s),
		"lighten":    max(b, s),
		"multiply":   b * s,
		"screen":     1 - (1-b)*(1-s),
		"colorDodge": when(b == 0, 0, min(1, b/(1-s))),
		"colorBurn":  when(b == 1, 1, 1-min(1, (1-b)/s)),
		"hardLight":  hardLight(b, s),
		"overlay":    hardLight(s, b),
		"softLight":  when(s <= 0.5, b-(1-2*s)*b*(1-b), b+(2*s-1)*(d-b)),
		"difference": math.Abs(b - s),
		"exclusion":  b + s - 2*b*s,
		"add":        min(1, b+s),
	}
}

func TestBlendFollowsW3C(t *testing.T) {
	const side = 25
	const opacity = 0.75
	f := newFixture(t)
	base := f.draw("swatches()", side, side, 0)
	layer := f.draw("swatches(seed: 1)", side, side, 0)
	quarters := func(v float64) float64 { return math.Round(4*v) / 4 }
	exact := func(p testImage, i int) (w3cColor, float64) {
		rgb, alpha := p.straight(i%side, i/side)
		return w3cColor(rgb).each(quarters), quarters(alpha)
	}
	def, _ := f.Catalog.Lookup("mixer.blend")
	modes, _ := def.Param("mode")
	for _, mode := range modes.Choices {
		chain := fmt.Sprintf("swatches().blend(tex: swatches(seed: 1), mode: %s, opacity: %v)", mode.Name, opacity)
		got := f.draw(chain, side, side, 0)
		worst := 0.0
		for i := range side * side {
			cb, ab := exact(base, i)
			cs, as := exact(layer, i)
			as *= opacity
			rgb, alpha := got.straight(i%side, i/side)
			worst = max(worst, math.Abs(alpha-(as+ab*(1-as))))
			for c, mixed := range cb.blend(mode.Name, cs) {
				worst = max(worst, math.Abs(rgb[c]*alpha-(as*((1-ab)*cs[c]+ab*mixed)+(1-as)*ab*cb[c])))
			}
		}
		if !(worst < 1.5/255) {
			t.Errorf("%s is off by %.1f of 255", mode.Name, 255*worst)
		}
	}
}
