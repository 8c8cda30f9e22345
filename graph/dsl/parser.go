package dsl

import (
	"slices"
)

// parser is a recursive descent parser. After a syntax error it is in panic mode: every rule returns at once, until
// synchronise has found the next statement.
type parser struct {
	*lexer
	tok         token
	lookahead   token // the token after tok
	panicMode   bool
	depth       int // how deeply the current token is nested
	scope       int // the scope of the expressions that are being read
	prog        program
	inComponent bool // prog is the body of a component
}

func newParser(r *reporter, text string) *parser {
	p := &parser{lexer: newLexer(r, text), scope: inChain}
	p.advance()
	p.advance()
	return p
}

func (p *parser) advance() token {
	t := p.tok
	p.tok = p.lookahead
	p.lookahead = p.next()
	return t
}

// accept consumes that symbol or word, if it is next.
func (p *parser) accept(text string) bool {
	found := !p.panicMode && p.tok.is(text)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(`"` + text + `"`)
	}
}

func (p *parser) unexpected(want string) {
	if p.tok.kind == badToken || p.tok.kind == endToken && p.failed {
		p.panicMode = true
	}
	p.abort(p.tok.at, codeSyntax, "", "expected %s, found %s", want, p.tok)
}

// abort enters panic mode, which abandons the statement. It reports the error, unless the parser was in that mode
// already.
func (p *parser) abort(at position, code, hint, format string, args ...any) {
	if !p.panicMode {
		p.errorf(at, code, hint, format, args...)
	}
	p.panicMode = true
}

// synchronise leaves panic mode, and skips to what seems to be the next statement. That is a let or a call which
// starts a line, and is indented no more than first, the first token of the abandoned statement.
func (p *parser) synchronise(first token) {
	for ; !p.atEnd(); p.advance() {
		begins := p.tok.is("let") || p.tok.kind == nameToken && p.lookahead.is("(")
		if begins && p.tok.startsLine && p.tok.at.col <= first.at.col && p.tok.at != first.at {
			break
		}
	}
	p.panicMode = false
}

func (p *parser) program() *program {
	for p.accept(";") {
	}
	if !p.tok.is("search") && p.tok.kind != badToken {
		const hint = `begin with a line such as "search synth, filter"`
		p.errorf(p.tok.at, codeSyntax, hint, "the program has no search line")
	}
	for first := true; !p.atEnd(); first = false {
		start := p.tok
		p.statement(first)
		if p.panicMode {
			p.synchronise(start)
		}
	}
	return &p.prog
}

func (p *parser) statement(first bool) {
	start := p.tok
	switch {
	case p.accept(";"):
	case p.accept("search"):
		if !first {
			p.errorf(start.at, codeSyntax, "list every namespace on the first line", "search must come once, first")
		}
		p.search()
	case start.kind == annotationToken && start.text == componentAnnotation:
		p.component()
	case start.kind == annotationToken:
		p.prog.annotations = append(p.prog.annotations, p.annotation())
	case p.accept("let"):
		p.let()
	case p.accept("render"):
		p.render(start)
	case start.kind == nameToken && slices.Contains(controlWords, start.text):
		p.controlFlow()
	default:
		if chain := p.chain(); !p.panicMode {
			p.prog.chains = append(p.prog.chains, chain)
		}
	}
}

func (p *parser) search() {
	for more := true; more; more = p.accept(",") {
		if t := p.name("a namespace"); !p.panicMode {
			p.prog.search = append(p.prog.search, &expression{kind: nameExpr, at: t.at, text: t.text})
		}
	}
}

func (p *parser) name(want string) token {
	if p.panicMode || p.tok.kind != nameToken {
		p.unexpected(want)
		return token{}
	}
	return p.advance()
}

func (p *parser) let() {
	name := p.name("a name")
	if !p.panicMode && !isPlainName(name.text) {
		p.errorf(name.at, codeSyntax, "choose another",
			"%s cannot name a variable: it is reserved, or begins like a surface", name)
	}
	p.expect("=")
	p.scope = len(p.prog.lets)
	value := p.expression()
	p.scope = inChain
	if p.panicMode {
		value = nil
	}
	p.prog.lets = append(p.prog.lets, let{name.text, name.at, value})
}

func (p *parser) render(start token) {
	p.expect("(")
	target := p.name("a surface such as o0")
	if kind, _, ok := splitSurface(target.text); !ok || kind != "o" {
		p.abort(target.at, codeSyntax, "", "render takes a surface such as o0, not %s", target)
	}
	p.expect(")")
	for p.accept(";") {
	}
	if p.panicMode {
		return
	}
	if !p.atEnd() && !p.tok.marked {
		p.errorf(start.at, codeSyntax, "move it to the end", "render must be the last statement")
	}
	p.prog.render = &expression{kind: surfaceExpr, at: target.at, text: target.text}
}

// controlFlow reports a statement such as if or return, which no host can run, and skips it with its blocks.
func (p *parser) controlFlow() {
	word := p.advance()
	const hint = "remove it; to switch a step off, give it _skip: true"
	p.errorf(word.at, codeUnsupported, hint, "%s cannot run: a program has no control flow", word)
	if word.is("return") {
		p.panicMode = true
	}
	for p.tok.is("(") || p.tok.is("{") || p.tok.is("elif") || p.tok.is("else") || p.tok.is("if") {
		p.skipBalanced()
	}
}

// skipBalanced skips one token, or a bracket with all that it holds.
func (p *parser) skipBalanced() {
	for depth := 0; p.tok.kind != endToken; {
		t := p.advance()
		switch {
		case t.is("(") || t.is("{") || t.is("["):
			depth++
		case t.is(")") || t.is("}") || t.is("]"):
			depth--
		}
		if depth <= 0 {
			return
		}
	}
}

// nest counts a level of nesting; the caller defers the function that it returns.
func (p *parser) nest() func() {
	p.depth++
	if p.depth > maxDepth {
		p.abort(p.tok.at, codeLimit, "", "this is nested more than %d deep", maxDepth)
	}
	return func() { p.depth-- }
}
