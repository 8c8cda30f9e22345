package library

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/cachedir"
)

// The cache keeps the most recently used files, within both of these limits.
const (
	maxCacheFiles = 64
	maxCacheBytes = 128 << 20
)

// cache is the file that remembers one source's outcomes for one build of Weft. Each outcome lists its
// inputs and is checked against their contents before it is used. The cache only saves time, so
// every failure to read or write it is ignored. The zero cache remembers nothing.
type cache struct{ file string }

func cacheFor(s *source) cache {
	dir, err := os.UserCacheDir()
	if err != nil || buildID() == "" || s.only != "" {
		return cache{}
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%q", buildID(), s.root, s.name, s.scopeDirs))
	return cache{filepath.Join(dir, "weft", "effects", fmt.Sprintf("%x", key[:16]))}
}

// buildID is a variable so that a test can replace it.
var buildID = cachedir.BuildID

// load returns the outcomes by the names of their definition files.
func (c cache) load() map[string]effects.Loaded {
	outcomes, _ := cachedir.Load[map[string]effects.Loaded](c.file)
	return outcomes
}

// save writes the outcomes of the entries.
func (c cache) save(entries []*effectEntry) {
	if c.file == "" {
		return
	}
	outcomes := make(map[string]effects.Loaded, len(entries))
	for _, e := range entries {
		outcomes[e.job.File()] = e.loaded
	}
	cachedir.Save(c.file, outcomes, cachedir.Limits{Files: maxCacheFiles, Bytes: maxCacheBytes})
}
