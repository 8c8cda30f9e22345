package dsl

import (
	"slices"
)

// parser reads statements. After a syntax error it is stuck: every rule returns at once, until
// recover finds the next statement.
type parser struct {
	*lexer
	tok, ahead token
	stuck      bool
	depth      int
	scope      int
	prog       program
}

func newParser(r *reporter, text string) *parser {
	p := &parser{lexer: newLexer(r, text), scope: inChain}
	p.advance()
	p.advance()
	return p
}

func (p *parser) advance() token {
	t := p.tok
	p.tok, p.ahead = p.ahead, p.next()
	return t
}

// accept consumes that symbol or word, if it is next.
func (p *parser) accept(text string) bool {
	found := !p.stuck && p.tok.is(text)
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
		p.stuck = true
	}
	p.stop(p.tok.at, codeSyntax, "", "expected %s, found %s", want, p.tok)
}

// stop reports a fault that ends the statement.
func (p *parser) stop(at place, code, hint, format string, args ...any) {
	if !p.stuck {
		p.errorf(at, code, hint, format, args...)
	}
	p.stuck = true
}

// recover skips to where the statement after the one that began with first seems to begin.
func (p *parser) recover(first token) {
	for ; p.tok.kind != endToken; p.advance() {
		begins := p.tok.is("let") || p.tok.kind == nameToken && p.ahead.is("(")
		if begins && p.tok.leads && p.tok.at.col <= first.at.col && p.tok.at != first.at {
			break
		}
	}
	p.stuck = false
}

