package cli

import (
	"context"
	"os"
	"path/filepath"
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
	stdout := succeed(t, "doctor")
	if !strings.Contains(stdout, "\ncameras       0: Webcam\n              1: Capture card\nPipeWire      ") {
		t.Errorf("the cameras are not listed in:\n%s", stdout)
	}
	match := regexp.MustCompile(`\nadapter       (.+)\nall adapters  0: (.+) \(in use\)\n`).FindStringSubmatch(stdout)
	if match == nil || match[1] != match[2] {
		t.Errorf("the adapter in use is not marked in:\n%s", stdout)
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

func TestDoctorSaysWhatIsMissing(t *testing.T) {
	inWorkspace(t, faulty, "")
	t.Setenv("PATH", t.TempDir())
	for _, step := range []struct{ install, want string }{
		{"", "apt install ffmpeg"},
		{"ffmpeg", "without ffprobe"},
		{"ffprobe", "cannot write H.264 MP4 or HAP\n"},
		{"", "set aside     user.badScript"},
	} {
		if step.install != "" {
			script := "#!/bin/sh\nfor e in gif libvpx-vp9 prores_ks; do echo V..... $e; done"
			if err := os.WriteFile(filepath.Join(os.Getenv("PATH"), step.install), []byte(script), 0o777); err != nil {
				t.Fatal(err)
			}
		}
		if stdout := succeed(t, "doctor --library fx"); !strings.Contains(stdout, step.want) {
			t.Errorf("want %q in:\n%s", step.want, stdout)
		}
	}
}
