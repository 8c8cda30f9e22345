package preprocess

import (
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

// Kind says what sort of text a Token is.
type Kind uint8

// The kinds of token.
const (
	End Kind = iota
	Word
	Number
	Punct // an operator, or any other character
	path  // the operand of an include line, without its quotes
)

// Token is one word, number or operator.
type Token struct {
	Text string
	Pos  ir.Pos // for a token from the body of a macro, where that macro was used
	Kind Kind

	startsLine bool
	spaced     bool // white space or a comment comes before it
	final      bool // it names a macro that was being expanded, so it is never replaced
}

// Comment is the text of a comment, without the marks around it.
type Comment struct {
	Text      string
	Line, Col int32
}

// File is a file that has been split into tokens. It is never modified.
type File struct {
	ir.File
	Comments []Comment // in order

	text   string
	tokens []Token
}

// Mentions reports whether the file has that identifier outside comments.
func (f *File) Mentions(name string) bool {
	for _, t := range f.tokens {
		if t.Text == name {
			return true
		}
	}
	return false
}

// Includes returns the operand of each include line, whether or not a conditional leaves that line out.
func (f *File) Includes() (paths []Token) {
	for _, t := range f.tokens {
		if t.Kind == path {
			paths = append(paths, t)
		}
	}
	return paths
}

// Top returns the position of the file's first character.
func (f *File) Top() ir.Pos { return ir.Pos{File: &f.File, Line: 1, Col: 1} }

type lexer struct {
	file    *File
	src     string // the text with continued lines joined
	splices []int  // the offsets in src, from counted on, at which a line was joined
	at      int

	pos     ir.Pos // the place of src[counted]
	counted int

	startsLine, spaced bool // of the next token
}

// Lex splits a file into tokens. The File is nil if there is an error. Any character is a token, because it is an
// error only if the preprocessor passes it on. A host's code has the name ir.GeneratedFile.
func Lex(name, text string) (*File, diag.List) {
	file := &File{File: ir.File{Name: name}, text: text}
	if len(text) > ir.MaxSource {
		const message = "the file is larger than the limit of %d MiB"
		return nil, diag.List{diag.Errorf(file.Top().Span(), ir.CodeLimit, message, ir.MaxSource>>20)}
	}
	l := lexer{file: file, pos: file.Top(), startsLine: true}
	l.joinLines(strings.TrimPrefix(text, "\ufeff"))
	file.tokens = make([]Token, 0, len(l.src)/4+1)
	for l.at < len(l.src) {
		if problem := l.step(); problem != nil {
			return nil, problem
		}
	}
	l.startsLine = true
	l.emit(End, 0)
	return file, nil
}

// joinLines removes each backslash that ends a line, together with that line ending.
func (l *lexer) joinLines(text string) {
	var joined strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		joined.WriteString(before)
		if !found {
			break
		}
		text = after
		if ending := lineEnding(after); ending > 0 {
			l.splices = append(l.splices, joined.Len())
			text = after[ending:]
		} else {
			joined.WriteByte('\\')
		}
	}
	l.src = joined.String()
}

// lineEnding returns the length of the line ending that s starts with, or 0.
func lineEnding(s string) int {
	switch {
	case strings.HasPrefix(s, "\r\n"):
		return 2
	case s != "" && (s[0] == '\n' || s[0] == '\r'):
		return 1
	}
	return 0
}

