package inspector

import (
	"image"
	"slices"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
	"github.com/weft/weft/ui/widget"
)

var num, vec = effects.Number, effects.Vector

func param(
	name string, t effects.Type, control effects.Control, value effects.Value, more ...func(*effects.Param),
) effects.Param {
	p := effects.Param{
		Name:    name,
		Type:    t,
		Default: value,
		UI:      effects.UI{Label: name, Control: control, Category: effects.GeneralCategory},
	}
	for _, change := range more {
		change(&p)
	}
	return p
}

func span(lo, hi, step float64) func(*effects.Param) {
	return func(p *effects.Param) { p.Min, p.Max, p.Step = num(lo), num(hi), num(step) }
}

func in(category string) func(*effects.Param) {
	return func(p *effects.Param) { p.UI.Category = category }
}

func amount() effects.Param {
	return param("amount", effects.TypeFloat, effects.SliderControl, num(0.5), span(0, 1, 0.05))
}

type fixture struct {
	*uitest.Pane
	t *testing.T
}

func open(t *testing.T, params ...effects.Param) fixture {
	return openEffect(t, &effects.Definition{ID: "test.all", Params: params})
}

func openEffect(t *testing.T, def *effects.Definition) fixture {
	doc := graph.New()
	doc.Nodes["a"] = &graph.Node{ID: "a", Effect: def.ID}
	doc.Nodes["b"] = &graph.Node{ID: "b", Effect: def.ID}
	cat := effects.NewCatalog([]*effects.Definition{def}, nil)
	f := openDocument(t, doc, cat)
	f.show("a")
	return f
}

// openDocument lays out the inspector above the Controls panel. As in the editor, the focus ring gets the keys.
func openDocument(t *testing.T, doc *graph.Document, cat *effects.Catalog) fixture {
	var inspector Inspector
	var panel ControlsPanel
	layout := func(c *widget.Context, r image.Rectangle, st *ui.State) {
		c.Ring.Pane(1)
		st.Catalog = st.Doc.Catalog(cat)
		inspector.Layout(c, widget.CutTop(&r, 700), st)
		panel.Layout(c, r, st)
		anyKey := key.Filter{Focus: widget.Home, Optional: key.ModShift}
		for e := range c.Events(anyKey, key.Filter{Focus: widget.Home, Name: key.NameTab}) {
			if press := e.(key.Event); press.State == key.Press && !c.Ring.Key(c, press) && press.Name == key.NameF6 {
				c.Ring.NextPane(c)
			}
		}
	}
	return fixture{uitest.NewPane(t, image.Pt(340, 1300), doc, cat, layout), t}
}

func (f fixture) show(ids ...graph.NodeID) {
	f.Do(ui.Select{Nodes: ids})
	f.Settle()
}

func (f fixture) want(name string, want effects.Value) {
	f.t.Helper()
	if got := f.Doc.Nodes["a"].Values[name]; !got.Equal(want) {
		f.t.Errorf("%s = %+v, want %+v", name, got, want)
	}
}

func (f fixture) slide(name string, by int) {
	f.Drag(f.Find(name), f.Find(name).Add(image.Pt(by, 0)), pointer.ButtonPrimary)
}

func (f fixture) enter(name, text string) {
	f.Click(f.Find(name))
	f.retype(text)
}

func (f fixture) retype(text string) {
	f.Key("A", key.ModShortcut)
	f.Type(text)
	f.Key(key.NameReturn, 0)
}

func TestSliderDrag(t *testing.T) {
	f := open(t, amount())
	r, _ := f.Lookup("amount")
	f.slide("amount", r.Dx()*22/100)
	f.want("amount", num(0.7))
	f.Mods = key.ModShift
	f.slide("amount", r.Dx()/10)
	f.want("amount", num(0.7098))
	f.Mods = 0
	f.slide("amount", -2*r.Dx())
	f.want("amount", num(0))
	if got := f.Steps(); got != 3 {
		t.Errorf("three drags made %d undo steps", got)
	}
	f.Click(f.Find("Reset amount"))
	f.want("amount", effects.Value{})
}

