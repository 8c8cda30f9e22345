package expr

import (
	"math"

	"github.com/weft/weft/effects"
)

// opcode says what an Instruction does.
type opcode uint8

const (
	opConstant opcode = iota
	opWhole           // the entry of Program.Wholes
	opSelect          // the second operand if the first is not 0, and otherwise the third
	opSameText
	opTerm      // the entry of Program.Terms, or else the operand
	opComponent // one component of the entry of Program.Terms
	opTermWhole // the whole value of the entry of Program.Terms
	opCell
	opSample
	opLookup // the height of a curve, or one component of a gradient, at the second operand

	opSeconds
	opFrame
	opLoop
	opLoops
	opBeat
	opBar
	opBPM
	opFPS
	opBand
	opOnset
	opKnob
	opNote
	opPointer

	opAdd
	opSubtract
	opMultiply
	opDivide
	opMod
	opPow
	opLess
	opLessOrEqual
	opEqual
	opNot
	opMin
	opMax
	opClamp
	opMix
	opSmoothstep
	opAbs
	opSign
	opFloor
	opCeil
	opRound
	opFract
	opSqrt
	opExp
	opLog
	opSin
	opCos
	opTan
	opAsin
	opAcos
	opAtan2
	opWave
	opNoise
	opRandom
	opcodeCount
)

// operation describes an opcode. Those with neither function are carried out by the machine itself.
type operation struct {
	compute func(a, b, c float64) float64
	read    func(f *Frame, a, b, c float64) float64
	reads   Dependencies
}

var operations = [opcodeCount]operation{
	opSample: {reads: OnPicture},

	opSeconds: clock(func(f *Frame) float64 { return f.Seconds }),
	opFrame:   clock(func(f *Frame) float64 { return f.Frame }),
	opLoop:    clock(func(f *Frame) float64 { return f.Loop }),
	opLoops:   clock(func(f *Frame) float64 { return divide(f.Seconds, f.LoopSeconds) }),
	opBeat:    clock(func(f *Frame) float64 { return f.Beat }),
	opBar:     clock(func(f *Frame) float64 { return divide(f.Beat, float64(f.Tempo.BeatsPerBar)) }),
	opBPM:     clock(func(f *Frame) float64 { return f.Tempo.BPM }),
	opFPS:     clock(func(f *Frame) float64 { return f.FPS }),
	opBand:    {reads: OnSound, read: func(f *Frame, i, _, _ float64) float64 { return f.Sound.Bands[bandAt(i)] }},
	opOnset:   {reads: OnSound, read: func(f *Frame, i, _, _ float64) float64 { return f.Sound.Onsets[bandAt(i)] }},
	opKnob:    {reads: OnKnobs, read: readKnob},
	opNote:    {reads: OnNotes, read: readNote},
	opPointer: {reads: OnPointer, read: readPointer},

	opAdd:         {compute: func(a, b, _ float64) float64 { return a + b }},
	opSubtract:    {compute: func(a, b, _ float64) float64 { return a - b }},
	opMultiply:    {compute: func(a, b, _ float64) float64 { return a * b }},
	opDivide:      binary2(divide),
	opMod:         binary2(modulo),
	opPow:         binary2(math.Pow),
	opLess:        {compute: func(a, b, _ float64) float64 { return truth(a < b) }},
	opLessOrEqual: {compute: func(a, b, _ float64) float64 { return truth(a <= b) }},
	opEqual:       {compute: func(a, b, _ float64) float64 { return truth(a == b) }},
	opNot:         {compute: func(a, _, _ float64) float64 { return truth(a == 0) }},
	opMin:         {compute: func(a, b, _ float64) float64 { return min(a, b) }},
	opMax:         {compute: func(a, b, _ float64) float64 { return max(a, b) }},
	opClamp:       {compute: clamp},
	opMix:         {compute: func(a, b, t float64) float64 { return a*(1-t) + b*t }},
	opSmoothstep:  {compute: smoothstepBetween},
	opAbs:         unary(math.Abs),
	opSign:        {compute: func(a, _, _ float64) float64 { return truth(a > 0) - truth(a < 0) }},
	opFloor:       unary(math.Floor),
	opCeil:        unary(math.Ceil),
	opRound:       unary(math.Round),
	opFract:       unary(fract),
	opSqrt:        unary(math.Sqrt),
	opExp:         unary(math.Exp),
	opLog:         unary(math.Log),
	opSin:         unary(math.Sin),
	opCos:         unary(math.Cos),
	opTan:         unary(math.Tan),
	opAsin:        unary(math.Asin),
	opAcos:        unary(math.Acos),
	opAtan2:       binary2(math.Atan2),
	opWave:        binary2(func(phase, shape float64) float64 { return Oscillator{Shape: Shape(shape)}.wave(phase) }),
	opNoise:       binary2(noise),
	opRandom:      binary2(random),
}

func clock(read func(*Frame) float64) operation {
	return operation{reads: OnTime, read: func(f *Frame, _, _, _ float64) float64 { return read(f) }}
}

func unary(f func(float64) float64) operation {
	return operation{compute: func(a, _, _ float64) float64 { return f(a) }}
}

func binary2(f func(a, b float64) float64) operation {
	return operation{compute: func(a, b, _ float64) float64 { return f(a, b) }}
}

// finite returns the nearest number that a shader can hold, and 0 for a NaN. Every result passes through it.
func finite(n float64) float64 {
	switch {
	case math.Abs(n) <= math.MaxFloat32:
		return n
	case math.IsNaN(n):
		return 0
	}
	return math.Copysign(math.MaxFloat32, n)
}

func truth(b bool) float64 { return effects.Bool(b).Num }

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }

func divide(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// modulo returns a remainder that has the sign of b, so that it does not jump where a passes 0.
func modulo(a, b float64) float64 {
	remainder := math.Mod(a, b)
	if remainder != 0 && (remainder < 0) != (b < 0) {
		return remainder + b
	}
	return remainder
}

func smoothstepBetween(from, to, x float64) float64 {
	if from == to {
		return truth(x >= to)
	}
	return smoothstep(clamp((x-from)/(to-from), 0, 1))
}

// random returns a number from 0 to 1 that depends only on its arguments. Stored projects rely on its constants.
func random(n, seed float64) float64 {
	const odd = 0x9e3779b97f4a7c15 // This is 2^64 divided by the golden ratio.
	h := uint64(1)
	for _, part := range [...]float64{n, seed, 0} {
		if part != 0 { // Negative zero has other bits than zero.
			h += math.Float64bits(part)
		}
		h = (h ^ h>>32) * odd
		h = (h ^ h>>29) * odd
	}
	return float64(h>>11) / (1 << 53)
}

// noise wanders smoothly from 0 to 1, through a random value at each whole number.
func noise(x, seed float64) float64 {
	cell := math.Floor(x)
	from := random(cell, seed)
	return from + (random(cell+1, seed)-from)*smoothstep(x-cell)
}

func bandAt(index float64) Band { return Band(clamp(index, float64(Bass), float64(Volume))) }

func readKnob(f *Frame, channel, control, fallback float64) float64 {
	if level, turned := f.Knobs[Knob{Channel: int(channel), Control: int(control)}]; turned {
		return level
	}
	return fallback
}

func readNote(f *Frame, channel, mode, sensitivity float64) float64 {
	level, _ := Notes{Channel: int(channel), Mode: NoteMode(mode), Sensitivity: sensitivity}.Eval(f)
	return level
}

func readPointer(f *Frame, part, _, _ float64) float64 {
	return [...]float64{f.Pointer.At[0], f.Pointer.At[1], truth(f.Pointer.Down)}[int(part)]
}
