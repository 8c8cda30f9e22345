// Package perform is the pane for playing live: scenes, tempo, sound, MIDI and OSC.
package perform

import (
	"cmp"
	"fmt"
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

// Pane is the pane.
type Pane struct {
	scroll                   widget.Scroll
	rows                     map[graph.SceneID]*sceneRow
	add, tap, silence        widget.Button
	beats                    widget.Slider
	clock, listen, hear, osc widget.Checkbox
	track                    ui.FileButton
	input                    widget.Dropdown
	address                  widget.Field
}

// form is a Pane during one call of Layout.
type form struct {
	*Pane
	c    *widget.Context
	st   *ui.State
	rest *image.Rectangle
	set  *live.Settings // as the controls leave them
}

// Layout draws the pane over r.
func (p *Pane) Layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Fill(r, theme.Panel)
	settings := st.Live.Settings
	p.scroll.Layout(c, r, func(rest *image.Rectangle) {
		f := form{p, c, st, rest, &settings}
		f.scenes()
		f.tempo()
		f.sound()
		f.controllers()
		c.Top(rest, theme.Margin)
	})
	if settings != st.Live.Settings {
		st.Do(ui.SetLive{Settings: settings})
	}
}

func (f form) row() image.Rectangle {
	defer f.c.Top(f.rest, theme.Gap)
	return f.c.Inset(f.c.Top(f.rest, theme.Row), theme.Margin, 0)
}

// heading starts a section, and returns the room beside its title.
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

func (f form) remark(text string, style theme.Style) {
	if text != "" {
		widget.CutTop(f.rest, f.c.Paragraph(f.c.Inset(*f.rest, theme.Margin, 0), text, style)+f.c.Dp(theme.Pad))
	}
}

func (f form) fault(text string) { f.remark(text, theme.Caption.In(theme.Caution)) }

// toggle lays out a row that starts with a checkbox, and returns the rest of it.
func (f form) toggle(label string, box *widget.Checkbox, on *bool) image.Rectangle {
	r := f.row()
	f.c.Text(f.c.Left(&r, labelWidth), label, theme.Label)
	place := f.c.Left(&r, theme.Row+theme.Gap)
	f.c.Name(place, label)
	*on = *on != box.Layout(f.c, place, *on)
	return r
}

func (f form) tempo() {
	c, bar := f.c, f.heading("Tempo")
	if f.tap.Right(c, &bar, widget.Face{Label: "Tap tempo", Tip: "Tap on each beat to set the loop's length (T)", Look: widget.Plain}) {
		f.st.Do(ui.Tap{})
	}
	beats := float64(cmp.Or(f.set.Beats, live.DefaultBeats))
	c.Text(bar, fmt.Sprintf("%.1f BPM", beats*60/f.st.Doc.Loop), theme.Body)
	row := f.labelled("Beats a loop")
	if v, phase := f.beats.Layout(c, row, beats, widget.Scale{Min: 1, Max: 1024, Whole: true, Loose: true}); phase != widget.Unchanged {
		f.set.Beats = int(v)
	}
	c.Text(f.toggle("MIDI clock", &f.clock, &f.set.FollowClock), "Follow its tempo", theme.Caption)
}

func (f form) sound() {
	c, st := f.c, f.st
	f.heading("Sound")
	row := f.labelled("Audio file")
	if st.Doc.Audio != "" && f.silence.Right(c, &row, widget.Face{Icon: assets.CloseIcon, Tip: "Remove the audio file"}) {
		st.Edit(graph.SetAudio{})
	}
	f.track.Layout(c, row, st, graph.FileRef{Param: "audio", Path: st.Doc.Audio})
	f.fault(cmp.Or(st.Live.TrackFault, st.Live.SpeakerFault))
	heard := !f.set.Mute
	c.Text(f.toggle("Speakers", &f.hear, &heard), "Play the file aloud", theme.Caption)
	f.set.Mute = !heard

	row, inputs := f.toggle("Live input", &f.listen, &f.set.Listen), append([]string{""}, st.Live.Inputs...)
	if !slices.Contains(inputs, f.set.Input) {
		inputs = append(inputs, f.set.Input)
	}
	c.Name(row, "Audio input")
	if i, ok := f.input.Pick(c, row, append([]string{"The default input"}, inputs[1:]...), slices.Index(inputs, f.set.Input)); ok {
		f.set.Input = inputs[i]
	}
	f.fault(st.Live.InputFault)
}

func (f form) controllers() {
	c, status := f.c, f.st.Live
	f.heading("Controllers")
	none := "No device is plugged in"
	if status.MIDIFault != "" {
		none = "Unavailable"
	}
	c.Text(f.labelled("MIDI"), cmp.Or(strings.Join(status.MIDI, ", "), none), theme.Body)
	f.fault(status.MIDIFault)
	row := f.toggle("OSC", &f.osc, &f.set.OSC)
	c.Name(row, "OSC port")
	if address, ok := f.address.Layout(c, row, cmp.Or(f.set.OSCAddress, live.DefaultOSCAddress), theme.Body); ok {
		f.set.OSCAddress = strings.TrimSpace(address)
	}
	if status.OSCListening != "" {
		f.remark("Receiving on "+status.OSCListening, theme.Caption.In(theme.Output))
	}
	f.fault(status.OSCFault)
	f.remark("Right-click a number in the inspector to drive it by sound, MIDI or OSC.", theme.Caption)
}
