package ir

import (
	"fmt"
	"strconv"
)

// Text is a printed module.
type Text struct {
	Code  string
	Marks []Mark           // in order of offset
	Names map[*Func]string // what each function is called in Code
}

// Mark says that the code from Offset up to the next mark was written at Pos.
type Mark struct {
	Offset int
	Pos    Pos
}

type printer struct {
	out    []byte
	marks  []Mark
	indent int

	namer
	vars        map[*Var]string
	funcs       map[*Func]string
	structNames map[*Type]string
	structs     []*Type // in order of first use
}

// Print writes m as WGSL for the bundled compiler, whichever front end it came from.
// Every literal has a type, and every name is unique. The structs that the module uses come last.
func Print(m *Module) Text {
	p := printer{
		out: make([]byte, 0, 4096), marks: make([]Mark, 0, 256),
		namer: namer{global: map[string]int{}, local: map[string]int{}},
		vars:  map[*Var]string{}, funcs: map[*Func]string{}, structNames: map[*Type]string{},
	}
	for _, f := range m.Funcs {
		WalkExprs(f.Body, func(e *Expr) bool {
			if e.Op == Builtin {
				p.global[e.Name] = 0
			}
			return true
		})
	}
	for _, v := range m.Globals {
		p.globalVar(v)
	}
	for _, f := range m.Funcs {
		p.function(f)
	}
	for i := 0; i < len(p.structs); i++ { //nolint:intrange // printing a struct may add more
		p.structure(p.structs[i])
	}
	return Text{string(p.out), p.marks, p.funcs}
}

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.out = append(p.out, part...)
	}
}

func (p *printer) mark(pos Pos) {
	if n := len(p.marks); n == 0 || p.marks[n-1].Pos != pos {
		p.marks = append(p.marks, Mark{len(p.out), pos})
	}
}

func (p *printer) newline() {
	p.write("\n")
	for range p.indent {
		p.write("  ")
	}
}

func (p *printer) typeName(t *Type) string {
	return t.spell(func(s *Type) string {
		if p.structNames[s] == "" {
			p.structNames[s] = p.claim(s.Name, p.global)
			p.structs = append(p.structs, s)
		}
		return p.structNames[s]
	})
}

func (p *printer) declare(v *Var, scope map[string]int) string {
	p.vars[v] = p.claim(v.Name, scope)
	return p.vars[v]
}

func (p *printer) attribute(name string, n int) { p.write("@", name, "(", strconv.Itoa(n), ") ") }

func (p *printer) io(io IO) {
	if io.Builtin != "" {
		p.write("@builtin(", io.Builtin, ") ")
	}
	if io.Located {
		p.attribute("location", io.Location)
	}
	if io.Interpolate != "" {
		p.write("@interpolate(", io.Interpolate, ") ")
	}
	if io.Invariant {
		p.write("@invariant ")
	}
}

func (p *printer) globalVar(v *Var) {
	p.mark(v.Pos)
	if v.IsResource() {
		p.attribute("group", v.Group)
		p.attribute("binding", v.Binding)
	}
	switch {
	case v.Space == Handle:
		p.write("var ")
	case v.Space == Storage && v.Writable:
		p.write("var<storage, read_write> ")
	default:
		p.write("var<", string(v.Space), "> ")
	}
	p.write(p.declare(v, p.global), ": ", p.typeName(v.Type))
	p.optional(" = ", v.Init)
	p.write(";\n")
}

func (p *printer) structure(t *Type) {
	p.mark(t.Pos)
	p.write("\nstruct ", p.structNames[t], " {\n")
	for _, m := range t.Members {
		p.write("  ")
		p.mark(m.Pos)
		p.io(m.IO)
		if m.Align > m.Type.Align {
			p.attribute("align", m.Align)
		}
		if m.Size > m.Type.Size {
			p.attribute("size", m.Size)
		}
		p.write(memberName(m.Name), ": ", p.typeName(m.Type), ",\n")
	}
	p.write("}\n")
}

