package colour

import (
	"math"

	"github.com/weft/weft/internal/srgb"
)

// Polynomials approximates the curves of high dynamic range, for a shader that cannot afford tables or powers. Each
// array holds the coefficients of one polynomial, from the constant up. Roots make the curves smooth enough for each to
// be within a fifth of a level of 255.
type Polynomials struct {
	// HLG gives the light of a signal x as (x/√3 + u²·HLG(u))², where u is how far x is above a half, or 0.
	HLG [4]float32
	// PQ gives the light of a signal x as PQ(√x - PQCentre)⁸.
	PQ [10]float32
	// DisplayGain gives the gain of HLG from the fourth root of the luminance.
	DisplayGain [4]float32
	// ToSRGB gives the signal from the fourth root of the light, above the part of sRGB's curve that is linear.
	ToSRGB [4]float32
}

// PQCentre is near the middle of the range of its polynomial, which keeps the coefficients small.
const PQCentre = 0.6

// HDRPolynomials fits the polynomials.
func HDRPolynomials() (p Polynomials) {
	const darkestPQ, darkestLuminance, linearLight = 0.05, 1e-4, 0.0031308 // Below the first two, all looks black.
	fit(p.HLG[:], 0, 0.5, func(u float64) float64 {
		return (math.Sqrt(decodeHLG(u+0.5)) - (u+0.5)/math.Sqrt(3)) / (u * u)
	})
	fit(p.PQ[:], math.Sqrt(darkestPQ)-PQCentre, 1-PQCentre, func(t float64) float64 {
		return math.Pow(decodePQ((t+PQCentre)*(t+PQCentre)), 1.0/8)
	})
	fit(p.DisplayGain[:], math.Pow(darkestLuminance, 0.25), 1, func(root float64) float64 {
		return hlgDisplayGain(math.Pow(root, 4))
	})
	fit(p.ToSRGB[:], math.Pow(linearLight, 0.25), 1, func(root float64) float64 {
		return srgb.Encode(math.Pow(root, 4))
	})
	return p
}

// fit finds the polynomial that agrees with f at the Chebyshev nodes of a range, from Newton's divided differences.
func fit(coefficients []float32, low, high float64, f func(float64) float64) {
	n := len(coefficients)
	nodes, terms := make([]float64, n), make([]float64, n)
	for i := range n {
		nodes[i] = (low+high)/2 + (high-low)/2*math.Cos(math.Pi*(float64(i)+0.5)/float64(n))
		terms[i] = f(nodes[i])
	}
	for order := 1; order < n; order++ {
		for i := n - 1; i >= order; i-- {
			terms[i] = (terms[i] - terms[i-1]) / (nodes[i] - nodes[i-order])
		}
	}
	// This multiplies out Newton's form, from its innermost factor.
	for factor := n - 2; factor >= 0; factor-- {
		for i := factor; i < n-1; i++ {
			terms[i] -= nodes[factor] * terms[i+1]
		}
	}
	for i, term := range terms {
		coefficients[i] = float32(term)
	}
}
