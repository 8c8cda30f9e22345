package presets

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/weft/weft/effects"
)

const effect = "user.turn"

func usePrivateSettings(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "AppData", "HOME"} {
		t.Setenv(name, dir)
	}
}

func gain(v float64) Values { return Values{"gain": effects.Number(v)} }

func TestSavesAtTheSameTimeAreAllKept(t *testing.T) {
	usePrivateSettings(t)
	const count = 8
	var windows sync.WaitGroup
	for i := range count {
		windows.Go(func() {
			if err := Save(effect, fmt.Sprint(i), gain(1), nil); err != nil {
				t.Error(err)
			}
		})
	}
	windows.Wait()
	if all, err := Load(effect); len(all) != count {
		t.Errorf("the presets are %v, %v", all, err)
	}
}

func TestAPresetThatTheUserHasNotSeenIsKept(t *testing.T) {
	usePrivateSettings(t)
	if err := Save(effect, "dim", gain(0.1), nil); err != nil {
		t.Fatal(err)
	}
	stale := Set{"dim": gain(0.5)}
	var found Set
	for name, err := range map[string]error{
		"saving a name that looked free":      Save(effect, "dim", gain(1), nil),
		"replacing a preset that has changed": Save(effect, "dim", gain(1), stale),
		"deleting a preset that has changed":  Delete(effect, "dim", stale),
	} {
		changed, ok := errors.AsType[*ChangedError](err)
		if !ok || changed.Found["dim"]["gain"].Num != 0.1 {
			t.Fatalf("%s gives %v", name, err)
		}
		found = changed.Found
	}
	if err := Delete(effect, "dim", found); err != nil {
		t.Error(err)
	}
	if all, err := Load(effect); len(all) > 0 || err != nil {
		t.Errorf("the presets are %v, %v", all, err)
	}
}
