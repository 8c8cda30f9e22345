package code

import (
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"
)

// class is the kind of a token, which decides its colour.
type class uint8

const (
	plain class = iota
	comment
	keyword
	typeName
	call
	number
	literal // a string
	attribute
	classCount
)

// language is how to colour and indent one kind of file.
type language struct {
	keywords   map[string]bool
	types      *regexp.Regexp
	quotes     string
	nests      bool // A block comment may hold another.
	hexColor   bool // A # starts a colour, and not a directive.
	directives bool // A # starts a directive of the preprocessor.
	// embedded is set for a language of S-expressions, and is the language of its long strings.
	embedded *language
	indent   string
}

func words(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var (
	wgsl = &language{
		keywords: words(`alias break case const const_assert continue continuing default diagnostic discard
			else enable false fn for if let loop override requires return struct switch true var while`),
		types: regexp.MustCompile(`^(bool|[fiu]32|f16|array|atomic|ptr|sampler|` +
			`vec[234][fiuh]?|mat[234]x[234][fh]?|texture_\w+|[A-Z]\w*[a-z]\w*)$`),
		nests:  true,
		indent: "    ",
	}
	glsl = &language{
		keywords: words(`attribute break case centroid const continue default discard do else false flat for highp
			if in inout invariant layout lowp mediump noperspective out precision return smooth struct switch true
			uniform varying while`),
		types: regexp.MustCompile(`^(void|bool|u?int|float|double|[biud]?vec[234]|d?mat[234](x[234])?|` +
			`[iu]?sampler([123]D|Cube)\w*)$`),
		directives: true,
		indent:     "    ",
	}
	javaScript = &language{
		keywords: words(`async await break case catch class const continue default delete do else export extends
			false finally for from function if import in instanceof let new null of return static super switch
			this throw true try typeof undefined var void while yield`),
		types:  regexp.MustCompile(`^[A-Z]\w*[a-z]\w*$`),
		quotes: "'\"`",
		indent: "  ",
	}
	dsl = &language{
		keywords: words(`false let none render search subchain true`),
		types:    regexp.MustCompile(`^(o|vol|geo|mesh|xyz|vel|rgba)\d+$`),
		quotes:   `'"`,
		hexColor: true,
		indent:   "  ",
	}
	sjon = &language{
		keywords: words(`auto canvas context-current-texture false pngine-inputs pointer-inputs
			preferred-canvas-format scene-time-inputs true`),
		quotes:   `"`,
		embedded: wgsl,
		indent:   "  ",
	}
	plainText = &language{indent: "  "}
)

func languageOf(file string) *language {
	switch strings.ToLower(filepath.Ext(file)) {
	case ".wgsl":
		return wgsl
	case ".glsl", ".fs", ".isf", ".frag", ".vs", ".vert":
		return glsl
	case ".js", ".mjs", ".json":
		return javaScript
	case ".sjon":
		return sjon
	}
	return plainText
}

// lexState records the block comments and the string that are still open at the end of a line.
type lexState struct {
	comments int
	quote    byte
	embedded bool // inside a long string
	atHead   bool // directly after the bracket that opens a form
}

// longQuote opens and closes a long string.
const longQuote = `"""`

// lex calls piece with each token of a line and its class, in order, and returns the state after the line.
func (l *language) lex(line string, state lexState, piece func(text string, c class)) lexState {
	if l.keywords == nil {
		piece(line, plain)
		return state
	}
	for line != "" {
		next := l.next
		if l.embedded != nil {
			next = l.nextInForms
		}
		size, c := next(line, &state)
		piece(line[:size], c)
		line = line[size:]
	}
	if state.quote != '`' {
		state.quote = 0
	}
	return state
}

// next returns the length and the class of the token at the start of rest.
func (l *language) next(rest string, state *lexState) (size int, c class) {
	word := func(from int) int { return len(rest) - len(strings.TrimLeftFunc(rest[from:], inWord)) }
	first := rest[0]
	switch {
	case state.quote != 0:
		return state.inString(rest), literal
	case strings.HasPrefix(rest, "/*") && (l.nests || state.comments == 0):
		state.comments++
		return 2, comment
	case state.comments > 0 && strings.HasPrefix(rest, "*/"):
		state.comments--
		return 2, comment
	case state.comments > 0:
		if n := strings.IndexAny(rest[1:], "/*"); n >= 0 {
			return n + 1, comment
		}
		return len(rest), comment
	case strings.HasPrefix(rest, "//"):
		return len(rest), comment
	case strings.IndexByte(l.quotes, first) >= 0:
		state.quote = first
		return 1, literal
	case first == '#' && l.hexColor:
		return word(1), number
	case strings.HasPrefix(rest, "#include"):
		directive, _, _ := strings.Cut(rest, "//")
		return len(directive), attribute
	case first == '@' || first == '#' && l.directives:
		return word(1), attribute
	case '0' <= first && first <= '9':
		return numberLength(rest), number
	}
	size = word(0)
	if size == 0 {
		_, size = utf8.DecodeRuneInString(rest)
		return size, plain
	}
	return size, l.classify(rest[:size], rest[size:])
}

// nextInForms is like next, for a language of S-expressions.
func (l *language) nextInForms(rest string, state *lexState) (size int, c class) {
	code, _, _ := strings.Cut(rest, longQuote)
	switch {
	case state.quote != 0:
		return state.inString(rest), literal
	case code == "":
		*state = lexState{embedded: !state.embedded}
		return len(longQuote), literal
	case state.embedded:
		return l.embedded.next(code, state)
	case rest[0] == ';':
		return len(rest), comment
	case strings.IndexByte(l.quotes, rest[0]) >= 0:
		state.quote = rest[0]
		return 1, literal
	case strings.IndexByte(formDelimiters, rest[0]) >= 0:
		state.atHead = rest[0] == '('
		return 1, plain
	}
	size = strings.IndexAny(rest+" ", formDelimiters)
	isHead := state.atHead
	state.atHead = false
	switch digits := strings.TrimLeft(rest[:size], "+-."); {
	case isHead:
		c = call
	case rest[0] == ':':
		c = attribute
	case digits != "" && '0' <= digits[0] && digits[0] <= '9':
		c = number
	case l.keywords[rest[:size]]:
		c = keyword
	}
	return size, c
}

// formDelimiters are the characters that end a word in an S-expression.
const formDelimiters = "()[]\"; \t"

func (l *language) classify(word, after string) class {
	switch {
	case l.keywords[word] && !strings.HasPrefix(after, ":"):
		return keyword
	case l.types.MatchString(word):
		return typeName
	case strings.HasPrefix(after, "("):
		return call
	}
	return plain
}

func (s *lexState) inString(rest string) int {
	for i := 0; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case s.quote:
			s.quote = 0
			return i + 1
		}
	}
	return len(rest)
}

func numberLength(rest string) int {
	for i, r := range rest {
		if exponent := (r == '-' || r == '+') && rest[i-1]|0x20 == 'e'; !exponent && r != '.' && !inWord(r) {
			return i
		}
	}
	return len(rest)
}

// stateAt returns the lexer's state at the start of a line.
func (e *editor) stateAt(line int) lexState {
	if len(e.lexed) == 0 {
		e.lexed = append(e.lexed, lexState{})
	}
	for i := len(e.lexed) - 1; i < line; i++ {
		state := e.lexed[i]
		_, text := e.line(i)
		holds := func(mark string) bool { return strings.Contains(text, mark) }
		if holds("`") || holds("/*") || holds("*/") || holds(longQuote) {
			state = e.language.lex(text, state, func(string, class) {})
		}
		e.lexed = append(e.lexed, state)
	}
	return e.lexed[line]
}
