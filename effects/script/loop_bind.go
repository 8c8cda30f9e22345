package script

import (
	"math"
	"reflect"

	"github.com/dop251/goja"
)

// bind takes the values of the outer variables, and reports whether each is what the loop needs.
func (l *compiledLoop) bind(vm *goja.Runtime, values []goja.Value, originals map[string]goja.Value) bool {
	for i, v := range l.outer {
		object, isObject := values[i].(*goja.Object)
		switch {
		case v.role == asNumber && goja.IsNumber(values[i]):
			l.registers[v.index] = values[i].ToFloat()
		case v.role == asNumber || !isObject:
			return false
		case v.role == asArray:
			if !l.arrays[v.index].bind(object) {
				return false
			}
			l.registers[l.arrays[v.index].lengthIn] = float64(l.arrays[v.index].length)
		default:
			for j := range l.members {
				if m := &l.members[j]; !m.bind(vm, l, object.Get(m.name), originals[m.name]) {
					return false
				}
			}
		}
	}
	return true
}

// mathMember is a constant or a function of Math that a loop uses.
type mathMember struct {
	name   string
	result int   // The register that holds its value.
	args   []int // The registers of its arguments, or nil for a constant.
	call   func()
}

// bind reports whether the member still has its original value, and is used as a constant or a function should be.
func (m *mathMember) bind(vm *goja.Runtime, l *compiledLoop, value, original goja.Value) bool {
	if original == nil || value == nil || !value.SameAs(original) {
		return false
	}
	function, isFunction := original.Export().(func(goja.FunctionCall) goja.Value)
	if !isFunction {
		l.registers[m.result] = original.ToFloat()
		return m.args == nil
	}
	args := make([]goja.Value, len(m.args))
	m.call = func() {
		for i, register := range m.args {
			args[i] = vm.ToValue(l.registers[register])
		}
		l.registers[m.result] = function(goja.FunctionCall{Arguments: args}).ToFloat()
	}
	return m.args != nil
}

// typedArray is a loop's view of one of the script's typed arrays.
type typedArray struct {
	length   int
	lengthIn int // The register that holds the length.
	load     func(i int) float64
	store    func(i int, x float64)
}

// bind reports whether an object is a typed array of a kind that loops can use, and if so shares its memory.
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

// view points a at some items. convert turns a number into an item, as storing it in JavaScript would.
func view[T float64 | float32 | int32 | uint32 | uint8](a *typedArray, items []T, convert func(float64) T) {
	a.length = len(items)
	a.load = func(i int) float64 { return float64(items[i]) }
	a.store = func(i int, x float64) { items[i] = convert(x) }
}
