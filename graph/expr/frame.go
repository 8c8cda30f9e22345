package expr

import "math"

// Frame is all that an expression can depend on. Timing.At makes one.
type Frame struct {
	Seconds float64 // the time since the start
	Frame   float64 // the frame's number, which has a fraction between two frames
	Loop    float64 // the position in the loop, from 0 to 1
	Beat    float64 // the number of beats since beat 0, with its fraction
	Timing
	Inputs
	// Links evaluates the Linked terms. Without it, they have no value.
	Links *Evaluator
}

// Timing holds the settings that turn seconds into the other measures of time.
type Timing struct {
	FPS         float64
	LoopSeconds float64 // the length of the loop
	Tempo       Tempo
}

// Tempo places the beats.
type Tempo struct {
	BPM         float64 // beats a minute
	Offset      float64 // the time of beat 0, in seconds
	BeatsPerBar int
}

// At returns the frame at a time, with no inputs.
func (t Timing) At(seconds float64) Frame {
	f := Frame{Timing: t}
	f.Seek(seconds)
	return f
}

// Seek moves the frame to another time, and keeps its inputs.
func (f *Frame) Seek(seconds float64) {
	f.Seconds = seconds
	f.Frame = snapToWhole(seconds * f.FPS)
	f.Beat = snapToWhole((seconds - f.Tempo.Offset) * f.Tempo.BPM / 60)
	f.Loop = 0
	if f.LoopSeconds > 0 {
		f.Loop = fract(seconds / f.LoopSeconds)
	}
}

// snapToWhole removes the rounding error from a count that should be whole, so that floor gives the expected number.
func snapToWhole(n float64) float64 {
	if whole := math.Round(n); math.Abs(n-whole) < 1e-7 {
		return whole
	}
	return n
}

// Dependencies is a set of the things that can change an expression's value.
type Dependencies uint8

// The things that an expression can depend on.
const (
	OnTime Dependencies = 1 << iota
	OnSound
	OnNotes
	OnKnobs
	OnOSC
	OnPointer
	OnPicture // a colour that is measured in a node's picture
	OnMemory  // earlier values of one of the others, apart from time
)

// OnInputs holds all the dependencies that cannot be worked out from the time.
const OnInputs = ^OnTime

// Has reports whether the set has any of the others.
func (d Dependencies) Has(others Dependencies) bool { return d&others != 0 }
