package code

import (
	"image"
	"path/filepath"
	"slices"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

func (p *EffectPane) tabs(c *widget.Context, r image.Rectangle, effect Effect, faults diag.List) {
	r = c.Toolbar(r, theme.Panel)
	if p.add.Right(c, &r, widget.Face{Icon: assets.AddIcon, Tip: "New effect"}) {
		p.AskNew()
	}
	shown := p.syncFiles(effect)
	width := 0
	faces := make([]widget.Face, len(effect.Files))
	for i, file := range effect.Files {
		s := p.files[file.Name]
		faces[i] = widget.Face{Label: filepath.Base(file.Name), Tip: file.Name, Look: widget.Toggle(s == shown)}
		if s.unsaved() {
			faces[i].Label += " •"
		}
		errorHere := func(d diag.Diagnostic) bool { return d.Span.File == file.Name && d.Severity == diag.Error }
		if slices.ContainsFunc(faults, errorHere) {
			faces[i].Icon = assets.ErrorIcon
		}
		width += faces[i].Width(c)
	}
	p.first = min(p.first, len(faces)-1)
	if width <= r.Dx() {
		p.first = 0
	} else {
		if p.later.Right(c, &r, widget.Face{Label: "›", Tip: "Later files"}) {
			p.first = min(p.first+1, len(faces)-1)
		}
		if p.earlier.Right(c, &r, widget.Face{Label: "‹", Tip: "Earlier files"}) {
			p.first = max(p.first-1, 0)
		}
	}
	for i := p.first; i < len(faces) && !r.Empty(); i++ {
		if s := p.files[effect.Files[i].Name]; s.tab.Left(c, &r, faces[i]) {
			p.current[effect.ID] = s.file.Name
			s.wantFocus = true
		}
	}
}

func (p *EffectPane) toolbar(c *widget.Context, r image.Rectangle, s *openFile, effect Effect, do func(Action)) {
	r = c.Toolbar(r, theme.Panel)
	copying := widget.Face{Label: "Edit a copy", Tip: "Copy this effect to your own folder"}
	line, cell := s.lineAndCell(s.caret)
	status := "Line " + diag.Span{Line: line + 1, Col: cell + 1}.String()[1:]
	style := theme.Caption
	if s.readOnly {
		copying.Look = widget.Primary
		status = "Read-only"
		if p.refused {
			status = "Read-only: edit a copy to change it"
			style = style.In(theme.Caution)
		}
	} else {
		saving := widget.Face{Label: "Save", Tip: "Save and show the result (Ctrl+Enter)", Look: widget.Off}
		if slices.ContainsFunc(effect.Files, func(f library.File) bool { return p.files[f.Name].unsaved() }) {
			saving.Look = widget.Primary
		}
		if p.save.Right(c, &r, saving) {
			p.saveAll(s, effect, do)
			s.wantFocus = true
		}
		c.Right(&r, theme.Gap)
		outside := widget.Face{Label: "Open in editor", Tip: "Open this file in your own text editor"}
		if p.openOutside.Right(c, &r, outside) {
			do(OpenOutside{Disk: s.file.Disk})
		}
	}
	if p.copy.Right(c, &r, copying) {
		do(Copy{Effect: effect.ID})
	}
	widget.CutLeft(&r, c.Text(r, string(effect.ID), theme.Strong)+c.Dp(theme.Pad))
	c.Text(r, status, style)
}

// conflictBar draws the bar that tells of a file which changed on disk while it had unsaved text.
func (p *EffectPane) conflictBar(c *widget.Context, r image.Rectangle, s *openFile) {
	r = c.Toolbar(r, theme.Mix(theme.Panel, theme.Caution, 0.16))
	if p.keepMine.Right(c, &r, widget.Face{Label: "Keep mine"}) {
		s.conflict = false
		s.wantFocus = true
	}
	load := widget.Face{Label: "Load it", Tip: "Ctrl+Z brings your text back", Look: widget.Plain}
	if p.loadTheirs.Right(c, &r, load) {
		s.load()
		s.wantFocus = true
	}
	c.Icon(c.Left(&r, theme.Row), assets.WarningIcon, theme.Caution)
	c.Text(r, "This file has changed on disk", theme.Body)
}
