package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	"github.com/weft/weft/library/author"
)

// ComponentPath returns the file to which a component is saved in the library dir. If dir is "", that is the file that
// the component came from, provided that it can be changed, or else a file among the user's own effects.
func ComponentPath(lib *library.Library, id effects.ID, dir string) (string, error) {
	if dir == "" {
		origin, _ := lib.Origin(id)
		if job := origin.Job; job.Root != "" && !job.Zipped && filepath.Base(job.Definition) == effects.ComponentFile {
			return filepath.Join(job.Root, filepath.FromSlash(job.Definition)), nil
		}
		own, err := library.UserDir()
		if err != nil {
			return "", err
		}
		dir = own
	}
	folder, err := filepath.Abs(filepath.Join(dir, id.Func()))
	if err != nil {
		return "", err
	}
	for _, name := range []string{effects.DefinitionFile, effects.PortableFile} {
		if _, err := os.Lstat(filepath.Join(folder, name)); !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%s holds another effect; rename the component", folder)
		}
	}
	return filepath.Join(folder, effects.ComponentFile), nil
}

// SaveComponent writes one of a document's components to a path from ComponentPath, and replaces any file there.
func SaveComponent(path string, doc *graph.Document, cat *effects.Catalog, id effects.ID) error {
	data, err := store.MarshalComponent(path, doc, cat, id)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}

// componentPacker returns the function that packs a library's component, with the effects inside it.
func componentPacker(lib *library.Library, origin library.Origin, def *effects.Definition) func() ([]byte, diag.List) {
	return func() ([]byte, diag.List) {
		cat := lib.Catalog()
		doc, err := graph.New().ComponentProject(cat, def.ID)
		if err != nil {
			return nil, diag.List{graph.DiagnosticOf(err)}
		}
		if faults := unpackable(doc.WithOwnComponents(cat), cat, def); faults != nil {
			return nil, faults
		}
		var needs []library.Origin
		for used := range usedEffects(doc, lib) {
			if !used.Job.Builtin && used.Job.File() != origin.Job.File() {
				needs = append(needs, used)
			}
		}
		return author.PackComponent(origin, needs)
	}
}

// unpackable returns an error for each thing that a component needs and that a zip cannot hold.
func unpackable(doc *graph.Document, cat *effects.Catalog, def *effects.Definition) (faults diag.List) {
	if err := doc.CheckComponents(cat); err != nil {
		return diag.List{graph.DiagnosticOf(err)}
	}
	for _, ref := range doc.Files() {
		const message = "%s cannot be packed: it reads %s, and media cannot be read from a zip"
		fault := diag.Errorf(def.Span, "not-portable", message, def.ID, ref.Path)
		faults.Add(fault.WithHint("expose that file as a parameter, or share the component's folder"))
	}
	_, mismatches := store.Reconcile(doc, cat)
	for _, d := range mismatches {
		if d.Code == "missing-effect" {
			d.Severity = diag.Error
			faults.Add(d)
		}
	}
	return faults
}

// CheckComponent returns what the nodes of a library's component hold and their effects have no place for.
// Planning finds the other faults, such as a missing effect.
func CheckComponent(cat *effects.Catalog, def *effects.Definition) diag.List {
	doc, err := graph.New().ComponentProject(cat, def.ID)
	if err != nil {
		return diag.List{graph.DiagnosticOf(err)}
	}
	_, findings := store.Reconcile(doc, cat)
	return slices.DeleteFunc(findings, func(d diag.Diagnostic) bool { return d.Code == "missing-effect" })
}
