package timeline

import (
	"image"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// markerEditor draws the markers, and lets them be moved and named.
type markerEditor struct {
	named graph.Marker // the marker whose name is being typed
	field widget.Field
}

// firstMarkerFrom returns the index of the first marker that is not before a time.
func firstMarkerFrom(markers []graph.Marker, seconds float64) int {
	return sort.Search(len(markers), func(i int) bool { return markers[i].Time >= seconds })
}

// markerNear returns the index of the marker that is nearest to a time, if it is within reach seconds of it.
func markerNear(markers []graph.Marker, seconds, reach float64) (index int, found bool) {
	after := firstMarkerFrom(markers, seconds)
	for i := max(after-1, 0); i <= min(after, len(markers)-1); i++ {
		if distance := math.Abs(markers[i].Time - seconds); distance <= reach {
			index, found = i, true
			reach = distance
		}
	}
	return index, found
}

// AddMarker puts a marker at the playhead, unless one is there.
func AddMarker(st *ui.State) {
	addMarker(st, st.Seconds())
	st.Do(ui.ShowTimeline{})
}

// addMarker returns the marker at a time, which it adds if there is none.
func addMarker(st *ui.State, seconds float64) graph.Marker {
	markers := st.Project.Timeline.Markers
	m := graph.Marker{Time: max(seconds, 0)}
	if i, exists := markerNear(markers, m.Time, sameTime); exists {
		return markers[i]
	}
	add := graph.SetMarkers{Markers: append(slices.Clip(markers), m)}
	st.Do(ui.Edit{Edit: graph.Batch{Name: "Add a marker", Edits: []graph.Edit{add}}, Project: true})
	return m
}

// replaceMarker stores a list of markers in which marker i is replaced by others, or by none.
func (p pane) replaceMarker(label string, markers []graph.Marker, i int, phase widget.Phase, with ...graph.Marker) {
	edit := graph.SetMarkers{Markers: slices.Replace(slices.Clone(markers), i, i+1, with...)}
	p.editProject(graph.Batch{Name: label, Edits: []graph.Edit{edit}}, phase)
}

func (m *markerEditor) rename(marker graph.Marker) {
	m.named = marker
	m.field.Edit(marker.Name)
}

// markerAt returns the index of the marker whose flag or name is at x.
func (p pane) markerAt(x int) (int, bool) {
	markers := p.timing().Markers
	if i, ok := markerNear(markers, p.viewport.at(x), float64(p.c.Dp(6))*p.viewport.perPixel()); ok {
		return i, true
	}
	i := firstMarkerFrom(markers, p.viewport.at(x)) - 1
	return i, i >= 0 && x < p.viewport.x(markers[i].Time)+p.flagWidth(markers[i])
}

func (p pane) flagWidth(m graph.Marker) int {
	return min(p.c.TextWidth(m.Name, theme.Caption), p.c.Dp(160)) + p.c.Dp(theme.Pad)
}

// press drags a marker, or names it on a double click. A double click beside the markers adds one.
func (m *markerEditor) press(p pane, e press) gesture {
	markers := p.timing().Markers
	i, found := p.markerAt(e.at.X)
	switch {
	case !found && e.double:
		m.rename(addMarker(p.st, p.snap(p.viewport.at(e.at.X))))
	case !found:
		return p.pressRuler(e)
	case e.secondary:
		p.menu.open(e.at, []command{
			{Item: widget.Item{Label: "Rename the marker"}, run: func() { m.rename(markers[i]) }},
			{Item: widget.Item{Label: "Delete the marker"}, run: func() {
				p.replaceMarker("Delete a marker", markers, i, widget.Began)
			}},
		})
	case e.double:
		m.rename(markers[i])
	default:
		return gesture{click: func() { p.st.SeekTo(markers[i].Time) }, drag: func(d drag) {
			to := p.snapToGrid(markers[i].Time + float64(d.to.X-d.from.X)*p.viewport.perPixel())
			moved := graph.Marker{Time: min(max(to, 0), p.viewport.end), Name: markers[i].Name}
			p.replaceMarker("Move a marker", markers, i, d.phase, moved)
		}}
	}
	return gesture{}
}

// layout draws a flag for each marker in view, and leaves out those that would overlap.
func (m *markerEditor) layout(p pane, r image.Rectangle) {
	c := p.c
	v := &p.viewport
	markers := p.timing().Markers
	for i := firstMarkerFrom(markers, v.from); i < len(markers) && v.shows(markers[i].Time); {
		marker := markers[i]
		x := v.x(marker.Time)
		i = max(firstMarkerFrom(markers, v.at(x+c.Dp(theme.Pad))), i+1)
		flag := image.Rect(x, r.Min.Y, min(x+p.flagWidth(marker), r.Max.X+c.Dp(theme.Icon)), r.Min.Y+c.Dp(14))
		if i < len(markers) {
			flag.Max.X = min(flag.Max.X, v.x(markers[i].Time)-1)
		}
		c.Fill(image.Rect(x, r.Min.Y, x+c.Dp(1), r.Max.Y), theme.Caution)
		c.Fill(flag, theme.Caution)
		c.Text(image.Rect(x+c.Dp(theme.Gap), flag.Min.Y, flag.Max.X, flag.Max.Y), marker.Name,
			theme.Caption.In(theme.Sunken))
		c.Name(flag, strings.TrimSpace("Marker "+marker.Name))
	}
	if !m.field.Editing(c) {
		return
	}
	box := widget.Within(widget.At(image.Pt(v.x(m.named.Time), r.Min.Y), image.Pt(c.Dp(140), r.Dy())), r)
	name, typed := m.field.Layout(c, box, m.named.Name, theme.Body)
	if i := slices.Index(markers, m.named); typed && i >= 0 {
		p.replaceMarker("Rename a marker", markers, i, widget.Began, graph.Marker{Time: m.named.Time, Name: name})
	}
}
