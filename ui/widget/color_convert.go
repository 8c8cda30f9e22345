package widget

import (
	"encoding/hex"
	"image/color"
	"math"
	"slices"
	"strings"
)

func clamp01(v float64) float64 { return min(max(v, 0), 1) }

func toByte(v float64) uint8 { return uint8(math.Round(clamp01(v) * 255)) }

// Opaque returns the colour of three components from 0 to 1.
func Opaque(rgb []float64) color.NRGBA {
	return color.NRGBA{R: toByte(rgb[0]), G: toByte(rgb[1]), B: toByte(rgb[2]), A: 0xff}
}

// FromHSV converts to RGB. It rounds to bytes, so that a picked colour is exactly what its hex form says.
func FromHSV(hsv [3]float64) []float64 {
	channel := func(n float64) float64 {
		k := math.Mod(n+hsv[0]*6, 6)
		return float64(toByte(hsv[2]*(1-hsv[1]*clamp01(min(k, 4-k))))) / 255
	}
	return []float64{channel(5), channel(3), channel(1)}
}

func toHSV(rgb []float64) [3]float64 {
	r, g, b := clamp01(rgb[0]), clamp01(rgb[1]), clamp01(rgb[2])
	value := max(r, g, b)
	chroma := value - min(r, g, b)
	var sixths float64
	switch {
	case chroma == 0:
		return [3]float64{0, 0, value}
	case value == r:
		sixths = math.Mod((g-b)/chroma+6, 6)
	case value == g:
		sixths = (b-r)/chroma + 2
	default:
		sixths = (r-g)/chroma + 4
	}
	return [3]float64{sixths / 6, chroma / value, value}
}

func formatHex(rgba []float64) string {
	bytes := make([]byte, len(rgba))
	for i, v := range rgba {
		bytes[i] = toByte(v)
	}
	return "#" + hex.EncodeToString(bytes)
}

// parseHex reads rgb, rrggbb or rrggbbaa into a colour that has as many components as old. A component that the
// text leaves out keeps its old value.
func parseHex(text string, old []float64) ([]float64, bool) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(text) == 3 {
		text = string([]byte{text[0], text[0], text[1], text[1], text[2], text[2]})
	}
	bytes, err := hex.DecodeString(text)
	if err != nil || len(bytes) < 3 || len(bytes) > 4 {
		return nil, false
	}
	rgba := slices.Clone(old)
	for i := range min(len(bytes), len(rgba)) {
		rgba[i] = float64(bytes[i]) / 255
	}
	return rgba, true
}
