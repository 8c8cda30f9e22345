// Package samefile tells whether two looks at the disk found the same thing.
package samefile

import (
	"io/fs"
	"os"
)

// Paths reports whether two paths lead to one file that exists.
func Paths(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Version reports whether a file has kept its size and date. A file that is missing is nil.
func Version(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
