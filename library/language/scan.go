package language

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	noToken tokenKind = iota // This stands before the first token and after the last.
	wordToken
	numberToken
	symbolToken
	commentToken
)

// token is one token of a text. Unlike the front ends' lexers, the scanner accepts any text and keeps the comments.
type token struct {
	text      string
	start     int
	kind      tokenKind
	directive bool // It is on a line that starts with #.
}

func (t token) end() int { return t.start + len(t.text) }

// isAnyOf reports whether the token is one of the given punctuation marks. The end of the text counts as any of them.
func (t token) isAnyOf(marks string) bool { return strings.Contains(marks, t.text) }

func (t token) span() Range { return Range{t.start, t.end()} }

// operators lists those of more than one character, the longer ones first.
var operators = []string{
	"<<=", ">>=", "->", "==", "!=", "<=", ">=", "&&", "||", "^^", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
	"^=", "<<", ">>", "##",
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(byte(r))
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// scan returns the tokens of a text, and apart from them its comments.
func scan(text string, d *dialect) (tokens, comments []token) {
	tokens = make([]token, 0, len(text)/2) // Dense code has a token for every two or three bytes.
	directive := false
	for at := 0; at < len(text); {
		c := text[at]
		if c <= ' ' {
			directive = directive && (c != '\n' || strings.HasSuffix(strings.TrimSuffix(text[:at], "\r"), `\`))
			at++
			continue
		}
		directive = directive || c == '#'
		length, kind := measure(text[at:], d)
		t := token{text: text[at : at+length], start: at, kind: kind, directive: directive}
		if kind == commentToken {
			comments = append(comments, t)
		} else {
			tokens = append(tokens, t)
		}
		at += length
	}
	return tokens, comments
}

// measure returns the length and the kind of the token at the start of rest.
func measure(rest string, d *dialect) (int, tokenKind) {
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case isDigit(rest[0]) || first == '.' && len(rest) > 1 && isDigit(rest[1]):
		return numberLength(rest), numberToken
	case isWordRune(first):
		return len(rest) - len(strings.TrimLeftFunc(rest, isWordRune)), wordToken
	case strings.HasPrefix(rest, "//"):
		line, _, _ := strings.Cut(rest, "\n")
		return len(strings.TrimSuffix(line, "\r")), commentToken
	case strings.HasPrefix(rest, "/*"):
		return blockCommentLength(rest, d.nestsComments), commentToken
	}
	if strings.IndexByte("<>-=!&|^+*/%#", rest[0]) >= 0 {
		for _, operator := range operators {
			if strings.HasPrefix(rest, operator) {
				return len(operator), symbolToken
			}
		}
	}
	return size, symbolToken
}

func numberLength(rest string) int {
	exponent := byte('e')
	if len(rest) > 1 && rest[1]|0x20 == 'x' {
		exponent = 'p'
	}
	for i, r := range rest {
		isSign := (r == '-' || r == '+') && rest[i-1]|0x20 == exponent
		if !isSign && r != '.' && !isWordRune(r) {
			return i
		}
	}
	return len(rest)
}

func blockCommentLength(rest string, nests bool) int {
	depth := 1
	for i := 2; i+1 < len(rest); i++ {
		switch pair := rest[i : i+2]; {
		case pair == "*/" && depth == 1:
			return i + 2
		case pair == "*/":
			depth--
			i++
		case pair == "/*" && nests:
			depth++
			i++
		}
	}
	return len(rest)
}
