package cachedir

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"sync"
)

// BuildID returns a text that tells this executable from any other, or "" if it cannot. The name of a file for Save
// must depend on it. It uses the path, size and modification time, because reading the whole executable would take
// longer than a cache saves.
var BuildID = sync.OnceValue(func() string {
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

// Load returns the value that Save wrote to a file. It reports false if the file is missing or damaged.
func Load[T any](path string) (value T, ok bool) {
	data, _ := os.ReadFile(path)
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return value, false
	}
	var decoded T
	if gob.NewDecoder(bytes.NewReader(data[:end])).Decode(&decoded) != nil {
		return value, false
	}
	Touch(path)
	return decoded, true
}

// Save writes a value to a file, and trims its folder. It ends the file with a checksum, so that a file that is
// damaged, or that another run is still writing, is not loaded. A cache only saves time, so every failure is ignored.
func Save[T any](path string, value T, limits Limits) {
	var encoded bytes.Buffer
	if gob.NewEncoder(&encoded).Encode(&value) != nil || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	data := encoded.Bytes()
	_ = os.WriteFile(path, binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), 0o600)
	Trim(filepath.Dir(path), limits)
}
