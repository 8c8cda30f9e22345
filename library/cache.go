package library

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/cachedir"
	"github.com/weft/weft/internal/wire"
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

// buildID returns a text that tells this executable from any other, or "" if it cannot. It uses the path, size and
// modification time, because reading the whole executable would take longer than the cache saves.
var buildID = sync.OnceValue(func() string {
	program, err := os.Executable()
	if err != nil {
		return ""
	}
	info, err := os.Stat(program)
	if err != nil {
		return ""
	}
	return fmt.Sprint(program, info.Size(), info.ModTime().UnixNano())
})

// load returns the outcomes by the names of their definition files.
func (c cache) load() map[string]effects.Loaded {
	data, _ := os.ReadFile(c.file)
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return nil
	}
	var outcomes map[string]effects.Loaded
	if _, err := wire.Decode(data[:end], &outcomes); err != nil {
		return nil
	}
	cachedir.Touch(c.file)
	return outcomes
}

// save writes the outcomes of the entries. It ends the file with a checksum, so that a file that is damaged, or that
// another run is still writing, reads as empty.
func (c cache) save(entries []*effectEntry) {
	outcomes := make(map[string]effects.Loaded, len(entries))
	for _, e := range entries {
		outcomes[e.job.File()] = e.loaded
	}
	if c.file == "" || os.MkdirAll(filepath.Dir(c.file), 0o700) != nil {
		return
	}
	data, err := wire.Append(nil, outcomes)
	if err != nil {
		return
	}
	_ = os.WriteFile(c.file, binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), 0o600)
	cachedir.Trim(filepath.Dir(c.file), cachedir.Limits{Files: maxCacheFiles, Bytes: maxCacheBytes})
}
