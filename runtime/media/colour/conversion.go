// Package colour converts pixels to sRGB from the space that a file declares: by an ICC profile, by
// chromaticities and a gamma, or by the code points of ITU-T H.273. Colours that sRGB lacks are clipped.
//
// Each constructor returns nil for sRGB itself, so that such pixels stay exactly as they are. It also returns nil
// for a declaration that is damaged or unknown, which other programs ignore too.
package colour

import (
	"math"
	"sync"

	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"github.com/weft/weft/internal/srgb"
)

// Pixel is red, green, blue and straight alpha, or else cyan, magenta, yellow and black ink.
type Pixel = [4]uint16

// Conversion changes pixels to sRGB in place. It may be called from several goroutines.
type Conversion func([]Pixel)

const full = math.MaxUint16

// curve holds a function's value for each sample.
type curve [full + 1]float32

func newCurve(f func(float64) float64) *curve {
	var c curve
	for i := range c {
		c[i] = float32(f(float64(i) / full))
	}
	return &c
}

// sample returns the 16-bit sample that is nearest to x, which is clamped to the range from 0 to 1.
func sample(x float32) uint16 { return uint16(min(max(int64(x*full+0.5), 0), full)) }

// encoded holds the sRGB sample for each sample of linear light.
var encoded = sync.OnceValue(func() *[full + 1]uint16 {
	var table [full + 1]uint16
	for i := range table {
		table[i] = sample(float32(srgb.Encode(float64(i) / full)))
	}
	return &table
})

// matrix takes linear light from some primaries to those of sRGB.
type matrix [9]float32

var identity = icc.Matrix3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func newMatrix(from icc.Matrix3) (m matrix) {
	for i := range m {
		m[i] = float32(from[i/3][i%3])
	}
	return m
}

func (m *matrix) times(r, g, b float32) (_, _, _ float32) {
	return m[0]*r + m[1]*g + m[2]*b, m[3]*r + m[4]*g + m[5]*b, m[6]*r + m[7]*g + m[8]*b
}

// shaper is a matrix/shaper colour space: each channel has a curve to linear light, and a matrix mixes the three.
type shaper struct {
	curves [3]func(float64) float64
	toSRGB icc.Matrix3
}

func (s shaper) conversion() Conversion {
	if s.isSRGB() {
		return nil
	}
	red, green, blue := newCurve(s.curves[0]), newCurve(s.curves[1]), newCurve(s.curves[2])
	m := newMatrix(s.toSRGB)
	table := encoded()
	return func(pixels []Pixel) {
		for i := range pixels {
			p := &pixels[i]
			r, g, b := m.times(red[p[0]], green[p[1]], blue[p[2]])
			p[0], p[1], p[2] = table[sample(r)], table[sample(g)], table[sample(b)]
		}
	}
}

// isSRGB reports whether the space is sRGB. It allows for the rounding and the short tables in many sRGB profiles.
func (s shaper) isSRGB() bool {
	const (
		level     = 1.0 / 255
		tolerance = 0.003
	)
	for _, toLight := range s.curves {
		for i := range 256 {
			x := float64(i) * level
			if light := toLight(x); !(light >= srgb.Decode(x-level) && light <= srgb.Decode(x+level)) {
				return false
			}
		}
	}
	return s.toSRGB.Equals(&identity, tolerance)
}
