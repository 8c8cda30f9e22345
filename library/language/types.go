package language

import (
	"regexp"
	"slices"
	"strings"
)

// maxInference is how many expressions are looked at to find one type. It bounds both cycles and cost.
const maxInference = 500

// inference works out the types of expressions, as far as finding members needs. A type is its name as it is written,
// without blanks. It is "" if it is unknown.
type inference struct {
	*Document
	budget int
}

func (d *Document) inference() *inference { return &inference{Document: d, budget: maxInference} }

var vectorType = regexp.MustCompile(`^([biud]?)vec([234])(.*)$`)

// width returns the number of components of a vector type, and 0 for any other.
func width(typ string) int {
	if parts := vectorType.FindStringSubmatch(typ); parts != nil {
		return int(parts[2][0] - '0')
	}
	return 0
}

// resized returns the type of some components of a vector.
func (n *inference) resized(vector string, count int) string {
	parts := vectorType.FindStringSubmatch(vector)
	if parts == nil || count < 1 || count > 4 {
		return ""
	}
	if count > 1 {
		return parts[1] + "vec" + string(rune('0'+count)) + parts[3]
	}
	if !n.file.dialect.isWGSL {
		return map[string]string{"": "float", "d": "float", "i": "int", "u": "uint", "b": "bool"}[parts[1]]
	}
	if len(parts[3]) == 1 {
		return strings.Replace(parts[3], "h", "f", 1) + "32"
	}
	return strings.Trim(parts[3], "<>")
}

// plain returns a type without its aliases and pointers.
func (n *inference) plain(typ string) string {
	for ; n.budget > 0; n.budget-- {
		if inner, ok := strings.CutPrefix(typ, "ptr<"); ok {
			_, typ, _ = strings.Cut(inner, ",")
			typ = firstArgument(typ)
		} else if s := n.typeNamed(typ); s != nil && s.typ != typ {
			typ = s.typ
		} else {
			return typ
		}
	}
	return ""
}

// firstArgument returns the start of a template list, up to its first comma or its end.
func firstArgument(list string) string {
	depth := 0
	for i, c := range list {
		switch {
		case c == '<':
			depth++
		case depth == 0 && (c == '>' || c == ','):
			return list[:i]
		case c == '>':
			depth--
		}
	}
	return list
}

func (d *Document) typeNamed(name string) *symbol {
	for _, file := range d.visible {
		if i := slices.IndexFunc(file.byName[name], func(s *symbol) bool { return s.kind == Type }); i >= 0 {
			return file.byName[name][i]
		}
	}
	return nil
}

// member returns the member of a struct type that has a name, or nil.
func (n *inference) member(typ, name string) *symbol {
	if owner := n.typeNamed(n.plain(typ)); owner != nil {
		if i := slices.IndexFunc(owner.members, func(s *symbol) bool { return s.name == name }); i >= 0 {
			return owner.members[i]
		}
	}
	return nil
}

// element returns the type that indexing gives.
func (n *inference) element(typ string) string {
	typ = n.plain(typ)
	if inner, ok := strings.CutPrefix(typ, "array<"); ok {
		return firstArgument(inner)
	}
	if element, _, ok := strings.Cut(typ, "["); ok {
		return element
	}
	if size, ok := strings.CutPrefix(typ, "mat"); ok && size != "" {
		if _, rows, ok := strings.Cut(size, "x"); ok {
			size = rows
		}
		return "vec" + size
	}
	return n.resized(typ, 1)
}

// ofSymbol returns the type of a variable, or the result of a function.
func (n *inference) ofSymbol(s *symbol) string {
	if s.typ != "" || s.file == nil {
		return s.typ
	}
	return n.ofExpression(s.file, s.init[0], s.init[1])
}

