package code

import (
	"image"
	"maps"
	"slices"

	"gioui.org/io/key"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	service "github.com/weft/weft/library/language"
	"github.com/weft/weft/ui/problems"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Effect is what an EffectPane shows.
type Effect struct {
	ID       effects.ID     // "" for none
	Files    []library.File // as they are on disk
	Problems diag.List      // from any source; the pane shows only those that lie in Files

	// These tell the language service of the effect's parameters and includes. The Definition may be nil.
	Origin     library.Origin
	Definition *effects.Definition
}

// Action is something that an EffectPane asks for.
type Action interface{ isAction() }

// The actions.
type (
	// Save writes a file.
	Save struct{ Disk, Text string }
	// OpenOutside opens a file in the user's own editor.
	OpenOutside struct{ Disk string }
	// Copy forks an effect into the user's folder.
	Copy struct{ Effect effects.ID }
	// Create starts an effect in the user's folder, from one of author.Kinds.
	Create struct{ Name, Kind string }
)

func (Save) isAction()        {}
func (OpenOutside) isAction() {}
func (Copy) isAction()        {}
func (Create) isAction()      {}

// EffectPane edits the files of an effect. It keeps what was typed in each, whichever effect it shows.
type EffectPane struct {
	files   map[string]*openFile  // by the file's name
	current map[effects.ID]string // for each effect, the name of the file that was last shown
	wanted  diag.Span             // the place to show as soon as the pane has its file
	refused bool                  // The user has tried to change a read-only file.
	first   int                   // the first tab in view
	form    newEffectForm
	list    problems.List

	service  service.Service
	includes includeTabs
	rename   renameBar

	earlier, later, add, openOutside, copy, save, keepMine, loadTheirs widget.Button
}

// UnsavedFile is a file with changes that are not on disk.
type UnsavedFile struct {
	Effect effects.ID
	File   library.File // as last seen on disk
	Text   string
	Base   checksum.Sum // the checksum of the version on disk that Text started from
}

// Unsaved returns each file with changes that are not on disk.
func (p *EffectPane) Unsaved() []UnsavedFile {
	var typed []UnsavedFile
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if s := p.files[name]; s.unsaved() && (s.stored == nil || *s.stored != s.text) {
			typed = append(typed, UnsavedFile{s.effect, s.file, s.text, s.base})
		}
	}
	return typed
}

// Restore brings back what Unsaved returned, as an undo step. If the file has changed since, the pane says so.
func (p *EffectPane) Restore(typed UnsavedFile) {
	s := p.fileFor(typed.Effect, typed.File)
	s.setText(typed.Text)
	s.setMarkers(nil)
	s.file = typed.File
	s.base = typed.Base
	s.stored = nil
	s.conflict = typed.Base != checksum.Unknown && typed.Base != checksum.Of([]byte(typed.File.Text))
	p.current[typed.Effect] = typed.File.Name
}

// Base returns the sum of the text that a file is expected to hold: the version that the pane loaded or last saved.
func (p *EffectPane) Base(disk string) checksum.Sum {
	for _, s := range p.files {
		if s.file.Disk == disk {
			return s.base
		}
	}
	return checksum.Unknown
}

// Saved records that a file was written. The pane would not see that while it shows another effect.
func (p *EffectPane) Saved(save Save) {
	for _, s := range p.files {
		if s.file.Disk != save.Disk {
			continue
		}
		s.base = checksum.Of([]byte(save.Text))
		if s.file.Text != save.Text {
			s.stored = &save.Text
		}
	}
}

// GoTo shows a place, as soon as the pane has its file.
func (p *EffectPane) GoTo(place diag.Span) { p.wanted = place }

// AskNew shows the form that starts an effect.
func (p *EffectPane) AskNew() { p.form.show() }

