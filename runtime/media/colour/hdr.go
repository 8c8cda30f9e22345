package colour

import "math"

// Light is measured in whites: BT.2408 puts a white card at 203 cd/m², and BT.2100 the top of HLG at 1,000.
const (
	whiteNits = 203
	peak      = 1000.0 / whiteNits
	brightest = 10000.0 / whiteNits // the top of PQ
	knee      = 0.5                 // below this, light is kept as it is
)

// fromHDR returns a conversion that keeps shadows and middle tones, and rolls highlights off so that peak is white.
func fromHDR(transfer uint8, m matrix) Conversion {
	light, table := newCurve(decodePQ), encoded()
	const scale = full / brightest
	dimming := newCurve(func(x float64) float64 { return dim(x * brightest) })
	var boost *curve // HLG holds the light of the scene, which a screen scales by its luminance
	if transfer == HLG {
		light, boost = newCurve(decodeHLG), newCurve(func(luminance float64) float64 { return peak * math.Pow(luminance, 0.2) })
	}
	return func(pixels []Pixel) {
		for i := range pixels {
			p := &pixels[i]
			r, g, b, gain := light[p[0]], light[p[1]], light[p[2]], float32(1)
			if boost != nil {
				gain = boost[sample(0.2627*r+0.6780*g+0.0593*b)]
			}
			r, g, b = m.times(r, g, b)
			gain *= dimming[min(max(int32(gain*r*scale), int32(gain*g*scale), int32(gain*b*scale), 0), full)] // the same for each channel, which keeps the hue
			p[0], p[1], p[2] = table[sample(gain*r)], table[sample(gain*g)], table[sample(gain*b)]
		}
	}
}

// dim returns the share of some light that is kept: by Reinhard's curve from the knee, where its slope is 1, to the peak.
func dim(light float64) float64 {
	const room, reach = 1 - knee, (peak - knee) / (1 - knee)
	if light <= knee {
		return 1
	}
	x := (light - knee) / room
	return min(knee+room*x*(1+x/(reach*reach))/(1+x), 1) / light
}

func decodePQ(x float64) float64 {
	const m1, m2, c1, c2, c3 = 2610.0 / 16384, 2523.0 / 32, 3424.0 / 4096, 2413.0 / 128, 2392.0 / 128
	p := math.Pow(x, 1/m2)
	return brightest * math.Pow(max(p-c1, 0)/(c2-c3*p), 1/m1)
}

func decodeHLG(x float64) float64 {
	const a, b, c = 0.17883277, 0.28466892, 0.55991073
	if x <= 0.5 {
		return x * x / 3
	}
	return (math.Exp((x-c)/a) + b) / 12
}
