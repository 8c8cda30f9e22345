package editor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/app/editor/presets"
	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/store"
)

// useReleasedSettings makes the settings folder a copy of one that Weft 0.1.0 wrote, and returns its path.
func useReleasedSettings(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "AppData", "HOME"} {
		t.Setenv(name, home)
	}
	dir, err := settings.Path("")
	check(t, err)
	check(t, os.CopyFS(dir, os.DirFS("testdata/released/weft")))
	return dir
}

func TestAReleasedWindowComesBack(t *testing.T) {
	useReleasedSettings(t)
	want := defaultArrangement()
	want.Width = 1500
	want.Height = 900
	want.paneLayout = paneLayout{
		Inspector: 0.7, Viewer: 0.4, Narrow: 0.5, Wide: 0.3, Timeline: 0.6, Controls: want.Controls, Tabs: true,
	}
	if got := loadArrangement(); got != want {
		t.Errorf("the window is\n%+v, want\n%+v", got, want)
	}
}

func TestReleasedPresetsComeBack(t *testing.T) {
	useReleasedSettings(t)
	for effect, want := range map[effects.ID]presets.Set{
		"synth.image": {"Logo": {"file": effects.File("/art/logo.png"), "fit": effects.Number(1)}},
		"synth.lettering": {
			"Plain": nil,
			"Große Überschrift": {
				"text": effects.Text("One\ntwo"), "size": effects.Number(0.4), "italic": effects.Bool(true),
				"color": effects.Vector(1, 0.5, 0),
			},
		},
	} {
		got, err := presets.Load(effect)
		check(t, err)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", effect, diff)
		}
	}
}

func TestReleasedRecentFilesComeBack(t *testing.T) {
	dir := useReleasedSettings(t)
	// Only files that exist are listed, so the list is pointed at two that do.
	list := filepath.Join(dir, "recent.json")
	text, err := os.ReadFile(list)
	check(t, err)
	art := filepath.ToSlash(dir)
	check(t, os.WriteFile(list, []byte(strings.ReplaceAll(string(text), `"/art`, `"`+art)), 0o666))
	want := []string{art + "/second.weft", art + "/first.weft"}
	for _, path := range want {
		check(t, os.WriteFile(path, nil, 0o666))
	}
	if got := store.Recent(list).List(); !slices.Equal(got, want) {
		t.Errorf("the recent files are %q, want %q", got, want)
	}
}
