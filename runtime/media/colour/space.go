package colour

import (
	"cmp"
	"math"

	"github.com/kovidgoyal/imaging/colorconv"
	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"github.com/weft/weft/internal/srgb"
)

// Chromaticities are the x and y of white, red, green and blue, in the order of PNG's cHRM chunk.
type Chromaticities [4][2]float64

// Codes are the numbers that H.273 gives to a set of primaries and to a transfer curve.
type Codes struct{ Primaries, Transfer uint8 }

// The codes of the transfer curves for high dynamic range.
const (
	PQ  = 16
	HLG = 18
)

var (
	d65         = [2]float64{0.3127, 0.3290}
	illuminantC = [2]float64{0.310, 0.316}

	// SRGB has the primaries of BT.709.
	SRGB = Chromaticities{d65, {0.640, 0.330}, {0.300, 0.600}, {0.150, 0.060}}

	codedPrimaries = map[uint8]Chromaticities{
		4:  {illuminantC, {0.670, 0.330}, {0.210, 0.710}, {0.140, 0.080}},    // NTSC of 1953
		5:  {d65, {0.640, 0.330}, {0.290, 0.600}, {0.150, 0.060}},            // BT.601, 625 lines
		6:  {d65, {0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}},            // BT.601, 525 lines
		7:  {d65, {0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}},            // SMPTE 240M
		9:  {d65, {0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}},            // BT.2020
		11: {{0.314, 0.351}, {0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}}, // DCI-P3
		12: {d65, {0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}},            // Display P3
	}

	// codedGammas leaves out the curves of television, which players show on an sRGB screen as they are.
	codedGammas = map[uint8]float64{8: 1, 17: 2.6}
)

// IsHDR reports whether the transfer curve goes far above white.
func (c Codes) IsHDR() bool { return c.Transfer == PQ || c.Transfer == HLG }

func (c Codes) primaries() Chromaticities { return cmp.Or(codedPrimaries[c.Primaries], SRGB) }

// Matrix returns, by rows, the matrix that takes linear light from the primaries to those of sRGB.
func (c Codes) Matrix() [9]float32 {
	toSRGB, _ := c.primaries().toSRGB() // All the primaries in the table are valid.
	return newMatrix(toSRGB)
}

// FromCodes returns the conversion for a video, or for a PNG with a cICP chunk.
func FromCodes(c Codes) Conversion {
	if c.IsHDR() {
		return fromHDR(c.Transfer, c.Matrix())
	}
	return FromChromaticities(c.primaries(), codedGammas[c.Transfer])
}

// FromChromaticities returns the conversion for samples that give linear light when raised to the power of gamma.
// A gamma of 0 stands for the curve of sRGB.
func FromChromaticities(c Chromaticities, gamma float64) Conversion {
	return newShaper(c, gamma).conversion()
}

func newShaper(c Chromaticities, gamma float64) shaper {
	toSRGB, valid := c.toSRGB()
	if !valid {
		toSRGB = identity
	}
	s := shaper{[3]func(float64) float64{srgb.Decode, srgb.Decode, srgb.Decode}, toSRGB}
	// Programs write these two gammas when they mean the curves of sRGB and of BT.709.
	meansSRGB := math.Abs(gamma-2.2) < 0.025 || math.Abs(gamma-1.961) < 0.005
	if gamma == 0 || meansSRGB && s.isSRGB() {
		return s
	}
	for i := range s.curves {
		s.curves[i] = func(x float64) float64 { return math.Pow(x, gamma) }
	}
	return s
}

// LightToSRGB returns a function that converts linear light from these primaries to those of sRGB. Its results are
// never negative, but may be above 1. LightToSRGB returns nil for sRGB's own primaries, and for invalid ones.
func (c Chromaticities) LightToSRGB() func(r, g, b float32) (_, _, _ float32) {
	const tolerance = 0.003
	toSRGB, valid := c.toSRGB()
	if !valid || toSRGB.Equals(&identity, tolerance) {
		return nil
	}
	m := newMatrix(toSRGB)
	return func(r, g, b float32) (_, _, _ float32) {
		r, g, b = m.times(r, g, b)
		return max(r, 0), max(g, 0), max(b, 0)
	}
}

// toSRGB returns the matrix that takes linear light to sRGB's, and white to white.
func (c Chromaticities) toSRGB() (m icc.Matrix3, valid bool) {
	x, y := c[0][0], c[0][1]
	adapted := colorconv.NewConvertColor(x/y, 1, (1-x-y)/y, 1)
	for i, primary := range c[1:] {
		m[0][i], m[1][i], m[2][i] = adapted.XYZToLinearRGB(primary[0], primary[1], 1-primary[0]-primary[1])
	}
	inverse, err := m.Inverted()
	r, g, b := inverse.Transform(1, 1, 1)
	return m.Multiply(icc.Matrix3{{r, 0, 0}, {0, g, 0}, {0, 0, b}}), err == nil && r > 0 && g > 0 && b > 0
}
