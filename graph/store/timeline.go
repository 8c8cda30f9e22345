package store

import (
	"strconv"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// timeline adds the document's "timeline" field to its object, unless all the settings have their defaults.
func (e *encoder) timeline(document *object, t graph.Timeline) {
	o := document.section("timeline", false)
	if t.FPS == 0 && t.Duration == 0 && t.Work == (graph.Interval{}) && t.Tempo == (graph.Tempo{}) &&
		len(t.Markers) == 0 {
		return
	}
	// Markers, the work range and the tempo do not change the picture by themselves.
	if t.FPS != 0 || t.Duration != 0 {
		e.needVersion2()
	}
	o.setIf(t.FPS != 0, "fps", e.number(t.FPS, 64))
	o.setIf(t.Duration != 0, "duration", e.number(t.Duration, 64))
	o.setIf(t.Work != graph.Interval{}, "work", e.interval(t.Work))
	o.setIf(t.Tempo.BPM != 0, "bpm", e.number(t.Tempo.BPM, 64))
	o.setIf(t.Tempo.Offset != 0, "firstBeat", e.number(t.Tempo.Offset, 64))
	o.setIf(t.Tempo.BeatsPerBar != 0, "beatsPerBar", strconv.Itoa(t.Tempo.BeatsPerBar))
	rows := make([]string, len(t.Markers))
	for i, m := range t.Markers {
		rows[i] = list([]string{e.number(m.Time, 64), quote(m.Name)})
	}
	o.setIf(len(rows) > 0, "markers", list(rows))
}

// span adds a node's "span" field to its object, if it has one.
func (e *encoder) span(node *object, n *graph.Node) {
	if n.Active != (graph.Interval{}) {
		e.needVersion2()
		node.set("span", e.interval(n.Active))
	}
}

// interval writes a start and an end, or only a start if the interval never ends.
func (e *encoder) interval(i graph.Interval) string {
	if i.End == 0 {
		return list([]string{e.number(i.Start, 64)})
	}
	return list([]string{e.number(i.Start, 64), e.number(i.End, 64)})
}

// timeline reads the document's "timeline" field.
func (d *decoder) timeline() {
	d.object(func(key string) {
		at := d.nextSpan()
		tempo := d.doc.Timeline.Tempo
		switch key {
		case "fps":
			d.apply(at, graph.SetFrameRate{FPS: d.number(64, graph.DefaultFPS)})
		case "duration":
			d.apply(at, graph.SetDuration{Seconds: d.number(64, 0)})
		case "work":
			d.apply(at, graph.SetWorkRange{Range: d.interval()})
		case "markers":
			d.apply(at, graph.SetMarkers{Markers: d.markers()})
		case "bpm":
			tempo.BPM = d.number(64, 0)
		case "firstBeat":
			tempo.Offset = d.number(64, 0)
		case "beatsPerBar":
			tempo.BeatsPerBar = d.integer(0)
		default:
			keepExtra(&d.doc.Extra, d.raw(), "timeline", key)
		}
		d.apply(at, graph.SetTempo{Tempo: tempo})
	})
}

func (d *decoder) markers() (markers []graph.Marker) {
	d.array(func() {
		at := d.nextSpan()
		var m graph.Marker
		fields := 0
		d.array(func() {
			if fields == 0 {
				m.Time = d.number(64, 0)
			} else {
				m.Name = d.string()
			}
			fields++
		})
		if fields != 2 && !d.broken {
			d.add(diag.Errorf(at, codeFormat, `a marker is a time and a name, such as [1.5, "drop"]`))
		}
		markers = append(markers, m)
	})
	return markers
}

func (d *decoder) interval() graph.Interval {
	at := d.nextSpan()
	var times []float64
	d.array(func() { times = append(times, d.number(64, 0)) })
	if len(times) > 2 && !d.broken {
		d.add(diag.Errorf(at, codeFormat, "a range of time is a start and an end, or only a start"))
	}
	times = append(times, 0, 0)
	return graph.Interval{Start: times[0], End: times[1]}
}

// span reads a node's "span" field.
func (d *decoder) span(n *graph.Node) {
	at := d.nextSpan()
	n.Active = d.interval()
	if err := n.Active.Check("the span"); err != nil {
		d.add(diag.Errorf(at, codeFormat, "%v", err))
	}
}
