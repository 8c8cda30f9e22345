package store

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/weft/weft/internal/pathtext"
)

const maxRecent = 12

// Recent is the path of a file that lists the projects last opened or saved. Any number of editors may
// share it.
type Recent string

// List returns the recent projects that exist now, latest first. A project on a drive that is unplugged stays in
// the file, and is listed again when the drive returns.
func (r Recent) List() []string {
	return slices.DeleteFunc(r.read(), func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
}

// Add makes a project the latest.
func (r Recent) Add(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(string(r)), 0o700); err != nil {
		return err
	}
	lock := flock.New(string(r) + lockSuffix)
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	paths := slices.Insert(slices.DeleteFunc(r.read(), func(old string) bool { return old == path }), 0, path)
	paths = paths[:min(len(paths), maxRecent)]
	for i := range paths {
		paths[i] = pathtext.Encode(paths[i])
	}
	data, err := json.MarshalIndent(paths, "", indent)
	if err != nil {
		return err
	}
	return writeFile(string(r), append(data, '\n'))
}

// read returns the list. If the file is absent or damaged it returns an empty list, because no work depends on it.
func (r Recent) read() []string {
	var paths []string
	if data, err := readFile(string(r)); err != nil || json.Unmarshal(data, &paths) != nil {
		return nil
	}
	for i := range paths {
		paths[i] = pathtext.Decode(paths[i])
	}
	return paths
}
