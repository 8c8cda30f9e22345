package inspector

import (
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var sizeModeNames = []string{
	graph.AutomaticSize: "Automatic",
	graph.ProjectSize:   "The project's",
	graph.InputSize:     "Its input's",
	graph.FileSize:      "Its file's",
	graph.FractionSize:  "A fraction",
	graph.OwnSize:       "Its own",
}

// resolutionSection holds the controls for the size of a node.
type resolutionSection struct {
	open                    bool
	header                  widget.Area
	mode                    widget.Dropdown
	fraction, width, height widget.Slider
}

func (s *resolutionSection) layout(f form, rest *image.Rectangle) {
	if f.def == nil || len(f.companions) > 0 || len(f.def.Passes) == 0 && f.def.Interface == nil ||
		f.n.ID == graph.ControlsID || f.n.IsPort() {
		return
	}
	c := f.c
	size := image.Pt(f.st.Project.Width, f.st.Project.Height)
	if layout, ok := f.st.Status.Layouts[graph.PathID(f.st.Scope, f.n.ID)]; ok {
		size = layout.Size
	}
	header := *rest
	if section(c, rest, &s.header, "resolution", s.open) {
		s.open = !s.open
	}
	pixels := fmt.Sprintf("%d × %d", size.X, size.Y)
	header.Max.Y = rest.Min.Y
	header = c.Inset(header, theme.Margin, 0)
	c.Text(widget.CutRight(&header, c.TextWidth(pixels, theme.Caption)), pixels, theme.Caption)
	if !s.open {
		return
	}
	s.modeRow(f, rest, size)
	r := f.n.Resolution
	number := func(name string, slider *widget.Slider, v float64, scale widget.Scale, set func(float64)) {
		label, field := row(c, rest, 1)
		c.Text(label, name, theme.Label)
		c.Name(field, name)
		if v, phase := slider.Layout(c, field, v, scale); phase != widget.Unchanged {
			set(v)
			edit := graph.SetResolution{Node: f.n.ID, Resolution: r}
			f.st.Do(ui.Edit{Edit: edit, Continues: phase == widget.Continued})
		}
	}
	switch r.Mode {
	case graph.FractionSize:
		scale := widget.Scale{Min: 0.01, Max: graph.MaxFraction, Step: 0.01, Loose: true}
		number("Fraction", &s.fraction, r.Fraction, scale, func(v float64) { r.Fraction = v })
	case graph.OwnSize:
		number("Width", &s.width, float64(r.Width), ui.SizeScale, func(v float64) { r.Width = int(v) })
		number("Height", &s.height, float64(r.Height), ui.SizeScale, func(v float64) { r.Height = int(v) })
	}
}

// modeRow offers the modes that suit the node. size is the size that it has now.
func (s *resolutionSection) modeRow(f form, rest *image.Rectangle, size image.Point) {
	readsPicture := slices.ContainsFunc(f.def.Params, func(p effects.Param) bool {
		return p.File.Takes(effects.PictureMedia) || p.File.Takes(effects.VideoMedia)
	})
	var modes []graph.SizeMode
	var names []string
	for i, name := range sizeModeNames {
		mode := graph.SizeMode(i)
		unsuited := mode == graph.FileSize && !readsPicture || mode == graph.InputSize && f.def.IsStarter()
		if !unsuited || mode == f.n.Resolution.Mode {
			modes = append(modes, mode)
			names = append(names, name)
		}
	}
	label, field := row(f.c, rest, 1)
	f.c.Text(label, "Size", theme.Label)
	f.c.Name(field, "Node size")
	i, ok := s.mode.Pick(f.c, field, names, slices.Index(modes, f.n.Resolution.Mode))
	if !ok || modes[i] == f.n.Resolution.Mode {
		return
	}
	r := graph.Resolution{Mode: modes[i]}
	switch r.Mode {
	case graph.FractionSize:
		r.Fraction = 0.5
	case graph.OwnSize:
		r.Width = size.X
		r.Height = size.Y
	}
	f.st.Edit(graph.SetResolution{Node: f.n.ID, Resolution: r})
}
