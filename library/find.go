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
	if s.only != "" {
		beforeRead(s.root)
		if !within(s.only, relPath) {
			return f
		}
		relPath = s.only
	}
	info, err := os.Lstat(s.onDisk(relPath))
	switch {
	case err != nil:
	case info.IsDir():
		f.folders(relPath, beforeRead)
	case s.zipped:
		f.zip(relPath)
	case info.Mode().IsRegular() && isEffectFile(relPath):
		if !s.belongsToEffect(path.Dir(relPath)) {
			f.add(s.job(relPath), relPath)
		}
	default:
		f.file(relPath, info.Mode())
	}
	return f
}

// job returns the job for a definition file in the source's folder.
func (s *source) job(definition string) effects.Job {
	return effects.Job{Library: s.name, Root: s.root, Scope: s.scope(path.Dir(definition)), Definition: definition}
}

// belongsToEffect reports whether a folder is that of an effect, or lies below one. The files there are parts of that
// effect, and none is an effect by itself.
func (s *source) belongsToEffect(dir string) bool {
	for ; s.only == ""; dir = path.Dir(dir) {
		for _, name := range definitionNames {
			if info, err := os.Lstat(s.onDisk(path.Join(dir, name))); err == nil && !info.IsDir() {
				return true
			}
		}
		if dir == "." {
			break
		}
	}
	return false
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
	walk(builtin.FS, ".", false, func(found listing) {
		for _, definition := range found.definitions {
			job := effects.Job{Library: f.source.name, Definition: definition, Builtin: true}
			if job.IsFile() {
				job.Files = builtinFiles(definition)
			} else {
				job.Files = builtinFiles(found.dir)
				maps.Copy(job.Files, common)
			}
			f.add(job, definition)
		}
	})
}

// builtinFiles returns an embedded file, or those below a folder, by path.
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
	inEffect := top != "." && s.belongsToEffect(path.Dir(top))
	walk(notifyingFS{os.DirFS(s.root), s, beforeRead}, top, inEffect, func(found listing) {
		if found.err != nil && !errors.Is(found.err, fs.ErrNotExist) {
			f.warn(found.dir, "", "cannot search the folder: %v", errors.Unwrap(found.err))
		}
		for _, definition := range found.definitions {
			f.add(s.job(definition), definition)
		}
		for _, entry := range found.entries {
			if mode := entry.Type(); mode&fs.ModeSymlink != 0 || isZip(entry.Name()) {
				f.file(path.Join(found.dir, entry.Name()), mode)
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
		if _, ok := definitionIn(relPath, entries); ok || isEffectFile(relPath) && path.Ext(relPath) != ".json" {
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
	walk(archive, ".", false, func(found listing) {
		if found.err != nil {
			f.warn(relPath, "", "cannot search the zip: %v", found.err)
		}
		for _, definition := range found.definitions {
			f.add(effects.Job{Library: name, Root: s.onDisk(relPath), Zipped: true, Definition: definition}, relPath)
		}
	})
}

// listing is what a search finds in one folder.
type listing struct {
	dir         string
	inEffect    bool // the folder is that of an effect, or lies below one
	entries     []fs.DirEntry
	definitions []string // the paths of the files that define effects
	err         error
}

func (l *listing) read(fsys fs.FS) {
	l.entries, l.err = fs.ReadDir(fsys, l.dir)
	if definition, ok := definitionIn(l.dir, l.entries); ok {
		l.definitions = []string{definition}
		l.inEffect = true
	}
	for _, entry := range l.entries {
		if !l.inEffect && entry.Type().IsRegular() && isEffectFile(entry.Name()) {
			l.definitions = append(l.definitions, path.Join(l.dir, entry.Name()))
		}
	}
}

// walk visits top and each folder below it that is not skipped, several at a time. It follows no links.
// inEffect says whether top lies below the folder of an effect.
func walk(fsys fs.FS, top string, inEffect bool, visit func(listing)) {
	for level := []listing{{dir: top, inEffect: inEffect}}; len(level) > 0; {
		below := make([][]listing, len(level))
		inParallel(len(level), func(i int) {
			found := &level[i]
			found.read(fsys)
			visit(*found)
			for _, entry := range found.entries {
				if entry.IsDir() && !isSkipped(entry.Name()) {
					dir := path.Join(found.dir, entry.Name())
					below[i] = append(below[i], listing{dir: dir, inEffect: found.inEffect})
				}
			}
		})
		level = slices.Concat(below...)
	}
}

// isEffectFile reports whether a file of that name may be an effect by itself.
func isEffectFile(file string) bool {
	return effects.FormatOf(file) != effects.FolderFormat && !isSkipped(path.Base(file))
}

// definitionNames are the files that make a folder an effect, in order of precedence.
var definitionNames = []string{effects.DefinitionFile, effects.PortableFile, effects.ComponentFile}

func definitionIn(dir string, entries []fs.DirEntry) (string, bool) {
	for _, name := range definitionNames {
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
