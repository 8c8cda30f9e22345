package editor

import (
	"strings"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live/livetest"
)

func TestSoundCanBeLeftOut(t *testing.T) {
	s := start(t)
	livetest.WriteWAV(t, s.path("a.wav"), livetest.Tone(440, 0.5, 0.2))
	s.e.session.Edit(graph.SetSize{Width: 16, Height: 16})
	s.e.session.Edit(graph.SetLoop{Seconds: 0.1})
	s.e.session.Edit(graph.SetAudio{Path: s.path("a.wav")})
	for i, name := range []string{"loud", "silent"} {
		s.Key("E", ctrl|shift)
		if name == "silent" {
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
