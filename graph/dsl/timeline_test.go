package dsl_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
)

func TestTheTimelineAndCurvesSurviveAProgram(t *testing.T) {
	const program = `search synth, filter
//weft: @fps(30000/1001) @duration(12) @work(1, 5) @tempo(128, 0.25, 3) @marker(61/60, "b") @marker(0.5, "a")
noise()
  //weft: @set(scale: curve(1, 0, "linear", 3, 0.5, "hold"), type: curve(0, 1, "hold", 2, 0, "hold", "cycle"))
  .light()
  //weft: @span(1, 4) @set(direction: curve(-1, [0, 1, 0], "bezier(0.1, -2, 1, 1)", 1/3, [1, 0, 0], "steps(3)", "loop"))
  .write(o0)
render(o0)
`
	doc, diags := dsl.Import("a.dsl", program, cat)
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	want := expr.NewCurve(expr.HoldEnds,
		expr.Key{Time: 1, Value: effects.Number(0), Ease: expr.Ease{Easing: expr.Linear}},
		expr.Key{Time: 3, Value: effects.Number(0.5), Ease: expr.Ease{Easing: expr.Hold}})
	if got := doc.Nodes["noise1"].Drivers[graph.Whole("scale")]; got != want {
		t.Errorf("the scale is %v", got)
	}
	if doc.Nodes["light1"].Active.End != 4 || doc.Frames() != 360 || doc.Timeline.Markers[0].Name != "a" {
		t.Errorf("the span is %v, and the timeline %+v", doc.Nodes["light1"].Active, doc.Timeline)
	}
	text, _ := dsl.Export(doc, cat)
	again, diags := dsl.Import("a.dsl", text, cat)
	if len(diags) > 0 || graphtest.Meaning(again, cat) != graphtest.Meaning(doc, cat) {
		t.Errorf("the export is read differently, with %v:\n%s", diags, text)
	}
}

func TestCurvesAsValues(t *testing.T) {
	number := effects.Param{Name: "size", Type: effects.TypeFloat, Default: effects.Number(0)}
	colour := effects.Param{Name: "tint", Type: effects.TypeColor, Default: effects.Vector(0, 0, 0)}
	text := effects.Param{Name: "text", Type: effects.TypeString, Default: effects.Text("")}
	choice := effects.Param{Name: "mode", Type: effects.TypeInt, Default: effects.Number(0)}
	choice.Choices = []effects.Choice{{Name: "add", Value: effects.Number(0)}, {Name: "mix", Value: effects.Number(1)}}
	for _, tt := range []struct {
		p           effects.Param
		text, fault string
	}{
		{number, `curve(1, 0, "linear", 3, 0.5, "hold")`, ""},
		{colour, `curve(0, #ff0000, "smooth", 1, [0, 0, 1], "hold", "bounce")`, ""},
		{text, `curve(0, "One", "hold", 1, "Two", "hold")`, ""},
		{choice, `curve(0, add, "hold", 1, "mix", "hold")`, ""},
		{number, `curve()`, "a curve needs from 1"},
		{number, `curve(1, 0)`, "a key is a time in seconds, a value and an easing"},
		{number, `curve(1, 0, "fast")`, `there is no easing "fast"`},
		{number, `curve(1, 0, "hold", "never")`, `cannot end with "never"`},
		{number, `curve(1, "big", "hold")`, "not a value that size can have"},
		{choice, `curve(1, burn, "hold")`, "not a value that mode can have"},
	} {
		_, driver, diags := dsl.ParseValue(&tt.p, tt.text, cat)
		c, isCurve := driver.(expr.Curve)
		if tt.fault != "" {
			if len(diags) != 1 || !strings.Contains(diags[0].Message, tt.fault) {
				t.Errorf("%s gives %v, want %q", tt.text, diags, tt.fault)
			}
		} else if again, ok := dsl.ParseCurve(dsl.FormatCurve(c)); !isCurve || len(diags) > 0 || !ok || again != c {
			t.Errorf("%s gives %v and %v, which is written as %s", tt.text, driver, diags, dsl.FormatCurve(c))
		}
	}
}
