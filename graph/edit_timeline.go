package graph

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Duration returns the length of the project in seconds. It is one loop, unless the timeline says otherwise.
func (d *Document) Duration() float64 { return cmp.Or(d.Timeline.Duration, d.Loop) }

// Frames returns the length of the project in frames, which is at least 1.
func (d *Document) Frames() int { return max(d.Timeline.Frame(d.Duration()), 1) }

// WorkFrames returns the first frame of the work range, and the frame after its last. The range is cut to the
// project's duration, and has at least one frame.
func (d *Document) WorkFrames() (first, end int) {
	t := d.Timeline
	first = min(t.Frame(t.Work.Start), d.Frames()-1)
	end = min(t.Frame(t.Work.EndOr(d.Duration())), d.Frames())
	return first, max(end, first+1)
}

// withTimeline returns a document in which one setting of the timeline has the value v.
func withTimeline[T comparable](doc *Document, field func(*Timeline) *T, v T) *Document {
	next := *doc
	if !assign(field(&next.Timeline), v) {
		return doc
	}
	return &next
}

// unlessDefault returns 0 in place of a setting's default, so that documents which mean the same are equal.
func unlessDefault[T int | float64](v, standard T) T {
	if v == standard {
		return 0
	}
	return v
}

// SetFrameRate sets the number of frames a second. Everything else keeps its time in seconds.
type SetFrameRate struct{ FPS float64 }

// Label implements Edit.
func (SetFrameRate) Label() string { return "Set frame rate" }

// Apply implements Edit.
func (e SetFrameRate) Apply(doc *Document) (*Document, error) {
	if !(e.FPS >= MinFPS && e.FPS <= MaxFPS) {
		return nil, fmt.Errorf("the frame rate is %v, but must be from %d to %d", e.FPS, MinFPS, MaxFPS)
	}
	return withTimeline(doc, func(t *Timeline) *float64 { return &t.FPS }, unlessDefault(e.FPS, DefaultFPS)), nil
}

// SetDuration sets the length of the project. With 0 seconds, the project lasts for one loop.
type SetDuration struct{ Seconds float64 }

// Label implements Edit.
func (SetDuration) Label() string { return "Set duration" }

// Apply implements Edit.
func (e SetDuration) Apply(doc *Document) (*Document, error) {
	if !(e.Seconds >= 0 && e.Seconds <= MaxDuration) {
		return nil, fmt.Errorf("the duration is %v seconds, but must be from 0 to %d", e.Seconds, MaxDuration)
	}
	return withTimeline(doc, func(t *Timeline) *float64 { return &t.Duration }, e.Seconds), nil
}

// Check returns an error, which calls the interval by that name, if it is not valid in a document.
func (i Interval) Check(name string) error {
	switch {
	case !(i.Start >= 0 && i.Start <= MaxDuration && i.End >= 0 && i.End <= MaxDuration):
		return fmt.Errorf("%s is from %v to %v seconds, but must lie between 0 and %d",
			name, i.Start, i.End, MaxDuration)
	case i.End != 0 && i.End <= i.Start:
		return fmt.Errorf("%s starts at %v seconds, so it cannot end at %v", name, i.Start, i.End)
	}
	return nil
}

// SetWorkRange sets the part of the project that the editor plays. The zero Interval is the whole project.
type SetWorkRange struct{ Range Interval }

// Label implements Edit.
func (SetWorkRange) Label() string { return "Set work range" }

// Apply implements Edit.
func (e SetWorkRange) Apply(doc *Document) (*Document, error) {
	if err := e.Range.Check("the work range"); err != nil {
		return nil, err
	}
	return withTimeline(doc, func(t *Timeline) *Interval { return &t.Work }, e.Range), nil
}

// SetTempo sets the tempo. A field that is 0 has its default.
type SetTempo struct{ Tempo Tempo }

// Label implements Edit.
func (SetTempo) Label() string { return "Set tempo" }

// Apply implements Edit.
func (e SetTempo) Apply(doc *Document) (*Document, error) {
	t := e.Tempo
	switch {
	case !(t.Rate() >= MinBPM && t.Rate() <= MaxBPM):
		return nil, fmt.Errorf("the tempo is %v beats a minute, but must be from %d to %d", t.BPM, MinBPM, MaxBPM)
	case !(math.Abs(t.Offset) <= MaxDuration):
		return nil, fmt.Errorf("the first beat is at %v seconds, but must be from -%d to %[2]d", t.Offset, MaxDuration)
	case t.Bar() < 1 || t.Bar() > MaxBeatsPerBar:
		return nil, fmt.Errorf("a bar has %d beats, but must have from 1 to %d", t.BeatsPerBar, MaxBeatsPerBar)
	}
	t.BPM = unlessDefault(t.BPM, DefaultBPM)
	t.BeatsPerBar = unlessDefault(t.BeatsPerBar, DefaultBeatsPerBar)
	return withTimeline(doc, func(t *Timeline) *Tempo { return &t.Tempo }, t), nil
}

// Check returns an error if the marker is not valid in a document.
func (m Marker) Check() error {
	if !(m.Time >= 0 && m.Time <= MaxDuration) {
		return fmt.Errorf("a marker is at %v seconds, but must be from 0 to %d", m.Time, MaxDuration)
	}
	return nil
}

// SetMarkers replaces all the markers. They may be given in any order.
type SetMarkers struct{ Markers []Marker }

// Label implements Edit.
func (SetMarkers) Label() string { return "Set markers" }

// Apply implements Edit.
func (e SetMarkers) Apply(doc *Document) (*Document, error) {
	if len(e.Markers) > MaxMarkers {
		return nil, fmt.Errorf("a project can have at most %d markers", MaxMarkers)
	}
	for _, m := range e.Markers {
		if err := m.Check(); err != nil {
			return nil, err
		}
	}
	byTime := func(a, b Marker) int { return cmp.Compare(a.Time, b.Time) }
	markers := slices.SortedStableFunc(slices.Values(e.Markers), byTime)
	if slices.Equal(markers, doc.Timeline.Markers) {
		return doc, nil
	}
	next := *doc
	next.Timeline.Markers = markers
	return &next, nil
}

// SetSpan sets the time during which a node is active. With the zero Interval it is always active.
type SetSpan struct {
	Node NodeID
	Span Interval
}

// Label implements Edit.
func (SetSpan) Label() string { return "Set span" }

// Apply implements Edit.
func (e SetSpan) Apply(doc *Document) (*Document, error) {
	if err := e.Span.Check("the span"); err != nil {
		return nil, err
	}
	return doc.change(func(n *Node) bool { return assign(&n.Active, e.Span) }, e.Node)
}
