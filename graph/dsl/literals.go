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

// formatNumber formats n exactly, and without an exponent, which the language does not have.
func formatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// formatLoopTime formats a keyframe's time, which is a fraction of the loop, exactly. A time that falls on a frame is
// often shortest as a fraction, such as 1/3.
func formatLoopTime(at float64) string {
	const shortLength = len("0.0625")
	const maxFrames = 1 << 24
	decimal := formatNumber(at)
	if len(decimal) <= shortLength {
		return decimal
	}
	// The loop tries each convergent num/den of the continued fraction of at. prevNum/prevDen is the one before it.
	num, den := 0.0, 1.0
	prevNum, prevDen := 1.0, 0.0
	for rest := 1 / at; den < maxFrames; rest = 1 / (rest - math.Floor(rest)) {
		if num/den == at {
			return formatNumber(num) + "/" + formatNumber(den)
		}
		num, prevNum = math.Floor(rest)*num+prevNum, num
		den, prevDen = math.Floor(rest)*den+prevDen, den
	}
	return decimal
}

// formatValue returns v as an argument for p. exact reports whether reading that argument gives v again. If it does
// not, the text is the nearest value that a program can have, or "" if there is none.
func formatValue(p *effects.Param, v effects.Value) (text string, exact bool) {
	name := choiceName(p.Choices, v)
	if isPlainName(name) && !slices.Contains(stateNames, name) && choice(p.Choices, name).Equal(v) {
		return name, true
	}
	switch {
	case p.Type.IsCompound() && v.Kind == p.Default.Kind:
		return formatCompound(v), true
	case p.Type == effects.TypeString && v.Kind == effects.TextKind:
		return quote(v.Text)
	case p.Type.Components() > 0 && v.Kind == effects.VectorKind && p.Type.Fits(len(v.Vec)):
		return formatVector(p, v.Vec), true
	case p.Type == effects.TypeString || p.Type.Components() > 0 || p.Type.IsCompound() || !v.IsScalar():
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
	clean = strings.ReplaceAll(clean, `"""`, `""”`)
	if strings.HasSuffix(clean, `"`) {
		clean += " "
	}
	return `"""` + clean + `"""`, clean == text
}

// quoteLine quotes any text on one line. If ordinary quotes cannot do that, it uses @"…", which only Weft can read.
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
	case effects.CurveKind, effects.GradientKind, effects.PathKind:
		return formatCompound(v)
	case effects.TextKind:
		return quoteLine(v.Text)
	}
	return formatNumber(v.Num)
}
