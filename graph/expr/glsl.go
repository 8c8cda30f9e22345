package expr

import (
	"errors"
	"strings"
)

// GLSLHost is a shader into which terms are translated. Each text is a GLSL expression of the type float.
type GLSLHost interface {
	// Seconds returns the time since the start.
	Seconds() string
	// Number returns a constant.
	Number(x float64) string
	// Input returns what the shader has in the place of an OSC address, if it has anything.
	Input(a Address) (string, bool)
	// Variable returns a name for the value of an expression, which is then worked out once.
	Variable(expression string) string
	// Recorded returns an approximation of a function of the seconds.
	Recorded(f func(seconds float64) float64) string
	// Table returns an approximation of f(x), for a function that is constant outside the range from 0 to 1.
	Table(f func(x float64) float64, x string) string
}

// The reasons why a term has no translation.
var (
	ErrLiveInput      = errors.New("it follows sound, MIDI, OSC, the pointer or a picture")
	errUntranslatable = errors.New("its formula applies noise, text or a function with memory to a control")
)

// GLSLTranslator translates terms into GLSL.
type GLSLTranslator struct {
	host      GLSLHost
	program   *Program
	timing    Timing
	registers map[Register]string
	err       error
}

// NewGLSLTranslator returns a translator whose Linked terms belong to a program, which may be nil.
func NewGLSLTranslator(host GLSLHost, program *Program, timing Timing) *GLSLTranslator {
	return &GLSLTranslator{host: host, program: program, timing: timing, registers: map[Register]string{}}
}

// Translate returns the expression for a term. component picks one of a Linked vector.
func (t *GLSLTranslator) Translate(term Term, component int) (string, error) {
	t.err = nil
	var text string
	if linked, ok := term.(Linked); !ok {
		text = t.term(term)
	} else if component < int(linked.Count) {
		text = t.register(t.program.Outputs[int(linked.First)+component])
	} else {
		text = t.host.Number(0)
	}
	if t.err != nil {
		clear(t.registers)
	}
	return text, t.err
}

// glslOperations has the translation of each operation that needs only its operands, which are A, B and C.
var glslOperations = [opcodeCount]string{
	opSelect: "A != 0.0 ? B : C",
	opAdd:    "A + B", opSubtract: "A - B", opMultiply: "A * B",
	opDivide: "B == 0.0 ? 0.0 : A / B",
	opMod:    "B == 0.0 ? 0.0 : mod(A, B)",
	opPow:    "B == 0.0 ? 1.0 : pow(abs(A), B) * (A >= 0.0 ? 1.0 : fract(B) == 0.0 ? 1.0 - 2.0 * mod(B, 2.0) : 0.0)",
	opLess:   "float(A < B)", opLessOrEqual: "float(A <= B)", opEqual: "float(A == B)", opNot: "float(A == 0.0)",
	opMin: "min(A, B)", opMax: "max(A, B)", opClamp: "min(max(A, B), C)", opMix: "mix(A, B, C)",
	opSmoothstep: "A == B ? float(C >= B) : smoothstep(0.0, 1.0, (C - A) / (B - A))",
	opAbs:        "abs(A)", opSign: "sign(A)", opFloor: "floor(A)", opCeil: "ceil(A)", opFract: "fract(A)",
	opRound: "sign(A) * floor(abs(A) + 0.5)",
	opSqrt:  "sqrt(max(A, 0.0))", opExp: "exp(min(A, 88.0))", opLog: "A < 0.0 ? 0.0 : log(max(A, 1e-37))",
	opSin: "sin(A)", opCos: "cos(A)", opTan: "tan(A)",
	opAsin: "abs(A) > 1.0 ? 0.0 : asin(A)", opAcos: "abs(A) > 1.0 ? 0.0 : acos(A)",
	opAtan2: "A == 0.0 && B == 0.0 ? 0.0 : atan(A, B)",
}

// glslWaves has the translation of each shape that is a simple function of the phase, A.
var glslWaves = map[Shape]string{
	Sine:        "0.5 - 0.5 * cos(radians(360.0) * fract(A))",
	Triangle:    "1.0 - abs(2.0 * fract(A) - 1.0)",
	Saw:         "fract(A)",
	SawInverted: "1.0 - fract(A)",
	Square:      "floor(2.0 * fract(A))",
}

// apply fills in the operands of a translation, and names its result.
func (t *GLSLTranslator) apply(form string, operands ...string) string {
	var pairs []string
	for i, operand := range operands {
		pairs = append(pairs, "ABC"[i:i+1], operand)
	}
	return t.host.Variable(strings.NewReplacer(pairs...).Replace(form))
}

