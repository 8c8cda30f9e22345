package media

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/effects"
)

// maxFileBytes bounds a picture, mesh or LUT, which is read whole. A video may be of any length.
const maxFileBytes = 1 << 30

var errChanged = errors.New("it changed while it was being read")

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
		err = errors.New("it is not an ordinary file")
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
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// versionOf returns text that changes when one of the files does. It refuses a device or a pipe.
func versionOf(files []string) (string, error) {
	var size, times int64
	for _, path := range files {
		if path == "" || strings.HasPrefix(path, effects.Bundled) {
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return "", err
		}
		if !info.Mode().IsRegular() {
			return "", errors.New("it is not an ordinary file")
		}
		size, times = size+info.Size(), times+info.ModTime().UnixNano()
	}
	return fmt.Sprintf("%x-%x", size, uint64(times)), nil
}
