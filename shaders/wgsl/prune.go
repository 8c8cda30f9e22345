package wgsl

import (
	"iter"
	"slices"
	"strings"
)

// chunk is the text of one declaration, with the comments directly before and after it.
type chunk struct {
	start, end int
	words      []string // the names in it that may refer to other declarations
	kept       bool
}

// Prune returns text without the declarations that cannot be reached by name from the roots. All the rest stays as it
// is written, including directives and assertions. The text must parse, and must have no byte order mark.
func Prune(text string, roots ...string) string {
	var chunks []*chunk
	named := map[string]*chunk{}
	done := 0
	for tokens := range declarations(lex(&File{}, text)) {
		c := newChunk(text, done, tokens)
		if name := declared(tokens); name != "" {
			named[name] = c
		} else {
			c.kept = true
			roots = append(roots, c.words...)
		}
		chunks = append(chunks, c)
		done = c.end
	}
	for i := 0; i < len(roots); i++ {
		if c := named[roots[i]]; c != nil && !c.kept {
			c.kept = true
			roots = append(roots, c.words...)
		}
	}
	var b strings.Builder
	done = 0
	for _, c := range chunks {
		if !c.kept {
			b.WriteString(text[done:c.start])
			done = c.end
		}
	}
	return b.String() + text[done:]
}

// declarations yields the tokens of each declaration or directive at module scope.
func declarations(tokens []token) iter.Seq[[]token] {
	return func(yield func([]token) bool) {
		depth := 0
		first := 0
		for i, t := range tokens {
			depth += strings.Count(t.text, "{") - strings.Count(t.text, "}")
			if depth > 0 || t.text != ";" && t.text != "}" {
				continue
			}
			if !yield(tokens[first : i+1]) {
				return
			}
			first = i + 1
		}
	}
}

// newChunk returns the chunk for the tokens of a declaration. from is the offset at which the previous chunk ends.
func newChunk(text string, from int, tokens []token) *chunk {
	c := &chunk{start: int(tokens[0].offset), end: int(tokens[len(tokens)-1].offset) + 1, words: used(tokens)}
	gap := text[from:c.start]
	if blank := strings.LastIndex("\n"+gap, "\n\n"); blank >= 0 && !strings.Contains(gap, "*/") {
		c.start = from + blank
	} else if from > 0 && !strings.Contains(gap, "*/") {
		c.start = from
	}
	rest := text[c.end:]
	line := lineLength(rest)
	if after := strings.TrimSpace(rest[:line]); after == "" || strings.HasPrefix(after, "//") {
		c.end = min(c.end+line+1, len(text))
	}
	return c
}

// used returns the names in a declaration that may refer to other declarations.
// It leaves out the names of members, and those of a function's parameters within its body.
func used(tokens []token) (words []string) {
	parameters := map[string]bool{}
	inBody := false
	for i, t := range tokens {
		switch {
		case t.kind != tWord:
			inBody = inBody || t.text == "{"
		case tokens[i+1].text == ":" && (!inBody || tokens[0].text == "struct"):
			parameters[t.text] = !inBody
		case i > 0 && tokens[i-1].text == ".", inBody && parameters[t.text]:
		default:
			words = append(words, t.text)
		}
	}
	return words
}

// declared returns the name that a declaration's tokens declare, or "".
func declared(tokens []token) string {
	for i, t := range tokens {
		switch t.text {
		case "fn", "var", "const", "override", "alias", "struct":
			i++
			if tokens[i].kind == tOpen {
				i += slices.IndexFunc(tokens[i:], func(t token) bool { return t.kind == tClose }) + 1
			}
			return tokens[i].text
		}
	}
	return ""
}
