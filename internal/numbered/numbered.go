// Package numbered finds the files of a sequence that is named like "frame%04d.png".
package numbered

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var counter = regexp.MustCompile(`%(0\d+)?d`)

// IsPattern reports whether the last element of path has a counter, and no file has that very name.
func IsPattern(path string) bool {
	if !counter.MatchString(filepath.Base(path)) {
		return false
	}
	_, err := os.Stat(path)
	return err != nil
}

// Matcher returns an expression for the names of a pattern's files. Its group is the number.
func Matcher(pattern string) *regexp.Regexp {
	parts := counter.Split(strings.ToValidUTF8(filepath.Base(pattern), "\uFFFD"), 2)
	return regexp.MustCompile("^" + regexp.QuoteMeta(parts[0]) + `0*(\d+)` + regexp.QuoteMeta(strings.Join(parts[1:], "")) + "$")
}

// Files returns the files of a sequence in the order of their numbers, which may start anywhere and
// have gaps. If path is no pattern, it is the only one. With no error there is at least one.
func Files(path string) ([]string, error) {
	if !IsPattern(path) {
		_, err := os.Stat(path)
		return []string{path}, err
	}
	entries, err := os.ReadDir(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	var matches [][]string
	matcher := Matcher(path)
	for _, entry := range entries {
		if match := matcher.FindStringSubmatch(entry.Name()); match != nil {
			matches = append(matches, match)
		}
	}
	if matches == nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	slices.SortStableFunc(matches, func(a, b []string) int { return cmp.Or(len(a[1])-len(b[1]), strings.Compare(a[1], b[1])) })
	files := make([]string, len(matches))
	for i, match := range matches {
		files[i] = filepath.Join(filepath.Dir(path), match[0])
	}
	return files, nil
}
