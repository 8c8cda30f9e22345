package effects

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// CSSColor reads a CSS colour: a name, hex digits, rgb(), rgba(), hsl() or hsla().
func CSSColor(css string) (color.NRGBA, bool) {
	css = strings.ToLower(strings.TrimSpace(css))
	function, args, isCall := strings.Cut(strings.TrimSuffix(css, ")"), "(")
	if !isCall {
		if rgba, ok := HexColor(css); ok {
			return toBytes([4]float64(append(rgba, 1))), true
		}
		named, ok := colornames.Map[css]
		return color.NRGBA(named), ok || css == "transparent"
	}
	isHSL := function == "hsl" || function == "hsla"
	full := [4]float64{255, 255, 255, 1} // The value of each argument that stands for 1.
	if isHSL {
		full = [4]float64{360, 100, 100, 1}
	}
	parts := [4]float64{3: 1}
	count := 0
	for arg := range strings.FieldsFuncSeq(args, func(r rune) bool { return r == ',' || r == ' ' || r == '/' }) {
		digits, isPercent := strings.CutSuffix(strings.TrimSuffix(arg, "deg"), "%")
		n, err := strconv.ParseFloat(digits, 64)
		if err != nil || count == len(parts) || math.IsNaN(n) || math.IsInf(n, 0) {
			return color.NRGBA{}, false
		}
		parts[count] = n / full[count]
		if isPercent {
			parts[count] = n / 100
		}
		count++
	}
	if isHSL {
		parts = fromHSL(parts)
	}
	return toBytes(parts), count >= 3 && (isHSL || function == "rgb" || function == "rgba")
}

func fromHSL(hsla [4]float64) [4]float64 {
	lightness := unit(hsla[2])
	chroma := unit(hsla[1]) * (1 - math.Abs(2*lightness-1))
	channel := func(peak float64) float64 {
		// The distance is in turns, from the hue at which the channel is full.
		distance := math.Abs(math.Remainder(hsla[0]-peak, 1))
		return lightness + chroma*(unit(2-6*distance)-0.5)
	}
	return [4]float64{channel(0), channel(1.0 / 3), channel(2.0 / 3), hsla[3]}
}

func unit(x float64) float64 { return min(max(x, 0), 1) }

func toBytes(rgba [4]float64) color.NRGBA {
	b := func(i int) uint8 { return uint8(math.Round(unit(rgba[i]) * 255)) }
	return color.NRGBA{R: b(0), G: b(1), B: b(2), A: b(3)}
}
