// Package preprocess splits GLSL into tokens, and runs its preprocessor over them. Every token that comes out has
// a position in the author's file, so that an error can name it.
package preprocess

import (
	"fmt"
	pathpkg "path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

const (
	maxTokens       = 1 << 21 // that are read from files or made by macros, all together
	maxIncludeDepth = 64
	defaultVersion  = 120
)

// Input is the text of one shader stage.
type Input struct {
	Files    []*File           // read in order, as if they were one
	Main     *File             // the one among Files at which errors in a host's code are reported
	Included []*File           // those that include lines may name
	Defines  map[string]string // the body of each macro that is defined from the start
}

// Output is a stage after preprocessing.
type Output struct {
	Tokens []Token // the last is of the kind End

	input      Input
	expansions map[ir.Pos]*macro // by the place of its use
}

// File returns the file that a position lies in, or nil if it is not one of the input's.
func (o *Output) File(at ir.Pos) *File {
	for _, files := range [][]*File{o.input.Files, o.input.Included} {
		if i := slices.IndexFunc(files, func(f *File) bool { return &f.File == at.File }); i >= 0 {
			return files[i]
		}
	}
	return nil
}

// Top returns the start of the main file.
func (o *Output) Top() ir.Pos { return o.input.Main.Top() }

// InHost reports whether a position lies in code that the author did not write.
func InHost(at ir.Pos) bool { return at.File == nil || at.File.Name == ir.GeneratedFile }

// Errorf returns an error in the author's file. Its hint names the macro or the line of the host's code that is
// behind it, if there is one.
func (o *Output) Errorf(at ir.Pos, code, format string, args ...any) diag.Diagnostic {
	d := diag.Errorf(at.Span(), code, format, args...)
	switch m := o.expansions[at]; {
	case InHost(at):
		d.Span = o.Top().Span()
		if file := o.File(at); file != nil {
			lines := strings.Split(file.text, "\n")
			line := strings.TrimSpace(lines[min(int(at.Line), len(lines))-1])
			d.Hint = fmt.Sprintf("in the code that Weft puts around the file: %.200s", line)
		}
	case m != nil && InHost(m.name.Pos):
		d.Hint = "in the macro " + m.name.Text
	case m != nil:
		d.Hint = fmt.Sprintf("in the macro %s, which is defined at %s", m.name.Text, m.name.Pos.Span())
	}
	return d
}

// reader is a place in a file that is being read.
type reader struct {
	file       *File
	next       int
	conditions []condition
	// These are set by #line. They change __LINE__ and __FILE__, and never the positions of errors.
	lineOffset, fileNumber int64
}

// condition is an #if whose #endif has not been reached.
type condition struct {
	at             ir.Pos
	active         bool // the current branch is passed on
	decided, ended bool // no later branch can be active; #else has been seen
}

type preprocessor struct {
	*Output
	macros  map[string]*macro
	readers []*reader // the last is the current one
	once    map[*File]bool
	end     Token // of the last file of the author's
	work    int
	depth   int // of arguments within arguments, or of operators in a condition
}

// fault is the value of the panic that unwinds the preprocessor to Run.
type fault struct{ diag.Diagnostic }

// Run preprocesses a stage. The Output is nil if there is an error.
func Run(in Input) (out *Output, diags diag.List) {
	p := preprocessor{
		Output: &Output{input: in, expansions: map[ir.Pos]*macro{}},
		macros: map[string]*macro{}, once: map[*File]bool{},
	}
	defer func() {
		if r := recover(); r != nil {
			f, ok := r.(fault)
			if !ok {
				panic(r)
			}
			diags = diag.List{f.Diagnostic}
		}
	}()
	p.setVersion(defaultVersion, false)
	p.predefine("__LINE__", "")
	p.predefine("__FILE__", "")
	for name, body := range in.Defines {
		p.predefine(name, body)
	}
	size := 0
	for _, file := range in.Files {
		size += len(file.tokens)
	}
	p.Tokens = make([]Token, 0, size)
	p.end = in.Main.tokens[len(in.Main.tokens)-1]
	for _, file := range in.Files {
		p.readers = []*reader{{file: file}}
		e := expander{preprocessor: &p, fromFiles: true}
		p.Tokens = e.appendAll(p.Tokens)
	}
	p.Tokens = append(p.Tokens, p.end)
	return p.Output, nil
}

func (p *preprocessor) fail(at ir.Pos, code, format string, args ...any) {
	panic(fault{p.Errorf(at, code, format, args...)})
}

// spend counts tokens towards the limit.
func (p *preprocessor) spend(tokens int, at ir.Pos) {
	p.work += tokens
	if p.work > maxTokens {
		p.fail(at, ir.CodeLimit, "with its macros and includes, the shader passes the limit of %d tokens", maxTokens)
	}
}

// descend counts one more level of nesting. The caller defers the function that it returns.
func (p *preprocessor) descend(at ir.Pos) func() {
	p.depth++
	if p.depth > ir.MaxExprHeight {
		p.fail(at, ir.CodeLimit, "this is nested more deeply than the limit of %d", ir.MaxExprHeight)
	}
	return func() { p.depth-- }
}

func (p *preprocessor) current() *reader { return p.readers[len(p.readers)-1] }

func (r *reader) active() bool {
	return len(r.conditions) == 0 || r.conditions[len(r.conditions)-1].active
}

// read returns the next token of the files that is neither part of a directive nor left out by one.
func (p *preprocessor) read() Token {
	for {
		r := p.current()
		t := r.file.tokens[r.next]
		p.spend(1, t.Pos)
		switch {
		case t.Kind == End && len(r.conditions) > 0:
			p.fail(r.conditions[len(r.conditions)-1].at, ir.CodeSyntax, "this has no #endif")
		case t.Kind == End && len(p.readers) == 1:
			return t
		case t.Kind == End:
			p.readers = p.readers[:len(p.readers)-1]
		case t.startsDirective():
			rest := r.file.tokens[r.next+1:]
			line := rest[:slices.IndexFunc(rest, func(t Token) bool { return t.startsLine })]
			r.next += 1 + len(line)
			p.spend(len(line), t.Pos)
			if len(line) > 0 && !p.conditional(r, line[0], line[1:]) && r.active() {
				p.directive(line[0], line[1:])
			}
		default:
			r.next++
			if r.active() {
				return t
			}
		}
	}
}

// conditional obeys a directive if it is one of those that choose what is passed on, and reports whether it was.
func (p *preprocessor) conditional(r *reader, name Token, operands []Token) bool {
	switch name.Text {
	case "if", "ifdef", "ifndef":
		r.conditions = append(r.conditions, condition{at: name.Pos, decided: !r.active()})
	case "elif", "else", "endif":
		if len(r.conditions) == 0 {
			p.fail(name.Pos, ir.CodeSyntax, "this #%s has no #if", name.Text)
		}
	default:
		return false
	}
	c := &r.conditions[len(r.conditions)-1]
	switch {
	case name.Text == "endif":
		r.conditions = r.conditions[:len(r.conditions)-1]
		return true
	case c.ended:
		p.fail(name.Pos, ir.CodeSyntax, "this #%s comes after #else", name.Text)
	case c.decided:
		c.active = false
	case name.Text == "else":
		c.active = true
	case name.Text == "if" || name.Text == "elif":
		c.active = p.evaluate(name, operands) != 0
	default:
		c.active = (p.macros[p.macroName(name, operands)] != nil) == (name.Text == "ifdef")
	}
	c.decided = c.decided || c.active
	c.ended = name.Text == "else"
	return true
}

func (p *preprocessor) macroName(directive Token, operands []Token) string {
	if len(operands) == 0 || operands[0].Kind != Word {
		p.fail(directive.Pos, ir.CodeSyntax, "#%s needs the name of a macro", directive.Text)
	}
	return operands[0].Text
}

func (p *preprocessor) directive(name Token, operands []Token) {
	switch name.Text {
	case "define":
		p.macros[p.macroName(name, operands)] = p.define(operands)
	case "undef":
		delete(p.macros, p.macroName(name, operands))
	case "include":
		p.include(name, operands)
	case "version":
		version := p.evaluate(name, operands[:min(1, len(operands))])
		p.setVersion(version, version == 100 || len(operands) > 1 && operands[1].Text == "es")
	case "line":
		p.renumber(name, p.expand(operands, false))
	case "error":
		p.fail(name.Pos, ir.CodeSyntax, "#error%.200s", spell(operands))
	case "pragma":
		if len(operands) == 1 && operands[0].Text == "once" {
			p.once[p.current().file] = true
		}
	case "extension":
	default:
		p.fail(name.Pos, ir.CodeSyntax, "there is no directive #%s", name.Text)
	}
}

func spell(tokens []Token) string {
	var b strings.Builder
	for _, t := range tokens {
		if t.spaced {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// setVersion defines the macros that tell a shader which GLSL it is read as.
func (p *preprocessor) setVersion(version int64, es bool) {
	p.predefine("__VERSION__", strconv.FormatInt(version, 10))
	for name, defined := range map[string]bool{
		"GL_ES": es, "GL_OES_standard_derivatives": es, "GL_EXT_shader_texture_lod": es,
		"GL_ARB_shader_texture_lod": !es, "GL_ARB_texture_rectangle": !es, "GL_core_profile": !es && version >= 150,
		"GL_FRAGMENT_PRECISION_HIGH": es || version >= 130,
	} {
		delete(p.macros, name)
		if defined {
			p.predefine(name, "1")
		}
	}
}

func (p *preprocessor) renumber(name Token, operands []Token) {
	r := p.current()
	if n := len(operands); n > 1 && operands[n-1].Kind == Number && operands[n-2].Kind == Number {
		r.fileNumber = p.evaluate(name, operands[n-1:])
		operands = operands[:n-1]
	}
	r.lineOffset = p.evaluate(name, operands) - int64(name.Pos.Line) - 1
}

func (p *preprocessor) include(name Token, operands []Token) {
	if len(operands) != 1 || operands[0].Kind != path {
		p.fail(name.Pos, ir.CodeSyntax, `an include line must have the form #include "file"`)
	}
	at := operands[0].Pos
	folder := pathpkg.Dir(filepath.ToSlash(p.current().file.Name))
	wanted := pathpkg.Join(folder, strings.ReplaceAll(operands[0].Text, `\`, "/"))
	for _, files := range [][]*File{p.input.Included, p.input.Files} {
		i := slices.IndexFunc(files, func(f *File) bool { return pathpkg.Clean(filepath.ToSlash(f.Name)) == wanted })
		switch {
		case i < 0:
			continue
		case p.once[files[i]]:
		case len(p.readers) > maxIncludeDepth:
			p.fail(at, ir.CodeLimit, "includes are nested more deeply than the limit of %d", maxIncludeDepth)
		default:
			p.readers = append(p.readers, &reader{file: files[i]})
		}
		return
	}
	p.fail(at, "include", "there is no file %.200s", wanted)
}
