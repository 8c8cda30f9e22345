package preprocess

import (
	"slices"
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

type macro struct {
	name       Token
	isFunction bool
	params     map[string]int // the index of each
	body       []Token
	expanding  bool
}

// predefine adds a macro that has no parameters, and no place in any file.
func (p *preprocessor) predefine(name, body string) {
	m := &macro{name: Token{Text: name}}
	if file, _ := Lex(ir.GeneratedFile, body); file != nil {
		m.body = file.tokens[:len(file.tokens)-1]
	}
	p.macros[name] = m
}

// define reads what follows #define.
func (p *preprocessor) define(line []Token) *macro {
	m := &macro{name: line[0], body: line[1:]}
	if len(m.body) > 0 && m.body[0].Text == "(" && !m.body[0].spaced {
		m.isFunction = true
		end := slices.IndexFunc(m.body, func(t Token) bool { return t.Text == ")" })
		if end < 0 || end > 1 && end%2 != 0 {
			p.fail(m.body[0].Pos, ir.CodeSyntax, "the parameters of a macro must be names with commas between them")
		}
		m.params = map[string]int{}
		for i, t := range m.body[1:end] {
			_, repeated := m.params[t.Text]
			switch {
			case i%2 == 0 && t.Kind == Word && !repeated:
				m.params[t.Text] = i / 2
			case i%2 == 0 || t.Text != ",":
				p.fail(t.Pos, ir.CodeSyntax, "%q cannot stand here among the parameters of a macro", t.Text)
			}
		}
		m.body = m.body[end+1:]
	}
	if n := len(m.body); n > 0 && (m.body[0].Text == "##" || m.body[n-1].Text == "##") {
		p.fail(m.name.Pos, ir.CodeSyntax, "a macro cannot start or end with ##")
	}
	return m
}

// frame is a list of tokens that are still to be read, with the macro whose expansion they are, if any.
type frame struct {
	tokens []Token
	macro  *macro
}

// expander replaces the macros in a stream of tokens.
type expander struct {
	*preprocessor
	frames      []frame // the last is read first
	fromFiles   bool    // the files are read once the frames are used up
	inCondition bool    // "defined" is an operator
}

// expand returns a list of tokens with its macros replaced.
func (p *preprocessor) expand(tokens []Token, inCondition bool) []Token {
	e := expander{preprocessor: p, frames: []frame{{tokens: tokens}}, inCondition: inCondition}
	return e.appendAll(make([]Token, 0, len(tokens)))
}

// next returns the next token as it is.
func (e *expander) next() Token {
	for len(e.frames) > 0 {
		f := &e.frames[len(e.frames)-1]
		if len(f.tokens) > 0 {
			t := f.tokens[0]
			f.tokens = f.tokens[1:]
			return t
		}
		if f.macro != nil {
			f.macro.expanding = false
		}
		e.frames = e.frames[:len(e.frames)-1]
	}
	if e.fromFiles {
		return e.read()
	}
	return Token{}
}

// appendAll appends the rest of the stream to out.
func (e *expander) appendAll(out []Token) []Token {
	for t := e.next(); t.Kind != End; t = e.next() {
		var m *macro
		if t.Kind == Word && !t.final {
			m = e.macros[t.Text]
		}
		switch {
		case e.inCondition && t.Text == "defined":
			t = e.defined(t)
		case m == nil:
		case m.expanding:
			t.final = true
		case t.Text == "__LINE__":
			t = number(int64(t.Pos.Line)+e.current().lineOffset, t.Pos)
		case t.Text == "__FILE__":
			t = number(e.current().fileNumber, t.Pos)
		case e.replace(m, t):
			continue
		}
		out = append(out, t)
	}
	return out
}

func number(n int64, at ir.Pos) Token {
	return Token{Text: strconv.FormatInt(n, 10), Pos: at, Kind: Number}
}

func (e *expander) defined(operator Token) Token {
	name := e.next()
	closed := true
	if name.Text == "(" {
		name = e.next()
		closed = e.next().Text == ")"
	}
	if name.Kind != Word || !closed {
		e.fail(operator.Pos, ir.CodeSyntax, "defined needs the name of a macro")
	}
	return number(truth(e.macros[name.Text] != nil), operator.Pos)
}

// replace puts the expansion of a macro at the front of the stream. It reports false, and takes nothing from the
// stream, if the macro has parameters and no bracket follows.
func (e *expander) replace(m *macro, use Token) bool {
	var args [][]Token
	if m.isFunction {
		if open := e.next(); open.Text != "(" {
			e.frames = append(e.frames, frame{tokens: []Token{open}})
			return false
		}
		args = e.arguments(m, use)
	}
	if e.expansions[use.Pos] == nil {
		e.expansions[use.Pos] = m
	}
	e.frames = append(e.frames, frame{e.substitute(m, args, use.Pos), m})
	m.expanding = true
	return true
}

// arguments reads up to the bracket that closes the arguments of a macro.
func (e *expander) arguments(m *macro, use Token) [][]Token {
	args := [][]Token{nil}
	depth := 0
	for t := e.next(); depth > 0 || t.Text != ")"; t = e.next() {
		e.spend(1, use.Pos)
		switch {
		case t.Kind == End:
			e.fail(use.Pos, ir.CodeSyntax, "the arguments of %s have no closing bracket", use.Text)
		case t.Text == "," && depth == 0:
			args = append(args, nil)
			continue
		case t.Text == "(":
			depth++
		case t.Text == ")":
			depth--
		}
		args[len(args)-1] = append(args[len(args)-1], t)
	}
	if len(args) != len(m.params) && (len(m.params) > 0 || len(args) > 1 || len(args[0]) > 0) {
		wanted := diag.Count(len(m.params), "argument")
		e.fail(use.Pos, ir.CodeSyntax, "%s takes %s, not %d", use.Text, wanted, len(args))
	}
	return args
}

// substitute returns the body of a macro with arguments in the place of its parameters, and with ## applied.
func (e *expander) substitute(m *macro, args [][]Token, at ir.Pos) []Token {
	defer e.descend(at)()
	out := make([]Token, 0, len(m.body))
	expanded := make([][]Token, len(args))
	start := 0 // the index in out of the operand that was added last
	for i, t := range m.body {
		t.Pos = at
		tokens := []Token{t}
		pastes := i > 0 && m.body[i-1].Text == "##"
		param, isParam := m.params[t.Text]
		switch {
		case t.Text == "##":
			continue
		case isParam && (pastes || i+1 < len(m.body) && m.body[i+1].Text == "##"):
			tokens = args[param]
		case isParam:
			if expanded[param] == nil {
				expanded[param] = e.expand(args[param], e.inCondition)
			}
			tokens = expanded[param]
		}
		e.spend(len(tokens)+1, at)
		if !pastes {
			start = len(out)
		} else if len(out) > start && len(tokens) > 0 {
			out[len(out)-1] = e.paste(out[len(out)-1], tokens[0])
			tokens = tokens[1:]
		}
		out = append(out, tokens...)
	}
	return out
}

func (e *expander) paste(left, right Token) Token {
	text := left.Text + right.Text
	kind, length := scan(text)
	switch {
	case len(text) > ir.MaxName:
		e.fail(left.Pos, ir.CodeLimit, "## makes a name that is longer than the limit of %d bytes", ir.MaxName)
	case length != len(text):
		e.fail(left.Pos, ir.CodeSyntax, "## makes %q, which is not one token", text)
	}
	return Token{Text: text, Pos: left.Pos, Kind: kind}
}
