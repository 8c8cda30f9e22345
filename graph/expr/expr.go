// Package expr holds the expressions that move a node's parameters in time. They are typed, have no side effects,
// and are plain values that can be compared with ==.
//
// An Expr is what a document holds. The simple ones give one number: Keyframes, or a Mapping of a Modulator, which is
// a number from 0 to 1 such as an oscillator's. Compile binds one of those to its parameter's range and gives a Term,
// which needs nothing but a Frame to be evaluated and is what a plan's slots hold.
//
// A Formula can read other parameters, and a Formula or a Curve can give any type of value. All those of a document
// are compiled together by a Builder into one Program, in which each shared part occurs once. A slot then holds a
// Linked term, which names its results in that Program, and an Evaluator works them out.
package expr

import (
	"cmp"
	"encoding/gob"
	"errors"
	"math"
	"slices"

	"github.com/weft/weft/effects"
)

// Expr is an expression for a value in a parameter's own units. It is a Mapping, Keyframes, a Curve or a Formula.
type Expr interface {
	// Check returns an error if the expression is not valid in a document.
	Check() error
	// Reads returns what the expression's value depends on.
	Reads() Dependencies
	compile(r Range) Term
}

// Modulator is an expression for a number from 0 to 1. It is an Oscillator, a Band, Notes, a Knob or an Address.
type Modulator interface {
	Term
	// Check returns an error if the modulator is not valid in a document.
	Check() error
	// Reads returns what the modulator depends on.
	Reads() Dependencies
}

// Term is a compiled expression.
type Term interface {
	// Eval returns the value in a frame. It reports false if there is none, as for a knob that has not been
	// turned yet; the parameter then keeps its own value.
	Eval(f *Frame) (float64, bool)
}

// ValueTerm is a Term that can give a whole value: also a switch, a vector, a colour or text.
type ValueTerm interface {
	Term
	// Value returns the value in a frame. It appends the components of a vector to buffer[:0].
	Value(f *Frame, buffer []float64) effects.Value
}

// Range holds the two values between which a driver moves a number.
type Range struct {
	Lo, Hi float64
	Whole  bool // The number is an integer.
}

// Compile returns the term that gives an expression's value for a number with that range.
func Compile(e Expr, r Range) Term { return e.compile(r) }

// Mapping maps a modulator to a part of its parameter's range.
type Mapping struct {
	Modulator Modulator
	// Min and Max are the fractions of the range that are reached when the modulator is 0 and 1.
	Min, Max float64
	// By holds, for each Setting, nil or the Mapping that moves it.
	By [settingCount]Expr
}

// Full returns the mapping of a modulator to the whole range.
func Full(s Modulator) Mapping { return Mapping{Modulator: s, Max: 1} }

// ModulatorOf returns the modulator of a Mapping, which may be under a formula. It returns nil if there is none.
func ModulatorOf(e Expr) Modulator {
	m, _ := Base(e).(Mapping)
	return m.Modulator
}

// Check implements Expr.
func (m Mapping) Check() error { return m.checkAt(0, new(0)) }

// checkAt checks a mapping that lies within depth others. count is the number of inner mappings so far.
func (m Mapping) checkAt(depth int, count *int) error {
	if m.Modulator == nil {
		return errors.New("a driver needs a modulator")
	}
	if err := checkFinite(m.Min, m.Max); err != nil {
		return err
	}
	return cmp.Or(m.Modulator.Check(), m.checkNested(depth, count))
}

// Reads implements Expr.
func (m Mapping) Reads() Dependencies { return m.modulated(0).Reads() }

func (m Mapping) compile(r Range) Term {
	term := lerp{lerp{m.Modulator, m.Min, m.Max}, r.Lo, r.Hi}
	if m.IsModulated() {
		term.X = m.modulated(0)
	}
	// An integer is rounded only for a knob or an OSC address. The other modulators come from Noisemaker, which lets
	// them take values between whole numbers, so they must do the same here.
	if r.Whole && m.isWeftOnly() {
		return round{term}
	}
	return term
}

// lerp goes from one number to another as its operand goes from 0 to 1.
type lerp struct {
	X        Term
	From, To float64
}

func (l lerp) Eval(f *Frame) (float64, bool) {
	x, ok := l.X.Eval(f)
	return l.From + (l.To-l.From)*x, ok
}

// round is the whole number that is nearest to its operand.
type round struct{ X Term }

func (r round) Eval(f *Frame) (float64, bool) {
	x, ok := r.X.Eval(f)
	return math.Round(x), ok
}

// Terms are sent to the engine's process inside plans, so gob must know each of their types.
func init() {
	terms := []Term{lerp{}, round{}, Keyframes(""), Oscillator{}, Bass, Notes{}, Knob{}, Address(""), Linked{}}
	for _, term := range append(terms, modulated{}, ChannelBand{}) {
		gob.Register(term)
	}
}

func checkFinite(numbers ...float64) error {
	if slices.ContainsFunc(numbers, func(n float64) bool { return math.IsNaN(n) || math.IsInf(n, 0) }) {
		return errors.New("a number must be finite")
	}
	return nil
}
