package wgsl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// This file finds what Weft accepts in a text and a browser does not. Each text must parse, and must have no byte
// order mark.

// DeclaresReserved reports whether a text gives something a name that WGSL reserves.
func DeclaresReserved(text string) bool {
	tokens := lex(&File{}, text)
	for i := 1; tokens[i].kind != tEnd; i++ {
		declares := []string{"let", "var", "const", "override", "fn", "struct", "alias"}
		isDeclared := slices.Contains(declares, tokens[i-1].text) || tokens[i+1].text == ":" ||
			tokens[i-1].kind == tClose
		if isDeclared && tokens[i].kind == tWord && !isKeyword(tokens[i].text) && ir.IsReserved(tokens[i].text) {
			return true
		}
	}
	return false
}

// ForBrowser returns a text that has the same meaning in a browser as the given one has in Weft. It adds the brackets
// that WGSL demands where operators mix, as in a && b || c, and turns the uniformity analysis off for derivatives.
func ForBrowser(text string) string {
	a := amender{tokens: lex(&File{}, text)}
	a.allowDerivatives()
	a.group()
	slices.SortStableFunc(a.added, func(x, y token) int { return cmp.Compare(x.offset, y.offset) })
	var out strings.Builder
	done := int32(0)
	for _, t := range a.added {
		out.WriteString(text[done:t.offset])
		out.WriteString(t.text)
		done = t.offset
	}
	return out.String() + text[done:]
}

// allowDerivatives marks each function that takes a derivative. One directive cannot do it for them all, because
// Noisemaker puts its defines before the text.
func (a *amender) allowDerivatives() {
	for declaration := range declarations(a.tokens) {
		head := declaration[:max(slices.IndexFunc(declaration, func(t token) bool { return t.text == "fn" }), 0)]
		isMarked := slices.ContainsFunc(head, func(t token) bool { return t.text == "diagnostic" })
		hasBody := declaration[len(declaration)-1].text == "}"
		if hasBody && !isMarked && slices.ContainsFunc(declaration, isDerivative) {
			mark := token{text: "@diagnostic(off, derivative_uniformity)\n", offset: declaration[0].offset}
			a.added = append(a.added, mark)
		}
	}
}

// isDerivative reports whether a token names a function that compares neighbouring pixels.
func isDerivative(t token) bool {
	switch strings.TrimSuffix(strings.TrimSuffix(t.text, "Fine"), "Coarse") {
	case "dpdx", "dpdy", "fwidth", "textureSample", "textureSampleBias", "textureSampleCompare":
		return true
	}
	return false
}

// amender is the state of one ForBrowser.
type amender struct {
	tokens []token
	at     int
	added  []token
}

// group reads expressions up to the bracket that closes the present group, or the end of the text.
func (a *amender) group() {
	start := a.at
	var operators []int
	afterOperand := false
	for ; ; a.at++ {
		t := &a.tokens[a.at]
		isValue := t.kind == tInt || t.kind == tFloat || t.text == "true" || t.text == "false"
		switch {
		case t.kind == tEnd || t.kind == tClose || t.text == ")" || t.text == "]":
			a.operation(start, a.at, operators)
			return
		case t.kind == tOpen || t.text == "(" || t.text == "[":
			a.at++
			a.group()
			afterOperand = true
		case isValue || t.kind == tWord && !isKeyword(t.text):
			afterOperand = true
		case precedence(t) > 0 && afterOperand:
			operators = append(operators, a.at)
			afterOperand = false
		case precedence(t) > 0 || t.text == "!" || t.text == "~" || t.text == ".":
			afterOperand = false
		default:
			a.operation(start, a.at, operators)
			start = a.at + 1
			operators = nil
			afterOperand = false
		}
	}
}

// operation adds brackets within the tokens from start to end, which have those binary operators outside any brackets.
// It returns the operator that is applied last, or nil if there is none.
func (a *amender) operation(start, end int, operators []int) *token {
	if len(operators) == 0 {
		return nil
	}
	last := 0
	for i, at := range operators {
		if precedence(&a.tokens[at]) <= precedence(&a.tokens[operators[last]]) {
			last = i
		}
	}
	at := operators[last]
	a.operand(&a.tokens[at], start, at, operators[:last])
	a.operand(&a.tokens[at], at+1, end, operators[last+1:])
	return &a.tokens[at]
}

func (a *amender) operand(outer *token, start, end int, operators []int) {
	if inner := a.operation(start, end, operators); inner != nil && needsBrackets(outer, inner) {
		final := a.tokens[end-1]
		a.added = append(a.added,
			token{text: "(", offset: a.tokens[start].offset},
			token{text: ")", offset: final.offset + int32(len(final.text))})
	}
}

// needsBrackets reports whether WGSL's grammar keeps an operation from being a bare operand of another.
func needsBrackets(outer, inner *token) bool {
	switch outer.text {
	case "&&", "||":
		return inner.text != outer.text && slices.Contains([]string{"&&", "||", "&", "|", "^"}, inner.text)
	case "&", "|", "^":
		return inner.text != outer.text
	case "<<", ">>":
		return true
	}
	return ir.IsComparison(inner.text)
}
