package glsl

import (
	"strings"

	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
)

// qualifiers are the words before the type of a declaration.
type qualifiers struct {
	isConst       bool
	storage       string // "uniform", "in", "out", "inout" or ""
	interpolation string // as the IR spells it
	location      int    // -1 if there is none
}

// atQualifier reports whether the current token is a qualifier. Older shaders use several of these words as names.
func (p *parser) atQualifier() bool {
	switch p.peek().Text {
	case "const", "uniform", "in", "out", "inout":
		return true
	case "layout":
		return p.ahead(1).Text == "(" && p.functions["layout"] == nil
	case "attribute", "varying", "buffer", "shared", "subroutine", "flat", "smooth", "noperspective", "centroid",
		"sample", "invariant", "precise", "highp", "mediump", "lowp", "precision":
		return p.ahead(1).Kind == preprocess.Word && p.typeNamed(p.peek().Text) == nil
	}
	return false
}

func (p *parser) qualifiers() qualifiers {
	q := qualifiers{location: -1}
	for p.atQualifier() {
		switch word := p.take(); word.Text {
		case "const":
			q.isConst = true
		case "uniform", "in", "out", "inout":
			if q.storage != "" && q.storage != word.Text {
				word.Text = "inout"
			}
			q.storage = word.Text
		case "attribute":
			q.storage = "in"
		case "varying":
			q.storage = map[ir.Stage]string{ir.Vertex: "out", ir.Fragment: "in"}[p.stage]
		case "flat":
			q.interpolation = "flat"
		case "noperspective":
			q.interpolation = "linear"
		case "layout":
			p.layout(&q)
		case "buffer", "shared", "subroutine":
			p.failf(word.Pos, ir.CodeUnsupported, "Weft does not run GLSL that uses %s", word.Text)
		}
	}
	return q
}

// layout reads the brackets of a layout qualifier. Weft chooses bindings itself, and lays blocks out by their names.
func (p *parser) layout(q *qualifiers) {
	p.expect("(")
	for more := true; more; more = p.accept(",") {
		name := p.name()
		if name.Text == "origin_upper_left" || name.Text == "pixel_center_integer" || name.Text == "row_major" {
			p.failf(name.Pos, ir.CodeUnsupported, "Weft does not run GLSL that uses %s", name.Text)
		}
		if !p.accept("=") {
			continue
		}
		value := p.constantInteger(0)
		if name.Text == "location" {
			q.location = value
		}
	}
	p.expect(")")
}

// startsDeclaration reports whether a declaration follows, and not an expression.
func (p *parser) startsDeclaration() bool {
	if p.atQualifier() || p.at("struct") {
		return true
	}
	if p.peek().Kind != preprocess.Word {
		return false
	}
	if p.typeNamed(p.peek().Text) == nil {
		return p.ahead(1).Kind == preprocess.Word && p.lookup(p.peek().Text) == nil
	}
	offset := 1
	for p.ahead(offset).Text == "[" {
		offset = p.closing(offset, "[", "]")
	}
	return p.ahead(offset).Text != "("
}

// translationUnit reads the whole stage. After an error in the body of a function, it goes on with the next.
func (p *parser) translationUnit() {
	for p.peek().Kind != preprocess.End && len(p.diags) < ir.MaxErrors && p.work <= ir.MaxConstWork {
		if !p.accept(";") && !p.attempt(p.declaration) {
			return
		}
	}
}

// declaration reads the declaration of variables, a struct, a block or a function.
func (p *parser) declaration() {
	start := p.next
	q := p.qualifiers()
	if p.current != nil && q.storage != "" {
		p.fail(p.source.Tokens[start].Pos, "a variable in a function cannot be declared %s", q.storage)
	}
	isUnknownWord := p.peek().Kind == preprocess.Word && !p.at("struct") && p.typeNamed(p.peek().Text) == nil
	switch {
	case q.storage != "" && isUnknownWord && p.ahead(1).Text == "{":
		p.block(q)
	case p.next > start && isUnknownWord && (p.ahead(1).Text == ";" || p.ahead(1).Text == ","):
		// This only adds a qualifier, such as invariant or a precision, to what is declared elsewhere.
		for more := true; more; more = p.accept(",") {
			p.name()
		}
	case !p.at(";"):
		t := p.typeSpecifier()
		if p.ahead(1).Text == "(" {
			p.functionDeclaration(t, p.name())
			return
		}
		for more := !p.at(";"); more; more = p.accept(",") {
			name := p.name()
			p.declareVariable(q, name, p.arraySizes(t))
		}
	}
	p.expect(";")
}

// declareVariable reads any initialiser, and declares a variable of any kind.
func (p *parser) declareVariable(q qualifiers, name token, t *ir.Type) {
	effects := p.effects
	var value *ir.Expr
	var before []*ir.Stmt
	if p.accept("=") {
		value, before = p.isolated(func() *ir.Expr { return p.initialiser(t) })
		t = value.Type
	}
	if q.storage == "uniform" {
		p.declareUniform(name, t, value)
		return
	}
	if p.current == nil && strings.HasPrefix(name.Text, "gl_") && p.builtIn != nil && value == nil {
		return // A shader may declare a built-in variable again, to give it a qualifier or a size.
	}
	p.requireValue(t, name.Pos)
	switch {
	case q.storage != "":
		p.declareStageVariable(q, name, t)
		return
	case q.isConst && value == nil:
		p.fail(name.Pos, "the constant %q needs a value", name.Text)
	case q.isConst && value.Op == ir.Const && len(before) == 0:
		value.Name = name.Text
		p.bind(name, t, value)
		return
	}
	v := &ir.Var{Name: name.Text, Pos: name.Pos, Type: t, Space: ir.Private, Writable: !q.isConst}
	switch {
	case p.current != nil:
		v.Space = ir.Function
		p.emit(append(before, ir.NewDeclare(v, value))...)
	case value == nil || value.Op == ir.Const && len(before) == 0:
		v.Init = value
	default:
		before = append(before, ir.NewAssign(ir.RefTo(v, v.Pos), value))
		p.initialisers = append(p.initialisers, globalInitialiser{v, before, p.effects != effects})
	}
	p.bind(name, t, ir.RefTo(v, v.Pos))
}

// block reads an interface block, up to its semicolon.
func (p *parser) block(q qualifiers) {
	name := p.name()
	t := p.limitType(ir.StructOf(name.Text, name.Pos, p.members()), name.Pos)
	instance := token{}
	if !p.at(";") {
		instance = p.name()
		t = p.arraySizes(t)
	}
	switch {
	case name.Text == "gl_PerVertex":
	case q.storage == "uniform":
		p.declareUniformBlock(name, instance, t)
	case instance.Text != "":
		p.requireValue(t, instance.Pos)
		p.bind(instance, t, p.stageVariable(q, name, t))
	default:
		for _, m := range t.Members {
			p.requireValue(m.Type, m.Pos)
			own := q
			if interpolation := p.memberInterpolation[m.Pos]; interpolation != "" {
				own.interpolation = interpolation
			}
			p.declareStageVariable(own, token{Text: m.Name, Pos: m.Pos}, m.Type)
		}
	}
}
