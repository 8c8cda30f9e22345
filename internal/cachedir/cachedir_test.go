package cachedir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestTrimKeepsTheMostRecentlyUsed(t *testing.T) {
	for limits, want := range map[Limits]string{
		{Bytes: 35_000}:           "0 1 4",
		{Files: 2, Bytes: 35_000}: "0 4",
		{Bytes: 1}:                "4",
		{}:                        "0 1 2 3 4",
	} {
		t.Chdir(t.TempDir())
		for age := range 5 {
			name := fmt.Sprint(age)
			used := time.Now().Add(-time.Duration(age+1) * time.Hour)
			err := errors.Join(os.WriteFile(name, make([]byte, 10_000), 0o666), os.Chtimes(name, used, used))
			if err != nil {
				t.Fatal(err)
			}
		}
		Touch("4")
		Trim(".", limits)
		if left, _ := filepath.Glob("*"); strings.Join(left, " ") != want {
			t.Errorf("%+v leaves %v, want %s", limits, left, want)
		}
	}
}
