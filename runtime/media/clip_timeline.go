package media

import (
	"math"
	"sort"
)

// Playhead is a place in a clip.
type Playhead struct {
	Seconds      float64 // from the clip's first frame; it may lie before that, or past the end
	Repeat       bool    // the clip starts again at its end, and does not hold its last frame
	SequenceRate float64 // frames a second, for numbered pictures, which have no rate of their own
}

// timeline says when each frame of a clip is shown. Its unit is the second, unless it is Numbered.
type timeline struct {
	Starts   []float64 // of each frame, ascending. The first is 0.
	Length   float64
	Numbered bool // the unit is a frame at the playhead's SequenceRate
	// CutAt is where the frames of a truncated file run out, if it says that it is longer. Otherwise it is 0.
	CutAt float64
}

// playheadSlack, in seconds, keeps rounding from missing a frame that is due at exactly the playhead.
const playheadSlack = 5e-6

// frameAt returns the frame that is shown at a playhead. In the part that a truncated file lacks, that is the last
// frame, and missing is set.
func (t *timeline) frameAt(p Playhead) (frame int, missing bool) {
	at := p.Seconds + playheadSlack
	if t.Numbered {
		at *= p.SequenceRate
	}
	if p.Repeat {
		at -= t.Length * math.Floor(at/t.Length)
	}
	later := sort.Search(len(t.Starts), func(i int) bool { return t.Starts[i] > at })
	return max(later-1, 0), t.CutAt > 0 && at >= t.CutAt
}
