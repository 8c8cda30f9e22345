// Package settings reads and writes the JSON files in Weft's part of the user's settings folder.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/weft/weft/internal/atomicfile"
)

// Path returns where the file or folder of that name is.
func Path(name string) (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "weft", name), err
}

// Prepare is Path for a file that is about to be written. It makes the file's folder.
func Prepare(name string) (string, error) {
	path, err := Path(name)
	if err != nil {
		return "", err
	}
	return path, os.MkdirAll(filepath.Dir(path), 0o755)
}

// Read decodes a file. It leaves into unchanged if there is no such file.
func Read[T any](name string, into *T) error {
	path, err := Path(name)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Encode returns the contents of a file that holds v.
func Encode[T any](v T) ([]byte, error) {
	data, err := json.MarshalIndent(v, "", "  ")
	return append(data, '\n'), err
}

// Write replaces a file, whatever it holds. It is for preferences, where the last choice made should win.
func Write[T any](name string, v T) error {
	path, err := Prepare(name)
	if err != nil {
		return err
	}
	data, err := Encode(v)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}
