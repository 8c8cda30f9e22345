package cli

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/media"
)

func TestDoctorListsCamerasAndAdapters(t *testing.T) {
	system := media.FindCameras
	t.Cleanup(func() { media.FindCameras = system })
	media.FindCameras = func(context.Context) ([]media.CameraDevice, error) {
		return []media.CameraDevice{{Name: "Webcam"}, {Name: "Capture card"}}, nil
	}
	t.Setenv(gpu.AdapterVariable, "0")
	said := succeed(t, "doctor")
	if !strings.Contains(said, "\ncameras       0: Webcam\n              1: Capture card\nMIDI          ") {
		t.Errorf("the cameras are not listed in:\n%s", said)
	}
	match := regexp.MustCompile(`\nadapter       (.+)\nall adapters  0: (.+) \(in use\)\n`).FindStringSubmatch(said)
	if match == nil || match[1] != match[2] {
		t.Errorf("the adapter in use is not marked in:\n%s", said)
	}
}

func TestDoctorListsAdaptersAfterAWrongChoice(t *testing.T) {
	t.Setenv(gpu.AdapterVariable, "abacus")
	expectFault(t, "doctor", `^weft: error: there is no graphics adapter "abacus"; .* one of: 0 \(\S`)
}

func TestDoctorListsMIDIInputs(t *testing.T) {
	devices := livetest.New()
	devices.Plug("Keys")
	devices.Plug("Pads")
	if got := describeMIDI(devices); !slices.Equal(got, []string{"Keys", "Pads"}) {
		t.Errorf("the inputs are %q", got)
	}
}
