package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/weft/weft/effects"
)

// HasDefinition reports whether a folder holds the definition of an effect, in JavaScript or in JSON.
func HasDefinition(dir string) bool {
	for _, name := range []string{effects.DefinitionFile, effects.PortableFile} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return true
		}
	}
	return false
}

// ensureEmptyFolder creates a folder if it is missing, and reports whether it was. It refuses one that holds anything.
func ensureEmptyFolder(dir string) (isNew bool, err error) {
	entries, err := os.ReadDir(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return true, os.MkdirAll(dir, 0o777)
	case len(entries) > 0:
		return false, errors.New("it is not empty; choose a new folder")
	}
	return false, err
}
