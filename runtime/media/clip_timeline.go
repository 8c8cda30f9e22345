package media

import (
	"math"
	"sort"
)

// Playhead is a place in a clip.
type Playhead struct {
	Seconds float64 // how much of the clip has been played; it may be negative, or more than there is
	In, Out float64 // the part of the file that is played. Unless Out is after In, that goes on to the end.
	Reverse bool    // the clip plays from Out to In
	Repeat  bool    // the clip starts again at its end, and does not hold its last frame
	Bounce  bool    // it repeats by turning round
	Blend   bool    // a time between two frames shows a mix of them

	// PassSeconds, unless it is 0, stretches the part that is played so that it takes that many Seconds.
	PassSeconds float64

	SequenceRate float64 // frames a second, for numbered pictures, which have no rate of their own
}

// PlayheadSlack is a time in seconds that keeps rounding from missing a frame that is due at exactly the playhead.
const PlayheadSlack = 5e-6

// part returns the start and the end of what is played of a file with that length.
func (p Playhead) part(length float64) (in, out float64) {
	in = min(max(p.In, 0), length)
	if p.Out > in {
		return in, min(p.Out, length)
	}
	return in, length
}

// stretched returns the same place in a file with that length, without a PassSeconds.
func (p Playhead) stretched(length float64) Playhead {
	if in, out := p.part(length); p.PassSeconds > 0 {
		p.Seconds *= (out - in) / p.PassSeconds
		p.PassSeconds = 0
	}
	return p
}

// Place returns the playhead's time in a file with that length, and whether time runs backwards there as Seconds grows.
func (p Playhead) Place(length float64) (seconds float64, backwards bool) {
	in, out := p.part(length)
	span := out - in
	at := p.stretched(length).Seconds + PlayheadSlack
	backwards = p.Reverse
	if p.Repeat && span > 0 {
		passes := math.Floor(at / span)
		at -= span * passes
		backwards = backwards != (p.Bounce && math.Mod(passes, 2) != 0)
	}
	at = max(min(at, span-PlayheadSlack), PlayheadSlack)
	if backwards {
		return out - at, true
	}
	return in + at, false
}

// timeline says when each frame of a clip is shown. Its unit is the second, unless it is Numbered.
type timeline struct {
	Starts   []float64 // of each frame, ascending. The first is 0.
	Length   float64
	Numbered bool // the unit is a frame at the playhead's SequenceRate
	// CutAt is where the frames of a truncated file run out, if it says that it is longer. Otherwise it is 0.
	CutAt float64
}

// unit returns how many of the timeline's units there are in a second.
func (t *timeline) unit(p Playhead) float64 {
	if t.Numbered {
		return max(p.SequenceRate, PlayheadSlack)
	}
	return 1
}

// selection says which frames a playhead shows.
type selection struct {
	frame     int
	next      int     // the frame that is mixed in
	weight    float64 // the share of next, which is 0 if nothing is mixed in
	backwards bool
	missing   bool // The playhead is in the part that a truncated file lacks, so frame is the last one.
}

// minWeight is the smallest share for which a second frame is worth reading.
const minWeight = 1.0 / 512

// selectFrames returns the frames that are shown at a playhead.
func (t *timeline) selectFrames(p Playhead) selection {
	unit := t.unit(p)
	p = p.stretched(t.Length / unit)
	seconds, backwards := p.Place(t.Length / unit)
	frameAt := func(seconds float64) int {
		return max(sort.Search(len(t.Starts), func(i int) bool { return t.Starts[i] > seconds*unit })-1, 0)
	}
	s := selection{frame: frameAt(seconds), backwards: backwards, missing: t.CutAt > 0 && seconds*unit >= t.CutAt}
	if !p.Blend {
		return s
	}
	start := t.Starts[s.frame] / unit
	end := t.Length / unit
	if s.frame+1 < len(t.Starts) {
		end = t.Starts[s.frame+1] / unit
	}
	left := end - seconds // the time until the next frame in the order of playing
	if backwards {
		left = seconds - start
	}
	p.Seconds += left + PlayheadSlack
	next, _ := p.Place(t.Length / unit)
	s.next = frameAt(next)
	if weight := 1 - left/(end-start); s.next != s.frame && weight >= minWeight {
		s.weight = min(weight, 1)
	}
	return s
}
