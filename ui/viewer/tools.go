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

var channelNames = []string{view.AllChannels: "Colour", view.Red: "Red", view.Green: "Green", view.Blue: "Blue", view.Alpha: "Alpha"}

var scales = []float64{0, 0.5, 1, 2, 4, 8, 16}

// tools are the controls above the picture.
type tools struct {
	back, compare, scope  widget.Button
	signal, channel, zoom widget.Dropdown
}

func (v *Viewer) toolbar(c *widget.Context, r image.Rectangle, st *ui.State) {
	c.Fill(r, theme.Panel)
	r = c.Inset(r, theme.Pad, theme.Gap)
	if v.probe != nil && !c.Ring.Active() && r.Dx() < c.Dp(480) { // there is no room for both
		readout(c, r, *v.probe, st.Status.Pixel)
		return
	}
	t, signals := &v.tools, v.signals(st)
	zoom, channel := c.Right(&r, 76), c.Inset(c.Right(&r, 84), theme.Gap, 0)
	scope := c.Right(&r, theme.Row+theme.Gap)
	wipe, signal := c.Right(&r, theme.Row+theme.Gap), image.Rectangle{}
	if len(signals) > 1 {
		signal = c.Inset(c.Right(&r, 104), theme.Gap, 0)
	}
	v.subject(c, r, st)
	if len(signals) > 1 {
		name := func(s effects.Signal) string { return ui.Wording(s.String()) }
		v.request.Signal = choose(c, signal, &t.signal, "Signal", signals, v.showing(st), name)
	}
	if !slices.Contains(signals[1:], v.request.Signal) {
		v.request.Signal = effects.Picture
	}
	if t.compare.Layout(c, wipe, widget.Face{Icon: assets.CompareIcon, Tip: "Compare with the selected node, or with the input (W)", Look: widget.Toggle(st.Compared != "")}) {
		st.Do(ui.Compare{})
	}
	v.scopeButton(c, scope)
	channels := []view.Channel{view.AllChannels, view.Red, view.Green, view.Blue, view.Alpha}
	v.request.Channel = choose(c, channel, &t.channel, "Channel", channels, v.request.Channel, func(ch view.Channel) string { return channelNames[ch] })
	if scale := choose(c, zoom, &t.zoom, "Zoom", scales, v.lens.scale, scaleName); scale != v.lens.scale {
		v.lens.set(scale)
	}
}

// subject says what the viewer shows, or what the pixel under the pointer holds.
func (v *Viewer) subject(c *widget.Context, r image.Rectangle, st *ui.State) {
	switch {
	case st.Trial != nil:
		c.Text(c.Inset(r, theme.Gap, 0), "Trying "+title(st), theme.Strong.In(theme.Caution))
	case v.probe != nil:
		readout(c, r, *v.probe, st.Status.Pixel)
	case st.Viewed != "":
		if v.tools.back.Left(c, &r, widget.Face{Icon: assets.CloseIcon, Label: "Viewing " + title(st), Tip: "Back to the output", Look: widget.Active}) {
			st.Do(ui.View{})
		}
	default:
		c.Left(&r, theme.Gap)
		widget.CutLeft(&r, c.Text(r, "Output", theme.Strong)+c.Dp(theme.Pad))
		widget.CutLeft(&r, c.Text(r, title(st), theme.Label)+c.Dp(theme.Pad))
		if frame := fmt.Sprint("frame ", st.Status.Frame); !st.Status.Playing && st.Doc.Output != "" && c.TextWidth(frame, theme.Caption) < r.Dx() {
			c.Text(r, frame, theme.Caption.In(theme.Dim))
		}
	}
}

// signals lists what can be shown of the viewed node, beginning with what it chiefly makes.
func (v *Viewer) signals(st *ui.State) []effects.Signal {
	def := st.Trial
	if n := st.Doc.Nodes[cmp.Or(st.Viewed, st.Doc.Output)]; n != nil && def == nil {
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

func (v *Viewer) showing(st *ui.State) effects.Signal {
	return cmp.Or(v.request.Signal, v.signals(st)[0])
}

func scaleName(scale float64) string {
	if scale == 0 {
		return "Fit"
	}
	return fmt.Sprintf("%.0f%%", scale*100)
}

// choose lays out a dropdown of values, and returns the one picked or else current.
func choose[T comparable](c *widget.Context, r image.Rectangle, d *widget.Dropdown, name string, values []T, current T, label func(T) string) T {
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
