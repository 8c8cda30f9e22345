package inspector

import (
	"fmt"
	"image"
	"path/filepath"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// project is the page of the document's own settings.
type project struct {
	scroll                  widget.Scroll
	width, height, exposure widget.Slider
	times                   [len(ui.TimeSettings)]widget.Slider
	curve                   widget.Dropdown
	audio                   ui.FileButton
	add                     widget.Button
	remove                  []widget.Button // one for each library
	removeFont              []widget.Button // one for each font
}

func (p *project) layout(c *widget.Context, r image.Rectangle, st *ui.State) {
	doc := st.Project
	top := c.Inset(c.Top(&r, theme.Bar+theme.Margin), theme.Margin, theme.Pad-2)
	nodeCount := diag.Count(len(doc.Nodes), "node")
	effectCount := diag.Count(len(st.Catalog.All()), "effect")
	heading(c, top, "Project", fmt.Sprintf("%s  ·  %s to choose from", nodeCount, effectCount))
	p.scroll.Layout(c, r, func(rest *image.Rectangle) {
		paragraph(c, rest, "Select a node to see its parameters.", theme.Label)
		rule(c, rest)
		c.Top(rest, theme.Pad)
		setting := func(name string, s *widget.Slider, v float64, scale widget.Scale, edit func(float64) graph.Edit) {
			label, field := row(c, rest, 1)
			c.Text(label, name, theme.Label)
			c.Name(field, name)
			if v, phase := s.Layout(c, field, v, scale); phase != widget.Unchanged {
				st.Do(ui.Edit{Edit: edit(v), Continues: phase == widget.Continued, Project: true})
			}
		}
		setting("Width", &p.width, float64(doc.Width), ui.SizeScale, func(v float64) graph.Edit {
			return graph.SetSize{Width: int(v), Height: doc.Height}
		})
		setting("Height", &p.height, float64(doc.Height), ui.SizeScale, func(v float64) graph.Edit {
			return graph.SetSize{Width: doc.Width, Height: int(v)}
		})
		for i, s := range ui.TimeSettings {
			setting(s.Name, &p.times[i], s.Value(doc), s.Scale, func(v float64) graph.Edit { return s.Edit(doc, v) })
		}
		p.toneCurve(c, rest, st)
		stops := widget.Scale{Min: -graph.MaxExposure, Max: graph.MaxExposure, Step: 0.05, Loose: true, Unit: " stops"}
		setting("Exposure", &p.exposure, doc.Tone.Exposure, stops, func(v float64) graph.Edit {
			return graph.SetExposure{Stops: v}
		})
		label, field := row(c, rest, 1)
		c.Text(label, "Audio", theme.Label)
		p.audio.Layout(c, field, st, graph.FileRef{Param: graph.AudioParam, Path: doc.Audio})
		p.libraries(c, rest, st)
		p.fonts(c, rest, st)
	})
}

func (p *project) libraries(c *widget.Context, rest *image.Rectangle, st *ui.State) {
	bar := sectionBar(c, rest)
	if p.add.Right(c, &bar, widget.Face{Icon: assets.AddIcon, Tip: "Add a folder or a zip of effects"}) {
		st.Do(ui.AddLibrary{})
	}
	c.Text(bar, "Libraries", theme.Strong)
	if dir, ok := removablePaths(c, rest, &p.remove, "library", st.Doc.Libraries.Dirs()); ok {
		st.Edit(graph.RemoveLibrary{Dir: dir})
	}
}

// fonts lists the font files that the project brings with it, if there are any.
func (p *project) fonts(c *widget.Context, rest *image.Rectangle, st *ui.State) {
	if len(st.Doc.Fonts) == 0 {
		return
	}
	c.Text(sectionBar(c, rest), "Fonts", theme.Strong)
	if path, ok := removablePaths(c, rest, &p.removeFont, "font", st.Doc.Fonts); ok {
		st.Edit(graph.SetFont{Old: path})
	}
}

// sectionBar draws a rule, and returns the space for the heading under it.
func sectionBar(c *widget.Context, rest *image.Rectangle) image.Rectangle {
	c.Top(rest, theme.Gap)
	rule(c, rest)
	c.Top(rest, theme.Pad)
	return c.Inset(c.Top(rest, theme.Row), theme.Margin, 0)
}

// removablePaths lists paths, each with a button that removes it, and returns the one whose button was clicked.
func removablePaths(
	c *widget.Context, rest *image.Rectangle, buttons *[]widget.Button, kind string, paths []string,
) (removed string, ok bool) {
	if len(*buttons) != len(paths) {
		*buttons = make([]widget.Button, len(paths))
	}
	for i, path := range paths {
		line := c.Inset(*rest, theme.Margin, 0)
		side := c.Right(&line, theme.Row+theme.Gap)
		tip := "Remove the " + kind + " " + filepath.Base(path)
		face := widget.Face{Icon: assets.CloseIcon, Tip: tip, Look: widget.Quiet}
		if (*buttons)[i].Layout(c, c.Top(&side, theme.Row), face) {
			removed, ok = path, true
		}
		c.Top(&line, theme.Gap)
		widget.CutTop(rest, c.Paragraph(line, path, theme.Label)+c.Dp(theme.Pad))
	}
	return removed, ok
}

func (p *project) toneCurve(c *widget.Context, rest *image.Rectangle, st *ui.State) {
	label, field := row(c, rest, 1)
	c.Text(label, "Tone curve", theme.Label)
	c.Name(field, "Tone curve")
	names := effects.CurveNames()
	for i := range names {
		names[i] = ui.SentenceCase(names[i])
	}
	if i, ok := p.curve.Pick(c, field, names, int(st.Doc.Tone.Curve)); ok {
		st.Edit(graph.SetToneCurve{Name: effects.CurveNames()[i]})
	}
}
