package library

import (
	"crypto/sha256"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/internal/diag"
)

// Origin is where an effect comes from.
type Origin struct {
	Job      effects.Job
	Warnings diag.List // what anyone who uses the effect should be told, such as that it replaces a built-in one
	// Namesakes lists the files of the same name in the library that made the effect take a longer ID. A copy of the
	// library needs them, so that the effect keeps that ID.
	Namesakes []string
	inputs    []effects.Input
}

// Origin returns where the effect with that ID comes from, even if it is faulty.
func (l *Library) Origin(id effects.ID) (Origin, bool) {
	origin, ok := l.current.Load().origins[id]
	return origin, ok
}

// Origins yields where each effect comes from, even if it is faulty, in the order of the libraries.
func (l *Library) Origins() iter.Seq2[effects.ID, Origin] {
	current := l.current.Load()
	return func(yield func(effects.ID, Origin) bool) {
		for _, id := range current.order {
			if !yield(id, current.origins[id]) {
				return
			}
		}
	}
}

// Used lists the files that were read when the effect was last loaded, as paths within its library.
func (o Origin) Used() []string {
	used := []string{o.Job.Definition}
	for _, input := range o.inputs {
		if input.Sum != [sha256.Size]byte{} && !strings.HasSuffix(input.Path, "/") && input.Path != o.Job.Definition {
			used = append(used, input.Path)
		}
	}
	return used
}

// Paths lists the files that the effect uses, and then all those in the folder that it owns. A path may be listed
// twice.
func (o Origin) Paths(lib *files.Reader) []string {
	if o.Job.IsFile() {
		return o.Used()
	}
	return slices.Concat(o.Used(), lib.Below(o.Job.Dir()))
}

// sourceExtensions are those of the files that an author edits, in the order in which they are shown.
var sourceExtensions = []string{
	".wgsl", ".fs", ".isf", ".glsl", ".frag", ".vs", ".vert", ".sjon", ".js", ".mjs", ".json", ".weft", ".md",
}

// File is one source file of an effect.
type File struct {
	Name string // as diagnostics give it
	Disk string // its absolute path; "" if it is built in or zipped, and so cannot be changed
	Text string // with lines that end in "\n"
}

// Files reads the current text of an effect's shaders, its definition, the files that the definition imports, and
// its help. It includes such files in the effect's own folder even if the effect does not use them.
func (o Origin) Files() ([]File, error) {
	lib, err := files.Open(o.Job)
	if err != nil {
		return nil, err
	}
	defer lib.Close()
	paths := o.Paths(lib)
	var found []File
	for _, ext := range sourceExtensions {
		for i, file := range paths {
			if !strings.EqualFold(path.Ext(file), ext) || slices.Index(paths, file) < i {
				continue
			}
			text, err := lib.Read(file)
			if err != nil {
				continue // Loading has already reported this error.
			}
			f := File{Name: o.Job.Name(file), Text: text}
			if o.Job.Root != "" && !o.Job.Zipped {
				f.Disk = filepath.Join(o.Job.Root, filepath.FromSlash(file))
			}
			found = append(found, f)
		}
	}
	return found, nil
}
