package cli

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/export"
)

func TestWatchSeesNewFramesAndTheGivenSound(t *testing.T) {
	dir := t.TempDir()
	doc := graph.New()
	sequence := effects.File(filepath.Join(dir, "f%03d.png"))
	doc.Nodes["video1"] = &graph.Node{ID: "video1", Values: map[string]effects.Value{"file": sequence}}
	for _, name := range []string{"f001.png", "f002.png", "a.wav"} {
		w := watcher{changes: make(chan struct{}, 1)}
		if err := w.watchMedia(export.Job{Doc: doc, Audio: filepath.Join(dir, "a.wav")}); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte("new"), 0o666); err != nil {
			t.Fatal(err)
		}
		select {
		case <-w.changes:
		case <-time.After(20 * time.Second):
			t.Errorf("%s went unseen", name)
		}
		w.unwatchMedia()
	}
}