// ofExpression returns the type of a run of tokens. That of a sum or a product is the type of its widest operand.
func (n *inference) ofExpression(o *outline, from, to int) (typ string) {
	n.budget--
	for last := to - 1; last >= from && n.budget > 0; last-- {
		if t := o.token(last); t.kind == symbolToken && t.text != ")" && t.text != "]" {
			if t.text == "?" {
				break // The rest is the condition.
			}
			continue
		}
		operand, first := n.ofOperand(o, last)
		if typ == "" || width(operand) > width(typ) {
			typ = operand
		}
		last = first
	}
	return typ
}

// ofOperand returns the type of the operand that ends at a token, with all its calls, indices and members. It also
// returns the operand's first token.
func (n *inference) ofOperand(o *outline, last int) (typ string, first int) {
	n.budget--
	t := o.token(last)
	switch {
	case n.budget <= 0:
	case t.kind == numberToken:
		if !o.dialect.isWGSL {
			return "float", last
		}
		if strings.ContainsAny(t.text, ".ef") && !strings.HasPrefix(t.text, "0x") {
			return "f32", last
		}
	case t.text == "]":
		owner, first := n.ofOperand(o, o.opening(last)-1)
		return n.element(owner), first
	case t.text == ")":
		return n.ofBrackets(o, last)
	case t.kind == wordToken && o.token(last-1).text == ".":
		owner, first := n.ofOperand(o, last-2)
		if member := n.member(owner, t.text); member != nil {
			return member.typ, first
		}
		return n.resized(n.plain(owner), len(t.text)), first
	case t.kind == wordToken:
		if found := n.lookup(o, t.text, t.start); found != nil {
			return n.ofSymbol(found[0]), last
		}
	}
	return "", last
}

// ofBrackets is ofOperand for a call, or for an expression in brackets.
func (n *inference) ofBrackets(o *outline, last int) (typ string, first int) {
	open := o.opening(last)
	callee := o.callee(open)
	if callee < 0 {
		return n.ofExpression(o, open+1, last), open
	}
	found := n.lookup(o, o.token(callee).text, o.token(callee).start)
	switch {
	case found == nil:
		return "", callee
	case found[0].kind == Type:
		return o.joined(callee, open), callee
	case found[0].file != nil || found[0].typ != "T" && found[0].typ != "scalar":
		return n.ofSymbol(bestOverload(found, o.arguments(open, last))), callee
	}
	widest := n.plain(n.ofExpression(o, open+1, last))
	if found[0].typ == "scalar" && width(widest) > 0 {
		return n.resized(widest, 1), callee
	}
	return widest, callee
}

// opening returns the index of the bracket that a token closes, or that is open just before it. It returns -1 if there
// is none in the statement.
func (o *outline) opening(i int) int {
	for depth := 0; i > 0; {
		i--
		switch o.tokens[i].text {
		case ")", "]":
			depth++
		case "(", "[":
			if depth == 0 {
				return i
			}
			depth--
		case ";", "{", "}":
			return -1
		}
	}
	return -1
}

// callee returns the index of the name that a bracket calls, or -1 if it is not a call.
func (o *outline) callee(open int) int {
	i := open - 1
	if o.dialect.isWGSL && strings.HasSuffix(o.token(i).text, ">") {
		const longestTemplate = 12
		for start := i - 2; start > i-longestTemplate; start-- {
			opens := o.token(start+1).text == "<" && o.dialect.isType(o.token(start).text)
			if opens && o.skipTo(start+2, "", true) == i {
				return start
			}
		}
	}
	if t := o.token(i); t.kind != wordToken || o.dialect.isKeyword[t.text] {
		return -1
	}
	return i
}

// arguments counts the arguments that start between a bracket and a token.
func (o *outline) arguments(open, end int) (count int) {
	for i := open + 1; i <= end; i = o.skipTo(i, ",", false) + 1 {
		count++
	}
	return count
}

// bestOverload returns the function that takes the fewest arguments, of those that take at least count.
func bestOverload(functions []*symbol, count int) *symbol {
	best := functions[0]
	for _, f := range functions[1:] {
		if len(f.params) >= count && (len(best.params) < count || len(f.params) < len(best.params)) {
			best = f
		}
	}
	return best
}
