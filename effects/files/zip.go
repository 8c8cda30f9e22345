package files

import (
	"archive/zip"
	"fmt"
	"path/filepath"
	"strings"
)

// Limits on a zip.
const (
	maxUnzipped = 256 << 20 // in bytes
	maxEntries  = 20_000
)

// OpenZip opens a zip that is within the limits and has no entry outside itself. Reading an entry
// fails if it holds more than it declares.
func OpenZip(file string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, err
	}
	if err := checkEntries(archive.File); err != nil {
		_ = archive.Close() // nothing was written
		return nil, err
	}
	return archive, nil
}

func checkEntries(entries []*zip.File) error {
	if len(entries) > maxEntries {
		return fmt.Errorf("it has more entries than the limit of %d", maxEntries)
	}
	var total uint64
	for _, entry := range entries {
		if !filepath.IsLocal(strings.ReplaceAll(entry.Name, `\`, "/")) {
			return fmt.Errorf("its entry %q lies outside it", entry.Name)
		}
		total += min(entry.UncompressedSize64, maxUnzipped+1)
		if total > maxUnzipped {
			return fmt.Errorf("unzipped, it is larger than the limit of %d MiB", maxUnzipped>>20)
		}
	}
	return nil
}
