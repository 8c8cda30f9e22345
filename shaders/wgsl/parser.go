package wgsl

import (
	"fmt"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

// aDeclaration is what the parser expects at module scope.
const aDeclaration = "a declaration"

type parser struct {
	file      *File
	src       string
	tokens    []token
	at        int
	nesting   int
	exprDepth int
	exprs     []Expr // allocated in batches
}

// Parse reads one file. It returns nil and the first fault if there is one.
func Parse(name, text string) (file *File, diags diag.List) {
	if len(text) > ir.MaxSource {
		at := diag.Span{File: name, Line: 1, Col: 1}
		const message = "the shader is larger than the limit of %d MiB"
		return nil, diag.List{diag.Errorf(at, ir.CodeLimit, message, ir.MaxSource>>20)}
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case fault:
			file = nil
			diags = diag.List{r.Diagnostic}
		default:
			panic(r)
		}
	}()
	p := parser{file: &File{File: ir.File{Name: name}}, src: strings.TrimPrefix(text, "\ufeff")}
	p.tokens = lex(p.file, p.src)
	for p.peek().kind != tEnd {
		p.topLevel()
	}
	return p.file, nil
}

func (p *parser) peek() *token { return &p.tokens[p.at] }
func (p *parser) pos() ir.Pos  { return p.file.Pos(p.peek().line, p.peek().col) }

func (p *parser) is(text string) bool { return p.peek().text == text }

func (p *parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(text string) {
	if p.accept(text) {
		return
	}
	last := p.tokens[max(p.at-1, 0)]
	if text == ";" && last.line < p.peek().line {
		end := p.file.Pos(last.line, last.col+int32(len([]rune(last.text))))
		p.fail(end, ir.CodeSyntax, `expected ";" at the end of the line`)
	}
	p.expected(fmt.Sprintf("%q", text))
}

func (p *parser) expected(what string) {
	if p.peek().kind == tEnd {
		p.fail(p.pos(), ir.CodeSyntax, "expected %s, found the end of the file", what)
	}
	d := diag.Errorf(p.pos().Span(), ir.CodeSyntax, "expected %s, found %.40q", what, p.peek().text)
	panic(fault{d.WithHint(p.habit(what))})
}

func (p *parser) fail(at ir.Pos, code, format string, args ...any) {
	panic(fault{diag.Errorf(at.Span(), code, format, args...)})
}

func isKeyword(word string) bool {
	switch word {
	case "_", "alias", "break", "case", "const", "const_assert", "continue", "continuing", "default", "diagnostic",
		"discard", "else", "enable", "false", "fn", "for", "if", "let", "loop", "override", "requires", "return",
		"struct", "switch", "true", "var", "while":
		return true
	}
	return false
}

func (p *parser) name(what string) Name {
	if p.peek().kind != tWord || isKeyword(p.peek().text) {
		p.expected(what)
	}
	return p.take()
}

func (p *parser) take() Name {
	n := Name{p.peek().text, p.pos()}
	p.at++
	return n
}

// list reads items up to and including end. They are separated, and may be followed, by a comma.
func (p *parser) list(end string, item func()) {
	for !p.accept(end) {
		item()
		if !p.accept(",") && !p.is(end) {
			p.expected(fmt.Sprintf(`"," or %q`, end))
		}
	}
}

func (p *parser) topLevel() {
	switch {
	case p.accept(";"):
	case p.peek().kind == tDirective:
		p.include()
	case p.accept("enable"):
		p.list(";", func() { p.file.Enables = append(p.file.Enables, p.name("an extension")) })
	case p.accept("requires"):
		p.list(";", func() { p.name("a language feature") })
	case p.accept("diagnostic"):
		p.expect("(")
		p.exprList(nil, ")")
		p.expect(";")
	default:
		attrs := p.attrs()
		d := p.globalDecl()
		d.Attrs = attrs
		p.file.Decls = append(p.file.Decls, d)
	}
}

func (p *parser) include() {
	include, ok := includeIn(p.file, *p.peek())
	if !ok {
		const message = `a line that starts with # must read #include <name> or #include "path"`
		panic(fault{diag.Errorf(p.pos().Span(), ir.CodeSyntax, message).WithHint(directiveHint(p.peek().text))})
	}
	p.at++
	p.file.Includes = append(p.file.Includes, include)
}

func (p *parser) attrs() []Attr {
	var attrs []Attr
	for p.accept("@") {
		if p.peek().kind != tWord {
			p.expected("an attribute")
		}
		a := Attr{Name: p.take()}
		if p.accept("(") {
			a.Args = p.exprList(nil, ")")
		}
		attrs = append(attrs, a)
	}
	return attrs
}

func (p *parser) globalDecl() *Decl {
	var d *Decl
	switch {
	case p.accept("fn"):
		return p.function()
	case p.accept("struct"):
		return p.structure()
	case p.accept("alias"):
		d = &Decl{Kind: Alias, Name: p.name("a name")}
		p.expect("=")
		d.Type = p.typeName()
	case p.accept("override"):
		d = p.valueDecl(Override)
	case p.is("let"):
		p.fail(p.pos(), ir.CodeSyntax, "let is allowed only inside a function; use const")
	default:
		d = p.localDecl()
		if d == nil {
			p.expected(aDeclaration)
		}
	}
	p.expect(";")
	return d
}

// localDecl reads a declaration that may stand in a function, or returns nil if none starts here.
func (p *parser) localDecl() *Decl {
	switch {
	case p.accept("let"):
		return p.valueDecl(Let)
	case p.accept("var"):
		return p.valueDecl(Var)
	case p.accept("const"):
		return p.valueDecl(Const)
	case p.is("const_assert"):
		return &Decl{Kind: Assert, Name: Name{Pos: p.take().Pos}, Value: p.expr()}
	}
	return nil
}

func (p *parser) valueDecl(kind DeclKind) *Decl {
	d := &Decl{Kind: kind}
	if kind == Var {
		d.Template = p.template()
	}
	d.Name = p.name("a name")
	if p.accept(":") {
		d.Type = p.typeName()
	}
	if p.is("=") || kind == Let || kind == Const || d.Type == nil {
		p.expect("=")
		d.Value = p.expr()
	}
	return d
}

func (p *parser) field() *Decl {
	d := &Decl{Kind: Field, Attrs: p.attrs(), Name: p.name("a name")}
	p.expect(":")
	d.Type = p.typeName()
	return d
}

func (p *parser) structure() *Decl {
	d := &Decl{Kind: Struct, Name: p.name("a name")}
	p.expect("{")
	if p.is("}") {
		p.expected("a member")
	}
	p.list("}", func() {
		member := p.field()
		member.Comment = p.trailingComment()
		d.Fields = append(d.Fields, member)
	})
	return d
}

// trailingComment returns the line comment after the last token read, or after the comma that follows it.
func (p *parser) trailingComment() string {
	last := p.tokens[p.at-1]
	rest := strings.TrimLeft(p.src[int(last.offset)+len(last.text):], " \t,")
	if comment, ok := strings.CutPrefix(rest, "//"); ok {
		return strings.TrimSpace(comment[:lineLength(comment)])
	}
	return ""
}

func (p *parser) function() *Decl {
	d := &Decl{Kind: Func, Name: p.name("a name")}
	p.expect("(")
	p.list(")", func() { d.Fields = append(d.Fields, p.field()) })
	if p.accept("->") {
		d.ResultAttrs = p.attrs()
		d.Type = p.typeName()
	}
	d.Body = p.block()
	return d
}
