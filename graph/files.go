package graph

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/numbered"
)

// FileRef is one use of a file: a value made by effects.File or, with no Node, the document's Audio.
type FileRef struct {
	Node  NodeID
	Param string
	Path  string // absolute
}

// Files lists, in a stable order, the files on disk that the document names.
func (d *Document) Files() []FileRef {
	var refs []FileRef
	if isOnDisk(d.Audio) {
		refs = append(refs, FileRef{Param: "audio", Path: d.Audio})
	}
	for _, id := range d.IDs() {
		values := d.Nodes[id].Values
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if v := values[name]; v.Kind == effects.FileKind && isOnDisk(v.Text) {
				refs = append(refs, FileRef{id, name, v.Text})
			}
		}
	}
	return refs
}

// MissingFiles lists those of Files that are not there. It waits for the disk.
func (d *Document) MissingFiles() []FileRef {
	return slices.DeleteFunc(d.Files(), func(ref FileRef) bool { return exists(ref.Path) })
}

// Relink returns the edit that points every use of the file at from to the one at to. Other missing
// files follow if they are found to have moved in the same way. It waits for the disk.
func (d *Document) Relink(from, to string) Edit {
	batch := Batch{Name: "Relink"}
	for _, ref := range d.Files() {
		moved := to
		if ref.Path != from {
			rel, err := filepath.Rel(filepath.Dir(from), ref.Path)
			if moved = filepath.Join(filepath.Dir(to), rel); err != nil || exists(ref.Path) || !exists(moved) {
				continue
			}
		}
		batch.Edits = append(batch.Edits, ref.PointTo(moved))
	}
	return batch
}

// PointTo returns the edit that makes this use name another file.
func (r FileRef) PointTo(path string) Edit {
	if r.Node == "" {
		return SetAudio{Path: path}
	}
	return SetValue{Node: r.Node, Param: r.Param, Value: effects.File(path)}
}

// SetAudio chooses the document's audio file, by its absolute path; "" for none.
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
