package expr

import (
	"math"

	"github.com/weft/weft/effects"
)

// Evaluator works out the values of one Program. It evaluates only what is asked for, and each instruction at most
// once for one time. It belongs to one goroutine at a time.
type Evaluator struct {
	machine
	seconds float64 // This and timing are those of the results that the machine holds.
	timing  Timing
}

// NewEvaluator returns an evaluator for a program, which may be nil.
func NewEvaluator(p *Program) *Evaluator {
	e := &Evaluator{}
	e.memory = &Memory{}
	e.Load(p)
	return e
}

// Program returns the program that is loaded. It is never nil.
func (e *Evaluator) Program() *Program { return e.program }

// Load replaces the program.
func (e *Evaluator) Load(p *Program) {
	if p == nil {
		p = &Program{}
	}
	e.load(p)
	e.replay = newReplay(p)
	e.samples = make([][4]float64, len(p.Samples))
}

// Apply changes the program. What has been replayed is kept if the change does not reach it.
func (e *Evaluator) Apply(patch *Patch) {
	next := e.program.Apply(patch)
	if patch.Program != nil || e.replay.dependsOn(patch) {
		e.Load(next)
		return
	}
	e.program = next
	e.loadConstants()
}

// UseMemory makes the live cells keep their state in m.
func (e *Evaluator) UseMemory(m *Memory) { e.memory = m }

// SetSample gives the colour that was measured for an entry of Program.Samples. Call Advance afterwards.
func (e *Evaluator) SetSample(index int, colour [4]float64) { e.samples[index] = colour }

// Advance must be called for each frame that is played, and again whenever its inputs change. It moves the live cells
// by the seconds that have passed since the previous frame. They then keep their results at any other time that is
// asked for. For the same frame number as last time, they take that step anew.
func (e *Evaluator) Advance(f *Frame, number int, elapsed float64) {
	e.forget()
	if len(e.liveCells) == 0 {
		return
	}
	m := e.at(f)
	m.memory.begin(number)
	m.elapsed = elapsed
	m.advancing = true
	for _, r := range m.liveCells {
		m.number(r)
	}
	m.advancing = false
}

// At returns the results in a frame.
func (e *Evaluator) At(f *Frame) Results { return Results{e.at(f)} }

// at returns the machine, ready to give results in a frame.
func (e *Evaluator) at(f *Frame) *machine {
	if f.Seconds != e.seconds || f.Timing != e.timing {
		e.seconds = f.Seconds
		e.timing = f.Timing
		e.forget()
	}
	e.frame = f
	return &e.machine
}

// machine runs a program for one frame at a time.
type machine struct {
	program *Program
	frame   *Frame
	results []result // by register
	epoch   uint64   // Only the results with this epoch or a later one are valid.
	samples [][4]float64

	// These give the cells that are not live their last state, and its age in seconds. If replay is set, it supplies
	// both. Each cell leaves its new state in stepped.
	replay  *replay
	states  []cellState
	age     float64
	stepped []cellState

	liveCells []Register
	memory    *Memory
	advancing bool    // The live cells take a step as they are evaluated.
	elapsed   float64 // the length of that step

	components []float64 // scratch space for a term's vector
}

type result struct {
	number float64
	epoch  uint64
}

func (m *machine) load(p *Program) {
	m.program = p
	m.results = make([]result, len(p.Code))
	m.stepped = make([]cellState, len(p.Cells))
	m.liveCells = cellRegisters(p, true)
	m.loadConstants()
}

// loadConstants forgets all results, and stores those of the constants, which stay valid in every epoch.
func (m *machine) loadConstants() {
	m.forget()
	for r, in := range m.program.Code {
		m.results[r] = result{}
		if in.Op == opConstant {
			m.results[r] = result{in.Number, math.MaxUint64}
		}
	}
}

