package text

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/go-text/typesetting/font"
)

// maxFontBytes bounds a font file, which is read whole.
const maxFontBytes = 1 << 30

// FontFiles are the fonts that a project brings with it. They are preferred to the computer's own.
// A nil *FontFiles has none.
type FontFiles struct {
	Paths   []string
	Version string // It differs for any other list of paths, and when one of the files changes.
}

// NewFontFiles notes the present versions of some font files. It does not read them.
func NewFontFiles(paths []string) *FontFiles {
	if len(paths) == 0 {
		return nil
	}
	version := fmt.Appendf(nil, "%q", paths)
	for i, path := range paths {
		if info, err := os.Stat(path); err == nil {
			version = fmt.Appendf(version, " %d:%x-%x", i, info.Size(), info.ModTime().UnixNano())
		}
	}
	return &FontFiles{Paths: paths, Version: string(version)}
}

// FileFault is a font file that cannot be used.
type FileFault struct{ Path, Reason string }

var errNotFont = errors.New("it is damaged, or is not a TrueType, OpenType or WOFF font")

// readFont returns the faces in a file. Its error does not name the file.
func readFont(path string) ([]*font.Face, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such file")
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > maxFontBytes:
		return nil, fmt.Errorf("it is larger than the limit of %d GiB", maxFontBytes>>30)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	return parseFont(data)
}

func parseFont(data []byte) (faces []*font.Face, err error) {
	// The font library panics on some damaged fonts, and the editor's own process checks text.
	defer func() {
		if recover() != nil || err != nil {
			faces, err = nil, errNotFont
		}
	}()
	return font.ParseTTC(bytes.NewReader(data))
}
