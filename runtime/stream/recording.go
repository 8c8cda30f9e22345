package stream

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// recordingPath makes the path of a recording absolute, and checks that its folder is there. It may start with "~/".
func recordingPath(path string) (string, error) {
	if rest, inHome := strings.CutPrefix(filepath.ToSlash(path), "~/"); inHome {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		path = filepath.Join(home, rest)
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return "", fmt.Errorf("cannot record into %s: %w", filepath.Dir(path), diag.WithoutPath(err))
	}
	return filepath.Abs(path)
}

// createUnused creates an empty file at a path, or else at the first that is free of "NAME 2", "NAME 3" and so on.
func createUnused(path string) (string, error) {
	ext := filepath.Ext(path)
	stem := strings.TrimSuffix(path, ext)
	for n := 2; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return path, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", fmt.Errorf("cannot write %s: %w", path, diag.WithoutPath(err))
		}
		path = fmt.Sprintf("%s %d%s", stem, n, ext)
	}
}
