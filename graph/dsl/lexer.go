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
	badToken           // an error that has already been reported
	nameToken
	numberToken
	stringToken // text is the contents
	colorToken  // text is the digits
	annotationToken
	symbolToken
)

type token struct {
	kind       tokenKind
	text       string
	at         position
	startsLine bool // the token is the first on its line
	marked     bool // the token follows the marker on its line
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

// lexer cuts a text into tokens.
type lexer struct {
	*reporter
	rest          string   // the text that has not been consumed
	at            position // where rest begins
	startsLine    bool     // this line has had no token yet
	marked        bool     // this line has had the marker
	sawColourCode bool     // a terminal's colour code has been reported

	onStructured func(at position, line string) // if set, it receives each comment of the structuredMarker
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func newLexer(r *reporter, text string) *lexer {
	text, _, _ = transform.String(textunicode.BOMOverride(transform.Nop), text)
	return &lexer{reporter: r, rest: lineEnds.Replace(text), at: position{1, 1}, startsLine: true}
}

// consume removes the next n bytes from the text, and returns them.
func (l *lexer) consume(n int) string {
	text := l.rest[:n]
	l.rest = l.rest[n:]
	for _, r := range text {
		l.at.col++
		if r == '\n' {
			l.at = position{l.at.line + 1, 1}
			l.startsLine = true
			l.marked = false
		}
	}
	return text
}

// endOf returns the offset in l.rest of the first rune, from start on, that is not in the class.
func (l *lexer) endOf(start int, class func(rune) bool) int {
	return len(l.rest) - len(strings.TrimLeftFunc(l.rest[start:], class))
}

func isSpace(r rune) bool    { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }
func isDigit(r rune) bool    { return '0' <= r && r <= '9' }
func isLetter(r rune) bool   { return r == '_' || 'a' <= r|0x20 && r|0x20 <= 'z' }
func isNamePart(r rune) bool { return isLetter(r) || isDigit(r) }
func inLine(r rune) bool     { return r != '\n' }

// skipSpace skips white space, comments and markers.
func (l *lexer) skipSpace() {
	for {
		l.consume(l.endOf(0, isSpace))
		switch {
		case strings.HasPrefix(l.rest, marker):
			l.consume(len(marker))
			l.marked = true
		case l.onStructured != nil && strings.HasPrefix(l.rest, structuredMarker):
			at := l.at
			l.onStructured(at, l.consume(l.endOf(0, inLine)))
		case strings.HasPrefix(l.rest, "//"):
			l.consume(l.endOf(0, inLine))
		case strings.HasPrefix(l.rest, "/*"):
			_, after, closed := strings.Cut(l.rest[2:], "*/")
			if !closed {
				l.errorf(l.at, codeUnclosed, "end it with */", "this comment is never closed")
			}
			l.consume(len(l.rest) - len(after))
		case strings.HasPrefix(l.rest, "\x1b["):
			l.skipColourCode()
		default:
			return
		}
	}
}

// skipColourCode skips a terminal's escape sequence. A text that has one usually has many, so only the first is
// reported.
func (l *lexer) skipColourCode() {
	if !l.sawColourCode {
		l.errorf(l.at, codeCharacter, "copy the text without its colours", "this is a terminal's colour code")
	}
	l.sawColourCode = true
	letter := l.endOf(2, func(r rune) bool { return isDigit(r) || r == ';' })
	l.consume(min(letter+1, len(l.rest)))
}

func (l *lexer) next() token {
	l.skipSpace()
	t := token{at: l.at, startsLine: l.startsLine, marked: l.marked}
	if l.rest != "" && !l.gaveUp() {
		t.kind, t.text = l.scan()
	}
	l.startsLine = false
	return t
}

func (l *lexer) scan() (tokenKind, string) {
	r, size := utf8.DecodeRuneInString(l.rest)
	second, _ := utf8.DecodeRuneInString(l.rest[size:])
	switch {
	case isLetter(r):
		return nameToken, l.consume(l.endOf(0, isNamePart))
	case isDigit(r) || r == '.' && isDigit(second):
		return l.number()
	case r == '"' || r == '\'':
		return l.quoted()
	case r == '#':
		return l.color()
	case r == '@' && second == '"':
		return l.escaped()
	case r == '@' && isLetter(second):
		return annotationToken, l.consume(l.endOf(1, isNamePart))
	case r == '=' && second == '>':
		return symbolToken, l.consume(2)
	case r > ' ' && r < 0x7f:
		return symbolToken, l.consume(1)
	}
	return l.illegalCharacter(r, size)
}

// fail reports a fault in the next n bytes and consumes them.
func (l *lexer) fail(n int, code, hint, format string, args ...any) (tokenKind, string) {
	l.errorf(l.at, code, hint, format, args...)
	return badToken, l.consume(n)
}

func (l *lexer) number() (tokenKind, string) {
	n := l.endOf(0, isDigit)
	if strings.HasPrefix(l.rest[n:], ".") {
		point := n
		n = l.endOf(point+1, isDigit)
		if n == point+1 {
			const hint = "remove the point, or add a 0"
			return l.fail(n, codeSyntax, hint, "the number %s ends in a point", l.rest[:n])
		}
	}
	if end := l.endOf(n, isNamePart); end > n {
		const hint = "write plain digits, with no exponent or unit"
		return l.fail(end, codeSyntax, hint, "%s is not a number", l.rest[:end])
	}
	return numberToken, l.consume(n)
}

func (l *lexer) color() (tokenKind, string) {
	n := l.endOf(1, isNamePart)
	digits := l.rest[1:n]
	_, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 3 && len(digits) != 6 && len(digits) != 8 {
		const hint = "a colour has 3, 6 or 8 hex digits, and a comment begins with //"
		return l.fail(n, codeCharacter, hint, "#%s is not a colour", digits)
	}
	l.consume(n)
	return colorToken, digits
}

// quoted reads a string in single, double or triple quotes. Backslashes stay in its text. In single and double quotes,
// a backslash also keeps the next character from closing the string.
func (l *lexer) quoted() (tokenKind, string) {
	if body, long := strings.CutPrefix(l.rest, `"""`); long {
		text, _, closed := strings.Cut(body, `"""`)
		if !closed {
			return l.fail(len(l.rest), codeUnclosed, `end it with """`, "this string is never closed")
		}
		return l.stringLiteral(text, len(text)+6)
	}
	if n := closingQuote(l.rest); n > 0 {
		return l.stringLiteral(l.rest[1:n], n+1)
	}
	const hint = `use """ for text of several lines`
	return l.fail(l.endOf(0, inLine), codeUnclosed, hint, "this string is not closed on its line")
}

// closingQuote returns the offset of the quote that matches the one at the start of s, or -1 if the line has none.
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

// stringLiteral consumes a string that takes n bytes with its quotes, and checks its contents.
func (l *lexer) stringLiteral(contents string, n int) (tokenKind, string) {
	if !utf8.ValidString(contents) {
		return l.fail(n, codeCharacter, "save the file as UTF-8", "this string is not valid UTF-8")
	}
	l.consume(n)
	return stringToken, contents
}

// escaped reads @"…", a string with Go's escapes, which can hold any text on one line.
func (l *lexer) escaped() (tokenKind, string) {
	quoted, err := strconv.QuotedPrefix(l.rest[1:])
	if err != nil {
		return l.fail(l.endOf(0, inLine), codeUnclosed, "", "this string is not closed, or has an unknown escape")
	}
	l.consume(1 + len(quoted))
	text, _ := strconv.Unquote(quoted)
	return stringToken, text
}

const curlyQuotes = "“”„‘’«»"

// illegalCharacter reports a character that is allowed only in strings and comments.
func (l *lexer) illegalCharacter(r rune, size int) (tokenKind, string) {
	switch {
	case strings.ContainsRune(curlyQuotes, r):
		end := l.endOf(size, func(r rune) bool { return !strings.ContainsRune(curlyQuotes+"\"\n", r) })
		if closing, n := utf8.DecodeRuneInString(l.rest[end:]); closing != '\n' {
			end += n
		}
		return l.fail(end, codeCharacter, `use straight quotes: "…"`, "%c is a curly quote", r)
	case unicode.Is(unicode.Dash, r):
		return l.fail(size, codeCharacter, "type - for minus", "%c is a typographic dash", r)
	case unicode.IsLetter(r):
		const hint = "names are made of ASCII letters, digits and _"
		return l.fail(l.endOf(0, unicode.IsLetter), codeCharacter, hint, "unexpected character %q", r)
	case r == utf8.RuneError || r == 0:
		return l.fail(l.endOf(0, inLine), codeCharacter, "save the file as UTF-8", "this is not UTF-8 text")
	}
	return l.fail(size, codeCharacter, "", "unexpected character %q", r)
}
