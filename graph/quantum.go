package graph

import "math"

// Quantum is the musical interval to whose next start a launch is delayed.
type Quantum int

// The quanta, numbered as the choices of a Switch's parameter effects.SwitchQuantise.
const (
	AtOnce Quantum = iota
	QuarterBeat
	HalfBeat
	OneBeat
	OneBar
	TwoBars
	FourBars
)

// QuantumNames has the name of each Quantum in project files and programs.
var QuantumNames = []string{"off", "quarterBeat", "halfBeat", "beat", "bar", "twoBars", "fourBars"}

// Beats returns the length of the quantum. It is 0 for AtOnce, and for a number that is no Quantum.
func (q Quantum) Beats(tempo Tempo) float64 {
	if q < AtOnce || q > FourBars {
		return 0
	}
	bar := float64(tempo.Bar())
	return [...]float64{0, 0.25, 0.5, 1, bar, 2 * bar, 4 * bar}[q]
}

// beatTolerance absorbs the rounding of a frame's time, in beats.
const beatTolerance = 1e-7

// Starts reports whether the quantum starts anew between two positions in beats, after the first and not after the
// second. So a launch belongs to the first frame that begins on or after the beat.
func (q Quantum) Starts(tempo Tempo, before, now float64) bool {
	length := q.Beats(tempo)
	return length == 0 || math.Floor((before+beatTolerance)/length) != math.Floor((now+beatTolerance)/length)
}
