package perform

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/control"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// These sizes are in dp.
const (
	leastCellWidth = 68
	previewHeight  = 108
)

// quantumLabels has the label of each graph.Quantum.
var quantumLabels = []string{"At once", "¼ beat", "½ beat", "Beat", "Bar", "2 bars", "4 bars"}

var beatsScale = widget.Scale{Max: graph.MaxMorph, Step: 0.25, Loose: true, Unit: " beats"}

// cell holds the controls and the thumbnail of one cue.
type cell struct {
	picture, caption widget.Area
	thumbnail        thumbnail
}

// switchWidgets holds the controls beside the title of one Switch.
type switchWidgets struct {
	quantum widget.Dropdown
	beats   widget.Slider
}

// cueWidgets holds the controls of the cue that is previewed.
type cueWidgets struct {
	launch, view, midi widget.Button
	key                widget.Dropdown
}

// clips lays out a row of the grid for each Switch.
func (f form) clips() {
	ids := f.st.Doc.SwitchIDs()
	for _, id := range ids {
		n := f.st.Doc.Nodes[id]
		f.switchHeading(n)
		var cues []graph.Cue
		for input := range n.SwitchCount() {
			cues = append(cues, graph.Cue{Switch: id, Input: input})
		}
		f.grid(cues)
	}
	if len(ids) > 0 && len(f.st.Selection.IDs()) < 2 {
		return
	}
	bar := f.heading("Clips")
	face := widget.Face{Icon: assets.AddIcon, Label: "New Switch", Tip: "Make clips of the selected nodes"}
	if len(f.st.Selection.IDs()) == 0 {
		face.Look = widget.Off
	}
	if f.addSwitch.Right(f.c, &bar, face) {
		id := graph.Namer{}.Node(f.st.Doc, effects.SwitchID)
		f.st.Edit(graph.AddSwitch{Catalog: f.st.Catalog, ID: id, Sources: f.st.Selection.IDs()})
		if f.st.Doc.Nodes[id] != nil {
			f.st.Do(ui.Select{Nodes: []graph.NodeID{id}})
		}
	}
}

func (f form) switchHeading(n *graph.Node) {
	c := f.c
	w := f.switches.Get(n.ID, func() *switchWidgets { return new(switchWidgets) })
	bar := f.heading(f.st.Title(n))
	set := func(param string, v float64, phase widget.Phase) {
		edit := graph.SetValue{Node: n.ID, Param: param, Value: effects.Number(v)}
		f.st.Do(ui.Edit{Edit: edit, Continues: phase == widget.Continued})
	}
	place := c.Right(&bar, 76)
	c.Name(place, string(n.ID)+" transition")
	if v, phase := w.beats.Layout(c, place, n.Values[effects.SwitchBeats].Num, beatsScale); phase != widget.Unchanged {
		set(effects.SwitchBeats, v, phase)
	}
	c.Right(&bar, theme.Gap)
	place = c.Right(&bar, 88)
	c.Name(place, string(n.ID)+" quantise")
	current := min(max(int(n.Values[effects.SwitchQuantise].Num), 0), len(quantumLabels)-1)
	if i, ok := w.quantum.Pick(c, place, quantumLabels, current); ok {
		set(effects.SwitchQuantise, float64(i), widget.Began)
	}
}

// grid lays out the cells of some cues in as many lines as they need, and then the preview if it is of one of them.
func (f form) grid(cues []graph.Cue) {
	c := f.c
	room := c.Inset(*f.rest, theme.Margin-theme.Gap/2, 0).Dx()
	columns := max(room/c.Dp(leastCellWidth+theme.Gap), 1)
	width := room / columns
	for line := range slices.Chunk(cues, columns) {
		r := c.Inset(widget.CutTop(f.rest, width*9/16+c.Dp(theme.Icon+theme.Gap)), theme.Margin-theme.Gap/2, 0)
		for _, cue := range line {
			f.cell(c.Inset(widget.CutLeft(&r, width), theme.Gap/2, theme.Gap/2), cue)
		}
	}
	if slices.Contains(cues, f.previewed) {
		f.preview(f.previewed)
	}
}

// cell lays out one cue. A press on its picture launches it. A click on its name, or a right click, previews it.
func (f form) cell(r image.Rectangle, cue graph.Cue) {
	c := f.c
	st := f.st
	w := f.cells.Get(cue, func() *cell { return new(cell) })
	name := f.cueName(cue)
	whole := r
	caption := c.Bottom(&r, theme.Icon)
	f.picture(r, w, cue)
	c.Name(r, "Launch "+name)
	if w.picture.Clicked(c, r) {
		st.Do(ui.Launch{Cue: cue})
	}
	w.picture.Tip(c, r, "Launch "+name)

	c.Name(caption, "Preview "+name)
	if clicked := w.caption.Clicked(c, caption); c.MenuAsked(whole, w) || clicked {
		f.togglePreview(cue)
	}
	w.caption.Tip(c, caption, "Preview "+name+", and set what launches it")
	background := theme.Raised
	if cue == f.previewed {
		background = theme.Selected
	} else if w.caption.Hovered {
		background = theme.Hover
	}
	c.Fill(caption, background)
	caption = c.Inset(caption, theme.Gap, 0)
	if trigger, _ := st.Doc.Trigger(cue); trigger.Key != "" {
		widget.CutLeft(&caption, c.Text(caption, trigger.Key, theme.Caption.In(theme.Accent))+c.Dp(theme.Gap))
	}
	c.Text(caption, name, theme.Caption.In(theme.Ink))

	if shown := st.Status.Switches[cue.Switch]; shown.From != shown.To && shown.To == cue.Input {
		progress := c.Bottom(&r, theme.Gap)
		c.Fill(widget.CutLeft(&progress, int(shown.Progress*float64(progress.Dx()))), theme.Output)
	}
	switch control.StateOf(cue, st.Scene, &st.Status) {
	case control.Playing:
		c.Outline(whole, c.Dp(2), theme.Output)
	case control.Queued:
		c.Outline(whole, c.Dp(2), theme.Caution)
	}
}

