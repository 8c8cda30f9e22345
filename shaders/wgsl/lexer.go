package wgsl

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

type tokenKind uint8

const (
	tEnd tokenKind = iota
	tWord
	tInt
	tFloat
	tPunct
	tOpen      // a < that starts a template list
	tClose     // a > that ends one
	tDirective // from # to the end of the line
)

type token struct {
	text              string
	offset, line, col int32
	kind              tokenKind
}

// candidate is a < token that starts a template list if a > follows at the same depth of brackets.
type candidate struct{ token, depth int }

type lexer struct {
	file   *File
	src    string
	at     int
	tokens []token

	line, col int32 // the place of src[counted]
	counted   int

	candidates []candidate
	depth      int
}

// fault is the value of the panic that unwinds the lexer and parser to Parse, which stops at the first error.
type fault struct{ diag.Diagnostic }

func (l *lexer) fail(code, format string, args ...any) {
	l.count()
	panic(fault{diag.Errorf(l.file.Pos(l.line, l.col).Span(), code, format, args...)})
}

func lex(file *File, src string) []token {
	l := lexer{file: file, src: src, line: 1, col: 1, tokens: make([]token, 0, len(src)/4+1)}
	for l.skipBlank(); l.at < len(src); l.skipBlank() {
		c := src[l.at]
		switch {
		case isDigit(c) || c == '.' && isDigit(l.byteAt(l.at+1)):
			l.number()
		case c == '#':
			l.emit(tDirective, lineLength(src[l.at:]))
		case isLetter(c) || c >= utf8.RuneSelf:
			l.word()
		default:
			l.punct()
		}
	}
	l.emit(tEnd, 0)
	return l.tokens
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isHex(c byte) bool    { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

func lineLength(s string) int {
	if n := strings.IndexAny(s, "\r\n"); n >= 0 {
		return n
	}
	return len(s)
}

func (l *lexer) byteAt(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

// count brings line and col up to the current byte.
func (l *lexer) count() {
	for ; l.counted < l.at; l.counted++ {
		c := l.src[l.counted]
		switch {
		case c == '\n' || c == '\r' && l.byteAt(l.counted+1) != '\n':
			l.line, l.col = l.line+1, 1
		case utf8.RuneStart(c):
			l.col++
		}
	}
}

func (l *lexer) emit(kind tokenKind, length int) {
	l.count()
	l.tokens = append(l.tokens, token{l.src[l.at : l.at+length], int32(l.at), l.line, l.col, kind})
	l.at += length
}

// skipBlank skips white space and comments. A comment may hold any bytes, since comments are not printed.
func (l *lexer) skipBlank() {
	for l.at < len(l.src) {
		c := l.src[l.at]
		switch {
		case c == ' ' || '\t' <= c && c <= '\r':
			l.at++
		case c == '/' && l.byteAt(l.at+1) == '/':
			l.at += lineLength(l.src[l.at:])
		case c == '/' && l.byteAt(l.at+1) == '*':
			l.skipBlockComment()
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(l.src[l.at:])
			if !unicode.Is(unicode.Pattern_White_Space, r) {
				return
			}
			l.at += size
		default:
			return
		}
	}
}

func (l *lexer) skipBlockComment() {
	depth := 0
	for i := l.at; i+1 < len(l.src); i++ {
		switch l.src[i : i+2] {
		case "/*":
			depth++
			i++
		case "*/":
			depth--
			i++
			if depth == 0 {
				l.at = i + 1
				return
			}
		}
	}
	l.fail(ir.CodeSyntax, "this comment is never closed")
}

func (l *lexer) word() {
	end := l.at
	for end < len(l.src) {
		c := l.src[end]
		if isLetter(c) || isDigit(c) {
			end++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(l.src[end:])
		continues := end > l.at && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc)
		if !unicode.In(r, unicode.L, unicode.Nl) && !continues {
			break
		}
		end += size
	}
	switch {
	case end == l.at:
		l.unexpected()
	case end-l.at > ir.MaxName:
		l.fail(ir.CodeLimit, "this name is longer than the limit of %d bytes", ir.MaxName)
	}
	l.file.words = append(l.file.words, l.src[l.at:end])
	l.emit(tWord, end-l.at)
}

func (l *lexer) unexpected() {
	r, size := utf8.DecodeRuneInString(l.src[l.at:])
	if r == utf8.RuneError && size == 1 {
		l.fail(ir.CodeSyntax, "byte 0x%02x is not valid UTF-8", l.src[l.at])
	}
	if strings.HasPrefix(l.src[l.at:], "\x1b[") {
		l.fail(ir.CodeSyntax, "this is a terminal's colour code; copy the text without its colours")
	}
	if r == '?' {
		l.fail(ir.CodeSyntax, "unexpected character %q; %s", r, selectHint)
	}
	l.fail(ir.CodeSyntax, "unexpected character %q", r)
}

// run returns the offset of the first byte, at or after from, that is not of a class.
func (l *lexer) run(from int, class func(byte) bool) int {
	for class(l.byteAt(from)) {
		from++
	}
	return from
}

func (l *lexer) number() {
	start := l.at
	digit := isDigit
	exponent := byte('e')
	if l.src[start] == '0' && l.byteAt(start+1)|0x20 == 'x' {
		start += 2
		digit = isHex
		exponent = 'p'
	}
	kind := tInt
	end := l.run(start, digit)
	if l.byteAt(end) == '.' {
		kind = tFloat
		end = l.run(end+1, digit)
	}
	valid := end > start && l.src[start:end] != "."
	if l.byteAt(end)|0x20 == exponent {
		end++
		if c := l.byteAt(end); c == '+' || c == '-' {
			end++
		}
		valid = valid && isDigit(l.byteAt(end))
		kind = tFloat
		end = l.run(end, isDigit)
	}
	last := l.run(end, func(c byte) bool { return isLetter(c) || isDigit(c) })
	switch l.src[end:last] {
	case "":
	case "f", "h":
		kind = tFloat
	case "i", "u":
		valid = valid && kind == tInt
	default:
		valid = false
	}
	if !valid || kind == tInt && l.src[l.at] == '0' && isDigit(l.byteAt(l.at+1)) {
		l.fail(ir.CodeSyntax, "%.40q is not a number", l.src[l.at:last])
	}
	l.emit(kind, last-l.at)
}

// punct reads an operator or a bracket, and finds template lists as the specification does.
func (l *lexer) punct() {
	if n := len(l.candidates) - 1; l.src[l.at] == '>' && n >= 0 && l.candidates[n].depth == l.depth {
		l.tokens[l.candidates[n].token].kind = tOpen
		l.candidates = l.candidates[:n]
		l.emit(tClose, 1)
		return
	}
	l.emit(tPunct, l.punctLength())
	n := len(l.tokens) - 1
	switch l.tokens[n].text {
	case "<":
		if n > 0 && l.tokens[n-1].kind == tWord {
			l.candidates = append(l.candidates, candidate{n, l.depth})
		}
	case "(", "[":
		l.depth++
	case ")", "]":
		l.dropCandidates()
		l.depth = max(l.depth-1, 0)
	case "&&", "||":
		l.dropCandidates()
	case ";", "{", ":", "=":
		l.depth = 0
		l.candidates = l.candidates[:0]
	}
}

func (l *lexer) dropCandidates() {
	for n := len(l.candidates); n > 0 && l.candidates[n-1].depth >= l.depth; n-- {
		l.candidates = l.candidates[:n-1]
	}
}

func (l *lexer) punctLength() int {
	c := l.src[l.at]
	next := l.byteAt(l.at + 1)
	length := 1
	switch c {
	case '(', ')', '[', ']', '{', '}', ',', '.', ':', ';', '@', '~':
		return 1
	case '&', '|', '+', '-':
		if next == c || c == '-' && next == '>' {
			return 2
		}
	case '<', '>':
		if next == c {
			length = 2
		}
	case '*', '/', '%', '^', '=', '!':
	default:
		l.unexpected()
	}
	if l.byteAt(l.at+length) == '=' {
		length++
	}
	return length
}
