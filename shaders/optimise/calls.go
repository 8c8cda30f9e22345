package optimise

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// maxVariants is how many copies of a function are made for different known numbers.
const maxVariants = 8

// specialiser copies functions, leaving out what known values rule out.
type specialiser struct {
	summaries
	floats   bool                    // known floats become constants
	fixed    map[*ir.Var]value       // the uniforms, and private variables that nothing changes
	sizes    map[*ir.Var][]ir.Number // of textures
	flat     map[*ir.Var][2]int      // the sizes of those with one level
	screen   screen                  // zero unless the program is a full-screen draw
	escaped  map[*ir.Var]bool        // variables that have pointers to them
	variants map[*ir.Func]map[string]*variant
}

// variant is a function as copied for one set of known arguments and private variables.
type variant struct {
	*ir.Func
	result value
	exit   env
}

func (b *body) call(e *ir.Expr, args []value) (*ir.Expr, value) {
	callee := b.variant(e.Func, args, b.env)
	for _, v := range b.of(e.Func).writes {
		b.set(v, callee.exit[v])
	}
	e.Func = callee.Func
	return e, callee.result
}

func (s *specialiser) variant(f *ir.Func, args []value, outer env) *variant {
	if s.variants[f] == nil {
		s.variants[f] = map[string]*variant{}
	}
	start := env{}
	for _, v := range s.of(f).privates {
		start[v] = outer[v]
	}
	key := s.key(f, args, start)
	if s.variants[f][key] == nil && len(s.variants[f]) >= maxVariants {
		args = slices.Clone(args)
		for i := range args {
			args[i] = value{handle: args[i].handle}
		}
		key = s.key(f, args, start)
	}
	if s.variants[f][key] == nil {
		s.variants[f][key] = s.copy(f, args, start)
	}
	return s.variants[f][key]
}

func (s *specialiser) key(f *ir.Func, args []value, start env) string {
	var key strings.Builder
	write := func(v value) {
		if key.WriteByte('|'); !v.empty() {
			fmt.Fprintf(&key, "%v%v%v%v%p", v.scalars, v.unknown, v.lines, v.rough, v.handle)
		}
	}
	for _, v := range args {
		write(v)
	}
	for _, v := range s.of(f).privates {
		write(start[v])
	}
	return key.String()
}

func (s *specialiser) copy(f *ir.Func, args []value, start env) *variant {
	b := body{specialiser: s, env: start, lets: map[*ir.Var]value{}, locals: map[*ir.Var]*ir.Var{}}
	copied := *f
	copied.Params = nil
	for i, p := range f.Params {
		copied.Params = append(copied.Params, b.declare(p, args[i]))
	}
	if copied.Body = b.block(f.Body); b.env != nil {
		b.leave(value{})
	}
	return &variant{Func: &copied, result: b.result, exit: b.exit}
}
