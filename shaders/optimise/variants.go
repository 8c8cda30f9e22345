package optimise

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/weft/weft/shaders/ir"
)

// maxVariants is the number of copies of a function that are made for different known numbers.
const maxVariants = 8

// variant is a copy of a function for one set of known arguments and private variables.
type variant struct {
	*ir.Func
	result value
	exit   env // what is known of the private variables when it returns
}

// call points a call at the variant for its arguments.
func (c *copier) call(e *ir.Expr, args []value) (*ir.Expr, value) {
	callee := c.variant(e.Func, args, c.env)
	for _, v := range c.of(e.Func).writes {
		c.set(v, callee.exit[v])
	}
	e.Func = callee.Func
	return e, callee.result
}

// variant returns the copy of f for a call with those arguments, from a place where outer is known.
// Once f has maxVariants, further ones know only which textures and samplers they are given.
func (s *specialiser) variant(f *ir.Func, args []value, outer env) *variant {
	variants := s.variants[f]
	if variants == nil {
		variants = map[string]*variant{}
		s.variants[f] = variants
	}
	key := s.variantKey(f, args, outer)
	if variants[key] == nil && len(variants) >= maxVariants && !s.unrolling.allowsVariant(f, len(variants)) {
		args = slices.Clone(args)
		for i := range args {
			args[i] = value{handle: args[i].handle}
		}
		key = s.variantKey(f, args, outer)
	}
	if variants[key] == nil {
		variants[key] = s.newVariant(f, args, outer)
	}
	return variants[key]
}

// variantKey encodes all that is known of a function's arguments, and of the private variables that it names.
func (s *specialiser) variantKey(f *ir.Func, args []value, outer env) string {
	key := make([]byte, 0, 256)
	for _, v := range args {
		key = v.appendKey(key)
	}
	for _, v := range s.of(f).privates {
		key = outer[v].appendKey(key)
	}
	return string(key)
}

// appendKey appends bytes that differ for different values of one type.
func (v value) appendKey(key []byte) []byte {
	if v.handle != nil {
		return binary.AppendUvarint(append(key, 'h'), uint64(v.handle.Binding))
	}
	for i := range max(len(v.scalars), len(v.affines)) {
		a := v.affine(i)
		switch {
		case v.has(i):
			key = binary.AppendVarint(append(key, 'n'), v.scalars[i].I)
			key = appendFloat(append(key, byte(ir.Truth(v.inexact).I)), v.scalars[i].F)
		case a.axis != noAxis:
			key = append(key, 'a', byte(a.axis), byte(ir.Truth(a.inexact).I))
			key = appendFloat(appendFloat(key, a.slope), a.offset)
		default:
			key = append(key, '?')
		}
	}
	return append(key, '|')
}

func appendFloat(key []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(key, math.Float64bits(x))
}

func (s *specialiser) newVariant(f *ir.Func, args []value, outer env) *variant {
	c := copier{specialiser: s, env: env{}, locals: map[*ir.Var]*local{}}
	for _, v := range s.of(f).privates {
		c.env[v] = outer[v]
	}
	copied := *f
	copied.Params = make([]*ir.Var, len(f.Params))
	for i, p := range f.Params {
		copied.Params[i] = c.declare(p, args[i])
	}
	copied.Body = c.block(f.Body)
	if c.env != nil {
		c.leave(value{})
	}
	return &variant{Func: &copied, result: c.result, exit: c.exit}
}
