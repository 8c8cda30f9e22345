package editor

import (
	"testing"

	"gioui.org/io/pointer"
)

func TestParticlesCanBeDraggedToANewLayer(t *testing.T) {
	const program = "search synth, mixer, points\nplasma().emitParticles().drawPoints().write(o1)\n" +
		"checker().layers().write(o0)\nrender(o0)"
	s := openIn(t, workspace(t, program))
	s.Drag(s.Find("drawPoints1 output"), s.Find("layers1"), pointer.ButtonPrimary)
	if got := s.e.state.Doc.Nodes["layers1"].Inputs["layer1"].From; got != "drawPoints1" {
		t.Errorf("the layer is wired to %q", got)
	}
}