func TestSliderEntry(t *testing.T) {
	f := open(t, amount(), param("count", effects.TypeInt, effects.SliderControl, num(1)))
	for _, tt := range []struct {
		name, typed string
		want        float64
	}{
		{"amount", "0.123", 0.123},
		{"amount", " 0,25", 0.25},
		{"amount", "much", 0.25},
		{"amount", "NaN", 0.25},
		{"amount", "7", 7},
		{"count", "-41.6", -42},
	} {
		f.enter(tt.name, tt.typed)
		f.want(tt.name, num(tt.want))
	}
	f.Click(f.Find("amount"))
	f.Key(key.NameDownArrow, 0)
	f.Type("0")
	f.Key(key.NameEscape, 0)
	f.want("amount", num(6.95))
}

func TestTypingSurvivesAChangeOfNode(t *testing.T) {
	f := open(t, amount())
	f.Click(f.Find("amount"))
	f.Type("0.3")
	f.show("b")
	f.want("amount", num(0.3))
	if got := f.Doc.Nodes["b"].Values; len(got) > 0 {
		t.Errorf("the other node got %v", got)
	}
}

func TestDropdown(t *testing.T) {
	f := open(t, param("kind", effects.TypeInt, effects.DropdownControl, num(1), func(p *effects.Param) {
		p.Choices = []effects.Choice{
			{Name: "one", Value: num(1)},
			{Name: "Larger:"},
			{Name: "ten", Value: num(10)},
			{Name: "score", Value: num(20)},
		}
	}))
	f.Click(f.Find("kind"))
	f.Click(f.Find("Larger"))
	f.want("kind", effects.Value{})
	f.Click(f.Find("Score"))
	f.want("kind", num(20))
	f.Click(f.Find("kind"))
	f.Key("O", 0)
	f.Key(key.NameDownArrow, 0) // This skips the heading.
	f.Key(key.NameReturn, 0)
	f.want("kind", num(10))
}

func TestColor(t *testing.T) {
	f := open(t, param("tint", effects.TypeColor, effects.ColorControl, vec(0, 0, 0, 0.5)))
	r, _ := f.Lookup("tint")
	f.Click(image.Pt(r.Max.X-8, r.Min.Y+12))
	f.Key("A", key.ModShortcut)
	f.Type("#0f0")
	f.Key(key.NameReturn, 0)
	f.want("tint", vec(0, 1, 0, 0.5))

	f.Click(r.Min.Add(image.Pt(8, 8)))
	f.slide("Hue", -500)
	f.want("tint", vec(1, 0, 0, 0.5))
	f.Drag(f.Find("Saturation and value"), image.Pt(0, 0), pointer.ButtonPrimary)
	f.want("tint", vec(1, 1, 1, 0.5))
	if got := f.Steps(); got != 3 {
		t.Errorf("three gestures made %d undo steps", got)
	}
}

func TestOtherControls(t *testing.T) {
	f := open(t,
		param("wrap", effects.TypeBoolean, effects.CheckboxControl, effects.Bool(false)),
		param("words", effects.TypeString, effects.TextControl, effects.Text("old")),
		param("lift", effects.TypeVec3, effects.SliderControl, vec(1, 2, 3)),
		param("basis", effects.TypeMat3, effects.VectorControl, vec(1, 0, 0, 0, 1, 0, 0, 0, 1)),
		param("secret", effects.TypeFloat, effects.NoControl, num(0)))
	f.Click(f.Find("wrap"))
	f.want("wrap", effects.Bool(true))
	f.enter("words", "привет x")
	f.want("words", effects.Text("привет x"))
	f.enter("lift 2", "9")
	f.want("lift", vec(1, 9, 3))
	f.enter("basis 2", "4")
	f.want("basis", vec(1, 4, 0, 0, 1, 0, 0, 0, 1))
	first, second := f.Find("basis 1"), f.Find("basis 2")
	if first.X != second.X || f.Has("secret") {
		t.Errorf("a matrix's first column is at %v and %v; a hidden parameter shows: %v",
			first, second, f.Has("secret"))
	}
}

func TestValueOfAnotherShapeShowsTheDefault(t *testing.T) {
	f := open(t, param("lift", effects.TypeVec3, effects.VectorControl, vec(1, 2, 3)))
	f.Edit(graph.SetValue{Node: "a", Param: "lift", Value: effects.Text("once a string")})
	f.Settle()
	f.enter("lift 3", "0")
	f.want("lift", vec(1, 2, 0))
}

