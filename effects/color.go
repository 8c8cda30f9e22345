package effects

import (
	"encoding/hex"
	"strings"
)

// HexColor reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa" as three or four components from 0 to 1.
func HexColor(text string) ([]float64, bool) {
	digits, ok := strings.CutPrefix(text, "#")
	if len(digits) <= 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	bytes, err := hex.DecodeString(digits)
	if !ok || err != nil || len(bytes) != 3 && len(bytes) != 4 {
		return nil, false
	}
	components := make([]float64, len(bytes))
	for i, b := range bytes {
		components[i] = float64(b) / 255
	}
	return components, true
}
