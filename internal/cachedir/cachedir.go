// Package cachedir keeps a folder of cached files within its limits.
package cachedir

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// block is how much of a disk a small file takes.
const block = 4096

// Limits bounds a folder. A limit of 0 is no limit.
type Limits struct {
	Files int
	Bytes int64
}

// Touch marks a file as used just now, so that Trim removes it last. If that fails, the file only goes sooner.
func Touch(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) }

// Trim removes the files that were used longest ago until the rest are within the limits. The newest always stays.
// A cache only saves time, so what cannot be listed or removed is left for the next call.
func Trim(dir string, limits Limits) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for i, file := range files {
		total += max(file.Size(), block)
		tooMany := limits.Files > 0 && i >= limits.Files
		tooLarge := limits.Bytes > 0 && total > limits.Bytes
		if i > 0 && (tooMany || tooLarge) {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}
