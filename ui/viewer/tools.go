package viewer

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var channelNames = []string{
	view.AllChannels: "Colour",
	view.Red:         "Red",
	view.Green:       "Green",
	view.Blue:        "Blue",
	view.Alpha:       "Alpha",
}

var scales = []float64{0, 0.5, 1, 2, 4, 8, 16}

// drafts are the choices for view.Viewer.Draft.
var drafts = []int{0, 2, 4}

// draftRoom is the width that the toolbar must have left for it to offer drafts.
const draftRoom = 260

// draftName names a value of view.Viewer.Draft.
func draftName(draft int) string { return map[int]string{0: "Full", 2: "Half", 4: "Quarter"}[draft] }

// Draft returns how many times fewer pixels the graph is drawn with on each side, or 0 if it is drawn in full.
func (v *Viewer) Draft() int { return v.request.Draft }

// NextDraft cycles through the full size, a half and a quarter.
func (v *Viewer) NextDraft() {
	v.request.Draft = drafts[(slices.Index(drafts, v.request.Draft)+1)%len(drafts)]
}

// tools are the controls above the picture.
type tools struct {
	back, compare, scope         widget.Button
	signal, channel, zoom, draft widget.Dropdown
}

func (v *Viewer) toolbar(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Fill(r, theme.Panel)
	r = c.Inset(r, theme.Pad, theme.Gap)
	if v.probe != nil && !c.Ring.Active() && r.Dx() < c.Dp(480) { // The readout and the tools do not both fit.
		readout(c, r, *v.probe, st.Status.Pixel)
		return
	}
	t := &v.tools
	signals := v.signals(st)
	zoom := c.Right(&r, 76)
	channel := c.Inset(c.Right(&r, 84), theme.Gap, 0)
	draft := image.Rectangle{}
	if v.probe == nil && r.Dx() > c.Dp(draftRoom) || r.Dx() > c.Dp(2*draftRoom) || v.request.Draft != 0 {
		draft = c.Right(&r, 80)
	}
	scope := c.Right(&r, theme.Row+theme.Gap)
	wipe := c.Right(&r, theme.Row+theme.Gap)
	signal := image.Rectangle{}
	if len(signals) > 1 {
		signal = c.Inset(c.Right(&r, 104), theme.Gap, 0)
	}
	v.drawSubject(c, r, st)
	if len(signals) > 1 {
		name := func(s effects.Signal) string { return ui.SentenceCase(s.String()) }
		v.request.Signal = choose(c, signal, &t.signal, "Signal", signals, v.shownSignal(st), name)
	}
	if !slices.Contains(signals[1:], v.request.Signal) {
		v.request.Signal = effects.Picture
	}
	compare := widget.Face{
		Icon: assets.CompareIcon,
		Tip:  "Compare with the selected node, or with the input (W)",
		Look: widget.Toggle(st.Compared != ""),
	}
	if t.compare.Layout(c, wipe, compare) {
		st.Do(ui.Compare{})
	}
	v.scopeButton(c, scope)
	if !draft.Empty() {
		v.request.Draft = choose(c, draft, &t.draft, "Draft", drafts, v.request.Draft, draftName)
	}
	channels := []view.Channel{view.AllChannels, view.Red, view.Green, view.Blue, view.Alpha}
	channelName := func(ch view.Channel) string { return channelNames[ch] }
	v.request.Channel = choose(c, channel, &t.channel, "Channel", channels, v.request.Channel, channelName)
	if scale := choose(c, zoom, &t.zoom, "Zoom", scales, v.viewport.scale, scaleName); scale != v.viewport.scale {
		v.viewport.setScale(scale)
	}
}

// drawSubject names what the viewer shows, or gives the values of the pixel under the pointer.
func (v *Viewer) drawSubject(c *widget.Context, r image.Rectangle, st *ui.State) {
	switch {
	case st.Trial != nil:
		c.Text(c.Inset(r, theme.Gap, 0), "Trying "+title(st), theme.Strong.In(theme.Caution))
	case v.probe != nil:
		readout(c, r, *v.probe, st.Status.Pixel)
	case st.Viewed != "":
		back := widget.Face{
			Icon:  assets.CloseIcon,
			Label: "Viewing " + title(st),
			Tip:   "Back to the output",
			Look:  widget.Active,
		}
		if v.tools.back.Left(c, &r, back) {
			st.Do(ui.View{})
		}
	default:
		c.Left(&r, theme.Gap)
		widget.CutLeft(&r, c.Text(r, "Output", theme.Strong)+c.Dp(theme.Pad))
		widget.CutLeft(&r, c.Text(r, title(st), theme.Label)+c.Dp(theme.Pad))
		frame := fmt.Sprint("frame ", st.Status.Frame)
		if !st.Status.Playing && st.Project.Output != "" && c.TextWidth(frame, theme.Caption) < r.Dx() {
			c.Text(r, frame, theme.Caption.In(theme.Dim))
		}
	}
}

// signals lists the signals of the viewed node that can be shown, beginning with its main one.
func (v *Viewer) signals(st *ui.State) []effects.Signal {
	def := st.Trial
	if n := shownNode(st); n != nil && def == nil {
		def, _ = st.Catalog.Lookup(n.Effect)
	}
	all := []effects.Signal{effects.Picture}
	if def != nil && def.Gives() == effects.Volume {
		all[0] = effects.Volume
	}
	for _, s := range st.Status.Signals {
		if s != effects.Picture && !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}

func (v *Viewer) shownSignal(st *ui.State) effects.Signal {
	return cmp.Or(v.request.Signal, v.signals(st)[0])
}

func scaleName(scale float64) string {
	if scale == 0 {
		return "Fit"
	}
	return fmt.Sprintf("%.0f%%", scale*100)
}

// choose lays out a dropdown of values. It returns the value that was picked, or current if none was.
func choose[T comparable](
	c *widget.Context, r image.Rectangle, d *widget.Dropdown, name string, values []T, current T, label func(T) string,
) T {
	c.Name(r, name)
	picked, ok := d.Layout(c, r, widget.Item{Label: label(current)}, func() (items []widget.Item) {
		for _, v := range values {
			items = append(items, widget.Item{Label: label(v), Checked: v == current})
		}
		return items
	})
	if !ok {
		return current
	}
	c.Redraw()
	return values[picked]
}
