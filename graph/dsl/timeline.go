package dsl

import (
	"slices"
	"sort"
	"strconv"

	"github.com/weft/weft/graph"
)

// These annotations describe the timeline, and may stand anywhere. Each comment begins with the arguments.
const (
	fpsAnnotation      = "@fps"      // (rate)
	durationAnnotation = "@duration" // (seconds)
	workAnnotation     = "@work"     // (start, end): the work range
	tempoAnnotation    = "@tempo"    // (bpm, firstBeat, beatsPerBar)
	markerAnnotation   = "@marker"   // (time, name)
)

// spanAnnotation follows a step, and has the start and the end of the time during which its node is active.
const spanAnnotation = "@span"

// annotateTimeline applies an annotation if it describes the timeline, and reports whether it does.
func (im *importer) annotateTimeline(a *call) bool {
	var edit graph.Edit
	switch a.name {
	case fpsAnnotation:
		edit = graph.SetFrameRate{FPS: im.numberArgument(im.bindLenient(a, "rate")["rate"])}
	case durationAnnotation:
		edit = graph.SetDuration{Seconds: im.numberArgument(im.bindLenient(a, "seconds")["seconds"])}
	case workAnnotation:
		edit = graph.SetWorkRange{Range: im.interval(a)}
	case tempoAnnotation:
		args := im.bindLenient(a, "bpm", "firstBeat", "beatsPerBar")
		edit = graph.SetTempo{Tempo: graph.Tempo{
			BPM:         im.numberArgument(args["bpm"]),
			Offset:      im.numberArgument(args["firstBeat"]),
			BeatsPerBar: im.intArgument(args["beatsPerBar"]),
		}}
	case markerAnnotation:
		im.marker(a)
		return true
	default:
		return false
	}
	im.apply(a, edit)
	return true
}

// marker adds one marker. It does not use the edit, which would copy all the earlier markers each time.
func (im *importer) marker(a *call) {
	args := im.bindLenient(a, "time", "name")
	m := graph.Marker{Time: im.numberArgument(args["time"]), Name: im.stringArgument(args["name"])}
	markers := im.doc.Timeline.Markers
	if err := m.Check(); err != nil {
		im.errorf(a.at, codeAnnotation, "", "%v", err)
		return
	}
	if len(markers) == graph.MaxMarkers {
		im.errorf(a.at, codeLimit, "", "a project can have at most %d markers", graph.MaxMarkers)
		return
	}
	after := sort.Search(len(markers), func(i int) bool { return markers[i].Time > m.Time })
	im.doc.Timeline.Markers = slices.Insert(markers, after, m)
}

func (im *importer) interval(a *call) graph.Interval {
	args := im.bindLenient(a, "start", "end")
	return graph.Interval{Start: im.numberArgument(args["start"]), End: im.numberArgument(args["end"])}
}

// annotateSpan reads a @span annotation.
func (im *importer) annotateSpan(n *pendingNode, a *call) {
	n.Active = im.interval(a)
	if err := n.Active.Check("the span"); err != nil {
		im.errorf(a.at, codeAnnotation, "", "%v", err)
	}
}

func intervalArguments(i graph.Interval) []string {
	if i.End == 0 {
		return []string{formatSeconds(i.Start)}
	}
	return []string{formatSeconds(i.Start), formatSeconds(i.End)}
}

// timeline calls annotate for each setting of the timeline that is not at its default.
func (p *printer) timeline(annotate func(name string, args ...string)) {
	t := p.doc.Timeline
	setting := func(given bool, summary, name string, args ...string) {
		if given {
			annotate(name, args...)
			p.addToSummary(settingSummary, summary)
		}
	}
	setting(t.FPS != 0, "frame rate", fpsAnnotation, formatSeconds(t.FPS))
	setting(t.Duration != 0, "duration", durationAnnotation, formatSeconds(t.Duration))
	setting(t.Work != graph.Interval{}, "work range", workAnnotation, intervalArguments(t.Work)...)
	setting(t.Tempo != graph.Tempo{}, "tempo", tempoAnnotation,
		formatNumber(t.Tempo.Rate()), formatSeconds(t.Tempo.Offset), strconv.Itoa(t.Tempo.Bar()))
	for _, m := range t.Markers {
		setting(true, "markers", markerAnnotation, formatSeconds(m.Time), quoteLine(m.Name))
	}
}

// span prints a node's span, if it has one.
func (p *printer) span(n *graph.Node) {
	if n.Active != (graph.Interval{}) {
		p.annotate(spanAnnotation, intervalArguments(n.Active)...)
		p.addToSummary(settingSummary, "spans")
	}
}
