package colour

import "math"

// Light is measured in multiples of reference white. BT.2408 puts that white at 203 cd/m², and BT.2100 puts the top of
// HLG at 1,000 cd/m².
const (
	whiteNits = 203
	Peak      = 1000.0 / whiteNits
	Brightest = 10000.0 / whiteNits // the top of PQ
	Knee      = 0.5                 // Light below this level is kept as it is.
)

// rollOffScale takes light to an index of the curve that rolls it off.
const rollOffScale = full / Brightest

// These are the shares of red, green and blue in the luminance of BT.2020.
const redShare, greenShare, blueShare = 0.2627, 0.6780, 0.0593

// hdrCurves returns the curves of fromHDR. displayGain is nil for PQ.
func hdrCurves(transfer uint8) (light, displayGain, rollOff *curve) {
	rollOff = newCurve(func(x float64) float64 { return rollOffGain(x * Brightest) })
	if transfer != HLG {
		return newCurve(decodePQ), nil, rollOff
	}
	return newCurve(decodeHLG), newCurve(hlgDisplayGain), rollOff
}

// hlgDisplayGain is the OOTF. HLG holds the light of the scene, which a display multiplies by this gain.
func hlgDisplayGain(luminance float64) float64 { return Peak * math.Pow(luminance, 0.2) }

// fromHDR returns a conversion that keeps shadows and middle tones, and rolls highlights off so that peak is white.
func fromHDR(transfer uint8, m matrix) Conversion {
	const scale = rollOffScale
	light, displayGain, rollOff := hdrCurves(transfer)
	table := encoded()
	return func(pixels []Pixel) {
		for i := range pixels {
			p := &pixels[i]
			r, g, b := light[p[0]], light[p[1]], light[p[2]]
			gain := float32(1)
			if displayGain != nil {
				gain = displayGain[sample(redShare*r+greenShare*g+blueShare*b)]
			}
			r, g, b = m.times(r, g, b)
			// All three channels get the gain of the largest, which keeps the hue.
			largest := max(int32(gain*r*scale), int32(gain*g*scale), int32(gain*b*scale), 0)
			gain *= rollOff[min(largest, full)]
			p[0], p[1], p[2] = table[sample(gain*r)], table[sample(gain*g)], table[sample(gain*b)]
		}
	}
}

// rollOffGain returns the factor by which tone mapping scales some light. It follows Reinhard's curve from the knee,
// where its slope is 1, to the peak.
func rollOffGain(light float64) float64 {
	const (
		headroom = 1 - Knee
		white    = (Peak - Knee) / headroom // the value of x that the curve takes to 1
	)
	if light <= Knee {
		return 1
	}
	x := (light - Knee) / headroom
	return min(Knee+headroom*x*(1+x/(white*white))/(1+x), 1) / light
}

func decodePQ(x float64) float64 {
	const (
		m1 = 2610.0 / 16384
		m2 = 2523.0 / 32
		c1 = 3424.0 / 4096
		c2 = 2413.0 / 128
		c3 = 2392.0 / 128
	)
	p := math.Pow(x, 1/m2)
	return Brightest * math.Pow(max(p-c1, 0)/(c2-c3*p), 1/m1)
}

func decodeHLG(x float64) float64 {
	const a, b, c = 0.17883277, 0.28466892, 0.55991073
	if x <= 0.5 {
		return x * x / 3
	}
	return (math.Exp((x-c)/a) + b) / 12
}
