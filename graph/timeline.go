package graph

import (
	"cmp"
	"math"
)

// These settings apply to a document whose Timeline does not give others.
const (
	DefaultFPS         = 60
	DefaultBPM         = 120
	DefaultBeatsPerBar = 4
)

// These are the limits of a Timeline.
const (
	MinFPS         = 1
	MaxFPS         = 1000
	MaxDuration    = MaxLoop // seconds
	MinBPM         = 1
	MaxBPM         = 1000
	MaxBeatsPerBar = 64
	MaxMarkers     = 10000
)

// Timeline holds a project's settings of time. Its zero value means 60 frames a second, for one loop.
// Only the timeline of the top-level document counts, and not that of a component's body.
type Timeline struct {
	FPS      float64  // frames a second; 0 for DefaultFPS
	Duration float64  // seconds; 0 for the length of the loop
	Work     Interval // the part that the editor plays and offers to export
	Markers  []Marker // sorted by time; never modified in place
	Tempo    Tempo
}

// Interval is a stretch of time in seconds, which includes its start and not its end.
// An End of 0 means that it never ends, so the zero Interval is all of time.
type Interval struct{ Start, End float64 }

// timeTolerance is the difference, in seconds, below which two times count as the same. It absorbs the rounding of
// a frame's time.
const timeTolerance = 1e-9

// Contains reports whether a time lies in the interval. One that starts at 0 also contains all earlier times.
func (i Interval) Contains(seconds float64) bool {
	seconds += timeTolerance
	return (i.Start == 0 || seconds >= i.Start) && (i.End == 0 || seconds < i.End)
}

// EndOr returns the end of the interval, or the fallback if it never ends.
func (i Interval) EndOr(fallback float64) float64 { return cmp.Or(i.End, fallback) }

// Marker is a named moment. It has no effect on the picture.
type Marker struct {
	Time float64 // seconds
	Name string
}

// Tempo places the beats. Its zero value is 120 beats a minute from the start, with four to the bar.
type Tempo struct {
	BPM         float64 // beats a minute; 0 for DefaultBPM
	Offset      float64 // the time of beat 0, in seconds
	BeatsPerBar int     // 0 for DefaultBeatsPerBar
}

// Rate returns the number of beats a minute.
func (t Tempo) Rate() float64 { return cmp.Or(t.BPM, DefaultBPM) }

// Bar returns the number of beats in a bar.
func (t Tempo) Bar() int { return cmp.Or(t.BeatsPerBar, DefaultBeatsPerBar) }

// Beat returns the number of beats, with its fraction, from beat 0 to a time.
func (t Tempo) Beat(seconds float64) float64 { return (seconds - t.Offset) * t.Rate() / 60 }

// Seconds returns the time of a beat. It is the inverse of Beat.
func (t Tempo) Seconds(beat float64) float64 { return t.Offset + beat*60/t.Rate() }

// Rate returns the number of frames a second.
func (t Timeline) Rate() float64 { return cmp.Or(t.FPS, DefaultFPS) }

// Seconds returns the time at which a frame begins.
func (t Timeline) Seconds(frame int) float64 { return float64(frame) / t.Rate() }

// Frame returns the frame that begins nearest to a time.
func (t Timeline) Frame(seconds float64) int { return int(math.Round(seconds * t.Rate())) }

// Snap returns the time of the frame that begins nearest to a time.
func (t Timeline) Snap(seconds float64) float64 { return t.Seconds(t.Frame(seconds)) }
