// Package oklab mixes colours in Oklab, Björn Ottosson's colour space in which equal steps look equal.
package oklab

import (
	"math"

	"github.com/weft/weft/internal/srgb"
)

// Cones holds the cube roots of a colour's cone responses. Oklab is a linear map of these, so a weighted mean of them
// is the same colour as that mean in Oklab.
type Cones [3]float64

// FromSRGB converts a colour. A component may lie outside 0 to 1.
func FromSRGB(rgb [3]float64) Cones {
	r, g, b := srgb.Decode(rgb[0]), srgb.Decode(rgb[1]), srgb.Decode(rgb[2])
	return Cones{
		math.Cbrt(0.4122214708*r + 0.5363325363*g + 0.0514459929*b),
		math.Cbrt(0.2119034982*r + 0.6806995451*g + 0.1073969566*b),
		math.Cbrt(0.0883024619*r + 0.2817188376*g + 0.6299787005*b),
	}
}

// FromLab converts a lightness and the two opponent axes.
func FromLab(lightness, a, b float64) Cones {
	return Cones{
		lightness + 0.3963377774*a + 0.2158037573*b,
		lightness - 0.1055613458*a - 0.0638541728*b,
		lightness - 0.0894841775*a - 1.2914855480*b,
	}
}

// SRGB converts the colour back. It does not clip it to the gamut.
func (c Cones) SRGB() [3]float64 {
	l, m, s := c[0]*c[0]*c[0], c[1]*c[1]*c[1], c[2]*c[2]*c[2]
	return [3]float64{
		srgb.Encode(4.0767416621*l - 3.3077115913*m + 0.2309699292*s),
		srgb.Encode(-1.2684380046*l + 2.6097574011*m - 0.3413193965*s),
		srgb.Encode(-0.0041960863*l - 0.7034186147*m + 1.7076147010*s),
	}
}

// Mix returns the sRGB colour that lies the fraction t of the way from a to b.
func Mix(a, b [3]float64, t float64) [3]float64 {
	mixed := FromSRGB(a)
	for i, to := range FromSRGB(b) {
		mixed[i] += (to - mixed[i]) * t
	}
	return mixed.SRGB()
}
