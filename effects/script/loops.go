package script

import (
	"math"
	"reflect"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Hooks that work pixel by pixel spend nearly all their time in loops over numbers and typed arrays,
// where the interpreter allocates for every sum. Such a loop is compiled to a kernel, which gives the
// same results many times sooner. The interpreter still runs it whenever the variables that it
// uses turn out to hold anything else.

const (
	kernelName = "__kernel" // runs a kernel, or returns false
	ranName    = "__ran"
)

// accelerate rewrites each loop of the sandbox's module that has a kernel as
//
//	{ try { __ran = __kernel(index, its outer variables...) } catch { __ran = false }; if (!__ran) loop }
func (s *sandbox) accelerate() {
	var kernels []*kernel
	loops := map[ast.Statement]*ast.ForStatement{} // by what stands in their place
	rewrite(reflect.ValueOf(s.module.tree), func(node ast.Node) ast.Node {
		loop, ok := node.(*ast.ForStatement)
		if !ok {
			return node
		}
		k := compileKernel(loop, loops)
		if k == nil {
			return node
		}
		guarded := guardedLoop(loop, len(kernels), k.outer)
		kernels, loops[guarded] = append(kernels, k), loop
		return guarded
	})

	library := s.Get("Math").ToObject(s.Runtime)
	originals := map[string]goja.Value{}
	for _, name := range library.GetOwnPropertyNames() {
		originals[name] = library.Get(name)
	}
	set(s.GlobalObject(), ranName, false)
	set(s.GlobalObject(), kernelName, func(call goja.FunctionCall) goja.Value {
		k := kernels[call.Argument(0).ToInteger()]
		ready := k.bind(s.Runtime, call.Arguments[1:], originals)
		if ready {
			k.run(&s.stopped)
		}
		return s.ToValue(ready)
	})
}

func guardedLoop(loop *ast.ForStatement, index int, outer []outerVariable) ast.Statement {
	at := loop.For
	name := func(name string) ast.Expression { return &ast.Identifier{Name: unistring.NewFromString(name), Idx: at} }
	block := func(list ...ast.Statement) *ast.BlockStatement {
		return &ast.BlockStatement{LeftBrace: at, RightBrace: at, List: list}
	}
	ran := func(value ast.Expression) *ast.BlockStatement {
		return block(&ast.ExpressionStatement{Expression: &ast.AssignExpression{Operator: token.ASSIGN, Left: name(ranName), Right: value}})
	}
	call := &ast.CallExpression{Callee: name(kernelName), LeftParenthesis: at, RightParenthesis: at}
	call.ArgumentList = append(call.ArgumentList, &ast.NumberLiteral{Idx: at, Value: int64(index)})
	for _, v := range outer {
		call.ArgumentList = append(call.ArgumentList, name(v.name))
	}
	return block(
		&ast.TryStatement{Try: at, Body: ran(call), Catch: &ast.CatchStatement{Catch: at, Body: ran(&ast.BooleanLiteral{Idx: at})}},
		&ast.IfStatement{If: at, Test: &ast.UnaryExpression{Operator: token.NOT, Idx: at, Operand: name(ranName)}, Consequent: loop},
	)
}

// bind takes the values of the outer variables, and reports whether each is what the kernel needs.
func (k *kernel) bind(vm *goja.Runtime, values []goja.Value, originals map[string]goja.Value) bool {
	for i, v := range k.outer {
		object, isObject := values[i].(*goja.Object)
		switch {
		case v.role == asNumber && goja.IsNumber(values[i]):
			k.registers[v.index] = values[i].ToFloat()
		case v.role == asNumber || !isObject:
			return false
		case v.role == asArray:
			if !k.arrays[v.index].bind(object) {
				return false
			}
			k.registers[k.arrays[v.index].lengthIn] = float64(k.arrays[v.index].length)
		default:
			for j := range k.members {
				if m := &k.members[j]; !m.bind(vm, k, object.Get(m.name), originals[m.name]) {
					return false
				}
			}
		}
	}
	return true
}

// mathMember is a constant or a function of Math that a kernel uses.
type mathMember struct {
	name   string
	result int   // a register
	args   []int // registers; nil for a constant
	call   func()
}

func (m *mathMember) bind(vm *goja.Runtime, k *kernel, value, original goja.Value) bool {
	if original == nil || value == nil || !value.SameAs(original) {
		return false
	}
	function, isFunction := original.Export().(func(goja.FunctionCall) goja.Value)
	if !isFunction {
		k.registers[m.result] = original.ToFloat()
		return m.args == nil
	}
	args := make([]goja.Value, len(m.args))
	m.call = func() {
		for i, register := range m.args {
			args[i] = vm.ToValue(k.registers[register])
		}
		k.registers[m.result] = function(goja.FunctionCall{Arguments: args}).ToFloat()
	}
	return m.args != nil
}

// typedArray is a kernel's view of one of the script's typed arrays.
type typedArray struct {
	length   int
	lengthIn int // the register that holds it
	load     func(i int) float64
	store    func(i int, x float64)
}

func (a *typedArray) bind(object *goja.Object) bool {
	if t := object.ExportType(); t == nil || t.Kind() != reflect.Slice || t.Elem().Kind() == reflect.Interface {
		return false
	}
	switch items := object.Export().(type) {
	case []float64:
		view(a, items, func(x float64) float64 { return x })
	case []float32:
		view(a, items, func(x float64) float32 { return float32(x) })
	case []int32:
		view(a, items, toInt32)
	case []uint32:
		view(a, items, func(x float64) uint32 { return uint32(toInt32(x)) })
	case []uint8:
		convert := func(x float64) uint8 { return uint8(toInt32(x)) }
		if tag := object.GetSymbol(goja.SymToStringTag); tag != nil && tag.String() == "Uint8ClampedArray" {
			convert = func(x float64) uint8 { return uint8(toInt32(math.RoundToEven(min(max(x, 0), 255)))) }
		}
		view(a, items, convert)
	default:
		return false
	}
	return true
}

func view[T float64 | float32 | int32 | uint32 | uint8](a *typedArray, items []T, convert func(float64) T) {
	a.length = len(items)
	a.load = func(i int) float64 { return float64(items[i]) }
	a.store = func(i int, x float64) { items[i] = convert(x) }
}
