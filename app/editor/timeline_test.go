package editor

import (
	"math"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
)

func TestTheClipboardTakesSelectedKeyframesAndNotTheirNode(t *testing.T) {
	s := start(t)
	gain := graph.NodeTarget{Node: "turn1", Target: graph.Whole("gain")}
	nodes := len(s.e.state.Doc.Nodes)
	want := func(keys ...expr.Key) {
		t.Helper()
		got := s.e.state.Keys(gain).Curve
		if got != expr.NewCurve(expr.HoldEnds, keys...) || len(s.e.state.Doc.Nodes) != nodes {
			t.Fatalf("there are %d nodes, and the keyframes %v", len(s.e.state.Doc.Nodes), got)
		}
	}
	s.e.state.Edit(s.e.state.Keys(gain).Set(expr.NewCurve(expr.HoldEnds, keyAt(1, 0.25), keyAt(2, 0.5))))
	s.e.do(ui.ShowTimeline{})
	s.Settle()
	s.press("turn1 gain keyframe 1")
	s.Key("C", ctrl)
	s.player.status.Frame = 300
	s.Key("V", ctrl)
	want(keyAt(1, 0.25), keyAt(2, 0.5), keyAt(5, 0.25))

	s.press("turn1 gain keyframe 2")
	s.Key("X", ctrl)
	want(keyAt(1, 0.25), keyAt(5, 0.25))
	s.Key("V", ctrl)
	want(keyAt(1, 0.25), keyAt(5, 0.5))
}

func (s *harness) wantCurve(want ...expr.Key) {
	s.tb.Helper()
	if got := s.driver(); got != expr.NewCurve(expr.HoldEnds, want...) {
		s.tb.Errorf("the keyframes are %v, want %v", got, want)
	}
}

func keyAt(seconds, value float64) expr.Key {
	return expr.Key{Time: seconds, Value: effects.Number(value)}
}

func TestTheInspectorSetsKeyframesInSeconds(t *testing.T) {
	s := start(t)
	s.player.status.Playing = true
	s.animate("Set a keyframe here")
	if s.player.status.Playing || !s.Has("turn1 gain lane") {
		t.Error("the first keyframe does not pause and show the timeline")
	}
	s.player.status.Frame = 300
	s.set("gain", "0.2")
	s.wantCurve(keyAt(0, 1), keyAt(5, 0.2))
	s.player.status.Frame = 150
	s.await("0.6")
	s.Key(".", 0)
	if s.player.status.Frame != 300 {
		t.Errorf("the next keyframe is at frame %d", s.player.status.Frame)
	}
	s.press("Remove this keyframe from turn1 gain")
	s.wantCurve(keyAt(0, 1))
}

func TestKeyframesAreEditedInTheTimeline(t *testing.T) {
	s := start(t)
	s.animate("Set a keyframe here")
	s.DoubleClick(s.Find("turn1 gain lane"))
	s.set("Keyframe time", "2.5")
	s.set("Keyframe value", "0.4")
	s.choose("Easing", "Hold")
	first, second := keyAt(0, 1), keyAt(2.5, 0.4)
	second.Ease.Easing = expr.Hold
	s.wantCurve(first, second)

	// A drag that passes over another keyframe leaves it alone, and is one step.
	s.Press(s.Find("turn1 gain keyframe 1"), pointer.ButtonPrimary)
	s.Move(s.Find("turn1 gain keyframe 2"))
	s.Move(s.Find("End of the work range"))
	s.Release()
	s.wantCurve(second, keyAt(10, 1))
	s.Key("Z", ctrl)
	s.wantCurve(first, second)

	s.press("turn1 gain keyframe 2")
	s.Key(key.NameDeleteForward, 0)
	s.wantCurve(first)
	s.press("Ruler")
	if math.Abs(float64(s.player.status.Frame-300)) > 1 {
		t.Errorf("the middle of the ruler is frame %d", s.player.status.Frame)
	}
}

func TestTheCurveEditorTakesRoomFromTheViewerWhileItShows(t *testing.T) {
	s := start(t)
	s.animate("Set a keyframe here")
	before, _ := s.Lookup("Viewer")
	s.Key("K", shift)
	if curves, _ := s.Lookup("Curves"); curves.Dy() < 160 {
		t.Errorf("the curves are %d pixels high", curves.Dy())
	}
	s.Key("K", shift)
	if after, _ := s.Lookup("Viewer"); after != before {
		t.Errorf("the viewer was at %v, and is now at %v", before, after)
	}
}
