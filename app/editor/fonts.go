package editor

import (
	"fmt"
	"path/filepath"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/media/text"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/dialog"
)

// askFont asks for a font file if ref names a parameter that chooses a font, and reports whether it does.
func (m *mediaChooser) askFont(ref graph.FileRef) bool {
	n := m.state.Doc.Nodes[ref.Node]
	if n == nil {
		return false
	}
	def, ok := m.state.Catalog.Lookup(n.Effect)
	if !ok {
		return false
	}
	if p, ok := def.Param(ref.Param); !ok || p.UI.Control != effects.FontControl {
		return false
	}
	d := &dialog.File{Title: "Add a font file to the project", Verb: "Add", Extensions: text.FontExtensions}
	m.choose(d, func(path string) {
		m.tasks.Start(func() func() {
			family, err := text.ReadFamily(path)
			if err != nil {
				return func() { m.dialogs.Warn(fmt.Errorf("cannot use %s: %w", filepath.Base(path), err)) }
			}
			return func() { m.useFont(ref, def, family) }
		})
	})
	return true
}

// useFont adds a family's file to the project, and sets a node's text in the very face that the file holds.
func (m *mediaChooser) useFont(ref graph.FileRef, def *effects.Definition, family text.Family) {
	choice := graph.Batch{Name: "Add font file"}
	for _, p := range def.Params {
		set := graph.SetValue{Node: ref.Node, Param: p.Name}
		switch {
		case p.Name == ref.Param:
			set.Value = effects.Text(family.Name)
		case p.Uniform == effects.FontWeight && p.Default.Kind == effects.NumberKind && family.Weight > 0:
			set.Value = effects.Number(family.Weight)
		case p.Uniform == effects.FontItalic && p.Default.Kind == effects.BoolKind:
			set.Value = effects.Bool(family.Italic)
		default:
			continue
		}
		choice.Edits = append(choice.Edits, set)
	}
	// The fonts belong to the project, even while a component is open.
	before := m.state.Project
	m.state.Do(ui.Edit{Edit: graph.SetFont{New: family.File}, Project: true})
	m.state.Do(ui.Edit{Edit: choice, Continues: m.state.Project != before})
}
