package expr

import (
	"slices"

	"github.com/weft/weft/effects"
)

// Register names the result of one instruction of a Program, which is a number, or a whole value such as a text.
type Register int32

// Instruction works out one result from those of earlier instructions. Register 0 holds the number 0, and is the
// operand of an instruction that has no use for one.
type Instruction struct {
	Op       opcode
	Operands [3]Register
	Entry    int32   // an index into one of the Program's tables, for the operations that have one
	Number   float64 // the value of a constant, or the component that is read from a term or a sample
}

// Program holds all the moving values of a document, with everything that does not move already worked out.
// It is plain data, and is never modified. The nil Program has no values.
type Program struct {
	Code    []Instruction
	Outputs []Register // Each Linked term is a run of these.
	Terms   []Term     // the other drivers that formulas read
	Cells   []Cell
	Wholes  []effects.Value // the constants that are not made of numbers: texts, files, curves and gradients
	Samples []Sample
	Timing  Timing // the document's
	Reads   Dependencies
}

// Sample is a colour that the engine measures in a picture.
type Sample struct {
	Name     string
	Position Linked // where to measure; the zero Linked for the mean of the whole picture
}

// Addresses lists the OSC addresses that the program reads.
func (p *Program) Addresses() (addresses []string) {
	if p == nil {
		return nil
	}
	for _, term := range p.Terms {
		addresses = appendAddress(addresses, term)
	}
	return addresses
}

// appendAddress appends the OSC address that a term reads, if it reads one.
func appendAddress(addresses []string, term Term) []string {
	switch term := term.(type) {
	case Address:
		return append(addresses, string(term))
	case lerp:
		return appendAddress(addresses, term.X)
	case round:
		return appendAddress(addresses, term.X)
	}
	return addresses
}

// Linked is a moving value of a Program. It is the driver that a flat graph has in place of a formula or a curve,
// and is also its own Term. It needs a Frame whose Links runs that Program.
type Linked struct {
	Kind         effects.Kind
	First, Count int32 // its place among the Program's Outputs
	Dependencies Dependencies
}

// Check implements Expr.
func (Linked) Check() error { return nil }

// Reads implements Expr.
func (l Linked) Reads() Dependencies { return l.Dependencies }

func (l Linked) compile(Range) Term { return l }

// Eval implements Term. For a vector it gives the first component.
func (l Linked) Eval(f *Frame) (float64, bool) {
	if f.Links == nil || l.Count == 0 {
		return 0, false
	}
	return f.Links.At(f).Number(l), true
}

// Value implements ValueTerm.
func (l Linked) Value(f *Frame, buffer []float64) effects.Value {
	if f.Links == nil || l.Count == 0 {
		return effects.Value{}
	}
	return f.Links.At(f).Value(l, buffer)
}

// Results gives the values of a program in one frame. It is valid until its Evaluator is used for another.
type Results struct{ machine *machine }

// Number returns the value of a term that gives a number or a switch.
func (r Results) Number(l Linked) float64 {
	return r.machine.number(r.machine.program.Outputs[l.First])
}

// Value returns the value of a term. It appends the components of a vector to buffer[:0].
func (r Results) Value(l Linked, buffer []float64) effects.Value {
	m := r.machine
	if l.Count == 0 {
		return effects.Value{}
	}
	outputs := m.program.Outputs[l.First:][:l.Count]
	switch l.Kind {
	case effects.NumberKind, effects.BoolKind:
		return effects.Value{Kind: l.Kind, Num: m.number(outputs[0])}
	case effects.VectorKind:
		buffer = slices.Grow(buffer[:0], len(outputs))
		for _, r := range outputs {
			buffer = append(buffer, m.number(r))
		}
		return effects.Vector(buffer...)
	}
	return m.whole(outputs[0])
}

// Patch turns one Program into another. After an edit of a value it holds only a few constants.
type Patch struct {
	Program *Program // If this is set, it is the new program, and the other fields are empty.
	Code    map[Register]Instruction
	Terms   map[int]Term
}

// Diff returns the patch that turns p into next, or nil if they are equal. Neither may be nil.
func (p *Program) Diff(next *Program) *Patch {
	sameShape := len(p.Code) == len(next.Code) && len(p.Terms) == len(next.Terms) &&
		p.Timing == next.Timing && p.Reads == next.Reads &&
		slices.Equal(p.Outputs, next.Outputs) && slices.Equal(p.Cells, next.Cells) &&
		slices.EqualFunc(p.Wholes, next.Wholes, effects.Value.Equal) && slices.Equal(p.Samples, next.Samples)
	if !sameShape {
		return &Patch{Program: next}
	}
	patch := &Patch{Code: differences[Register](p.Code, next.Code), Terms: differences[int](p.Terms, next.Terms)}
	if len(patch.Code)+len(patch.Terms) == 0 {
		return nil
	}
	return patch
}

func differences[Index ~int | ~int32, T comparable](before, after []T) map[Index]T {
	changed := map[Index]T{}
	for i := range after {
		if before[i] != after[i] {
			changed[Index(i)] = after[i]
		}
	}
	return changed
}

// Apply returns the program that a patch makes of p.
func (p *Program) Apply(patch *Patch) *Program {
	if patch.Program != nil {
		return patch.Program
	}
	next := *p
	next.Code = slices.Clone(p.Code)
	for r, instruction := range patch.Code {
		next.Code[r] = instruction
	}
	next.Terms = slices.Clone(p.Terms)
	for i, term := range patch.Terms {
		next.Terms[i] = term
	}
	return &next
}

// markOperands marks every register that a marked one depends on.
func (p *Program) markOperands(marked []bool) {
	for r, instruction := range slices.Backward(p.Code) {
		if !marked[r] {
			continue
		}
		operands := instruction.Operands[:]
		if instruction.Op == opCell {
			operands = p.Cells[instruction.Entry].Operands[:]
		}
		for _, operand := range operands {
			marked[operand] = true
		}
	}
}
