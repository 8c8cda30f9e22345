package inspector

import (
	"image"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/media/text"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// pollInterval is how often the window looks whether a font has been read.
const pollInterval = 25 * time.Millisecond

// background holds a result that takes too long to find within an interface frame.
type background[K comparable, V any] struct {
	key     K
	value   V
	done    bool
	pending chan V // nil unless the work is running
}

// get returns the result for a key, and whether it is ready. Until then it returns the last result. Only one piece of
// work runs at a time.
func (b *background[K, V]) get(c *widget.Context, key K, work func() V) (V, bool) {
	select {
	case b.value = <-b.pending:
		b.pending = nil
		b.done = true
	default:
	}
	if b.pending == nil && (!b.done || key != b.key) {
		result := make(chan V, 1)
		b.key = key
		b.pending = result
		go func() { result <- work() }()
	}
	if b.pending != nil {
		c.RedrawAt(c.Now.Add(pollInterval))
	}
	return b.value, b.pending == nil
}

// typeWidgets are the widgets of a control for a font, for one of its axes, or for the value on an axis.
type typeWidgets struct {
	list fontList
	axes background[fontKey, []text.AxisRange]
}

// fontKey identifies a choice of font.
type fontKey struct {
	family string
	italic bool
	files  string // the project's font files, joined
}

func (k *control) typeWidgets() *typeWidgets {
	if k.fonts == nil {
		k.fonts = new(typeWidgets)
	}
	return k.fonts
}

// projectFonts returns the project's font files. A component's body has none of its own.
func projectFonts(st *ui.State) []string {
	if st.Project != nil {
		return st.Project.Fonts
	}
	return st.Doc.Fonts
}

func joinedPaths(paths []string) string { return strings.Join(paths, "\x00") }

// font lays out the control that chooses a font family.
func (w *typeWidgets) font(f form, r image.Rectangle, k *control, v effects.Value) (effects.Value, widget.Phase) {
	choice, ok := w.list.layout(f.c, r, v.Text, projectFonts(f.st))
	if ok && choice.kind == addFileRow {
		f.st.Do(ui.PickFile{File: graph.FileRef{Node: f.n.ID, Param: k.param.Name}})
		return v, widget.Unchanged
	}
	return effects.Text(choice.Name), once(ok)
}

// axisRanges returns the axes of the node's font, and whether they are known yet.
func (w *typeWidgets) axisRanges(f form) ([]text.AxisRange, bool) {
	p, ok := f.def.FontParam()
	if !ok {
		return nil, true
	}
	paths := projectFonts(f.st)
	key := fontKey{f.value(p.Name).Text, f.value(effects.FontItalic).Num != 0, joinedPaths(paths)}
	return w.axes.get(f.c, key, func() []text.AxisRange {
		block := text.Block{Font: key.family, Files: text.NewFontFiles(paths), Weight: 400, Italic: key.italic}
		return block.AxisRanges()
	})
}

// axis lays out the list of the font's axes. Choosing one also sets its value to the font's default, so that the
// letters do not jump.
func (w *typeWidgets) axis(f form, r image.Rectangle, k *control, v effects.Value) {
	axes, known := w.axisRanges(f)
	items := []widget.Item{{Label: "None", Checked: v.Text == ""}}
	for _, axis := range axes {
		items = append(items, widget.Item{Label: axis.Name, Detail: axis.Tag, Checked: axis.Tag == v.Text})
	}
	shown := widget.Item{Label: v.Text}
	switch i := slices.IndexFunc(items, func(item widget.Item) bool { return item.Checked }); {
	case i >= 0:
		shown = items[i]
	case known:
		shown.Label += " (not in this font)"
	}
	if known && len(axes) == 0 {
		items = append(items, widget.Item{Label: "This font is not variable", Disabled: true})
	}
	picked, ok := k.dropdown.Layout(f.c, r, shown, func() []widget.Item { return items })
	if !ok || items[picked].Checked {
		return
	}
	f = f.asOneStep()
	f.change(k, v, effects.Text(items[picked].Detail), widget.Began)
	if value, ok := f.def.Param(k.param.UI.Pair); ok && picked > 0 {
		paired := &control{param: value, whole: value, target: graph.Whole(value.Name)}
		f.change(paired, f.shownValue(paired), effects.Number(axes[picked-1].Default), widget.Began)
	}
}

// withAxisRange returns a control's parameter. If that holds the value on an axis, its slider spans that axis.
func withAxisRange(f form, k *control) *effects.Param {
	tag, ok := f.def.AxisParam(k.param.Name)
	if !ok {
		return k.param
	}
	axes, _ := k.typeWidgets().axisRanges(f)
	i := slices.IndexFunc(axes, func(axis text.AxisRange) bool { return axis.Tag == f.value(tag.Name).Text })
	if i < 0 || axes[i].Min >= axes[i].Max {
		return k.param
	}
	p := *k.param
	p.Min = effects.Number(axes[i].Min)
	p.Max = effects.Number(axes[i].Max)
	if axes[i].Max-axes[i].Min < 10 {
		p.Step = effects.Number(0.01)
	}
	return &p
}
