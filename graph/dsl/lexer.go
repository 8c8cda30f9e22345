package dsl

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// marker begins a comment that Weft reads as code.
const marker = "//weft:"

type tokenKind uint8

const (
	endToken tokenKind = iota
	badToken           // already reported
	nameToken
	numberToken
	stringToken // text is the contents
	colorToken  // text is the digits
	annotationToken
	symbolToken
)

type token struct {
	kind   tokenKind
	text   string
	at     place
	leads  bool // is the first on its line
	marked bool // follows the marker on its line
}

// is reports whether t is that symbol or word.
func (t token) is(text string) bool {
	return t.text == text && (t.kind == symbolToken || t.kind == nameToken)
}

func (t token) String() string {
	switch t.kind {
	case endToken:
		return "the end of the program"
	case stringToken:
		return "a string"
	case colorToken:
		return "a colour"
	}
	return strconv.Quote(t.text)
}

type lexer struct {
	*reporter
	rest          string
	at            place
	leads, marked bool
	coloured      bool // a terminal's colour code has been reported
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func newLexer(r *reporter, text string) *lexer {
	text, _, _ = transform.String(textunicode.BOMOverride(transform.Nop), text)
	return &lexer{reporter: r, rest: lineEnds.Replace(text), at: place{1, 1}, leads: true}
}

// take consumes n bytes.
func (l *lexer) take(n int) string {
	text := l.rest[:n]
	l.rest = l.rest[n:]
	for _, r := range text {
		if l.at.col++; r == '\n' {
			l.at, l.leads, l.marked = place{l.at.line + 1, 1}, true, false
		}
	}
	return text
}

// run returns the offset of the first rune from start on that is not in the class.
func (l *lexer) run(start int, class func(rune) bool) int {
	return len(l.rest) - len(strings.TrimLeftFunc(l.rest[start:], class))
}

func isBlank(r rune) bool    { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }
func isDigit(r rune) bool    { return '0' <= r && r <= '9' }
func isLetter(r rune) bool   { return r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' }
func isNamePart(r rune) bool { return isLetter(r) || isDigit(r) }
func inLine(r rune) bool     { return r != '\n' }

func (l *lexer) skipBlanks() {
	for {
		l.take(l.run(0, isBlank))
		switch {
		case strings.HasPrefix(l.rest, marker):
			l.take(len(marker))
			l.marked = true
		case strings.HasPrefix(l.rest, "//"):
			l.take(l.run(0, inLine))
		case strings.HasPrefix(l.rest, "/*"):
			_, after, closed := strings.Cut(l.rest[2:], "*/")
			if !closed {
				l.errorf(l.at, codeUnclosed, "end it with */", "this comment is never closed")
			}
			l.take(len(l.rest) - len(after))
		case strings.HasPrefix(l.rest, "\x1b["):
			l.skipColourCode()
		default:
			return
		}
	}
}

// skipColourCode passes a terminal's escape sequence. Text that has one has many, so only the first is reported.
func (l *lexer) skipColourCode() {
	if !l.coloured {
		l.errorf(l.at, codeCharacter, "copy the text without its colours", "this is a terminal's colour code")
	}
	l.coloured = true
	l.take(min(l.run(2, func(r rune) bool { return isDigit(r) || r == ';' })+1, len(l.rest)))
}

func (l *lexer) next() token {
	l.skipBlanks()
	t := token{at: l.at, leads: l.leads, marked: l.marked}
	if l.rest != "" && !l.exhausted() {
		t.kind, t.text = l.scan()
	}
	l.leads = false
	return t
}

func (l *lexer) scan() (tokenKind, string) {
	r, size := utf8.DecodeRuneInString(l.rest)
	second, _ := utf8.DecodeRuneInString(l.rest[size:])
	switch {
	case isLetter(r):
		return nameToken, l.take(l.run(0, isNamePart))
	case isDigit(r) || r == '.' && isDigit(second):
		return l.number()
	case r == '"' || r == '\'':
		return l.quoted()
	case r == '#':
		return l.color()
	case r == '@' && second == '"':
		return l.escaped()
	case r == '@' && isLetter(second):
		return annotationToken, l.take(l.run(1, isNamePart))
	case r == '=' && second == '>':
		return symbolToken, l.take(2)
	case r > ' ' && r < 0x7f:
		return symbolToken, l.take(1)
	}
	return l.stray(r, size)
}

// fail reports a fault in the next n bytes and consumes them.
func (l *lexer) fail(n int, code, hint, format string, args ...any) (tokenKind, string) {
	l.errorf(l.at, code, hint, format, args...)
	return badToken, l.take(n)
}

func (l *lexer) number() (tokenKind, string) {
	n := l.run(0, isDigit)
	if strings.HasPrefix(l.rest[n:], ".") {
		point := n
		if n = l.run(n+1, isDigit); n == point+1 {
			return l.fail(n, codeSyntax, "remove the point, or add a 0", "the number %s ends in a point", l.rest[:n])
		}
	}
	if end := l.run(n, isNamePart); end > n {
		return l.fail(end, codeSyntax, "write plain digits, with no exponent or unit", "%s is not a number", l.rest[:end])
	}
	return numberToken, l.take(n)
}

func (l *lexer) color() (tokenKind, string) {
	n := l.run(1, isNamePart)
	digits := l.rest[1:n]
	if _, err := strconv.ParseUint(digits, 16, 32); err != nil || len(digits) != 3 && len(digits) != 6 && len(digits) != 8 {
		return l.fail(n, codeCharacter, "a colour has 3, 6 or 8 hex digits, and a comment begins with //", "#%s is not a colour", digits)
	}
	l.take(n)
	return colorToken, digits
}

// quoted reads a string. Nothing in it is unescaped, though in the short forms a backslash keeps the
// next character from closing it.
func (l *lexer) quoted() (tokenKind, string) {
	if body, long := strings.CutPrefix(l.rest, `"""`); long {
		text, _, closed := strings.Cut(body, `"""`)
		if !closed {
			return l.fail(len(l.rest), codeUnclosed, `end it with """`, "this string is never closed")
		}
		return l.text(text, len(text)+6)
	}
	if n := closingQuote(l.rest); n > 0 {
		return l.text(l.rest[1:n], n+1)
	}
	return l.fail(l.run(0, inLine), codeUnclosed, `use """ for text of several lines`, "this string is not closed on its line")
}

// closingQuote returns the offset of the quote that ends the short string which s begins with, or -1.
func closingQuote(s string) int {
	escaped := false
	for i := 1; i < len(s) && s[i] != '\n'; i++ {
		if s[i] == s[0] && !escaped {
			return i
		}
		escaped = s[i] == '\\' && !escaped
	}
	return -1
}

func (l *lexer) text(contents string, n int) (tokenKind, string) {
	if !utf8.ValidString(contents) {
		return l.fail(n, codeCharacter, "save the file as UTF-8", "this string is not valid UTF-8")
	}
	l.take(n)
	return stringToken, contents
}

// escaped reads @"…", a string with Go's escapes, which can hold any text on one line.
func (l *lexer) escaped() (tokenKind, string) {
	quoted, err := strconv.QuotedPrefix(l.rest[1:])
	if err != nil {
		return l.fail(l.run(0, inLine), codeUnclosed, "", "this string is not closed, or has an unknown escape")
	}
	l.take(1 + len(quoted))
	text, _ := strconv.Unquote(quoted)
	return stringToken, text
}

const curlyQuotes = "“”„‘’«»"

// stray reports a character that has no place outside strings and comments.
func (l *lexer) stray(r rune, size int) (tokenKind, string) {
	switch {
	case strings.ContainsRune(curlyQuotes, r):
		end := l.run(size, func(r rune) bool { return !strings.ContainsRune(curlyQuotes+"\"\n", r) })
		if closing, n := utf8.DecodeRuneInString(l.rest[end:]); closing != '\n' {
			end += n
		}
		return l.fail(end, codeCharacter, `use straight quotes: "…"`, "%c is a curly quote", r)
	case unicode.Is(unicode.Dash, r):
		return l.fail(size, codeCharacter, "type - for minus", "%c is a typographic dash", r)
	case unicode.IsLetter(r):
		return l.fail(l.run(0, unicode.IsLetter), codeCharacter, "names are made of ASCII letters, digits and _", "unexpected character %q", r)
	case r == utf8.RuneError || r == 0:
		return l.fail(l.run(0, inLine), codeCharacter, "save the file as UTF-8", "this is not UTF-8 text")
	}
	return l.fail(size, codeCharacter, "", "unexpected character %q", r)
}
