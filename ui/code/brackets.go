package code

import (
	"slices"
	"strings"
)

// typeBracket types a bracket with its partner. It reports false, and leaves the typing to the caller, for any other
// text, and where a partner would be in the way.
func (e *editor) typeBracket(text string) bool {
	if len(text) != 1 || e.language == plainText {
		return false
	}
	from, to := e.bounds()
	rest := e.text[to:]
	if kind := strings.Index(opening, text); kind >= 0 {
		if from == to && rest != "" && !strings.ContainsAny(rest[:1], " \t\n;,"+closing) {
			return false
		}
		e.typeOver(from, to, text+e.text[from:to]+closing[kind:kind+1])
		e.selection = selection{from + 1, to + 1}
		e.partners = append(e.partners, to+1)
		return true
	}
	// A closing bracket takes the place of the one that was added, so typing both gives just those two.
	next := len(e.text) - len(strings.TrimLeft(rest, " \t\n"))
	if from == to && strings.HasPrefix(e.text[next:], text) && slices.Contains(e.partners, next) {
		e.typeOver(to, next+1, "")
	}
	return false
}

// erasePair erases an opening bracket before the caret, if the partner that was added for it comes straight after.
// It reports whether it did.
func (b *buffer) erasePair() bool {
	if !b.empty() || b.caret == 0 || !slices.Contains(b.partners, b.caret) {
		return false
	}
	if kind := strings.IndexByte(opening, b.text[b.caret-1]); kind < 0 || closing[kind] != b.text[b.caret] {
		return false
	}
	b.typeOver(b.caret-1, b.caret+1, "")
	return true
}
