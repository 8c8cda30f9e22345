package editor

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/media"
)

func TestCamerasAreChosenByName(t *testing.T) {
	var plugged atomic.Int32
	plugged.Store(1)
	original := media.FindCameras
	t.Cleanup(func() { media.FindCameras = original })
	media.FindCameras = func(context.Context) ([]media.CameraDevice, error) {
		return []media.CameraDevice{{Name: "Built in"}, {Name: "Stage left"}}[:plugged.Load()], nil
	}
	s := openIn(t, workspace(t, "search synth\ncamera(device: 2).write(o0)\nrender(o0)\n"))
	s.await("Camera 2 (not connected)")
	plugged.Store(2)
	s.press("device")
	s.await("Stage left")
	s.press("Stage left")
	if got := s.e.state.Doc.Nodes["camera1"].Values["device"].Num; got != 1 || s.Has("not connected") {
		t.Errorf("the device is %v", got)
	}
}

func TestTheChosenAdapterIsRemembered(t *testing.T) {
	s := start(t)
	t.Setenv(gpu.AdapterVariable, "")
	t.Cleanup(func() { gpu.Prefer("") })
	adapters, err := host.ListAdapters()
	check(t, err)
	name := adapters[0].String()

	s.command("Graphics adapter")
	s.await(name)
	s.press(name)
	s.until("the choice to be stored", s.e.tasks.Idle)
	if got := preferStoredAdapter(); got != name || s.player.restarts != 1 {
		t.Errorf("the next editor prefers %q, and the engine restarted %d times", got, s.player.restarts)
	}
	t.Setenv(gpu.AdapterVariable, name)
	if got := preferStoredAdapter(); got != "" {
		t.Errorf("%q is preferred although the environment names an adapter", got)
	}
}
