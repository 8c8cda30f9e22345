package graph

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/numbered"
)

// These are the values of Param in a FileRef that belongs to the document and not to a node.
const (
	AudioParam = "audio"
	FontParam  = "font"
)

// FileRef is one use of a file. It is a node's value that was made by effects.File. If Node is empty, it is instead
// the document's Audio or one of its Fonts.
type FileRef struct {
	Node  NodeID
	Param string
	Path  string // absolute
	// Component names the component whose body holds the node. It is empty for the top level.
	Component effects.ID
}

// Files lists, in a stable order, the files on disk that the document names.
func (d *Document) Files() []FileRef {
	var refs []FileRef
	if isOnDisk(d.Audio) {
		refs = append(refs, FileRef{Param: AudioParam, Path: d.Audio})
	}
	for _, path := range d.Fonts {
		refs = append(refs, FileRef{Param: FontParam, Path: path})
	}
	refs = d.appendNodeFiles(refs, "")
	for _, id := range d.ComponentIDs() {
		if d.OwnsComponent(id) && !d.Expanded {
			refs = d.Components[id].Body.appendNodeFiles(refs, id)
			refs = d.Components[id].Body.appendDefaultFiles(refs, id)
		}
	}
	return refs
}

// appendDefaultFiles appends the files that are the defaults of a body's controls.
func (d *Document) appendDefaultFiles(refs []FileRef, component effects.ID) []FileRef {
	for _, p := range d.Controls {
		if p.Default.Kind == effects.FileKind && isOnDisk(p.Default.Text) {
			refs = append(refs, FileRef{Node: ControlsID, Param: p.Name, Path: p.Default.Text, Component: component})
		}
	}
	return refs
}

func (d *Document) appendNodeFiles(refs []FileRef, component effects.ID) []FileRef {
	for _, id := range d.IDs() {
		values := d.Nodes[id].Values
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if v := values[name]; v.Kind == effects.FileKind && isOnDisk(v.Text) {
				refs = append(refs, FileRef{Node: id, Param: name, Path: v.Text, Component: component})
			}
		}
	}
	return refs
}

// MissingFiles lists those of Files that do not exist. It reads the disk, so it may be slow.
func (d *Document) MissingFiles() []FileRef {
	return slices.DeleteFunc(d.Files(), func(ref FileRef) bool { return exists(ref.Path) })
}

// Relink returns the edit that changes every use of the path from to the path to. It also relinks other missing
// files, if it finds that they have moved in the same way. It reads the disk, so it may be slow.
func (d *Document) Relink(from, to string) Edit {
	batch := Batch{Name: "Relink"}
	for _, ref := range d.Files() {
		moved := to
		if ref.Path != from {
			rel, err := filepath.Rel(filepath.Dir(from), ref.Path)
			moved = filepath.Join(filepath.Dir(to), rel)
			if err != nil || exists(ref.Path) || !exists(moved) {
				continue
			}
		}
		batch.Edits = append(batch.Edits, ref.PointTo(moved))
	}
	return batch
}

// PointTo returns the edit that makes this use name another file.
func (r FileRef) PointTo(path string) Edit {
	switch {
	case r.Component != "":
		return Relocate{File: r, To: path}
	case r.Node != "":
		return SetValue{Node: r.Node, Param: r.Param, Value: effects.File(path)}
	case r.Param == FontParam:
		return SetFont{Old: r.Path, New: path}
	}
	return SetAudio{Path: path}
}

// Relocate makes a node inside one of the project's components name another file.
type Relocate struct {
	File FileRef
	To   string
}

// Label implements Edit.
func (e Relocate) Label() string { return "Set " + e.File.Param }

// Apply implements Edit.
func (e Relocate) Apply(doc *Document) (*Document, error) {
	if doc.Components[e.File.Component] == nil {
		return nil, errNoComponent(e.File.Component)
	}
	c := *doc.Components[e.File.Component]
	body, err := SetValue{Node: e.File.Node, Param: e.File.Param, Value: effects.File(e.To)}.Apply(c.Body)
	if err != nil {
		return nil, err
	}
	c.Body = body.withValuesAsDefaults()
	next := *doc
	next.Components = with(doc.Components, e.File.Component, &c)
	return &next, nil
}

// SetFont replaces one of the document's font files. With no Old it adds one, and with no New it removes one.
type SetFont struct{ Old, New string }

// Label implements Edit.
func (SetFont) Label() string { return "Set font file" }

// Apply implements Edit.
func (e SetFont) Apply(doc *Document) (*Document, error) {
	fonts := slices.DeleteFunc(slices.Clone(doc.Fonts), func(path string) bool { return path == e.Old })
	if e.New != "" && !slices.Contains(fonts, e.New) {
		place := slices.Index(doc.Fonts, e.Old)
		if place < 0 {
			place = len(fonts)
		}
		fonts = slices.Insert(fonts, place, e.New)
	}
	if slices.Equal(fonts, doc.Fonts) {
		return doc, nil
	}
	next := *doc
	next.Fonts = fonts
	return &next, nil
}

// SetAudio chooses the document's audio file by its absolute path. An empty Path removes the audio.
type SetAudio struct{ Path string }

// Label implements Edit.
func (SetAudio) Label() string { return "Set audio file" }

// Apply implements Edit.
func (e SetAudio) Apply(doc *Document) (*Document, error) {
	if e.Path == doc.Audio {
		return doc, nil
	}
	next := *doc
	next.Audio = e.Path
	return &next, nil
}

func exists(path string) bool {
	_, err := numbered.Files(path)
	return err == nil
}

func isOnDisk(path string) bool { return path != "" && !strings.HasPrefix(path, effects.Bundled) }
