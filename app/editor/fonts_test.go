package editor

import (
	"slices"
	"testing"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
)

func TestChoosingFonts(t *testing.T) {
	s := openIn(t, workspace(t, "search synth\nlettering().write(o0)\nrender(o0)\n"))
	font := func() string { return s.e.state.Doc.Nodes["lettering1"].Values["font"].Text }
	addFile := func(name string) {
		s.press("font")
		s.press("Add a font file…")
		s.enter(name)
	}
	s.e.state.Do(ui.Select{Nodes: []graph.NodeID{"lettering1"}})
	s.await("Roboto")
	write(t, s.path("broken.ttf"), "no font")
	addFile("broken.ttf")
	s.await("broken.ttf: it is damaged")

	write(t, s.path("mono.ttf"), string(assets.MonoFont))
	addFile("mono.ttf")
	s.until("the font", func() bool { return font() == "Go Mono" })
	if got := s.e.state.Project.Fonts; !slices.Equal(got, []string{s.path("mono.ttf")}) {
		t.Errorf("the project's fonts are %q", got)
	}
	for _, tt := range [][2]string{{"robo", "Roboto"}, {"Go Mono, serif", "Go Mono, serif"}} {
		s.press("font")
		s.await("Collecting a project")
		s.enter(tt[0])
		s.until(tt[1], func() bool { return font() == tt[1] })
	}
	for range 3 {
		s.e.state.Do(ui.Undo{})
	}
	if font() != "" || len(s.e.state.Project.Fonts) != 0 {
		t.Errorf("three steps back, the font is %q and the files are %q", font(), s.e.state.Project.Fonts)
	}
}