// clock returns a measure of time, or "" if the operation is not one.
func (t *GLSLTranslator) clock(op opcode) string {
	number := t.host.Number
	scaled := func(start, rate float64) string {
		return t.apply("(A - B) * C", t.host.Seconds(), number(start), number(rate))
	}
	tempo := t.timing.Tempo
	switch op {
	case opSeconds:
		return t.host.Seconds()
	case opFrame:
		return scaled(0, t.timing.FPS)
	case opLoops:
		return t.apply("A / B", t.host.Seconds(), number(t.timing.LoopSeconds))
	case opLoop:
		return t.apply("fract(A)", t.clock(opLoops))
	case opBeat:
		return scaled(tempo.Offset, tempo.BPM/60)
	case opBar:
		return scaled(tempo.Offset, divide(tempo.BPM/60, float64(tempo.BeatsPerBar)))
	case opBPM:
		return number(tempo.BPM)
	case opFPS:
		return number(t.timing.FPS)
	}
	return ""
}

func (t *GLSLTranslator) term(term Term) string {
	number := t.host.Number
	switch term := term.(type) {
	case lerp:
		if term.From == 0 && term.To == 1 {
			return t.term(term.X)
		}
		return t.apply("mix(A, B, C)", number(term.From), number(term.To), t.term(term.X))
	case round:
		return t.apply(glslOperations[opRound], t.term(term.X))
	case Address:
		if text, ok := t.host.Input(term); ok {
			return text
		}
	case Oscillator:
		if wave := glslWaves[term.Shape]; wave != "" {
			return t.apply(wave, t.apply("A * B + C", t.clock(opLoop), number(term.Speed), number(term.Offset)))
		}
	}
	if followsInput(term) {
		t.err = ErrLiveInput
		return ""
	}
	return t.host.Recorded(func(seconds float64) float64 {
		f := t.timing.At(seconds)
		n, _ := term.Eval(&f)
		return n
	})
}

// followsInput reports whether a term depends on anything but the time.
func followsInput(term Term) bool {
	switch term := term.(type) {
	case lerp:
		return followsInput(term.X)
	case round:
		return followsInput(term.X)
	case Modulator:
		return term.Reads().Has(OnInputs)
	}
	return false
}

func (t *GLSLTranslator) register(r Register) string {
	text, known := t.registers[r]
	if !known {
		text = t.instruction(r)
		t.registers[r] = text
	}
	return text
}

func (t *GLSLTranslator) instruction(r Register) string {
	in := &t.program.Code[r]
	operand := func(i int) string { return t.register(in.Operands[i]) }
	second := &t.program.Code[in.Operands[1]]
	switch {
	case in.Op == opConstant:
		return t.host.Number(in.Number)
	case in.Op == opTerm:
		return t.term(t.program.Terms[in.Entry])
	case glslOperations[in.Op] != "":
		return t.apply(glslOperations[in.Op], operand(0), operand(1), operand(2))
	case in.Op == opWave && second.Op == opConstant && glslWaves[Shape(second.Number)] != "":
		return t.apply(glslWaves[Shape(second.Number)], operand(0))
	case in.Op == opLookup && t.program.Code[in.Operands[0]].Op == opWhole:
		stops := t.program.Wholes[t.program.Code[in.Operands[0]].Entry]
		return t.host.Table(func(x float64) float64 { return lookUp(stops, x, int(in.Number)) }, operand(1))
	case operations[in.Op].reads == OnTime:
		return t.clock(in.Op)
	}
	if err := t.checkTimeOnly(r); err != nil {
		t.err = err
		return ""
	}
	evaluator := NewEvaluator(t.program)
	return t.host.Recorded(func(seconds float64) float64 {
		f := t.timing.At(seconds)
		return evaluator.At(&f).machine.number(r)
	})
}

// checkTimeOnly returns an error if a register depends on anything but the time.
func (t *GLSLTranslator) checkTimeOnly(r Register) error {
	needed := make([]bool, len(t.program.Code))
	needed[r] = true
	t.program.markOperands(needed)
	for i, in := range t.program.Code {
		isTerm := in.Op == opTerm || in.Op == opComponent || in.Op == opTermWhole
		isLive := operations[in.Op].reads.Has(OnInputs) || isTerm && followsInput(t.program.Terms[in.Entry])
		if !needed[i] || !isLive {
			continue
		}
		if isTerm {
			address, _ := t.program.Terms[in.Entry].(Address)
			if _, isControl := t.host.Input(address); isControl {
				return errUntranslatable
			}
		}
		return ErrLiveInput
	}
	return nil
}
