package store_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/store"
)

func TestEveryFieldOfTheTimeline(t *testing.T) {
	const path = "testdata/version2-timeline.weft"
	doc := load(t, path)
	want := graph.Timeline{
		FPS:      29.97,
		Duration: 12,
		Work:     graph.Interval{Start: 1, End: 5.5},
		Markers:  []graph.Marker{{}, {Time: 3.75, Name: "The drop"}},
		Tempo:    graph.Tempo{BPM: 128, Offset: 0.25, BeatsPerBar: 3},
	}
	if diff := cmp.Diff(want, doc.Timeline); diff != "" {
		t.Error(diff)
	}
	bezier := expr.Ease{Easing: expr.Bezier, Out: expr.Handle{X: 0.25, Y: -0.5}, In: expr.Handle{X: 1, Y: 2}}
	size := expr.NewCurve(expr.HoldEnds,
		expr.Key{Time: -1, Value: effects.Number(0), Ease: bezier},
		expr.Key{Time: 3, Value: effects.Number(0.5), Ease: expr.Ease{Easing: expr.Steps, Steps: 4}})
	text := doc.Nodes["text1"]
	if text.Drivers[graph.Whole("size")] != size || len(text.Drivers) != 4 {
		t.Errorf("the drivers are %v", text.Drivers)
	}
	if text.Active != (graph.Interval{Start: 1, End: 3}) || doc.Nodes["solid1"].Active != (graph.Interval{Start: 2}) {
		t.Errorf("the spans are %v and %v", text.Active, doc.Nodes["solid1"].Active)
	}
	if diff := cmp.Diff(string(must(os.ReadFile(path))), string(must(store.Marshal(path, doc)))); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyTimingThatChangesThePictureNeedsFormat2(t *testing.T) {
	curve := expr.NewCurve(expr.HoldEnds, expr.Key{Value: effects.Number(1)})
	for _, tt := range []struct {
		edit    graph.Edit
		version string
	}{
		{graph.SetFrameRate{FPS: 60}, "1"},
		{graph.SetMarkers{Markers: []graph.Marker{{Time: 1}}}, "1"},
		{graph.SetWorkRange{Range: graph.Interval{End: 2}}, "1"},
		{graph.SetFrameRate{FPS: 25}, "2"},
		{graph.SetDuration{Seconds: 4}, "2"},
		{graph.SetSpan{Node: "a", Span: graph.Interval{Start: 1}}, "2"},
		{graph.SetDriver{Node: "a", Target: graph.Whole("size"), Driver: curve}, "2"},
	} {
		doc := must(tt.edit.Apply(must(graph.AddNode{ID: "a", Effect: "synth.solid"}.Apply(graph.New()))))
		if text := string(must(store.Marshal("", doc))); !strings.Contains(text, `"weft": `+tt.version) {
			t.Errorf("after %q, the file is not in format %s:\n%s", tt.edit.Label(), tt.version, text)
		}
	}
}

func TestFaultsInTheTimeline(t *testing.T) {
	for field, want := range map[string]string{
		`"timeline": {"fps": 0}`:                          "1:33: error: the frame rate is 0",
		`"timeline": {"duration": -1}`:                    "the duration is -1 seconds",
		`"timeline": {"work": [3, 1]}`:                    "the work range starts at 3 seconds, so it cannot end at 1",
		`"timeline": {"bpm": 1e6}`:                        "the tempo is 1e+06",
		`"timeline": {"markers": [[1]]}`:                  "a marker is a time and a name",
		`"nodes": {"a": {"effect": "x.y", "span": [-1]}}`: "the span is from -1",

		`"nodes": {"a": {"effect": "x.y", "drivers": {"b": {"source": "curve", "ends": "new"}}}}`: "but keeps it",
	} {
		_, diags := store.Unmarshal("a.weft", []byte(`{"weft": 2, `+field+`}`))
		if len(diags) != 1 || !strings.Contains(diags[0].String(), want) {
			t.Errorf("%s gives %v, want %q", field, diags, want)
		}
	}
}
