package code

import (
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"gioui.org/io/key"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	"github.com/weft/weft/library/author"
	service "github.com/weft/weft/library/language"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Typed returns an effect for the language service, with its shaders as they are in the pane. It reports whether any
// of them differs from its file.
func (p *EffectPane) Typed(effect Effect) (typed service.Effect, unsaved bool) {
	typed = service.Effect{Origin: effect.Origin, Definition: effect.Definition, Texts: map[string]string{}}
	for _, file := range effect.Files {
		if s := p.files[file.Name]; s != nil && service.IsShader(file.Name) && !service.IsShared(file.Name) {
			typed.Texts[file.Name] = s.text
			unsaved = unsaved || s.unsaved()
		}
	}
	return typed, unsaved
}

// includeTabs remembers the shared includes of the effect that was last shown.
type includeTabs struct {
	effect effects.ID
	texts  map[string]string // the shaders that they were found in
	files  []library.File
}

// tabsOf returns the files that get a tab: an effect's own, and then the shared includes of its shaders.
func (p *EffectPane) tabsOf(effect Effect) []library.File {
	isSetting := func(f library.File) bool { return filepath.Base(f.Name) == author.EditorSettingsFile }
	effect.Files = slices.DeleteFunc(slices.Clone(effect.Files), isSetting)
	for _, file := range effect.Files {
		p.fileFor(effect.ID, file)
	}
	typed, _ := p.Typed(effect)
	if t := &p.includes; t.effect != effect.ID || !maps.Equal(t.texts, typed.Texts) {
		var names []string
		for name := range typed.Texts {
			names = append(names, p.service.Open(typed, name).SharedIncludes()...)
		}
		slices.Sort(names)
		*t = includeTabs{effect: effect.ID, texts: typed.Texts}
		for _, name := range slices.Compact(names) {
			t.files = append(t.files, library.File{Name: name, Text: shaders.SharedText(name)})
		}
	}
	return append(effect.Files, p.includes.files...)
}

// attachService lets the editor of a shader ask the language service.
func (p *EffectPane) attachService(s *openFile, effect Effect) {
	if service.IsShader(s.file.Name) {
		s.assist.document = func() *service.Document {
			typed, _ := p.Typed(effect)
			return p.service.Open(typed, s.file.Name)
		}
	}
}

// followLink shows the definition that the user has asked for, if any.
func (p *EffectPane) followLink(c *widget.Context, s *openFile) {
	offset := s.assist.link - 1
	s.assist.link = 0
	if offset < 0 || s.assist.document == nil {
		return
	}
	place, ok := s.assist.document().Definition(min(offset, len(s.text)))
	if target := p.files[place.File]; ok && target != nil && place.Start <= len(target.text) {
		line := target.lineOf(place.Start)
		start, _ := target.line(line)
		col := utf8.RuneCountInString(target.text[start:place.Start])
		p.GoTo(diag.Span{File: place.File, Line: line + 1, Col: col + 1})
		c.Redraw()
	}
}

// renameBar asks for the new spelling of a name.
type renameBar struct {
	file          *openFile // nil while the bar is closed
	version       int       // of that file when the bar was opened
	name          service.Range
	refusal       error // why the name cannot be renamed at all, or nil
	fault         error // why the last spelling was refused, or nil
	input         widget.Input
	accept, close widget.Button
}

func (b *renameBar) open(s *openFile) {
	if s.assist.document == nil {
		return
	}
	b.file = s
	b.version = s.version
	b.fault = nil
	b.name, b.refusal = s.assist.document().Renameable(s.caret)
	if b.refusal == nil {
		b.input.SingleLine = true
		b.input.Submit = true
		b.input.SelectAndFocus(s.text[b.name.Start:b.name.End])
	}
}

// layoutRename draws the bar, if it is open, in a strip that it cuts off the top of r.
func (p *EffectPane) layoutRename(c *widget.Context, r *image.Rectangle, s *openFile) {
	b := &p.rename
	if b.file != s || b.version != s.version {
		b.file = nil
		return
	}
	bar := c.Toolbar(c.Top(r, theme.Bar), theme.Raised)
	done := b.close.Right(c, &bar, widget.Face{Icon: assets.CloseIcon, Tip: "Stop renaming (Esc)"})
	for range c.Events(key.Filter{Focus: &b.input.Editor, Name: key.NameEscape}) {
		done = true
	}
	fault := b.refusal
	if fault == nil {
		accepted := b.accept.Right(c, &bar, widget.Face{Label: "Rename", Tip: "In all of the effect's shaders (Enter)"})
		if b.input.Update(c).Submitted || accepted {
			b.fault = p.renameTo(s, b.input.Text())
			done = b.fault == nil
		}
		field := c.Left(&bar, 180)
		c.Name(field, "New name")
		b.input.DrawBoxed(c, field, theme.Code)
		c.Left(&bar, theme.Pad)
		fault = b.fault
	}
	if fault != nil {
		c.Name(bar, fault.Error())
		c.Text(bar, "Cannot rename: "+fault.Error(), theme.Caption.In(theme.Caution))
	}
	if done {
		b.file = nil
		s.wantFocus = true
		c.Redraw()
	}
}

// renameTo changes all the files that use the name, or none of them.
func (p *EffectPane) renameTo(s *openFile, name string) error {
	d := s.assist.document()
	edits, err := d.Rename(p.rename.name.Start, name)
	if err != nil {
		return err
	}
	for file := range edits {
		if open := p.files[file]; open == nil || open.readOnly || open.text != d.Text(file) {
			return fmt.Errorf("%s uses it, and cannot be changed here", filepath.Base(file))
		}
	}
	for file, list := range edits {
		p.files[file].applyEdits(list)
	}
	return nil
}
