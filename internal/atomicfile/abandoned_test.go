package atomicfile

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyAbandonedTempFilesAreRemoved(t *testing.T) {
	ended := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	must(t, ended.Run())
	tempName := func(computer string, pid int) string {
		return fmt.Sprintf(".weft-%s-%d-ABCDEFGHIJKL.tmp", computer, pid)
	}
	const month = 30 * 24 * time.Hour
	dir := t.TempDir()
	files := []struct {
		name    string
		age     time.Duration
		removed bool
	}{
		{tempName(computer(), ended.Process.Pid), 0, true},
		{tempName(computer(), os.Getpid()), month, false},
		{tempName("00000000", ended.Process.Pid), time.Hour, false},
		{tempName("00000000", 1), month, true},
		{".weft-ABCDEFGHIJKL.tmp", time.Minute, false},
		{".weft-MNOPQRSTUVWX.tmp", month, true},
		{".weft-notes.tmp", month, false},
	}
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		must(t, os.WriteFile(path, nil, 0o666))
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-f.age)))
	}
	must(t, Write(filepath.Join(dir, "a"), text("new")))
	for _, f := range files {
		if _, err := os.Stat(filepath.Join(dir, f.name)); (err != nil) != f.removed {
			t.Errorf("%+v: %v", f, err)
		}
	}
	if match := tempNames.FindStringSubmatch(newTempName()); match == nil || match[1] != computer() {
		t.Errorf("the name of a new temporary file is read as %q", match)
	}
}
