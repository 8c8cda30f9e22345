package wgsl

import (
	"slices"
	"strings"
)

// chunk is the text of one declaration, with the comments that touch it.
type chunk struct {
	start, end int
	words      []string
	kept       bool
}

// Prune returns text, which must parse and have no byte order mark, without the declarations that the
// roots never lead to by name. Directives and assertions stay, and so does everything else as it is written.
func Prune(text string, roots ...string) string {
	var chunks []*chunk
	named := map[string]*chunk{}
	tokens, depth, done := lex(&File{}, text), 0, 0
	for first, i := 0, 0; tokens[i].kind != tEnd; i++ {
		depth += strings.Count(tokens[i].text, "{") - strings.Count(tokens[i].text, "}")
		if depth > 0 || tokens[i].text != ";" && tokens[i].text != "}" {
			continue
		}
		c := newChunk(text, done, tokens[first:i+1])
		if name := declared(tokens[first : i+1]); name != "" {
			named[name] = c
		} else {
			c.kept, roots = true, append(roots, c.words...)
		}
		chunks, first, done = append(chunks, c), i+1, c.end
	}
	for i := 0; i < len(roots); i++ {
		if c := named[roots[i]]; c != nil && !c.kept {
			c.kept, roots = true, append(roots, c.words...)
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

// newChunk takes the tokens of a declaration that comes after the byte at from.
func newChunk(text string, from int, tokens []token) *chunk {
	c := &chunk{start: int(tokens[0].offset), end: int(tokens[len(tokens)-1].offset) + 1, words: used(tokens)}
	gap := text[from:c.start]
	if blank := strings.LastIndex("\n"+gap, "\n\n"); blank >= 0 && !strings.Contains(gap, "*/") {
		c.start = from + blank
	} else if from > 0 && !strings.Contains(gap, "*/") {
		c.start = from
	}
	rest := text[c.end:]
	if line := lineLength(rest); strings.TrimSpace(rest[:line]) == "" || strings.HasPrefix(strings.TrimSpace(rest[:line]), "//") {
		c.end = min(c.end+line+1, len(text))
	}
	return c
}

// used returns the names in a declaration that may be those of others: all but members, and a function's
// parameters within its body.
func used(tokens []token) (words []string) {
	parameters, inBody := map[string]bool{}, false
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
			if i++; tokens[i].kind == tOpen {
				i += slices.IndexFunc(tokens[i:], func(t token) bool { return t.kind == tClose }) + 1
			}
			return tokens[i].text
		}
	}
	return ""
}
