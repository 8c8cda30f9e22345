package dsl

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/effects"
)

// formatNumber gives every digit of n, and no exponent.
func formatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// formatPlace gives a place in the loop exactly. One that is on a frame is shortest as a fraction, such as 1/3.
func formatPlace(at float64) string {
	const short, mostFrames = len("0.0625"), 1 << 24
	decimal := formatNumber(at)
	// The convergents of at's continued fraction, and the ones before them.
	top, bottom, lastTop, lastBottom := 0.0, 1.0, 1.0, 0.0
	for rest := 1 / at; len(decimal) > short && bottom < mostFrames; rest = 1 / (rest - math.Floor(rest)) {
		if top/bottom == at {
			return formatNumber(top) + "/" + formatNumber(bottom)
		}
		top, lastTop = math.Floor(rest)*top+lastTop, top
		bottom, lastBottom = math.Floor(rest)*bottom+lastBottom, bottom
	}
	return decimal
}

// formatValue returns v as an argument for p, and whether a program that has that argument gets v.
// If not, the text is the nearest that a program can have, or "" for none.
func formatValue(p *effects.Param, v effects.Value) (text string, exact bool) {
	if name := choiceName(p.Choices, v); isPlainName(name) && !slices.Contains(stateNames, name) && choice(p.Choices, name).Equal(v) {
		return name, true
	}
	switch {
	case p.Type == effects.TypeString && v.Kind == effects.TextKind:
		return quote(v.Text)
	case p.Type.Components() > 0 && v.Kind == effects.VectorKind && p.Type.Fits(len(v.Vec)):
		return formatVector(p, v.Vec), true
	case p.Type == effects.TypeString || p.Type.Components() > 0 || !v.IsScalar():
		return "", false
	case p.Type == effects.TypeBoolean:
		return strconv.FormatBool(v.Num != 0), v.Kind == effects.BoolKind
	case choiceName(p.Choices, v) != "":
		return formatNumber(v.Num), true
	}
	return formatNumber(clamp(p, v.Num)), v.Kind == effects.NumberKind && clamp(p, v.Num) == v.Num
}

func formatVector(p *effects.Param, vec []float64) string {
	if p.Type == effects.TypeVec3 {
		return "vec3(" + joinNumbers(vec) + ")"
	}
	if digits, ok := hexDigits(vec); ok && p.Type == effects.TypeColor && !p.UI.ExactVector {
		return "#" + digits
	}
	return "[" + joinNumbers(vec) + "]"
}

func joinNumbers(vec []float64) string {
	parts := make([]string, len(vec))
	for i, n := range vec {
		parts[i] = formatNumber(n)
	}
	return strings.Join(parts, ", ")
}

// hexDigits returns a colour in hex, if that loses nothing.
func hexDigits(vec []float64) (string, bool) {
	var bytes []byte
	for _, c := range withoutOpaqueAlpha(vec) {
		b := byte(min(max(math.Round(c*255), 0), 255))
		if float64(b)/255 != c {
			return "", false
		}
		bytes = append(bytes, b)
	}
	return hex.EncodeToString(bytes), true
}

func withoutOpaqueAlpha(vec []float64) []float64 {
	if len(vec) == 4 && vec[3] == 1 {
		return vec[:3]
	}
	return vec
}

// isDefault reports whether p has the value v when it is given none.
func isDefault(p *effects.Param, v effects.Value) bool {
	if p.Type == effects.TypeColor && v.Kind == effects.VectorKind {
		return slices.Equal(withoutOpaqueAlpha(v.Vec), withoutOpaqueAlpha(p.Default.Vec))
	}
	return v.Equal(p.Default)
}

// quote puts text in the first kind of quotes that can hold it; the language has no escapes.
// If none can, it quotes the nearest text and exact is false.
func quote(text string) (quoted string, exact bool) {
	clean := strings.ToValidUTF8(lineEnds.Replace(text), string(utf8.RuneError))
	for _, mark := range []string{`"`, `'`} {
		if quoted := mark + clean + mark; closingQuote(quoted) == len(quoted)-1 {
			return quoted, clean == text
		}
	}
	if clean = strings.ReplaceAll(clean, `"""`, `""”`); strings.HasSuffix(clean, `"`) {
		clean += " "
	}
	return `"""` + clean + `"""`, clean == text
}

// quoteLine quotes any text on one line, in a form that only Weft may read.
func quoteLine(text string) string {
	if quoted, exact := quote(text); exact && !strings.ContainsAny(text, "\n\u2028\u2029") {
		return quoted
	}
	return "@" + strconv.Quote(text)
}

// formatRaw returns v in the form that @set reads, which needs no parameter.
func formatRaw(v effects.Value) string {
	switch v.Kind {
	case effects.BoolKind:
		return strconv.FormatBool(v.Num != 0)
	case effects.VectorKind:
		return "[" + joinNumbers(v.Vec) + "]"
	case effects.TextKind:
		return quoteLine(v.Text)
	}
	return formatNumber(v.Num)
}