func (f form) togglePreview(cue graph.Cue) {
	if cue == f.previewed {
		cue = graph.Cue{}
	}
	f.previewed = cue
	f.c.Dirty = true
}

// picture draws the thumbnail of a cue. One that is scrolled out of sight is not asked for.
func (f form) picture(r image.Rectangle, w *cell, cue graph.Cue) {
	f.c.Fill(r, theme.Sunken)
	if r.Overlaps(f.visible) && (cue.Scene != "" || f.source(cue) != nil) {
		shape := image.Pt(f.st.Doc.Width, f.st.Doc.Height)
		ui.DrawPreview(f.c, widget.Fit(r, shape), w.thumbnail.result(f.c, f.st, cue))
	}
}

// source returns the node that is wired to the input of a clip, or nil.
func (f form) source(cue graph.Cue) *graph.Node { return f.st.Doc.Nodes[sourceOf(f.st.Doc, cue)] }

func sourceOf(doc *graph.Document, cue graph.Cue) graph.NodeID {
	if n := doc.Nodes[cue.Switch]; n != nil {
		return n.Inputs[effects.SwitchPort(cue.Input)].From
	}
	return ""
}

func (f form) cueName(cue graph.Cue) string {
	if cue.Scene != "" {
		return cmp.Or(f.st.Doc.Scenes[cue.Scene].Name, string(cue.Scene))
	}
	if n := f.source(cue); n != nil {
		return f.st.Title(n)
	}
	return "Empty"
}

// preview lays out a larger picture of a cue that the audience does not see, beside what launches it.
func (f form) preview(cue graph.Cue) {
	c := f.c
	st := f.st
	w := &f.cueWidgets
	c.Top(f.rest, theme.Gap)
	r := c.Inset(c.Top(f.rest, previewHeight), theme.Margin, 0)
	c.Top(f.rest, theme.Gap)
	picture := widget.CutLeft(&r, min(r.Dy()*16/9, r.Dx()/2))
	f.picture(picture, f.cells.Get(cue, func() *cell { return new(cell) }), cue)
	c.Left(&r, theme.Pad)
	next := func() image.Rectangle {
		defer c.Top(&r, theme.Gap)
		return c.Top(&r, theme.Row)
	}
	c.Text(next(), f.cueName(cue), theme.Strong)
	row := next()
	if w.launch.Left(c, &row, widget.Face{Icon: assets.PlayIcon, Label: "Launch", Look: widget.Plain}) {
		st.Do(ui.Launch{Cue: cue})
	}
	if n := f.source(cue); n != nil {
		face := widget.Face{Icon: assets.ViewIcon, Tip: "Show it in the viewer", Look: widget.Toggle(st.Viewed == n.ID)}
		if w.view.Left(c, &row, face) {
			st.Do(ui.View{Node: n.ID})
		}
	}
	f.trigger(next(), cue)
	c.Text(next(), control.CueAddress(cue), theme.Caption)
	if cue.Scene != "" {
		f.sceneSettings(cue.Scene)
	}
}

// trigger lays out the key and the MIDI note of a cue.
func (f form) trigger(r image.Rectangle, cue graph.Cue) {
	c := f.c
	w := &f.cueWidgets
	t, _ := f.st.Doc.Trigger(cue)
	labels := []string{"No key"}
	for _, key := range graph.TriggerKeys {
		labels = append(labels, "Key "+key)
	}
	place := c.Left(&r, 80)
	c.Name(place, "Launch key")
	if i, ok := w.key.Pick(c, place, labels, slices.Index(graph.TriggerKeys, t.Key)+1); ok {
		t.Key = append([]string{""}, graph.TriggerKeys...)[i]
		f.st.Edit(graph.SetTrigger{Cue: cue, Trigger: t})
	}
	c.Left(&r, theme.Gap)

	target := ui.LearnTarget{Cue: cue}
	face := widget.Face{Label: "MIDI", Tip: "Learn the note that launches it", Look: widget.Plain}
	switch {
	case f.st.Learning == target:
		face = widget.Face{Label: "Play…", Tip: "Stop learning", Look: widget.Active}
		target = ui.LearnTarget{}
	case t.Channel != 0:
		face.Label = noteName(t.Note)
		face.Tip = fmt.Sprintf("Note %d on channel %d. Click to forget it", t.Note, t.Channel)
	}
	place = c.Left(&r, 56)
	c.Name(place, "Launch note")
	switch {
	case !w.midi.Layout(c, place, face):
	case t.Channel != 0:
		f.st.Edit(graph.SetTrigger{Cue: cue, Trigger: graph.Trigger{Key: t.Key}})
	default:
		f.st.Do(ui.Learn{Target: target})
	}
}

// noteName returns the name of a MIDI note. Note 60 is C4.
func noteName(note int) string {
	return fmt.Sprint([]string{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"}[note%12], note/12-1)
}
