package expr

import (
	"slices"

	"github.com/weft/weft/effects"
)

// maxHeight is the longest chain of operations that a value may rest on, through all the formulas that it reads.
const maxHeight = 50_000

// Builder compiles formulas and other drivers into one Program. It works out at once all that does not move, and
// gives equal operations one instruction. So a program is never larger than the formulas that it was made from.
type Builder struct {
	program  Program
	facts    []facts // by register
	known    map[Instruction]Register
	literals map[float64]Register
	terms    map[Term]int32
	depth    int // of the calls that are compiling syntax, across all formulas
}

// facts is what a Builder knows about a register.
type facts struct {
	reads  Dependencies
	height int32
}

// NewBuilder returns a builder for a document with that timing.
func NewBuilder(timing Timing) *Builder {
	b := &Builder{known: map[Instruction]Register{}, literals: map[float64]Register{}, terms: map[Term]int32{}}
	b.program.Timing = timing
	b.literal(0)
	return b
}

func (b *Builder) append(in Instruction, f facts) Register {
	b.program.Code = append(b.program.Code, in)
	b.facts = append(b.facts, f)
	return Register(len(b.facts) - 1)
}

// constant returns a new register, even if another holds the same number. The shape of a program then stays the same
// while a value is dragged, which keeps each Patch small.
func (b *Builder) constant(n float64) Register {
	return b.append(Instruction{Number: finite(n)}, facts{})
}

// literal is like constant, for a number that no edit of a value changes.
func (b *Builder) literal(n float64) Register {
	r, ok := b.literals[n]
	if !ok {
		r = b.constant(n)
		b.literals[n] = r
	}
	return r
}

func (b *Builder) whole(v effects.Value) Register {
	b.program.Wholes = append(b.program.Wholes, v)
	return b.append(Instruction{Op: opWhole, Entry: int32(len(b.program.Wholes) - 1)}, facts{})
}

func (b *Builder) moves(r Register) bool { return b.facts[r].reads != 0 }

// numberIn and wholeIn return what a register holds that does not move.
func (b *Builder) numberIn(r Register) float64 { return b.program.Code[r].Number }

func (b *Builder) wholeIn(r Register) effects.Value { return b.program.Wholes[b.program.Code[r].Entry] }

// op returns the register with the result of an operation.
func (b *Builder) op(op opcode, operands ...Register) Register {
	in := Instruction{Op: op}
	copy(in.Operands[:], operands)
	return b.emit(in, operations[op].reads)
}

// emit returns the register with the result of an instruction, which itself depends on reads.
func (b *Builder) emit(in Instruction, reads Dependencies) Register {
	first, second, third := in.Operands[0], in.Operands[1], in.Operands[2]
	if in.Op == opSelect && !b.moves(first) {
		if b.numberIn(first) != 0 {
			return second
		}
		return third
	}
	if r, ok := b.known[in]; ok {
		return r
	}
	f := b.factsAfter(in.Operands[:], reads)
	switch {
	case f.reads != 0:
		b.known[in] = b.append(in, f)
		return b.known[in]
	case in.Op == opSameText:
		return b.constant(truth(b.wholeIn(first).Text == b.wholeIn(second).Text))
	case in.Op == opLookup:
		return b.constant(lookUp(b.wholeIn(first), b.numberIn(second), int(in.Number)))
	}
	return b.constant(operations[in.Op].compute(b.numberIn(first), b.numberIn(second), b.numberIn(third)))
}

func (b *Builder) factsAfter(operands []Register, reads Dependencies) facts {
	f := facts{reads: reads}
	for _, r := range operands {
		f.reads |= b.facts[r].reads
		f.height = max(f.height, b.facts[r].height+1)
	}
	return f
}

// cell returns the register with the result of an operation that remembers.
func (b *Builder) cell(kind cellKind, key string, operands ...Register) Register {
	c := Cell{Kind: kind, Key: key}
	copy(c.Operands[:], operands)
	f := b.factsAfter(operands, 0)
	if f.reads == 0 && kind != envelopeCell { // Only an envelope moves while its operands stay still.
		var in [len(c.Operands)]float64
		for i, r := range c.Operands {
			in[i] = b.numberIn(r)
		}
		return b.constant(kind.start(&in).value)
	}
	c.Live = f.reads.Has(OnInputs)
	f.reads |= OnTime
	if c.Live {
		f.reads |= OnMemory
	}
	b.program.Cells = append(b.program.Cells, c)
	return b.append(Instruction{Op: opCell, Entry: int32(len(b.program.Cells) - 1)}, f)
}

// term returns the register with a result of a term.
func (b *Builder) term(in Instruction, t Term, reads Dependencies) Register {
	index, ok := b.terms[t]
	if !ok {
		index = int32(len(b.program.Terms))
		b.terms[t] = index
		b.program.Terms = append(b.program.Terms, t)
	}
	in.Entry = index
	return b.emit(in, reads)
}

// Sample returns a colour that the engine measures in each frame, and adds it to Program.Samples. position is the zero
// Value for the mean of the picture.
func (b *Builder) Sample(name string, position Value) Value {
	index := slices.IndexFunc(b.program.Samples, func(s Sample) bool { return s.Name == name })
	if index < 0 {
		index = len(b.program.Samples)
		b.program.Samples = append(b.program.Samples, Sample{Name: name, Position: b.Output(position)})
	}
	v := colour(make([]Register, 4)...)
	for i := range v.registers {
		v.registers[i] = b.emit(Instruction{Op: opSample, Entry: int32(index), Number: float64(i)}, OnPicture)
	}
	return v
}

