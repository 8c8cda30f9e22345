package expr

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/integrate/quad"
)

// Setting is a number of a Mapping, or of its modulator, that another Mapping can move.
type Setting int

// The settings.
const (
	MinSetting Setting = iota
	MaxSetting
	SpeedSetting
	OffsetSetting
	SeedSetting
	SensitivitySetting
	settingCount
)

// SettingNames names each Setting as the DSL and project files do.
var SettingNames = [settingCount]string{"min", "max", "speed", "offset", "seed", "sensitivity"}

// settingRanges holds the range in which each setting is moved. They are part of the DSL.
var settingRanges = [settingCount]Range{
	{Hi: 1}, {Hi: 1}, {Lo: -20, Hi: 20}, {Lo: -1, Hi: 1}, {Lo: 1, Hi: 9999}, {Hi: 10},
}

// The limits on the mappings within one mapping.
const (
	MaxNesting = 8  // levels below the outermost
	MaxNested  = 64 // in all
)

// IsModulated reports whether another mapping moves one of the settings.
func (m Mapping) IsModulated() bool { return m.By != [settingCount]Expr{} }

// isWeftOnly reports whether the modulator is a knob or an OSC address, which Noisemaker does not have.
func (m Mapping) isWeftOnly() bool {
	switch m.Modulator.(type) {
	case Knob, Address:
		return true
	}
	return false
}

// checkNested checks the mappings within m, which lies at that depth, and adds their number to count.
func (m Mapping) checkNested(depth int, count *int) error {
	for setting, by := range m.By {
		if by == nil {
			continue
		}
		inner, isMapping := by.(Mapping)
		*count++
		switch {
		case !isMapping || inner.isWeftOnly() || m.isWeftOnly():
			return fmt.Errorf("only osc, midi and audio can move the %s of one another", SettingNames[setting])
		case depth >= MaxNesting || *count > MaxNested:
			return fmt.Errorf("a driver can hold at most %d others, in %d levels", MaxNested, MaxNesting)
		}
		if err := inner.checkAt(depth+1, count); err != nil {
			return err
		}
	}
	return nil
}

// modulated is the term of a Mapping whose settings move. It gives a fraction of the parameter's range.
type modulated struct {
	Modulator Modulator
	Min, Max  float64
	Moved     []movedSetting
	Depth     int // how many mappings it lies within
}

type movedSetting struct {
	Setting Setting
	By      modulated
}

func (m Mapping) modulated(depth int) modulated {
	term := modulated{Modulator: m.Modulator, Min: m.Min, Max: m.Max, Depth: depth}
	for setting, by := range m.By {
		if inner, ok := by.(Mapping); ok {
			term.Moved = append(term.Moved, movedSetting{Setting(setting), inner.modulated(depth + 1)})
		}
	}
	return term
}

// Check implements Modulator. The Mapping has been checked.
func (modulated) Check() error { return nil }

// Reads implements Modulator.
func (m modulated) Reads() Dependencies {
	reads := m.Modulator.Reads()
	for _, moved := range m.Moved {
		reads |= moved.By.Reads()
	}
	return reads
}

// Eval implements Term.
func (m modulated) Eval(f *Frame) (float64, bool) {
	o, oscillates := m.Modulator.(Oscillator)
	notes, isNotes := m.Modulator.(Notes)
	settings := [settingCount]*float64{&m.Min, &m.Max, &o.Speed, &o.Offset, &o.Seed, &notes.Sensitivity}
	for _, moved := range m.Moved {
		r := settingRanges[moved.Setting]
		if moved.Setting == SpeedSetting && o.Shape != Noise2D && f.Loop > 0 {
			// The phase is the integral of the speed, so the oscillator takes the mean speed so far.
			o.Speed = r.Lo + (r.Hi-r.Lo)*moved.By.mean(f)
			continue
		}
		level, _ := moved.By.Eval(f)
		*settings[moved.Setting] = r.Lo + (r.Hi-r.Lo)*level
	}
	var level float64
	ok := true
	switch {
	case oscillates:
		level, _ = o.Eval(f)
	case isNotes:
		level, _ = notes.Eval(f)
	default:
		level, ok = m.Modulator.Eval(f)
	}
	return m.Min + (m.Max-m.Min)*level, ok
}

// quadratures holds the points and the weights of Gauss-Legendre rules on the range from 0 to 1. A deeper mapping takes
// a shorter rule, which bounds the work. Their lengths are part of the DSL, because each gives another result.
var quadratures = func() (rules []struct{ points, weights []float64 }) {
	for _, n := range []int{16, 8, 4, 2} {
		rule := struct{ points, weights []float64 }{make([]float64, n), make([]float64, n)}
		quad.Legendre{}.FixedLocations(rule.points, rule.weights, 0, 1)
		rules = append(rules, rule)
	}
	return rules
}()

// mean returns the mean of the term from the start of the loop until now. An input counts as it is now.
func (m modulated) mean(f *Frame) float64 {
	now := f.Loop
	if o, ok := m.Modulator.(Oscillator); ok && m.Moved == nil && o.Shape <= Square && o.Speed != 0 {
		cycles := o.Speed * now
		return m.Min + (m.Max-m.Min)*(o.area(o.Offset+cycles)-o.area(o.Offset))/cycles
	}
	rule := quadratures[min(m.Depth, len(quadratures))-1]
	sum := 0.0
	for i, point := range rule.points {
		f.Loop = now * point
		level, _ := m.Eval(f)
		sum += rule.weights[i] * level
	}
	f.Loop = now
	return sum
}

// area returns the integral of the wave from 0 to a phase, for a shape up to Square. Each of those has a mean of a
// half, so only its departure from that mean within the last cycle is worked out.
func (o Oscillator) area(phase float64) float64 {
	cycle := fract(phase)
	departure := 0.0
	switch o.Shape {
	case Sine:
		departure = -math.Sin(2*math.Pi*cycle) / (4 * math.Pi)
	case Triangle:
		departure = (cycle - 0.5) * (0.5 - math.Abs(cycle-0.5))
	case Saw:
		departure = cycle * (cycle - 1) / 2
	case SawInverted:
		departure = cycle * (1 - cycle) / 2
	case Square:
		departure = -min(cycle, 1-cycle) / 2
	}
	return phase/2 + departure
}

// IsRecent reports whether a mapping uses something that neither Weft 0.1.0 nor Noisemaker of that time could run.
func (m Mapping) IsRecent() bool {
	switch s := m.Modulator.(type) {
	case Oscillator:
		return s.Shape == Noise2D || m.IsModulated()
	case Notes:
		return s.Mode.followsControl() || s.Zone != NoZone || m.IsModulated()
	case Band:
		return s == Signal || m.IsModulated()
	case ChannelBand:
		return true
	}
	return m.IsModulated()
}
