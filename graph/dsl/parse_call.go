package dsl

func (p *parser) chain() []*call {
	if p.tok.kind == nameToken && p.lookahead.is(".") {
		hint := "call it with (); to name a namespace, write from(" + p.tok.text + ", effect())"
		p.abort(p.tok.at, codeSyntax, hint, "%s is not a call", p.tok)
	}
	return p.steps([]*call{p.call()})
}

// steps reads the remaining steps of a chain, with their annotations, and appends them to calls.
func (p *parser) steps(calls []*call) []*call {
	for !p.panicMode {
		switch {
		case p.accept("."):
			calls = append(calls, p.call())
		case p.tok.kind != annotationToken || p.tok.text == componentAnnotation:
			return calls
		case p.tok.text == relayAnnotation || p.tok.text == outputAnnotation || len(calls) == 0:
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
	if p.inComponent {
		p.prog.calls = append(p.prog.calls, c)
	}
	return c
}

func (p *parser) from() *call {
	p.expect("(")
	namespace := p.name("a namespace")
	p.expect(",")
	c := p.call()
	if p.tok.is(".") {
		p.abort(p.tok.at, codeSyntax, "go on with the chain after the closing bracket", "from takes a single call")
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

// arguments reads the bracketed arguments of a call. A subchain may omit the comma before a keyword. A list of
// keyframes may pass maxArguments, because it must hold as many keyframes as a project can.
func (p *parser) arguments(c *call) []argument {
	commaOptional := c.name == "subchain"
	unlimited := c.name == keyframesCall || c.name == curveCall
	mayMix := c.name == notesCall || c.name == bandCall
	var args []argument
	p.expect("(")
	for !p.panicMode && !p.accept(")") {
		arg := argument{at: p.tok.at}
		if p.lookahead.is(":") && (p.tok.kind == nameToken || p.tok.kind == stringToken) {
			arg.key = p.advance().text
			arg.keyed = true
			p.advance() // the colon
		}
		if len(args) > 0 && arg.keyed != args[len(args)-1].keyed && !mayMix {
			p.errorf(arg.at, codeSyntax, "name every argument", "a call cannot mix positional and keyword arguments")
		}
		if len(args) == maxArguments && (!unlimited || arg.keyed) {
			p.abort(arg.at, codeLimit, "", "this call has more than %d arguments", maxArguments)
		}
		arg.value = p.expression()
		args = append(args, arg)
		switch {
		case p.accept(",") || p.tok.is(")"):
		case commaOptional && p.lookahead.is(":"):
			p.warnf(p.tok.at, codeSyntax, "add one", "there is no comma before %s", p.tok)
		default:
			p.unexpected(`"," or ")"`)
		}
	}
	return args
}
