package script

import (
	"math"
	"sync/atomic"
)

// kernel is a loop compiled for a machine whose registers are all numbers. NaN stands in for
// undefined, which behaves alike in everything that compileKernel accepts.
type kernel struct {
	code      []instruction
	registers []float64
	outer     []outerVariable
	arrays    []typedArray
	members   []mathMember
}

// outerVariable is one that a loop reads but does not declare.
type outerVariable struct {
	name  string
	role  role
	index int // of its register or array
}

type role uint8

const (
	asNumber role = iota
	asArray
	asMath
)

// instruction sets register to from registers a and b, unless its op says otherwise.
type instruction struct {
	op       opcode
	to, a, b int
}

type opcode uint8

const (
	opMove opcode = iota
	opAdd
	opSubtract
	opMultiply
	opDivide
	opLess // this and the next three give 1 or 0
	opAtMost
	opEqual
	opNot
	opFloor
	opLoad   // from element a of array b
	opStore  // register to, into element a of array b
	opCall   // member a of Math
	opJump   // to instruction to
	opUnless // likewise, if register a is falsy
	opOther  // and above: an index into otherOps
)

// otherOps are the operators and functions of Math that take no instruction of their own.
var otherOps = []struct {
	name  string
	arity int
	do    func(a, b float64) float64
}{
	{"%", 2, math.Mod},
	{"&", 2, func(a, b float64) float64 { return float64(toInt32(a) & toInt32(b)) }},
	{"|", 2, func(a, b float64) float64 { return float64(toInt32(a) | toInt32(b)) }},
	{"^", 2, func(a, b float64) float64 { return float64(toInt32(a) ^ toInt32(b)) }},
	{"<<", 2, func(a, b float64) float64 { return float64(toInt32(a) << (toInt32(b) & 31)) }},
	{">>", 2, func(a, b float64) float64 { return float64(toInt32(a) >> (toInt32(b) & 31)) }},
	{">>>", 2, func(a, b float64) float64 { return float64(uint32(toInt32(a)) >> (toInt32(b) & 31)) }},
	{"min", 2, func(a, b float64) float64 { return min(a, b) }},
	{"max", 2, func(a, b float64) float64 { return max(a, b) }},
	{"abs", 1, func(a, _ float64) float64 { return math.Abs(a) }},
	{"sqrt", 1, func(a, _ float64) float64 { return math.Sqrt(a) }},
	{"sin", 1, func(a, _ float64) float64 { return math.Sin(a) }},
	{"cos", 1, func(a, _ float64) float64 { return math.Cos(a) }},
}

// run executes the kernel to its end, or until stopped is set.
func (k *kernel) run(stopped *atomic.Bool) {
	r, code := k.registers, k.code
	for next := 0; next < len(code); {
		in := &code[next]
		next++
		switch in.op {
		case opMove:
			r[in.to] = r[in.a]
		case opAdd:
			r[in.to] = r[in.a] + r[in.b]
		case opSubtract:
			r[in.to] = r[in.a] - r[in.b]
		case opMultiply:
			r[in.to] = r[in.a] * r[in.b]
		case opDivide:
			r[in.to] = r[in.a] / r[in.b]
		case opLess:
			r[in.to] = bit(r[in.a] < r[in.b])
		case opAtMost:
			r[in.to] = bit(r[in.a] <= r[in.b])
		case opEqual:
			r[in.to] = bit(r[in.a] == r[in.b])
		case opNot:
			r[in.to] = bit(isFalsy(r[in.a]))
		case opFloor:
			r[in.to] = math.Floor(r[in.a])
		case opLoad:
			if i, ok := k.arrays[in.b].index(r[in.a]); ok {
				r[in.to] = k.arrays[in.b].load(i)
			} else {
				r[in.to] = math.NaN()
			}
		case opStore:
			if i, ok := k.arrays[in.b].index(r[in.a]); ok {
				k.arrays[in.b].store(i, r[in.to])
			}
		case opCall:
			k.members[in.a].call()
		case opJump:
			if next = in.to; stopped.Load() {
				return
			}
		case opUnless:
			if isFalsy(r[in.a]) {
				next = in.to
			}
		default:
			r[in.to] = otherOps[in.op-opOther].do(r[in.a], r[in.b])
		}
	}
}

func (a *typedArray) index(x float64) (int, bool) {
	i := int(x)
	return i, uint(i) < uint(a.length) && float64(i) == x
}

func isFalsy(x float64) bool { return x == 0 || math.IsNaN(x) }

func bit(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// toInt32 wraps a number as JavaScript's bitwise operators do.
func toInt32(x float64) int32 {
	if math.Abs(x) < 1<<62 {
		return int32(int64(x))
	}
	if x = math.Mod(x, 1<<32); math.IsNaN(x) {
		return 0
	}
	return int32(int64(x))
}