func (p *parser) program() *program {
	for p.accept(";") {
	}
	if !p.tok.is("search") && p.tok.kind != badToken {
		p.errorf(p.tok.at, codeSyntax, `begin with a line such as "search synth, filter"`, "the program has no search line")
	}
	for first := true; p.tok.kind != endToken; first = false {
		start := p.tok
		if p.statement(first); p.stuck {
			p.recover(start)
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
	case start.kind == annotationToken:
		p.prog.annotations = append(p.prog.annotations, p.annotation())
	case p.accept("let"):
		p.let()
	case p.accept("render"):
		p.render(start)
	case start.kind == nameToken && slices.Contains(controlWords, start.text):
		p.controlFlow()
	default:
		if chain := p.chain(); !p.stuck {
			p.prog.chains = append(p.prog.chains, chain)
		}
	}
}

func (p *parser) search() {
	for more := true; more; more = p.accept(",") {
		if t := p.name("a namespace"); !p.stuck {
			p.prog.search = append(p.prog.search, &expression{kind: nameExpr, at: t.at, text: t.text})
		}
	}
}

func (p *parser) name(want string) token {
	if p.stuck || p.tok.kind != nameToken {
		p.unexpected(want)
		return token{}
	}
	return p.advance()
}

func (p *parser) let() {
	name := p.name("a name")
	if !p.stuck && !isPlainName(name.text) {
		p.errorf(name.at, codeSyntax, "choose another", "%s cannot name a variable: it is reserved, or begins like a surface", name)
	}
	p.expect("=")
	p.scope = len(p.prog.lets)
	value := p.expression()
	p.scope = inChain
	if p.stuck {
		value = nil
	}
	p.prog.lets = append(p.prog.lets, let{name.text, name.at, value})
}

func (p *parser) render(start token) {
	p.expect("(")
	target := p.name("a surface such as o0")
	if kind, _, ok := splitSurface(target.text); !ok || kind != "o" {
		p.stop(target.at, codeSyntax, "", "render takes a surface such as o0, not %s", target)
	}
	p.expect(")")
	for p.accept(";") {
	}
	if p.stuck {
		return
	}
	if p.tok.kind != endToken && !p.tok.marked {
		p.errorf(start.at, codeSyntax, "move it to the end", "render must be the last statement")
	}
	p.prog.render = &expression{kind: surfaceExpr, at: target.at, text: target.text}
}

// controlFlow refuses a statement that no host runs, and skips it with its blocks.
func (p *parser) controlFlow() {
	word := p.advance()
	p.errorf(word.at, codeUnsupported, "remove it; to switch a step off, give it _skip: true", "%s cannot run: a program has no control flow", word)
	if word.is("return") {
		p.stuck = true
	}
	for p.tok.is("(") || p.tok.is("{") || p.tok.is("elif") || p.tok.is("else") || p.tok.is("if") {
		p.skipBalanced()
	}
}

// skipBalanced skips one token, or a bracket with all that it holds.
func (p *parser) skipBalanced() {
	for depth := 0; p.tok.kind != endToken; {
		switch t := p.advance(); {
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

func (p *parser) chain() []*call {
	if p.tok.kind == nameToken && p.ahead.is(".") {
		p.stop(p.tok.at, codeSyntax, "call it with (); to name a namespace, write from("+p.tok.text+", effect())", "%s is not a call", p.tok)
	}
	return p.steps([]*call{p.call()})
}

// steps reads what follows a call in its chain, and appends it to calls.
func (p *parser) steps(calls []*call) []*call {
	for !p.stuck {
		switch {
		case p.accept("."):
			calls = append(calls, p.call())
		case p.tok.kind != annotationToken:
			return calls
		case p.tok.text == relayAnnotation || len(calls) == 0:
			calls = append(calls, p.annotation())
		default:
			last := calls[len(calls)-1]
			last.annotations = append(last.annotations, p.annotation())
		}
	}
	return calls
}

func (p *parser) annotation() *call {
	t := p.advance()
	c := &call{name: t.text, at: t.at, scope: p.scope, marked: t.marked}
	if p.tok.is("(") {
		c.args = p.arguments(c)
	}
	return c
}

// nest counts a level of nesting; the caller defers the function that it returns.
func (p *parser) nest() func() {
	if p.depth++; p.depth > maxDepth {
		p.stop(p.tok.at, codeLimit, "", "this is nested more than %d deep", maxDepth)
	}
	return func() { p.depth-- }
}

func (p *parser) call() *call {
	defer p.nest()()
	t := p.name("a call such as noise()")
	c := &call{name: t.text, at: t.at, scope: p.scope, marked: t.marked}
	switch t.text {
	case "from":
		return p.from()
	case "subchain":
		p.subchain(c)
	default:
		c.args = p.arguments(c)
	}
	return c
}

func (p *parser) from() *call {
	p.expect("(")
	namespace := p.name("a namespace")
	p.expect(",")
	c := p.call()
	if p.tok.is(".") {
		p.stop(p.tok.at, codeSyntax, "go on with the chain after the closing bracket", "from takes a single call")
	}
	p.expect(")")
	c.namespace = namespace.text
	return c
}

func (p *parser) subchain(c *call) {
	c.args = p.arguments(c)
	p.expect("{")
	c.body = p.steps(nil)
	if len(c.body) == 0 && p.tok.is("}") {
		p.errorf(c.at, codeSyntax, "put a step such as .blur() in it", "this subchain is empty")
	}
	p.expect("}")
}

// arguments reads the bracketed list of a call. In a subchain's, a keyword need not follow a comma.
// Keyframes may be as many as a project holds.
func (p *parser) arguments(c *call) []argument {
	loose, unlimited := c.name == "subchain", c.name == keyframesCall
	var args []argument
	for p.expect("("); !p.stuck && !p.accept(")"); {
		arg := argument{at: p.tok.at}
		if p.ahead.is(":") && (p.tok.kind == nameToken || p.tok.kind == stringToken) {
			arg.key, arg.keyed = p.advance().text, true
			p.advance()
		}
		if len(args) > 0 && arg.keyed != args[len(args)-1].keyed {
			p.errorf(arg.at, codeSyntax, "name every argument", "a call cannot mix positional and keyword arguments")
		}
		if len(args) == maxArguments && (!unlimited || arg.keyed) {
			p.stop(arg.at, codeLimit, "", "this call has more than %d arguments", maxArguments)
		}
		arg.value = p.expression()
		args = append(args, arg)
		switch {
		case p.accept(",") || p.tok.is(")"):
		case loose && p.ahead.is(":"):
			p.warnf(p.tok.at, codeSyntax, "add one", "there is no comma before %s", p.tok)
		default:
			p.unexpected(`"," or ")"`)
		}
	}
	return args
}