func (p *printer) function(f *Func) {
	p.write("\n")
	p.mark(f.Pos)
	if f.Stage != "" {
		p.write("@", string(f.Stage), " ")
	}
	if f.Stage == Compute {
		size := f.Workgroup
		p.out = fmt.Appendf(p.out, "@workgroup_size(%d, %d, %d) ", size[0], size[1], size[2])
	}
	p.funcs[f] = p.claim(f.Name, p.global)
	p.write("fn ", p.funcs[f], "(")
	for i, v := range f.Params {
		p.comma(i)
		p.mark(v.Pos)
		p.io(v.IO)
		p.write(p.declare(v, p.local), ": ", p.typeName(v.Type))
	}
	p.write(")")
	if f.Result != nil {
		p.write(" -> ")
		p.io(f.ResultIO)
		p.write(p.typeName(f.Result))
	}
	p.block(f.Body, nil)
	p.write("\n")
	clear(p.local)
}

func (p *printer) comma(i int) {
	if i > 0 {
		p.write(", ")
	}
}

// block prints body in braces. ending, unless it is nil, prints more lines before the closing brace.
func (p *printer) block(body []*Stmt, ending func()) {
	if len(body) == 0 && ending == nil {
		p.write(" {}")
		return
	}
	p.write(" {")
	p.indent++
	for _, s := range body {
		p.newline()
		p.statement(s)
	}
	if ending != nil {
		ending()
	}
	p.indent--
	p.newline()
	p.write("}")
}

// optional prints a prefix and an expression, or nothing if the expression is nil.
func (p *printer) optional(prefix string, e *Expr) {
	if e != nil {
		p.write(prefix)
		p.expr(e)
	}
}

func (p *printer) statement(s *Stmt) {
	p.mark(s.Pos)
	switch s.Kind {
	case If:
		p.ifStmt(s)
		return
	case Switch:
		p.switchStmt(s)
		return
	case Loop:
		p.loop(s)
		return
	case Declare:
		p.localVar(s)
	case Assign:
		p.expr(s.X)
		p.write(" ", s.Op, "= ")
		p.expr(s.Y)
	case Eval:
		if s.X.Type != nil {
			p.write("_ = ")
		}
		p.expr(s.X)
	case Return:
		p.write("return")
		p.optional(" ", s.X)
	case Break:
		p.write("break")
	case Continue:
		p.write("continue")
	case Discard:
		p.write("discard")
	}
	p.write(";")
}

func (p *printer) localVar(s *Stmt) {
	keyword := "let "
	if s.Var.Space != "" {
		keyword = "var "
	}
	p.write(keyword, p.declare(s.Var, p.local))
	if s.X == nil {
		p.write(": ", p.typeName(s.Var.Type))
	}
	p.optional(" = ", s.X)
}

func (p *printer) ifStmt(s *Stmt) {
	p.optional("if ", s.X)
	p.block(s.Body, nil)
	switch {
	case len(s.Else) == 1 && s.Else[0].Kind == If:
		p.write(" else ")
		p.statement(s.Else[0])
	case len(s.Else) > 0:
		p.write(" else")
		p.block(s.Else, nil)
	}
}

func (p *printer) switchStmt(s *Stmt) {
	p.optional("switch ", s.X)
	p.block(nil, func() {
		for _, c := range s.Cases {
			p.newline()
			p.write("case ")
			for i, n := range c.Values {
				p.comma(i)
				p.number(n, s.X.Type.Kind)
			}
			if c.Default {
				p.comma(len(c.Values))
				p.write("default")
			}
			p.block(c.Body, nil)
		}
	})
}

func (p *printer) loop(s *Stmt) {
	p.write("loop")
	p.block(s.Body, func() {
		if len(s.Else) == 0 && s.X == nil {
			return
		}
		p.newline()
		p.write("continuing")
		p.block(s.Else, func() {
			if s.X != nil {
				p.newline()
				p.optional("break if ", s.X)
				p.write(";")
			}
		})
	})
}
