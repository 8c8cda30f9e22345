// Package checksum identifies the contents of a file, so that a later change can be found whatever the
// file's size and date say.
package checksum

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
)

// Sum is the SHA-256 of some contents in hexadecimal, or one of the constants below.
type Sum string

// The sums that stand for no contents.
const (
	Unknown    Sum = ""           // Nobody recorded the contents. File never returns this.
	Absent     Sum = "absent"     // There is no file.
	Unreadable Sum = "unreadable" // There is something, but it is not a regular file that can be read.
)

// Of returns the sum of data.
func Of(data []byte) Sum {
	sum := sha256.Sum256(data)
	return Sum(hex.EncodeToString(sum[:]))
}

// File returns the sum of what the file at path holds now.
func File(path string) Sum {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Absent
	}
	if err != nil || !info.Mode().IsRegular() { // Reading a pipe would block, and would use up its data.
		return Unreadable
	}
	file, err := os.Open(path)
	if err != nil {
		return Unreadable
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return Unreadable
	}
	return Sum(hex.EncodeToString(hash.Sum(nil)))
}
