package svg

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// maxRuleTests is the most times that a rule may be tried on an element.
const maxRuleTests = 5_000_000

var (
	commentPattern = regexp.MustCompile(`(?s)/\*.*?\*/`)
	// A selector is a list of compounds. Each is a list of simple selectors: a name, a class, an ID or *.
	selectorPattern = regexp.MustCompile(`^[\pL\pN_.#*>\s-]+$`)
	simplePattern   = regexp.MustCompile(`[.#]?[\pL\pN_-]+|\*`)
)

// rule is one selector of a style sheet, with its declarations.
type rule struct {
	compounds    []compound
	declarations string
	specificity  int
	order        int
}

type compound struct {
	simples []string
	isChild bool // The element must be a child of the one that the compound before matches.
}

// applyStyles lays over each element's attributes the rules of the style sheet, and then its own style.
func (d *Document) applyStyles(sheet string, all []*element) error {
	rules := d.parseSheet(sheet)
	tests := 0
	for _, e := range all {
		var matched []rule
		for _, simple := range e.simples() {
			for _, r := range rules[simple] {
				if tests <= maxRuleTests && r.matches(e, &tests) {
					matched = append(matched, r)
				}
			}
		}
		if tests > maxRuleTests {
			return errTooComplex
		}
		slices.SortFunc(matched, func(a, b rule) int { return cmp.Or(a.specificity-b.specificity, a.order-b.order) })
		matched = append(matched, rule{declarations: commentPattern.ReplaceAllString(e.props["style"], "")})
		for _, important := range []bool{false, true} {
			for _, r := range matched {
				tests += len(r.declarations) / 64
				e.declare(r.declarations, important)
			}
		}
	}
	return nil
}

// declare applies either the important declarations or the others.
func (e *element) declare(declarations string, important bool) {
	for declaration := range strings.SplitSeq(declarations, ";") {
		name, value, ok := strings.Cut(declaration, ":")
		value, isImportant := strings.CutSuffix(strings.TrimSpace(value), "!important")
		if ok && isImportant == important {
			e.props[strings.ToLower(strings.TrimSpace(name))] = strings.TrimSpace(value)
		}
	}
}

// parseSheet returns the rules of a style sheet by the last simple selector of each.
func (d *Document) parseSheet(sheet string) map[string][]rule {
	rules := map[string][]rule{}
	sheet = commentPattern.ReplaceAllString(sheet, "")
	for order := 0; strings.Contains(sheet, "{"); order++ {
		var selectors, body string
		selectors, sheet, _ = strings.Cut(sheet, "{")
		body, sheet = cutBlock(sheet)
		selectors = strings.TrimSpace(selectors[strings.LastIndex(selectors, ";")+1:]) // after any @import
		if strings.HasPrefix(selectors, "@") {
			continue
		}
		for selector := range strings.SplitSeq(selectors, ",") {
			r, ok := parseSelector(selector)
			if !ok {
				d.omitted["styles that select by attribute or state"] = true
				continue
			}
			r.declarations = body
			r.order = order
			simples := r.compounds[len(r.compounds)-1].simples
			key := simples[len(simples)-1]
			rules[key] = append(rules[key], r)
		}
	}
	return rules
}

// cutBlock splits text at the brace that closes a block which has been opened.
func cutBlock(text string) (body, rest string) {
	depth := 1
	for i, r := range text {
		switch r {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

func parseSelector(selector string) (r rule, ok bool) {
	isChild := false
	for field := range strings.FieldsSeq(strings.ReplaceAll(selector, ">", " > ")) {
		if simples := simplePattern.FindAllString(field, -1); len(simples) > 0 {
			r.compounds = append(r.compounds, compound{simples, isChild})
		}
		isChild = field == ">"
	}
	r.specificity = strings.Count(selector, "#")<<20 + strings.Count(selector, ".")<<10
	for _, c := range r.compounds {
		if !strings.ContainsAny(c.simples[0], "#.*") {
			r.specificity++
		}
	}
	return r, len(r.compounds) > 0 && selectorPattern.MatchString(selector)
}

// simples lists the simple selectors that match the element.
func (e *element) simples() []string {
	simples := []string{"*", e.name, "#" + e.props["id"]}
	for class := range strings.FieldsSeq(e.props["class"]) {
		simples = append(simples, "."+class)
	}
	return simples
}

// matches reports whether the rule applies to an element. Each compound takes the nearest ancestor that it can.
// It counts in tests each element that it tries.
func (r rule) matches(e *element, tests *int) bool {
	isFixed := true
	for i := len(r.compounds) - 1; i >= 0; e = e.parent {
		if e == nil {
			return false
		}
		*tests++
		own := e.simples()
		isMissing := func(simple string) bool { return !slices.Contains(own, simple) }
		if !slices.ContainsFunc(r.compounds[i].simples, isMissing) {
			isFixed = r.compounds[i].isChild
			i--
		} else if isFixed {
			return false
		}
	}
	return true
}