// SamplesIn lists the names of the samples that some values depend on.
func (b *Builder) SamplesIn(terms []Linked) (names []string) {
	needed := make([]bool, len(b.program.Code))
	for _, term := range terms {
		for _, r := range b.program.Outputs[term.First:][:term.Count] {
			needed[r] = true
		}
	}
	b.program.markOperands(needed)
	for r, in := range b.program.Code {
		if needed[r] && in.Op == opSample {
			names = append(names, b.program.Samples[in.Entry].Name)
		}
	}
	return slices.Compact(names)
}

// Constant returns a value that a parameter holds.
func (b *Builder) Constant(p *effects.Param, v effects.Value) Value {
	result := typeOf(p)
	switch {
	case result.isScalar():
		result.registers[0] = b.constant(v.Num)
	case result.kind == effects.VectorKind:
		for i := range result.registers {
			result.registers[i] = b.constant(v.Component(i, 1)) // A colour without an opacity is opaque.
		}
	default:
		result.registers[0] = b.whole(v)
	}
	return result
}

// Zero returns a vector of zeros if like is a vector, and otherwise the number 0.
func (b *Builder) Zero(like Value) Value {
	if like.kind != effects.VectorKind {
		return number(0)
	}
	like.registers = make([]Register, len(like.registers))
	return like
}

// typeOf returns a value of a parameter's type, whose registers have not been filled in.
func typeOf(p *effects.Param) Value {
	v := Value{kind: p.Default.Kind, colour: p.Type == effects.TypeColor, choices: p.Choices}
	size := 1
	switch {
	case v.colour:
		size = 4
	case v.kind == effects.VectorKind:
		size = len(p.Default.Vec)
	case p.Type == effects.TypeFile:
		v.kind = effects.FileKind
	}
	v.registers = make([]Register, size)
	return v
}

// Driven returns the value of a parameter with a driver that is not a Formula. own is its value without that driver,
// and r is the range in which a Mapping moves it.
func (b *Builder) Driven(driver Expr, p *effects.Param, r Range, own Value) (Value, error) {
	curve, isCurve := driver.(Curve)
	if !isCurve {
		if !own.isScalar() {
			return own, nil
		}
		in := Instruction{Op: opTerm, Operands: [3]Register{own.registers[0]}}
		if own.kind == effects.BoolKind { // A switch is on from half way.
			level := b.term(in, driver.compile(Range{Hi: 1}), driver.Reads())
			return boolean(b.op(opLessOrEqual, b.literal(0.5), level)), nil
		}
		own.registers = []Register{b.term(in, driver.compile(r), driver.Reads())}
		return own, nil
	}
	term, err := curve.Bind(p)
	if err != nil {
		return own, err
	}
	if curve.Len() == 1 {
		return b.Constant(p, term.Value(&Frame{Timing: b.program.Timing}, nil)), nil
	}
	v := typeOf(p)
	for i := range v.registers {
		in := Instruction{Op: opTermWhole}
		switch {
		case v.isScalar():
			in.Op = opTerm
		case v.kind == effects.VectorKind:
			in = Instruction{Op: opComponent, Operands: [3]Register{b.literal(1)}, Number: float64(i)}
		}
		v.registers[i] = b.term(in, term, OnTime)
	}
	return v, nil
}

// Reads returns all that a value depends on. It is empty for a constant.
func (b *Builder) Reads(v Value) Dependencies { return b.factsAfter(v.registers, 0).reads }

// Folded returns a value that does not move. It reports false for one that does.
func (b *Builder) Folded(v Value) (effects.Value, bool) {
	switch {
	case b.Reads(v) != 0:
		return effects.Value{}, false
	case v.isScalar():
		return effects.Value{Kind: v.kind, Num: b.numberIn(v.registers[0])}, true
	case v.kind != effects.VectorKind:
		return b.wholeIn(v.registers[0]), true
	}
	components := make([]float64, len(v.registers))
	for i, r := range v.registers {
		components[i] = b.numberIn(r)
	}
	return effects.Vector(components...), true
}

// Output makes a value one of the program's outputs, and returns the term that reads it.
func (b *Builder) Output(v Value) Linked {
	l := Linked{Kind: v.kind, First: int32(len(b.program.Outputs)), Count: int32(len(v.registers))}
	l.Dependencies = b.Reads(v)
	b.program.Outputs = append(b.program.Outputs, v.registers...)
	b.program.Reads |= l.Dependencies
	return l
}

// Program returns the program, with only what its outputs need.
func (b *Builder) Program() *Program {
	all := &b.program
	needed := make([]bool, len(all.Code))
	needed[0] = true
	for _, r := range all.Outputs {
		needed[r] = true
	}
	all.markOperands(needed)

	p := &Program{Terms: all.Terms, Samples: all.Samples, Timing: all.Timing, Reads: all.Reads}
	moved := make([]Register, len(all.Code))
	renumber := func(registers []Register) {
		for i, r := range registers {
			registers[i] = moved[r]
		}
	}
	for r, in := range all.Code {
		if !needed[r] {
			continue
		}
		renumber(in.Operands[:])
		switch in.Op {
		case opCell:
			p.Cells = append(p.Cells, all.Cells[in.Entry])
			in.Entry = int32(len(p.Cells) - 1)
			renumber(p.Cells[in.Entry].Operands[:])
		case opWhole:
			p.Wholes = append(p.Wholes, all.Wholes[in.Entry])
			in.Entry = int32(len(p.Wholes) - 1)
		}
		moved[r] = Register(len(p.Code))
		p.Code = append(p.Code, in)
	}
	p.Outputs = slices.Clone(all.Outputs)
	renumber(p.Outputs)
	return p
}
