package editor

import (
	"image"
	"slices"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
)

func (s *harness) wantReads(id graph.NodeID, want ...graph.NodeID) {
	s.tb.Helper()
	var got []graph.NodeID
	for _, w := range s.e.state.Doc.Nodes[id].ValueWires() {
		got = append(got, w.From)
	}
	if !slices.Equal(got, want) {
		s.tb.Fatalf("%s reads %v, want %v", id, got, want)
	}
}

func TestValueWiresAreMadeMovedAndCut(t *testing.T) {
	s := start(t)
	s.Key("A", 0)
	s.enter("turn")
	s.Move(emptyCanvas.Add(image.Pt(0, 80)))
	s.Key(key.NameTab, 0)
	s.enter("oscillator")
	s.Key(key.NameHome, 0)
	const source = "lfo1 value output"
	s.Drag(s.Find(source), s.Find("turn1"), pointer.ButtonPrimary)
	s.enter("gain")
	s.wantReads("turn1", "lfo1")
	if s.e.state.Doc.Output != "turn2" {
		t.Errorf("the output is %q", s.e.state.Doc.Output)
	}

	s.Drag(s.Find("turn1 gain"), s.Find("turn2"), pointer.ButtonPrimary)
	s.enter("gain")
	s.wantReads("turn1")
	s.wantReads("turn2", "lfo1")
	s.Key("Z", ctrl)
	s.wantReads("turn1", "lfo1")

	s.Key("L", 0)
	nodes := s.e.state.Doc.Nodes
	if nodes["lfo1"].Pos.X != nodes["paint1"].Pos.X || nodes["lfo1"].Pos.Y <= nodes["paint1"].Pos.Y {
		t.Errorf("Tidy puts the oscillator at %v", nodes["lfo1"].Pos)
	}
	from, to := s.Find(source), s.Find("turn1 gain")
	middle := from.Add(to).Div(2)
	s.Mods = key.ModCtrl
	s.Drag(middle.Sub(image.Pt(15, 0)), middle.Add(image.Pt(15, 0)), pointer.ButtonSecondary)
	s.Mods = 0
	s.wantReads("turn1")
}

func TestOneParameterDrivesAnotherByKeyboard(t *testing.T) {
	s := start(t)
	s.Key("A", 0)
	s.enter("turn")
	s.Key("D", 0)
	s.enter("gain")
	s.enter("turn1")
	s.enter("gain")
	s.wantReads("turn1", "turn2")
	if !s.Has("turn2 gain output") || !s.Has("turn1 gain") {
		t.Error("the link has no ports on the canvas")
	}
}

func TestAValueWireIsDroppedOnAControl(t *testing.T) {
	s := start(t)
	s.e.state.Edit(graph.AddNode{ID: "lfo1", Effect: "value.lfo", Pos: graph.Point{Y: 190}})
	s.Key(key.NameHome, 0)
	s.Drag(s.Find("lfo1 value output"), s.Find("gain"), pointer.ButtonPrimary)
	s.wantReads("turn1", "lfo1")
}
