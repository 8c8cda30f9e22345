package cli

import (
	"path/filepath"
	"testing"

	"github.com/weft/weft/graph"
)

func TestWatchLeavesOutItsOwnOutput(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for output, want := range map[string]bool{"a.mp4": false, "b.mp4": true} {
		var w watcher
		if err := w.followMedia(&graph.Document{Audio: filepath.Join(dir, "a.mp4")}, output); err != nil {
			t.Fatal(err)
		}
		if got := w.stopMedia != nil; got != want {
			t.Errorf("with the output %s, a.mp4 is watched: %v", output, got)
		}
		w.unfollowMedia()
	}
}
