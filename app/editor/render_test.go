package editor

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/weft/weft/graph"
)

func TestSoundCanBeLeftOut(t *testing.T) {
	s := start(t)
	if out, err := exec.Command("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=0.2", s.path("a.wav")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	s.e.session.Edit(graph.Batch{Edits: []graph.Edit{graph.SetSize{Width: 16, Height: 16}, graph.SetLoop{Seconds: 0.1}, graph.SetAudio{Path: s.path("a.wav")}}})
	for i, name := range []string{"loud", "silent"} {
		if s.Key("E", ctrl|shift); name == "silent" {
			s.press("Include the project's audio")
		}
		s.press("Export…")
		s.enter(name)
		s.await("Exported " + name + ".mp4")
		if streams := strings.Fields(probe(t, s.path(name+".mp4"))); len(streams) != 2-i {
			t.Errorf("%s has the streams %q", name, streams)
		}
	}
}
