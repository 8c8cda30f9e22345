package project

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
)

// planEffects lists the copies of every effect in use that is not built in, and returns the libraries that they make.
// Each library keeps its layout, so that imports and includes still lead to the same files.
func (c *collector) planEffects() graph.Libraries {
	c.checkEffects("", c.Doc)
	for _, id := range c.Doc.ComponentIDs() {
		open, _ := c.Doc.Open(c.Library.Catalog(), id)
		c.checkEffects(id, open)
	}
	// The libraries keep their order, so that the same effect wins where two have one name.
	var roots []string
	byRoot := map[string][]library.Origin{}
	for origin := range usedEffects(c.Doc, c.Library) {
		if root := origin.Job.Root; !origin.Job.Builtin && path.Base(origin.Job.Definition) != effects.ComponentFile {
			if byRoot[root] == nil {
				roots = append(roots, root)
			}
			byRoot[root] = append(byRoot[root], origin)
		}
	}
	var libraries graph.Libraries
	for _, root := range roots {
		libraries = append(libraries, graph.Library{Dir: c.planLibrary(byRoot[root])})
	}
	return libraries
}

// checkEffects reports each node whose effect cannot be collected, at the top level or in the body of a component.
func (c *collector) checkEffects(component effects.ID, doc *graph.Document) {
	cat := doc.Catalog(c.Library.Catalog())
	for _, id := range doc.IDs() {
		effect := doc.Nodes[id].Effect
		if _, known := cat.Lookup(effect); effect != graph.Relay && (!known || cat.Faults(effect) != nil) {
			message := fmt.Sprintf("the effect %s cannot be collected, because it is missing or does not load", effect)
			c.reportMissing(component, id, "missing-effect", message)
		}
	}
}

// planLibrary lists the copies of some effects of one library, and returns the new library's folder.
func (c *collector) planLibrary(origins []library.Origin) string {
	dir := c.libraryFolder(origins)
	contents := map[string][]byte{}
	for i := 0; i < len(origins); i++ {
		origin := origins[i]
		added, err := readEffect(origin, contents)
		if err != nil {
			c.findings.Add(diag.Errorf(diag.Span{File: origin.Job.File()}, "unreadable-file", "%v", err))
		}
		// A definition that this one imports will be loaded as an effect too, so its own files must be copied as well.
		for _, other := range c.Library.Origins() {
			isImported := other.Job.Definition != origin.Job.Definition && slices.Contains(added, other.Job.Definition)
			if isImported && other.Job.Root == origin.Job.Root {
				origins = append(origins, other)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		write := func(_ context.Context, w io.Writer) error {
			_, err := w.Write(contents[name])
			return err
		}
		c.copies = append(c.copies, fileCopy{filepath.Join(dir, filepath.FromSlash(name)), write})
	}
	return dir
}

// libraryFolder reserves the folder for the copy of a library. An effect that does not declare its ID takes it from
// the names of the folders above it. If an ID depends on the library's parent folder, the copy keeps that name too.
func (c *collector) libraryFolder(origins []library.Origin) string {
	root := origins[0].Job.Root
	if origins[0].Job.Zipped {
		root = strings.TrimSuffix(root, filepath.Ext(root))
	}
	name := portableName(filepath.Base(root))
	dir := c.reserve(effectsFolder, cmp.Or(strings.TrimLeft(name, "./"), "library"))
	for _, origin := range origins {
		moved := effects.Job{Root: dir, Definition: origin.Job.Definition}
		if moved.ID() != origin.Job.ID() {
			return filepath.Join(dir, portableName(filepath.Base(filepath.Dir(root))), name)
		}
	}
	return dir
}

// readEffect adds to contents the files that went into an effect, and the licences in and above its folder.
// It returns the paths that contents did not have before.
func readEffect(origin library.Origin, contents map[string][]byte) (added []string, err error) {
	lib, err := files.Open(origin.Job)
	if err != nil {
		return nil, err
	}
	defer lib.Close()
	names := append(origin.Used(), origin.Namesakes...)
	for dir := origin.Job.Definition; dir != "."; {
		dir = path.Dir(dir)
		for _, name := range lib.List(dir) {
			if !files.IsLicence(name) {
				continue
			}
			if _, err := lib.Raw(path.Join(dir, name)); err == nil { // It may be a folder of that name.
				names = append(names, path.Join(dir, name))
			}
		}
	}
	for _, name := range names {
		if _, have := contents[name]; have {
			continue
		}
		if contents[name], err = lib.Raw(name); err != nil {
			return nil, err
		}
		added = append(added, name)
	}
	return added, nil
}
