// Package perform is the pane for playing live: clips, scenes, tempo, sound, MIDI and OSC.
package perform

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const labelWidth = 104

// Pane shows the beat, the grid of clips and scenes, and the settings of the live inputs.
type Pane struct {
	scroll    widget.Scroll
	cells     widget.Cache[graph.Cue, *cell]
	switches  widget.Cache[graph.NodeID, *switchWidgets]
	previewed graph.Cue // the zero Cue for none

	tempoWidgets tempoWidgets
	cueWidgets   cueWidgets
	sceneWidgets sceneWidgets

	addSwitch, addScene, removeAudio widget.Button
	listen, speakers, osc            widget.Checkbox
	track                            ui.FileButton
	input, midiFeedback              widget.Dropdown
	address, oscFeedback             widget.Field
}

// form is a Pane during one call of Layout.
type form struct {
	*Pane
	c        *widget.Context
	st       *ui.State
	rest     *image.Rectangle
	visible  image.Rectangle // the part of the window in which rest can be seen
	settings *live.Settings  // a copy of the settings, which the controls change
}

// Layout draws the pane over r.
func (p *Pane) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Fill(r, theme.Panel)
	settings := st.Live.Settings
	f := form{Pane: p, c: c, st: st, settings: &settings}
	f.tempoBar(c.Inset(c.Top(&r, theme.Row+2*theme.Gap), theme.Margin, theme.Gap))
	f.visible = r
	p.scroll.Layout(c, r, func(rest *image.Rectangle) {
		f.rest = rest
		f.clips()
		f.scenes()
		f.tempo()
		f.sound()
		f.controllers()
		c.Top(rest, theme.Margin)
	})
	p.cells.Age()
	p.switches.Age()
	if settings != st.Live.Settings {
		st.Do(ui.SetLive{Settings: settings})
	}
}

func (f form) row() image.Rectangle {
	defer f.c.Top(f.rest, theme.Gap)
	return f.c.Inset(f.c.Top(f.rest, theme.Row), theme.Margin, 0)
}

// heading starts a section, and returns the space beside its title.
func (f form) heading(title string) image.Rectangle {
	f.c.Top(f.rest, theme.Gap)
	f.c.Fill(f.c.Top(f.rest, 1), theme.Raised)
	f.c.Top(f.rest, theme.Gap)
	r := f.row()
	f.c.Text(f.c.Left(&r, labelWidth), title, theme.Strong)
	return r
}

func (f form) labelled(label string) image.Rectangle {
	r := f.row()
	f.c.Text(f.c.Left(&r, labelWidth), label, theme.Label)
	f.c.Name(r, label)
	return r
}

func (f form) paragraph(text string, style theme.Style) {
	if text != "" {
		widget.CutTop(f.rest, f.c.Paragraph(f.c.Inset(*f.rest, theme.Margin, 0), text, style)+f.c.Dp(theme.Pad))
	}
}

func (f form) warning(text string) { f.paragraph(text, theme.Caption.In(theme.Caution)) }

// toggle lays out a row that starts with a checkbox, and returns the rest of it.
func (f form) toggle(label string, box *widget.Checkbox, on *bool) image.Rectangle {
	r := f.row()
	f.c.Text(f.c.Left(&r, labelWidth), label, theme.Label)
	place := f.c.Left(&r, theme.Row+theme.Gap)
	f.c.Name(place, label)
	*on = *on != box.Layout(f.c, place, *on)
	return r
}

func (f form) sound() {
	c := f.c
	st := f.st
	f.heading("Sound")
	row := f.labelled("Audio file")
	remove := widget.Face{Icon: assets.CloseIcon, Tip: "Remove the audio file"}
	if st.Doc.Audio != "" && f.removeAudio.Right(c, &row, remove) {
		st.Edit(graph.SetAudio{})
	}
	f.track.Layout(c, row, st, graph.FileRef{Param: graph.AudioParam, Path: st.Doc.Audio})
	f.warning(cmp.Or(st.Live.TrackFault, st.Live.SpeakerFault))
	heard := !f.settings.Mute
	c.Text(f.toggle("Speakers", &f.speakers, &heard), "Play the file aloud", theme.Caption)
	f.settings.Mute = !heard

	row = f.toggle("Live input", &f.listen, &f.settings.Listen)
	c.Name(row, "Audio input")
	f.pickDevice(row, &f.input, "The default input", st.Live.Inputs, &f.settings.Input)
	f.warning(st.Live.InputFault)
}

// pickDevice lays out a choice among the names of devices and "", which has a label. The chosen device stays in the
// list while it is unplugged.
func (f form) pickDevice(r image.Rectangle, list *widget.Dropdown, label string, present []string, chosen *string) {
	names := append([]string{""}, present...)
	if !slices.Contains(names, *chosen) {
		names = append(names, *chosen)
	}
	labels := append([]string{label}, names[1:]...)
	if i, ok := list.Pick(f.c, r, labels, slices.Index(names, *chosen)); ok {
		*chosen = names[i]
	}
}

func (f form) controllers() {
	c := f.c
	status := f.st.Live
	f.heading("Controllers")
	none := "No device is plugged in"
	if status.MIDIFault != "" {
		none = "Unavailable"
	}
	c.Text(f.labelled("MIDI"), cmp.Or(strings.Join(status.MIDI, ", "), none), theme.Body)
	f.warning(status.MIDIFault)
	f.pickDevice(f.labelled("MIDI feedback"), &f.midiFeedback, "None", status.MIDIOutputs, &f.settings.MIDIFeedback)
	row := f.toggle("OSC", &f.osc, &f.settings.OSC)
	c.Name(row, "OSC port")
	if address, ok := f.address.Layout(c, row, cmp.Or(f.settings.OSCAddress, live.DefaultOSCAddress), theme.Body); ok {
		f.settings.OSCAddress = strings.TrimSpace(address)
	}
	if status.OSCListening != "" {
		f.paragraph("Receiving on "+status.OSCListening, theme.Caption.In(theme.Output))
	}
	f.warning(status.OSCFault)
	if to, ok := f.oscFeedback.Layout(c, f.labelled("OSC feedback"), f.settings.OSCFeedback, theme.Body); ok {
		f.settings.OSCFeedback = strings.TrimSpace(to)
	}
	f.warning(status.FeedbackFault)
	f.paragraph("Right-click a number in the inspector to drive it by sound, MIDI or OSC.", theme.Caption)
}
