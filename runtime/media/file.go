package media

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/numbered"
)

// maxFileBytes bounds a picture, mesh or LUT, which is read whole. A video may be of any length.
const maxFileBytes = 1 << 30

var (
	errChanged     = errors.New("it was changed, replaced or removed while it was being read")
	errNotOrdinary = errors.New("it is not an ordinary file")
)

// sourceFile is an open file, on disk or bundled.
type sourceFile struct {
	*io.SectionReader
	io.Closer
}

func openSource(path string) (_ sourceFile, err error) {
	var f fs.File
	if name, ok := strings.CutPrefix(path, effects.Bundled); ok {
		f, err = examples.Media.Open(name)
	} else {
		f, err = os.Open(path)
	}
	if err != nil {
		return sourceFile{}, err
	}
	info, err := f.Stat()
	at, ok := f.(io.ReaderAt)
	switch {
	case err != nil:
	case !ok:
		err = errNotOrdinary
	case info.Size() > maxFileBytes:
		err = fmt.Errorf("it is larger than the limit of %d GiB", maxFileBytes>>30)
	default:
		return sourceFile{io.NewSectionReader(at, 0, info.Size()), f}, nil
	}
	return sourceFile{}, errors.Join(err, f.Close())
}

// readText returns a text file, or the placeholder if there is no path.
func readText(path, placeholder string) (string, error) {
	if path == "" {
		return placeholder, nil
	}
	f, err := openSource(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	var text strings.Builder
	text.Grow(int(f.Size()))
	_, err = io.Copy(&text, f)
	return text.String(), err
}

// unnamed takes the path out of an error of the file system.
func unnamed(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such file")
	}
	return diag.WithoutPath(err)
}

// fileVersion changes when a file does.
type fileVersion struct{ size, modified int64 }

// versionOf refuses a device or a pipe. A placeholder and a bundled file have the zero version.
func versionOf(path string) (fileVersion, error) {
	if path == "" || strings.HasPrefix(path, effects.Bundled) {
		return fileVersion{}, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return fileVersion{}, err
	}
	if !info.Mode().IsRegular() {
		return fileVersion{}, errNotOrdinary
	}
	return fileVersion{info.Size(), info.ModTime().UnixNano()}, nil
}

func versionsOf(files []numbered.Frame) (_ []fileVersion, err error) {
	versions := make([]fileVersion, len(files))
	for i, file := range files {
		versions[i], err = versionOf(file.Path)
		if err != nil {
			return nil, err
		}
	}
	return versions, nil
}

// combinedVersion returns text that changes when one of the files does, or has another number.
func combinedVersion(files []numbered.Frame) (string, error) {
	versions, err := versionsOf(files)
	hash := fnv.New64a()
	for i, version := range versions {
		fmt.Fprintln(hash, files[i].Number, version.size, version.modified)
	}
	return fmt.Sprintf("%016x", hash.Sum64()), err
}

// checkUnchanged fails if a source of one file is no longer the version that was probed.
func (s Source) checkUnchanged() error {
	if version, err := combinedVersion([]numbered.Frame{{Path: s.Path}}); err != nil || version != s.Version {
		return errChanged
	}
	return nil
}