// cellRegisters lists the registers of the cells that are live, or of those that are not.
func cellRegisters(p *Program, live bool) (registers []Register) {
	for r, instruction := range p.Code {
		if instruction.Op == opCell && p.Cells[instruction.Entry].Live == live {
			registers = append(registers, Register(r))
		}
	}
	return registers
}

func (m *machine) forget() { m.epoch++ }

// number returns the result of an instruction, which is always finite.
func (m *machine) number(r Register) float64 {
	if known := &m.results[r]; known.epoch >= m.epoch {
		return known.number
	}
	return m.run(r)
}

func (m *machine) run(r Register) float64 {
	in := &m.program.Code[r]
	var n float64
	switch op := &operations[in.Op]; {
	case in.Op == opAdd: // The two commonest operations are worth doing without a call.
		n = m.number(in.Operands[0]) + m.number(in.Operands[1])
	case in.Op == opMultiply:
		n = m.number(in.Operands[0]) * m.number(in.Operands[1])
	case op.compute != nil:
		n = op.compute(m.number(in.Operands[0]), m.number(in.Operands[1]), m.number(in.Operands[2]))
	case op.read != nil:
		n = op.read(m.frame, m.number(in.Operands[0]), m.number(in.Operands[1]), m.number(in.Operands[2]))
	default:
		n = m.runSpecial(in)
	}
	n = finite(n)
	m.results[r] = result{n, m.epoch}
	return n
}

func (m *machine) runSpecial(in *Instruction) float64 {
	switch in.Op {
	case opSelect:
		return m.number(m.selected(in))
	case opSameText:
		return truth(m.whole(in.Operands[0]).Text == m.whole(in.Operands[1]).Text)
	case opTerm:
		if n, ok := m.program.Terms[in.Entry].Eval(m.frame); ok {
			return n
		}
		return m.number(in.Operands[0])
	case opComponent:
		m.components = m.program.Terms[in.Entry].(ValueTerm).Value(m.frame, m.components).Vec
		if i := int(in.Number); i < len(m.components) {
			return m.components[i]
		}
		return m.number(in.Operands[0])
	case opSample:
		return m.samples[in.Entry][int(in.Number)]
	case opLookup:
		return lookUp(m.whole(in.Operands[0]), m.number(in.Operands[1]), int(in.Number))
	case opCell:
		return m.cell(in.Entry)
	}
	return 0
}

func (m *machine) selected(in *Instruction) Register {
	if m.number(in.Operands[0]) != 0 {
		return in.Operands[1]
	}
	return in.Operands[2]
}

// whole returns the result of an instruction that gives a text, a file, a curve or a gradient.
func (m *machine) whole(r Register) effects.Value {
	switch in := &m.program.Code[r]; in.Op {
	case opSelect:
		return m.whole(m.selected(in))
	case opTermWhole:
		return m.program.Terms[in.Entry].(ValueTerm).Value(m.frame, nil)
	default:
		return m.program.Wholes[in.Entry]
	}
}

// lookUp returns the height of a curve, or one component of a gradient, at a position.
func lookUp(stops effects.Value, x float64, component int) float64 {
	if stops.Kind == effects.CurveKind {
		return stops.CurveAt(x)
	}
	return stops.Sampler()(x)[component]
}

func (m *machine) cell(index int32) float64 {
	c := &m.program.Cells[index]
	if c.Live && !m.advancing {
		if state, played := m.memory.now[c.Key]; played {
			return state.value
		}
	}
	var operands [len(c.Operands)]float64
	for i, r := range c.Operands {
		operands[i] = m.number(r)
	}
	switch {
	case c.Live && m.advancing:
		state := c.Kind.step(m.memory.before[c.Key], &operands, m.elapsed)
		m.memory.now[c.Key] = state
		return state.value
	case c.Live:
		return c.Kind.start(&operands).value
	case m.replay != nil:
		m.states, m.age = m.replay.seek(m.frame)
	}
	m.stepped[index] = c.Kind.step(m.states[index], &operands, m.age)
	return m.stepped[index].value
}