func TestConditionsAreLive(t *testing.T) {
	on := effects.Condition{Op: effects.Truthy, Param: "on"}
	greyed := amount()
	hidden := param("extra", effects.TypeFloat, effects.SliderControl, num(0))
	greyed.UI.EnabledBy = on
	hidden.UI.Requires = on
	f := open(t, param("on", effects.TypeBoolean, effects.CheckboxControl, effects.Bool(false)), greyed, hidden)
	f.slide("amount", 500)
	f.want("amount", effects.Value{})
	if f.Has("extra") {
		t.Error("a control shows while what it requires is off")
	}
	f.Click(f.Find("on"))
	f.slide("amount", 500)
	f.want("amount", num(1))
	f.Find("extra")
}

func TestPulses(t *testing.T) {
	resets := amount()
	resets.UI.ResetOnChange = true
	f := open(t, resets, param("resetState", effects.TypeBoolean, effects.ButtonControl, effects.Bool(false)))
	f.Click(f.Find("resetState"))
	f.enter("amount", "1")
	pulse := ui.Pulse{Node: "a", Param: "resetState"}
	if !slices.Equal(f.Asked, []ui.Action{pulse, pulse}) || f.Steps() != 1 {
		t.Errorf("asked for %v in %d steps, want two pulses and one step", f.Asked, f.Steps())
	}
}

func TestCategories(t *testing.T) {
	slider := func(name, category string) effects.Param {
		return param(name, effects.TypeFloat, effects.SliderControl, num(0), in(category))
	}
	params := []effects.Param{slider("p1", "general"), slider("p2", "tone"), slider("p3", "edge"), slider("p4", "tone")}
	f := openEffect(t, &effects.Definition{ID: "test.all", OpenCategories: []string{"tone"}, Params: params})
	var ys []int
	for _, name := range []string{"tone", "p2", "p4", "edge", "general"} {
		ys = append(ys, f.Find(name).Y)
	}
	if !slices.IsSorted(ys) || f.Has("p1") || f.Has("p3") {
		t.Errorf("rows are at %v; closed categories show: %v, %v", ys, f.Has("p1"), f.Has("p3"))
	}
	f.Click(f.Find("edge"))
	f.show("b")
	f.Find("p3")
}

func TestDriverIsCleared(t *testing.T) {
	f := open(t, amount())
	f.Edit(graph.SetDriver{Node: "a", Target: graph.Whole("amount"), Driver: expr.Full(expr.Oscillator{Speed: 1})})
	f.Settle()
	f.slide("amount", 50)
	f.want("amount", effects.Value{})
	f.Click(f.Find("Stop driving amount"))
	if got := f.Doc.Nodes["a"].Drivers; len(got) > 0 {
		t.Errorf("drivers are %v", got)
	}
}

func TestProjectSettings(t *testing.T) {
	f := open(t)
	f.show()
	f.enter("Width", "800")
	f.enter("Loop", "2.5")
	if f.Doc.Width != 800 || f.Doc.Loop != 2.5 {
		t.Errorf("width %d and loop %v, want 800 and 2.5", f.Doc.Width, f.Doc.Loop)
	}
}

func TestAProjectsFontsAndLibrariesCanBeRemoved(t *testing.T) {
	f := open(t)
	f.Edit(graph.SetFont{New: "/fonts/a.ttf"})
	f.Edit(graph.SetFont{New: "/fonts/b.ttf"})
	f.Edit(graph.AddLibrary{Dir: "/effects"})
	f.show()
	f.Click(f.Find("Remove the font a.ttf"))
	f.Click(f.Find("Remove the library effects"))
	if !slices.Equal(f.Doc.Fonts, []string{"/fonts/b.ttf"}) || len(f.Doc.Libraries) != 0 {
		t.Errorf("the project has the fonts %v and the libraries %v", f.Doc.Fonts, f.Doc.Libraries)
	}
}

func TestAClosedCategoryCountsItsChanges(t *testing.T) {
	grain := param("grain", effects.TypeFloat, effects.SliderControl, num(0), in("film"))
	f := open(t, amount(), grain)
	f.Edit(graph.SetValue{Node: "a", Param: "grain", Value: num(1)})
	f.Settle()
	if f.Has("changed") {
		t.Error("an open category counts its changes")
	}
	f.Click(f.Find("film"))
	f.Find("1 changed")
	f.Edit(graph.SetDriver{Node: "a", Target: graph.Whole("grain"), Driver: expr.Formula{Text: "seconds"}})
	f.Settle()
	f.Find("1 driven")
}
