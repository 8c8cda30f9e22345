package preview

import (
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/weft/weft/internal/atomicfile"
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
	_ = os.Chtimes(c.path(key), time.Time{}, time.Now())
	return picture
}

func (c cache) save(key string, picture *image.RGBA) {
	if c != "" && key != "" && os.MkdirAll(string(c), 0o755) == nil {
		_ = atomicfile.Write(c.path(key), func(w io.Writer) error { return png.Encode(w, picture) })
	}
}

// trim deletes the least recently used files, until no more than maxFiles remain.
func (c cache) trim() {
	entries, _ := os.ReadDir(string(c))
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range files[min(len(files), maxFiles):] {
		_ = os.Remove(filepath.Join(string(c), old.Name()))
	}
}
