package dialog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Purpose is what a File dialog picks.
type Purpose uint8

// The purposes.
const (
	OpenFile Purpose = iota
	SaveFile
	PickFolder // picks a folder, or a file that has one of the extensions
	SaveFolder // picks a folder that need not exist yet
)

// picksFolder reports whether the answer may be a folder.
func (p Purpose) picksFolder() bool { return p == PickFolder || p == SaveFolder }

// saves reports whether the answer may be something that does not exist yet.
func (p Purpose) saves() bool { return p == SaveFile || p == SaveFolder }

type entry struct {
	name     string
	folder   bool
	modified time.Time
}

// readFolder lists the folders in dir, and then its files that have one of the extensions.
func readFolder(dir string, extensions []string) ([]entry, error) {
	all, err := os.ReadDir(dir)
	var folders, files []entry
	for _, e := range all {
		wanted := hasExtension(e.Name(), extensions)
		if strings.HasPrefix(e.Name(), ".") || e.Type().IsRegular() && !wanted {
			continue
		}
		info, err := os.Stat(filepath.Join(dir, e.Name())) // Stat follows symbolic links.
		switch {
		case err != nil:
		case info.IsDir():
			folders = append(folders, entry{e.Name(), true, info.ModTime()})
		case wanted:
			files = append(files, entry{e.Name(), false, info.ModTime()})
		}
	}
	byName := func(a, b entry) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) }
	slices.SortStableFunc(folders, byName)
	slices.SortStableFunc(files, byName)
	return append(folders, files...), err
}

func hasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// resolve makes a typed path absolute.
func resolve(dir, typed string) string {
	if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(typed, "~/")) {
		return filepath.Join(home, typed[1:])
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(dir, typed)
}

// target is what a path names.
type target struct {
	path           string
	exists, folder bool
}

// checkPath looks at a path that the user confirmed. A file to be saved gets the first extension
// unless it has one of them.
func checkPath(path string, purpose Purpose, extensions []string) (target, error) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return target{path, true, true}, nil
	}
	if purpose == SaveFile && !hasExtension(path, extensions) {
		return checkPath(path+extensions[0], purpose, extensions)
	}
	switch {
	case err == nil && purpose.picksFolder() && !hasExtension(path, extensions):
		return target{}, fmt.Errorf("%s is not a folder", filepath.Base(path))
	case err == nil:
		return target{path: path, exists: true}, nil
	case !errors.Is(err, fs.ErrNotExist):
		return target{}, err
	case !purpose.saves():
		return target{}, fmt.Errorf("%s does not exist", path)
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return target{}, fmt.Errorf("there is no folder %s", filepath.Dir(path))
	}
	return target{path: path}, nil
}
