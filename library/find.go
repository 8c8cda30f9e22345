package library

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library/builtin"
)

// finder collects the effects of one search.
type finder struct {
	source   *source
	mu       sync.Mutex
	entries  []*effectEntry
	warnings map[string]diag.Diagnostic
}

// search finds the effects at or below a path within the source.
func (s *source) search(relPath string, beforeRead func(dir string)) *finder {
	f := &finder{source: s, warnings: map[string]diag.Diagnostic{}}
	if s.root == "" {
		f.builtins()
		return f
	}
	info, err := os.Lstat(s.onDisk(relPath))
	switch {
	case err != nil:
	case info.IsDir():
		f.folders(relPath, beforeRead)
	case s.zipped:
		f.zip(relPath)
	default:
		f.file(relPath, info.Mode())
	}
	return f
}

func (f *finder) add(job effects.Job, relPath string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.entries = append(f.entries, &effectEntry{job: job, relPath: relPath})
}

func (f *finder) warn(relPath, hint, format string, args ...any) {
	f.mu.Lock()
	defer f.mu.Unlock()
	at := diag.Span{File: effects.Job{Library: f.source.name}.Name(relPath)}
	f.warnings[relPath] = diag.Warningf(at, "not-searched", format, args...).WithHint(hint)
}

func (f *finder) builtins() {
	common := builtinFiles(builtin.Common)
	walk(builtin.FS, ".", func(dir string, entries []fs.DirEntry, _ error) {
		if definition, ok := definitionIn(dir, entries); ok {
			job := effects.Job{Library: f.source.name, Definition: definition, Files: builtinFiles(dir), Builtin: true}
			maps.Copy(job.Files, common)
			f.add(job, definition)
		}
	})
}

// builtinFiles returns the embedded files below a folder, by path.
func builtinFiles(dir string) map[string][]byte {
	found := map[string][]byte{}
	// Reading an embedded file cannot fail.
	_ = fs.WalkDir(builtin.FS, dir, func(file string, entry fs.DirEntry, err error) error {
		if !entry.IsDir() {
			found[file], err = builtin.FS.ReadFile(file)
		}
		return err
	})
	return found
}

func (f *finder) folders(top string, beforeRead func(dir string)) {
	s := f.source
	walk(notifyingFS{os.DirFS(s.root), s, beforeRead}, top, func(dir string, entries []fs.DirEntry, err error) {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			f.warn(dir, "", "cannot search the folder: %v", errors.Unwrap(err))
		}
		if definition, ok := definitionIn(dir, entries); ok {
			f.add(effects.Job{Library: s.name, Root: s.root, Scope: s.scope(dir), Definition: definition}, definition)
		}
		for _, entry := range entries {
			if mode := entry.Type(); mode&fs.ModeSymlink != 0 || isZip(entry.Name()) {
				f.file(path.Join(dir, entry.Name()), mode)
			}
		}
	})
}

// notifyingFS is a file system that calls beforeRead before it reads a folder.
type notifyingFS struct {
	fs.FS
	source     *source
	beforeRead func(dir string)
}

func (d notifyingFS) ReadDir(dir string) ([]fs.DirEntry, error) {
	d.beforeRead(d.source.onDisk(dir))
	return fs.ReadDir(d.FS, dir)
}

// file searches a file if it is a zip. If it is a link to an effect, file warns that the link is not followed.
func (f *finder) file(relPath string, mode fs.FileMode) {
	switch {
	case isSkipped(path.Base(relPath)):
	case mode.IsRegular() && isZip(relPath):
		f.zip(relPath)
	case mode&fs.ModeSymlink != 0:
		entries, _ := os.ReadDir(f.source.onDisk(relPath)) // This fails for a link to a file, which is no effect.
		if _, ok := definitionIn(relPath, entries); ok {
			f.warn(relPath, "add the folder that it points to as a library", "this link to an effect is not followed")
		}
	}
}

func (f *finder) zip(relPath string) {
	s := f.source
	archive, err := files.OpenZip(s.onDisk(relPath))
	if err != nil {
		f.warn(relPath, "", "cannot search the zip: %v", err)
		return
	}
	defer archive.Close()
	name := effects.Job{Library: s.name}.Name(relPath)
	walk(archive, ".", func(dir string, entries []fs.DirEntry, err error) {
		if err != nil {
			f.warn(relPath, "", "cannot search the zip: %v", err)
		}
		if definition, ok := definitionIn(dir, entries); ok {
			f.add(effects.Job{Library: name, Root: s.onDisk(relPath), Zipped: true, Definition: definition}, relPath)
		}
	})
}

// walk visits top and each folder below it that is not skipped, several at a time. It follows no links.
func walk(fsys fs.FS, top string, visit func(dir string, entries []fs.DirEntry, err error)) {
	for level := []string{top}; len(level) > 0; {
		below := make([][]string, len(level))
		inParallel(len(level), func(i int) {
			entries, err := fs.ReadDir(fsys, level[i])
			visit(level[i], entries, err)
			for _, entry := range entries {
				if entry.IsDir() && !isSkipped(entry.Name()) {
					below[i] = append(below[i], path.Join(level[i], entry.Name()))
				}
			}
		})
		level = slices.Concat(below...)
	}
}

func definitionIn(dir string, entries []fs.DirEntry) (string, bool) {
	for _, name := range []string{effects.DefinitionFile, effects.PortableFile} {
		isDefinition := func(entry fs.DirEntry) bool { return entry.Name() == name && !entry.IsDir() }
		if slices.ContainsFunc(entries, isDefinition) {
			return path.Join(dir, name), true
		}
	}
	return "", false
}

func isSkipped(name string) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" || name == "__MACOSX"
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }
