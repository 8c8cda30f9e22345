package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantOnly(t *testing.T, path, contents string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != contents || len(entries) != 1 {
		t.Errorf("the file holds %q in a folder of %v, want %q alone", got, entries, contents)
	}
}

func TestFailureLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	full := errors.New("disk full")
	must(t, Write(path, text("old")))
	err := Write(path, func(w io.Writer) error {
		must(t, text(strings.Repeat("new", 1<<16))(w))
		if got, _ := os.ReadFile(path); string(got) != "old" {
			t.Errorf("half way through, the file has %d bytes", len(got))
		}
		return full
	})
	if !errors.Is(err, full) {
		t.Errorf("error = %v, want %v", err, full)
	}
	wantOnly(t, path, "old")
}

func TestKeepsPermissions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	must(t, os.WriteFile(path, nil, 0o600))
	before, err := os.Stat(path)
	must(t, err)
	must(t, Write(path, text("new")))
	after, err := os.Stat(path)
	must(t, err)
	if after.Mode() != before.Mode() {
		t.Errorf("mode = %v, want %v", after.Mode(), before.Mode())
	}
	wantOnly(t, path, "new")
}

func TestFollowsLinksEvenToNothing(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	must(t, os.Mkdir(filepath.Join(dir, "real"), 0o777))
	must(t, os.Symlink(filepath.Join("real", "a"), link))
	for _, contents := range []string{"first", ""} {
		must(t, Write(link, text(contents)))
		wantOnly(t, filepath.Join(dir, "real", "a"), contents)
	}
}

func TestErrorNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "a")
	if err := Write(path, text("")); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path+":") {
		t.Errorf("error = %v, want one that %s cannot exist", err, path)
	}
}