func firstLine(s string) string {
	if n := strings.IndexAny(s, "\r\n"); n >= 0 {
		return s[:n]
	}
	return s
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

// step reads one token, one comment or one character of white space.
func (l *lexer) step() diag.List {
	rest := l.src[l.at:]
	switch c := rest[0]; {
	case c == ' ' || '\t' <= c && c <= '\r' || c == 0:
		l.startsLine = l.startsLine || c == '\n' || c == '\r'
		l.skip(1)
	case strings.HasPrefix(rest, "\u00a0"): // Code that is copied from a web page often has no-break spaces.
		l.skip(len("\u00a0"))
	case strings.HasPrefix(rest, "//"):
		l.comment(firstLine(rest[2:]), 2)
	case strings.HasPrefix(rest, "/*"):
		text, _, closed := strings.Cut(rest[2:], "*/")
		if !closed {
			return l.errorf(ir.CodeSyntax, "this comment is never closed")
		}
		l.comment(text, 4)
	default:
		kind, length := scan(rest)
		if length > ir.MaxName {
			return l.errorf(ir.CodeLimit, "this is longer than the limit of %d bytes", ir.MaxName)
		}
		if !l.includePath(rest) {
			l.emit(kind, length)
		}
	}
	return nil
}

func (l *lexer) errorf(code, format string, args ...any) diag.List {
	return diag.List{diag.Errorf(l.position().Span(), code, format, args...)}
}

func (l *lexer) skip(length int) {
	l.at += length
	l.spaced = true
}

func (l *lexer) comment(text string, marks int) {
	at := l.position()
	l.file.Comments = append(l.file.Comments, Comment{text, at.Line, at.Col})
	l.skip(len(text) + marks)
}

// includePath reads the operand of an include line, and reports whether rest starts with one.
func (l *lexer) includePath(rest string) bool {
	tokens := l.file.tokens
	n := len(tokens)
	quote := strings.IndexByte(`"<`, rest[0])
	if quote < 0 || l.startsLine || n < 2 || tokens[n-1].Text != "include" || !tokens[n-2].startsDirective() {
		return false
	}
	length := strings.IndexByte(firstLine(rest[1:]), `">`[quote])
	if length < 0 {
		return false
	}
	l.at++
	l.emit(path, length)
	l.at++
	return true
}

func (t Token) startsDirective() bool { return t.startsLine && t.Text == "#" }

// position returns the place of the current byte.
func (l *lexer) position() ir.Pos {
	for {
		for len(l.splices) > 0 && l.splices[0] == l.counted {
			l.splices = l.splices[1:]
			l.newLine()
		}
		if l.counted == l.at {
			return l.pos
		}
		if lineEnding(l.src[l.counted:]) == 1 {
			l.newLine()
		} else if utf8.RuneStart(l.src[l.counted]) {
			l.pos.Col++
		}
		l.counted++
	}
}

func (l *lexer) newLine() {
	l.pos.Line++
	l.pos.Col = 1
}

func (l *lexer) emit(kind Kind, length int) {
	l.file.tokens = append(l.file.tokens, Token{
		Text: l.src[l.at : l.at+length], Pos: l.position(), Kind: kind, startsLine: l.startsLine, spaced: l.spaced,
	})
	l.at += length
	l.startsLine = false
	l.spaced = false
}

// scan returns the kind and length of the token that s starts with.
func scan(s string) (Kind, int) {
	switch {
	case isLetter(s[0]):
		return Word, wordEnd(s, 0)
	case isDigit(s[0]) || s[0] == '.' && len(s) > 1 && isDigit(s[1]):
		return Number, numberEnd(s)
	}
	for length := min(3, len(s)); length > 1; length-- {
		switch s[:length] {
		case "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "##",
			"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=":
			return Punct, length
		}
	}
	_, size := utf8.DecodeRuneInString(s)
	return Punct, size
}

func wordEnd(s string, i int) int {
	for i < len(s) && (isLetter(s[i]) || isDigit(s[i])) {
		i++
	}
	return i
}

// numberEnd returns the length of a number, with any letters that follow it.
func numberEnd(s string) int {
	i := len(s) - len(strings.TrimLeft(s, "0123456789"))
	if i < len(s) && s[i] == '.' {
		i = len(s) - len(strings.TrimLeft(s[i+1:], "0123456789"))
	}
	if i+2 < len(s) && s[i]|0x20 == 'e' && (s[i+1] == '+' || s[i+1] == '-') && isDigit(s[i+2]) {
		i += 2
	}
	return wordEnd(s, i)
}
