package media

import "github.com/weft/weft/effects"

// StopsFeed describes the texture that holds a curve or a gradient. StopsTexels gives its texels. It is as wide as
// the <strip> include expects.
var StopsFeed = Source{Kind: StopsSource, Width: 2048, Height: 1, Format: floatFormat}

// StopsTexels tabulates a curve or a gradient, with position 0 in the first texel and 1 in the last. A curve's height
// is in all four channels, and a gradient's colours are premultiplied. A gradient with no stops has an alpha of -1.
func StopsTexels(v effects.Value) []byte {
	sample := v.Sampler()
	floats := make([]float32, 0, 4*StopsFeed.Width)
	for x := range StopsFeed.Width {
		s := sample(float64(x) / float64(StopsFeed.Width-1))
		switch {
		case v.StopCount() == 0:
			floats = append(floats, 0, 0, 0, -1)
		case v.Kind == effects.CurveKind:
			floats = append(floats, float32(s[0]), float32(s[0]), float32(s[0]), float32(s[0]))
		default:
			floats = append(floats, float32(s[0]*s[3]), float32(s[1]*s[3]), float32(s[2]*s[3]), float32(s[3]))
		}
	}
	return floatTexels(floats, StopsFeed.Width)
}
