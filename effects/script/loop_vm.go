package script

import (
	"math"
	"sync/atomic"
)

// compiledLoop is a JavaScript loop compiled for a small virtual machine whose registers are all numbers.
// NaN stands for undefined, which behaves in the same way in everything that compileLoop accepts.
type compiledLoop struct {
	code      []instruction
	registers []float64
	outer     []outerVariable
	arrays    []typedArray
	members   []mathMember
}

// outerVariable is a variable that a loop reads but does not declare.
type outerVariable struct {
	name  string
	role  role
	index int // The index of its register or its array.
}

// role says how a loop uses an outer variable, and so what that variable must hold.
type role uint8

const (
	asNumber role = iota
	asArray
	asMath
)

// instruction computes the register "to" from the registers a and b, unless its opcode says otherwise.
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
	opLess // The comparisons and opNot give 1 for true and 0 for false.
	opAtMost
	opEqual
	opNot
	opFloor
	opLoad        // It reads from array b, at the index in register a.
	opStore       // It writes the register "to" into array b, at the index in register a.
	opCall        // It calls the member of Math whose index is a.
	opJump        // It goes on at the instruction "to".
	opJumpIfFalse // It jumps in the same way if register a is falsy.
	opOther       // This opcode and those above it stand for the entries of otherOps.
)

// otherOps are the operators and functions of Math that have no opcode of their own.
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

// run executes the loop to its end, or until stopped is set.
func (l *compiledLoop) run(stopped *atomic.Bool) {
	r, code := l.registers, l.code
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
			if i, ok := l.arrays[in.b].index(r[in.a]); ok {
				r[in.to] = l.arrays[in.b].load(i)
			} else {
				r[in.to] = math.NaN()
			}
		case opStore:
			if i, ok := l.arrays[in.b].index(r[in.a]); ok {
				l.arrays[in.b].store(i, r[in.to])
			}
		case opCall:
			l.members[in.a].call()
		case opJump:
			if stopped.Load() {
				return
			}
			next = in.to
		case opJumpIfFalse:
			if isFalsy(r[in.a]) {
				next = in.to
			}
		default:
			r[in.to] = otherOps[in.op-opOther].do(r[in.a], r[in.b])
		}
	}
}

// index returns x as an index, and reports whether the array has such an element.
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
	x = math.Mod(x, 1<<32)
	if math.IsNaN(x) {
		return 0
	}
	return int32(int64(x))
}
