package perform

import (
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

func TestAThumbnailIsDrawnAgainOnlyIfItsPictureMayChange(t *testing.T) {
	control := effects.Param{Name: "level", Type: effects.TypeFloat}
	before, err := graph.Batch{Edits: []graph.Edit{
		graph.AddNode{ID: "shown", Effect: "user.source"},
		graph.AddNode{ID: "other", Effect: "user.source"},
		graph.SetControl{Control: control},
		graph.SetDriver{Node: "shown", Target: graph.Whole("size"), Driver: expr.Formula{Text: "controls.level"}},
	}}.Apply(graph.New())
	if err != nil {
		t.Fatal(err)
	}
	one := effects.Number(1)
	control.Default = one
	half := graph.Resolution{Mode: graph.FractionSize, Fraction: 0.5}
	for _, tt := range []struct {
		name string
		edit graph.Edit
		same bool
	}{
		{"a name", graph.Rename{Node: "shown", Name: "Clouds"}, true},
		{"a node that is not needed", graph.SetValue{Node: "other", Param: "size", Value: one}, true},
		{"a control's value", graph.SetValue{Node: graph.ControlsID, Param: "level", Value: one}, false},
		{"a control's default", graph.SetControl{Control: control}, false},
		{"a resolution", graph.SetResolution{Node: "shown", Resolution: half}, false},
		{"a span", graph.SetSpan{Node: "shown", Span: graph.Interval{Start: 1}}, false},
		{"the exposure", graph.SetExposure{Stops: 1}, false},
	} {
		after, err := tt.edit.Apply(before)
		if err != nil {
			t.Fatal(err)
		}
		if got := drawTheSame(after, before); got != tt.same {
			t.Errorf("after a change of %s, drawTheSame = %v, want %v", tt.name, got, tt.same)
		}
	}
}
