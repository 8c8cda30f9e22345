package glsl

import (
	"fmt"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
)

type token = preprocess.Token

// parser reads one stage. GLSL declares every name before its use, so one pass checks the tokens and makes the IR.
type parser struct {
	*program
	source *preprocess.Output
	next   int // the index of the current token
	stage  ir.Stage
	diags  diag.List

	scopes
	functions map[string][]*function
	builtIn   *parser // the one that read the stage's built-in declarations; nil in that one itself
	stageInterface

	emitter
	current *function // nil outside a body
	jumps   jumps

	skipsBodies bool
	nesting     int // of statements
	height      int // of the expression that is being read
}

// fault is the value of the panic that unwinds the parser.
type fault struct{ diag.Diagnostic }

func (p *parser) failf(at ir.Pos, code, format string, args ...any) {
	panic(fault{p.source.Errorf(at, code, format, args...)})
}

// fail reports a broken rule of the type system.
func (p *parser) fail(at ir.Pos, format string, args ...any) {
	p.failf(at, ir.CodeType, format, args...)
}

// failWithHint is like failf for a finished message. A hint about a macro or the host's code takes precedence.
func (p *parser) failWithHint(at ir.Pos, code, message, hint string) {
	d := p.source.Errorf(at, code, "%s", message)
	if d.Hint == "" {
		d.Hint = hint
	}
	panic(fault{d})
}

// attempt runs f, and reports whether it ended without an error.
func (p *parser) attempt(f func()) (ok bool) {
	defer func() {
		if r := recover(); r != nil {
			problem, isFault := r.(fault)
			if !isFault {
				panic(r)
			}
			p.diags.Add(problem.Diagnostic)
		}
	}()
	f()
	return true
}

// spend counts work that grows with the size of a value, and not with that of the text.
func (p *parser) spend(scalars int, at ir.Pos) {
	p.work += scalars
	if p.work > ir.MaxConstWork {
		p.failf(at, ir.CodeLimit, "the shader's values hold more numbers than the limit of %d", ir.MaxConstWork)
	}
}

// ahead returns the token that comes n after the current one.
func (p *parser) ahead(n int) token { return p.source.Tokens[min(p.next+n, len(p.source.Tokens)-1)] }

func (p *parser) peek() token { return p.source.Tokens[p.next] }

func (p *parser) at(text string) bool { return p.source.Tokens[p.next].Text == text }

func (p *parser) take() token {
	t := p.peek()
	if t.Kind != preprocess.End {
		p.next++
	}
	return t
}

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.next++
	}
	return found
}

func (p *parser) expect(text string) token {
	if !p.at(text) {
		p.unexpected(fmt.Sprintf("%q", text))
	}
	return p.take()
}

// unexpected reports that the current token is not what was wanted.
func (p *parser) unexpected(wanted string) {
	t := p.peek()
	endOfFile := p.ahead(len(p.source.Tokens)).Pos
	reachedEpilogue := preprocess.InHost(t.Pos) && p.current != nil && !preprocess.InHost(p.current.Pos)
	if t.Kind == preprocess.End || reachedEpilogue {
		p.failf(endOfFile, ir.CodeSyntax, "expected %s, but the file ends", wanted)
	}
	p.failf(t.Pos, ir.CodeSyntax, "expected %s, not %q", wanted, t.Text)
}

var keywords = []string{
	"break", "const", "continue", "default", "discard", "do", "else", "false", "for", "if", "in", "inout",
	"out", "return", "struct", "switch", "true", "uniform", "void", "while",
}

// name reads the name of something that is being declared. Words that only later versions reserve are allowed.
func (p *parser) name() token {
	if p.peek().Kind != preprocess.Word || slices.Contains(keywords, p.peek().Text) {
		p.unexpected("a name")
	}
	return p.take()
}

// closing returns how far ahead the token after a bracketed run lies, given how far ahead its opening bracket does.
func (p *parser) closing(offset int, opener, closer string) int {
	for depth := 0; p.ahead(offset).Kind != preprocess.End; {
		switch p.ahead(offset).Text {
		case opener:
			depth++
		case closer:
			depth--
		}
		offset++
		if depth == 0 {
			break
		}
	}
	return offset
}

// symbol is what a name stands for: a type or a value.
type symbol struct {
	at    ir.Pos
	depth int // of its scope
	typ   *ir.Type
	// value is a constant, or names memory. It is nil for a type. A uniform's may be in its stored form, and typ is
	// then the type that the author declared.
	value *ir.Expr
}

// scopes holds the names that are visible.
type scopes struct {
	symbols  map[string]*symbol
	shadowed []shadow // for each declaration in an open scope, the symbol that it hides
	depth    int
}

type shadow struct {
	name   string
	symbol *symbol
}

// openScope starts a scope. The caller defers the function that it returns.
func (s *scopes) openScope() func() {
	mark := len(s.shadowed)
	s.depth++
	return func() {
		for _, hidden := range slices.Backward(s.shadowed[mark:]) {
			s.symbols[hidden.name] = hidden.symbol
		}
		s.shadowed = s.shadowed[:mark]
		s.depth--
	}
}

// lookup returns the symbol of that name, or nil.
func (p *parser) lookup(name string) *symbol {
	if s := p.symbols[name]; s != nil || p.builtIn == nil {
		return s
	}
	return p.builtIn.symbols[name]
}

// bind declares a name. The author and the host may each declare the other's global names again.
func (p *parser) bind(name token, t *ir.Type, value *ir.Expr) {
	outer := p.symbols[name.Text]
	if outer != nil && outer.depth == p.depth && !preprocess.InHost(outer.at) && !preprocess.InHost(name.Pos) {
		sameGlobal := outer.value != nil && value != nil && value.Var != nil && outer.value.Var == value.Var
		if !sameGlobal {
			p.failWithHint(name.Pos, ir.CodeName, fmt.Sprintf("%q is already declared", name.Text),
				fmt.Sprintf("the first declaration is at %s", outer.at.Span()))
		}
	}
	p.shadowed = append(p.shadowed, shadow{name.Text, outer})
	p.symbols[name.Text] = &symbol{at: name.Pos, depth: p.depth, typ: t, value: value}
}

// undefined reports a name that nothing declares, and suggests one that is known.
func (p *parser) undefined(name token, what string, known []string) {
	slices.Sort(known)
	message := fmt.Sprintf("there is no %s named %q", what, name.Text)
	p.failWithHint(name.Pos, ir.CodeName, message, diag.Closest(name.Text, known))
}

// visibleNames lists the variables, constants and structs that are in scope.
func (p *parser) visibleNames() (names []string) {
	for scope := p; scope != nil; scope = scope.builtIn {
		for name, s := range scope.symbols {
			if s != nil {
				names = append(names, name)
			}
		}
	}
	return names
}
