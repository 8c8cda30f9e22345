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
	shown, width := p.open(effect), 0
	faces := make([]widget.Face, len(effect.Files))
	for i, file := range effect.Files {
		s := p.sheets[file.Name]
		faces[i] = widget.Face{Label: filepath.Base(file.Name), Tip: file.Name, Look: widget.Toggle(s == shown)}
		if s.unsaved() {
			faces[i].Label += " •"
		}
		if slices.ContainsFunc(faults, func(d diag.Diagnostic) bool { return d.Span.File == file.Name && d.Severity == diag.Error }) {
			faces[i].Icon = assets.ErrorIcon
		}
		width += faces[i].Width(c)
	}
	if p.first = min(p.first, len(faces)-1); width <= r.Dx() {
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
		if s := p.sheets[effect.Files[i].Name]; s.tab.Left(c, &r, faces[i]) {
			p.current[effect.ID], s.wantFocus = s.file.Name, true
		}
	}
}

func (p *EffectPane) toolbar(c *widget.Context, r image.Rectangle, s *sheet, effect Effect, do func(Action)) {
	r = c.Toolbar(r, theme.Panel)
	copying := widget.Face{Label: "Edit a copy", Tip: "Copy this effect to your own folder"}
	line, cell := s.place(s.caret)
	status, style := "Line "+diag.Span{Line: line + 1, Col: cell + 1}.String()[1:], theme.Caption
	if s.readOnly {
		copying.Look, status = widget.Primary, "Read-only"
		if p.refused {
			status, style = "Read-only: edit a copy to change it", style.In(theme.Caution)
		}
	} else {
		saving := widget.Face{Label: "Save", Tip: "Save and show the result (Ctrl+Enter)", Look: widget.Off}
		if slices.ContainsFunc(effect.Files, func(f library.File) bool { return p.sheets[f.Name].unsaved() }) {
			saving.Look = widget.Primary
		}
		if p.store.Right(c, &r, saving) {
			p.saveAll(s, effect, do)
			s.wantFocus = true
		}
		c.Right(&r, theme.Gap)
		if p.outside.Right(c, &r, widget.Face{Label: "Open in editor", Tip: "Open this file in your own text editor"}) {
			do(OpenOutside{Disk: s.file.Disk})
		}
	}
	if p.copy.Right(c, &r, copying) {
		do(Copy{Effect: effect.ID})
	}
	widget.CutLeft(&r, c.Text(r, string(effect.ID), theme.Strong)+c.Dp(theme.Pad))
	c.Text(r, status, style)
}

func (p *EffectPane) notice(c *widget.Context, r image.Rectangle, s *sheet) {
	r = c.Toolbar(r, theme.Mix(theme.Panel, theme.Caution, 0.16))
	if p.mine.Right(c, &r, widget.Face{Label: "Keep mine"}) {
		s.conflict, s.wantFocus = false, true
	}
	if p.theirs.Right(c, &r, widget.Face{Label: "Load it", Tip: "Ctrl+Z brings your text back", Look: widget.Plain}) {
		s.load()
		s.wantFocus = true
	}
	c.Icon(c.Left(&r, theme.Row), assets.WarningIcon, theme.Caution)
	c.Text(r, "This file has changed on disk", theme.Body)
}