// Layout draws the pane over r. It calls do with whatever the user asks for.
func (p *EffectPane) Layout(c *widget.Context, r image.Rectangle, effect Effect, do func(Action)) {
	c.Fill(r, theme.Canvas)
	effect.Files = p.tabsOf(effect)
	s := p.syncFiles(effect)
	if p.form.open || effect.ID == "" {
		p.form.layout(c, r, effect.ID != "", do)
		return
	}
	if s == nil {
		c.TextCenter(r, "There is no code to show for "+string(effect.ID), theme.Label)
		return
	}
	p.attachService(s, effect)
	p.keys(c, s, effect, do)
	faults := slices.DeleteFunc(slices.Clone(effect.Problems), func(d diag.Diagnostic) bool {
		return !slices.ContainsFunc(effect.Files, func(f library.File) bool { return f.Name == d.Span.File })
	})
	faults = distinct(faults)
	p.tabs(c, c.Top(&r, theme.Bar), effect, faults)
	p.toolbar(c, c.Bottom(&r, theme.Bar), s, effect, do)
	s.conflict = s.conflict && s.unsaved()
	if s.conflict {
		p.conflictBar(c, c.Top(&r, theme.Bar), s)
	}
	p.layoutRename(c, &r, s)
	if fault, ok := listFaults(c, &r, &p.list, faults); ok {
		p.GoTo(fault.Span)
	}
	s.setMarkers(slices.DeleteFunc(faults, func(d diag.Diagnostic) bool { return d.Span.File != s.file.Name }))
	s.layout(c, r, "Code")
	p.followLink(c, s)
}

// distinct removes the repeats of a fault that several nodes have.
func distinct(faults diag.List) diag.List {
	seen := map[diag.Diagnostic]bool{}
	for i := range faults {
		faults[i].Node = ""
		faults[i].Excerpt = diag.Excerpt{} // The editor shows the line itself.
	}
	return slices.DeleteFunc(faults, func(d diag.Diagnostic) bool {
		what := diag.Diagnostic{Span: d.Span, Message: d.Message}
		repeat := seen[what]
		seen[what] = true
		return repeat
	})
}

// fileFor returns the editing state of a file, and creates it if the file is not open yet.
func (p *EffectPane) fileFor(effect effects.ID, file library.File) *openFile {
	if p.files == nil {
		p.files = map[string]*openFile{}
		p.current = map[effects.ID]string{}
	}
	s := p.files[file.Name]
	if s == nil {
		s = &openFile{effect: effect, file: file, base: checksum.Of([]byte(file.Text))}
		s.language = languageOf(file.Name)
		if service.IsShared(file.Name) {
			s.language = wgsl
		}
		s.readOnly = file.Disk == ""
		s.splice(0, 0, file.Text)
		p.files[file.Name] = s
	}
	return s
}

// syncFiles brings the open files up to date with an effect's files on disk, and returns the one to show, or nil.
func (p *EffectPane) syncFiles(effect Effect) (shown *openFile) {
	for _, file := range effect.Files {
		s := p.fileFor(effect.ID, file)
		s.updateFromDisk(file)
		if p.wanted.File == file.Name {
			s.goTo(p.wanted)
			p.current[effect.ID] = file.Name
			p.wanted = diag.Span{}
			p.form.open = false
		}
	}
	for _, file := range effect.Files {
		if shown == nil || file.Name == p.current[effect.ID] {
			shown = p.files[file.Name]
		}
	}
	return shown
}

func (p *EffectPane) keys(c *widget.Context, s *openFile, effect Effect, do func(Action)) {
	result := s.update(c)
	for ev := range c.Events(key.Filter{Focus: &s.editor, Name: "S", Required: key.ModShortcut}) {
		result.submitted = result.submitted || ev.(key.Event).State == key.Press
	}
	// A dragged number reaches the picture by way of the file, so it is saved as soon as the last save has arrived.
	if result.submitted || s.scrubbed && s.sent == nil && !s.conflict {
		s.scrubbed = false
		p.saveAll(s, effect, do)
	}
	if result.rename {
		p.rename.open(s)
	}
	p.refused = s.readOnly && (p.refused || result.refused)
}

// saveAll saves the effect's files together, since adding a parameter changes two of them. A file that has also
// changed on disk is skipped, unless it is the one shown, where the user can see the warning.
func (p *EffectPane) saveAll(shown *openFile, effect Effect, do func(Action)) {
	for _, file := range effect.Files {
		if s := p.files[file.Name]; s.unsaved() && (s == shown || !s.conflict) {
			do(s.save())
		}
	}
}
