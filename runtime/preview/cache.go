package preview

import (
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/cachedir"
)

// maxFiles is how many pictures stay on disk. The most recently used ones are kept.
const maxFiles = 1500

// cache is a folder of PNG files, or "" for none. It only saves time, so its failures are ignored.
type cache string

func (c cache) path(key string) string { return filepath.Join(string(c), key+".png") }

func (c cache) load(key string) *image.RGBA {
	if c == "" || key == "" {
		return nil
	}
	file, err := os.Open(c.path(key))
	if err != nil {
		return nil
	}
	defer file.Close()
	decoded, _ := png.Decode(file)
	picture, _ := decoded.(*image.RGBA) // Every opaque PNG decodes to this type.
	cachedir.Touch(c.path(key))
	return picture
}

func (c cache) save(key string, picture *image.RGBA) {
	if c != "" && key != "" && os.MkdirAll(string(c), 0o755) == nil {
		_ = atomicfile.Write(c.path(key), func(w io.Writer) error { return png.Encode(w, picture) })
	}
}

// trim deletes the least recently used files, until no more than maxFiles remain.
func (c cache) trim() { cachedir.Trim(string(c), cachedir.Limits{Files: maxFiles}) }
