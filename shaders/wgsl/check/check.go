// Package check is the second half of the WGSL front end. It resolves names, infers types and evaluates constants,
// and so turns syntax trees into an ir.Module.
//
// It reports errors in terms of the author's text, even in unused code, which the bundled compiler never sees.
// It is more lenient than a browser, because it does no uniformity or alias analysis.
package check

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// Input is what to check. The trees are only read.
type Input struct {
	// File is checked in full, even where nothing uses it.
	File *wgsl.File
	// Includes are checked only as far as File uses them.
	Includes []*wgsl.File
	// EntryPoints names functions that count as used, so that an include can supply them.
	EntryPoints []string
	// Defines are module-scope constants. One replaces an override of the same name.
	Defines map[string]*ir.Expr
	// IncludeFor, if set, returns the include that declares a name, as an #include line spells it, or "".
	IncludeFor func(name string) string
}

// Module returns every variable and function of in.File, and those that they use from includes.
// The result is nil if there are errors.
func Module(in Input) (*ir.Module, diag.List) {
	c := checker{globals: make(map[string]*symbol, len(in.File.Decls)), defines: in.Defines, includeFor: in.IncludeFor}
	for _, f := range in.Includes {
		c.declareGlobals(f)
	}
	own := c.declareGlobals(in.File)
	for name, value := range in.Defines {
		if c.globals[name] == nil {
			c.globals[name] = &symbol{value: value, state: resolved}
		}
	}
	for _, s := range own {
		c.resolve(s)
	}
	for _, name := range in.EntryPoints {
		if s := c.globals[name]; s != nil {
			c.resolve(s)
		}
	}
	if len(c.diags) > 0 {
		c.diags.Sort()
		return nil, c.diags
	}
	return &c.module, nil
}

type checker struct {
	module  ir.Module
	diags   diag.List
	globals map[string]*symbol
	defines map[string]*ir.Expr
	fn      *function // nil at module scope
	f16     bool      // a file enables the f16 extension

	includeFor func(name string) string

	constWork int
	skipped   int // above 0 inside an operand that && or || will never evaluate
	arena     ir.Arena
}

type state uint8

const (
	unresolved state = iota
	resolving
	resolved
	broken // an error in the declaration has been reported
)

// symbol is what a name means. Once resolved, one of value, variable, fn and typ is set,
// unless it is an override that has no value.
type symbol struct {
	decl     *wgsl.Decl // nil for a define
	state    state
	value    *ir.Expr
	variable *ir.Var
	fn       *ir.Func
	typ      *ir.Type
	scope    int // the nesting level of a local, from 1
}

// abandon is the value of a panic that unwinds to the nearest call of attempt, so that one error gives one message.
type abandon struct{}

// attempt runs f and reports whether it finished, which it does not after an error.
func (c *checker) attempt(f func()) (ok bool) {
	if len(c.diags) >= ir.MaxErrors || c.constWork > ir.MaxConstWork {
		return false
	}
	defer func(skipped int) {
		if r := recover(); r != nil && r != (abandon{}) {
			panic(r)
		}
		c.skipped = skipped
	}(c.skipped)
	f()
	return true
}

func (c *checker) report(d diag.Diagnostic) {
	if len(c.diags) < ir.MaxErrors {
		c.diags.Add(d)
	}
}

// stop reports an error and does not return.
func (c *checker) stop(d diag.Diagnostic) {
	c.report(d)
	panic(abandon{})
}

// stopf is like stop, for an error without a hint.
func (c *checker) stopf(at ir.Pos, code, format string, args ...any) {
	c.stop(diag.Errorf(at.Span(), code, format, args...))
}

// unknownName reports a name that is not among the candidates, suggests the closest of them, and does not return.
func (c *checker) unknownName(d diag.Diagnostic, name string, candidates []string) {
	c.stop(d.WithHint(diag.Closest(name, candidates)))
}

// fail reports a type error and does not return.
func (c *checker) fail(at ir.Pos, format string, args ...any) {
	c.stopf(at, ir.CodeType, format, args...)
}

func (c *checker) redeclared(name wgsl.Name, first ir.Pos) {
	c.report(diag.Errorf(name.Pos.Span(), ir.CodeName, "%q is already declared at %s", name.Text, first.Span()))
}

func (c *checker) declareGlobals(f *wgsl.File) []*symbol {
	for _, name := range f.Enables {
		if name.Text == "f16" {
			c.f16 = true
		} else {
			c.report(diag.Errorf(name.Pos.Span(), ir.CodeUnsupported, "the extension %q is not supported", name.Text))
		}
	}
	symbols := make([]*symbol, len(f.Decls))
	for i, d := range f.Decls {
		symbols[i] = &symbol{decl: d}
		name := d.Name.Text
		switch {
		case d.Kind == wgsl.Assert:
		case c.globals[name] != nil:
			c.redeclared(d.Name, c.globals[name].decl.Name.Pos)
		default:
			c.globals[name] = symbols[i]
			if c.defines[name] != nil && d.Kind != wgsl.Override {
				c.report(diag.Errorf(d.Name.Pos.Span(), ir.CodeName, "%q is already a define of this effect", name).
					WithHint("remove this declaration, or make it an override"))
			}
		}
	}
	return symbols
}

// resolve checks a module-scope declaration, once.
func (c *checker) resolve(s *symbol) {
	if s.state != unresolved {
		return
	}
	outer := c.fn
	skipped := c.skipped
	c.fn = nil
	c.skipped = 0
	s.state = resolving
	ok := c.attempt(func() { c.global(s) })
	c.fn = outer
	c.skipped = skipped
	s.state = resolved
	if !ok {
		s.state = broken
	}
}

// lookup returns what the author declared under e's name, or nil.
func (c *checker) lookup(e *wgsl.Expr) *symbol {
	var s *symbol
	if c.fn != nil {
		s = c.fn.locals[e.Text]
	}
	if s == nil {
		s = c.globals[e.Text]
		if s == nil {
			return nil
		}
		c.resolve(s)
	}
	switch {
	case s.state == broken:
		panic(abandon{})
	case s.state == resolving && s.decl.Kind == wgsl.Func:
		c.stopf(e.Pos, ir.CodeName, "this call makes %q recursive, which WGSL does not allow", e.Text)
	case s.state == resolving:
		c.stopf(e.Pos, ir.CodeName, "%q is defined in terms of itself", e.Text)
	case len(e.Args) > 0:
		c.fail(e.Pos, "%q takes no template arguments", e.Text)
	}
	return s
}

func (c *checker) undefined(e *wgsl.Expr) {
	var names []string
	if c.fn != nil {
		names = slices.Sorted(maps.Keys(c.fn.locals))
	}
	names = slices.Concat(names, slices.Sorted(maps.Keys(c.globals)),
		slices.Sorted(maps.Keys(builtins)), slices.Sorted(maps.Keys(namedTypes)))
	c.globals[e.Text] = &symbol{state: broken} // so that its other uses are not reported too
	d := diag.Errorf(e.Pos.Span(), ir.CodeName, "%q is not defined", e.Text)
	if hint := c.undefinedHint(e.Text); hint != "" {
		c.stop(d.WithHint(hint))
	}
	c.unknownName(d, e.Text, names)
}

// node returns a copy of e on the heap.
func (c *checker) node(e ir.Expr) *ir.Expr { return c.arena.New(e) }
