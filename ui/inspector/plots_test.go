package inspector

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/ui"
)

// within returns the point at some fractions of a named thing, from its top left corner.
func (f fixture) within(name string, x, y float64) image.Point {
	f.t.Helper()
	f.Find(name)
	r, _ := f.Lookup(name)
	return r.Min.Add(image.Pt(int(x*float64(r.Dx())), int(y*float64(r.Dy()))))
}

func (f fixture) held(name string) effects.Value { return f.Doc.Nodes["a"].Values[name] }

func (f fixture) wantSteps(want int) {
	f.t.Helper()
	if got := f.Steps(); got != want {
		f.t.Errorf("there are %d undo steps, want %d", got, want)
	}
}

func (f fixture) keys(names ...key.Name) {
	for _, name := range names {
		f.Key(name, 0)
	}
}

func curveParam(name string) effects.Param {
	return param(name, effects.TypeCurve, effects.CurveControl, effects.DefaultStops(effects.CurveKind))
}

func TestCurveIsEditedByPointerAndKeys(t *testing.T) {
	f := open(t, curveParam("master"), curveParam("red"))
	f.Click(f.Find("Red"))
	f.Drag(f.within("red plot", 0.5, 0.4), f.within("red plot", 0.25, 0), pointer.ButtonPrimary)
	points := f.held("red").Stops()
	if len(points) != 3 || math.Abs(points[1].At-0.25) > 0.01 || points[1].Value[0] != 1 || f.held("master").IsSet() {
		t.Fatalf("the points are %v", points)
	}
	f.wantSteps(1)
	f.enter("Position of the point", "0.5")
	f.Click(f.within("red plot", 0.5, 0))
	f.keys(key.NameDownArrow, key.NameRightArrow, "A")
	if points := f.held("red").Stops(); len(points) != 4 || points[1] != effects.Point(0.51, 0.99) {
		t.Fatalf("the points are %v", points)
	}
	f.keys(key.NameDeleteForward, key.NameDeleteForward, key.NameDeleteForward)
	f.want("red", effects.DefaultStops(effects.CurveKind))
}

func TestGradientStopsPassEachOther(t *testing.T) {
	f := open(t, param("ramp", effects.TypeGradient, effects.GradientControl,
		effects.FromStops(effects.GradientKind, effects.SmoothStops)))
	f.Click(f.Find("Use a gradient"))
	f.Click(f.within("ramp plot", 0.5, 0.2))
	f.Drag(f.within("ramp plot", 0, 0.5), f.within("ramp plot", 0.75, 0.5), pointer.ButtonPrimary)
	f.wantSteps(3)
	f.Click(f.Find("Pick a colour from the picture"))
	f.Asked[len(f.Asked)-1].(ui.PickColour).Eyedropper.Take(vec(1, 0, 0))
	stops := f.held("ramp").Stops()
	if len(stops) != 3 || math.Abs(stops[1].At-0.75) > 0.01 || stops[1].Value != [4]float64{1, 0, 0, 1} {
		t.Errorf("the stops are %v", stops)
	}
}

func TestPadMovesTwoNumbersInOneStep(t *testing.T) {
	pair := func(p *effects.Param) { p.UI.Pair = "y" }
	f := open(t, param("x", effects.TypeFloat, effects.PadControl, num(0), span(-1, 1, 0.1), pair),
		param("y", effects.TypeFloat, effects.SliderControl, num(0), span(0, 10, 1)))
	f.Drag(f.within("y plot", 0.1, 0.9), f.within("y plot", 0.75, 0.2), pointer.ButtonPrimary)
	f.want("x", num(0.5))
	f.want("y", num(8))
	f.wantSteps(1)
	f.keys(key.NameUpArrow, key.NameLeftArrow)
	f.want("x", num(0.4))
	f.want("y", num(9))
}

func TestWheelKeepsTheBrightness(t *testing.T) {
	f := open(t, param("tint", effects.TypeColor, effects.WheelControl, vec(0.5, 0.5, 0.5)))
	f.Drag(f.Find("tint wheel"), f.within("tint wheel", 0.9, 0.6), pointer.ButtonPrimary)
	rgb := f.held("tint").Vec
	if len(rgb) != 3 || rgb[2] < 0.85 || math.Abs(rgb[0]+rgb[1]+rgb[2]-1.5) > 0.001 {
		t.Errorf("a drag towards blue gives %v", rgb)
	}
	f.wantSteps(1)
	f.keys(key.NameDeleteForward)
	f.want("tint", vec(0.5, 0.5, 0.5))
}

func TestHistogramLeavesOutTheChequerboard(t *testing.T) {
	h := histogram{picture: image.NewRGBA(image.Rect(0, 0, 8, 1))}
	draw.Draw(h.picture, h.picture.Rect, image.NewUniform(color.Gray{Y: chequerGreys[0]}), image.Point{}, draw.Src)
	h.picture.SetRGBA(0, 0, color.RGBA{R: 200, G: 100, A: 255})
	h.count()
	want := make([]float64, histogramBins)
	want[200*histogramBins/256] = 1
	if !slices.Equal(h.heights[0], want) {
		t.Errorf("the bars of red are %v", h.heights[0])
	}
}

func TestTypingPassesTheSliderButNotTheLimits(t *testing.T) {
	positive := func(p *effects.Param) { p.LimitMin = num(0) }
	f := open(t, param("angle", effects.TypeFloat, effects.SliderControl, num(0), span(-180, 180, 1)),
		param("zoom", effects.TypeFloat, effects.SliderControl, num(1), span(0.1, 10, 0), positive),
		param("octaves", effects.TypeInt, effects.SliderControl, num(1), span(1, 8, 1)))
	f.enter("angle", "-720")
	f.want("angle", num(-720))
	f.slide("angle", 10)
	if v := f.held("angle").Num; v <= -720 || v > -680 {
		t.Errorf("a short drag from -720 gives %v", v)
	}
	f.enter("zoom", "-3")
	f.want("zoom", num(0))
	f.enter("octaves", "1000")
	f.want("octaves", num(8))
}
