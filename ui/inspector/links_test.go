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
)

func (f fixture) wantFormula(target, want string) {
	f.t.Helper()
	if got, _ := f.Doc.Nodes["a"].Drivers[graph.ParseTarget(target)].(expr.Formula); got.Text != want {
		f.t.Errorf("the formula of a.%s is %q, want %q", target, got.Text, want)
	}
}

func size() effects.Param {
	return param("size", effects.TypeFloat, effects.SliderControl, num(20), span(10, 30, 0))
}

func toggle() effects.Param {
	return param("on", effects.TypeBoolean, effects.CheckboxControl, effects.Bool(false))
}

func mode() effects.Param {
	return param("mode", effects.TypeInt, effects.DropdownControl, num(0), func(p *effects.Param) {
		p.Choices = effects.Numbered("first", "second")
	})
}

func TestAnEqualsSignBeginsAFormula(t *testing.T) {
	f := open(t, amount(), size(), toggle(), mode(), param("shift", effects.TypeVec2, effects.VectorControl, vec(0, 0)))
	f.Click(f.Find("amount"))
	f.Type("=b.si")
	f.keys(key.NameTab)
	f.Type(" / 80")
	f.keys(key.NameReturn)
	f.wantFormula("amount", "b.size / 80")
	f.Find("0.25")
	f.wantSteps(1)

	f.enter("shift 2", "=seconds")
	f.wantFormula("shift[1]", "seconds")
	for name, text := range map[string]string{"on": "a.size > 15", "mode": `"second"`} {
		f.Move(f.Find(name))
		// A window sends the key and then its text, which is placed at the start of whatever has the focus next.
		f.Send(key.Event{Name: "="}, key.EditEvent{Text: "="})
		f.Type(text)
		f.keys(key.NameReturn)
		f.wantFormula(name, text)
	}
	f.Find("Second")
}

func TestAFaultyFormulaStaysInItsField(t *testing.T) {
	f := open(t, amount(), size())
	f.enter("size", "=a.amount")
	for text, message := range map[string]string{"=b.sise * 2": "size", "=a.size": "depends on itself"} {
		f.enter("amount", text)
		if !f.Has(message) || !f.Has("Expression") {
			t.Errorf("after %s, nothing says %q", text, message)
		}
		f.keys(key.NameEscape)
	}
	f.wantSteps(1)
}

func TestDraggingALabelLinks(t *testing.T) {
	f := open(t, amount(), size())
	f.Drag(f.Find("Size"), f.Find("amount"), pointer.ButtonPrimary)
	f.wantFormula("amount", "a.size")
	f.Find("← Size")
	f.Click(f.Find("Remove the expression of amount"))
	f.menuOf("amount", "Link to…", "b.amount")
	f.wantFormula("amount", "b.amount")
}

func TestSoundStacksOnKeyframes(t *testing.T) {
	f := open(t, size())
	f.Click(f.Find("Set a keyframe of size"))
	f.menuOf("size", "Bass")
	f.Status.Frame = 60
	f.enter("size", "25")
	f.wantFormula("size", "value + bass * 5")
	if keys := f.Keys(graph.NodeTarget{Node: "a", Target: graph.Whole("size")}).Curve; keys.Len() != 2 {
		t.Errorf("the keyframes are %v", keys)
	}
}

func TestEveryTypeTakesKeyframes(t *testing.T) {
	params := []effects.Param{
		toggle(), mode(), curveParam("bend"),
		param("words", effects.TypeString, effects.TextControl, effects.Text("hi")),
	}
	f := open(t, params...)
	for _, p := range params {
		f.Click(f.Find("Set a keyframe of " + p.Name))
		v, onKey, _ := f.KeyedValue(graph.NodeTarget{Node: "a", Target: graph.Whole(p.Name)})
		if !onKey || !v.Equal(p.Default) {
			t.Errorf("the keyframe of %s holds %v", p.Name, v)
		}
		f.Click(f.Find("Delete this keyframe of " + p.Name))
	}
	if drivers := f.Doc.Nodes["a"].Drivers; len(drivers) > 0 {
		t.Errorf("these are left: %v", drivers)
	}
}

func TestAComponentKeepsTheValueOfItsLastKey(t *testing.T) {
	shift := param("shift", effects.TypeVec2, effects.VectorControl, vec(1, 2))
	f := open(t, shift)
	y := graph.NodeTarget{Node: "a", Target: graph.Component("shift", 1)}
	f.ToggleKey(y, effects.Number(5))
	f.Settle()
	f.Click(f.Find("Delete this keyframe of shift"))
	if n := f.Doc.Nodes["a"]; len(n.Drivers) > 0 || !n.Value(&shift).Equal(vec(1, 5)) {
		t.Errorf("shift is %v, with the drivers %v", n.Value(&shift), n.Drivers)
	}
}

func TestSeveralNodesAreEditedTogether(t *testing.T) {
	shift := param("shift", effects.TypeVec2, effects.VectorControl, vec(0, 0))
	limited := amount()
	limited.LimitMax = num(1)
	defs := []*effects.Definition{
		{ID: "test.one", Params: []effects.Param{amount(), shift, size()}},
		{ID: "test.two", Params: []effects.Param{shift, limited}},
	}
	doc := graph.New()
	doc.Nodes["a"] = &graph.Node{ID: "a", Effect: "test.one"}
	doc.Nodes["b"] = &graph.Node{ID: "b", Effect: "test.two", Values: map[string]effects.Value{"shift": vec(0, 7)}}
	f := openDocument(t, doc, effects.NewCatalog(defs, nil))
	f.show("b", "a")
	if f.Has("Size") || !f.Has("mixed") {
		t.Error("the page does not show what the nodes share, and where they differ")
	}
	f.enter("shift 1", "3")
	f.enter("amount", "2")
	f.want("shift", vec(3, 0))
	f.want("amount", num(2))
	if got := f.Doc.Nodes["b"].Values; !got["shift"].Equal(vec(3, 7)) || !got["amount"].Equal(num(1)) {
		t.Errorf("the other node holds %v", got)
	}
	f.slide("amount", -100)
	f.wantSteps(3)
	f.menuOf("shift", "Give every node this value")
	if !f.Doc.Nodes["b"].Values["shift"].Equal(vec(3, 0)) {
		t.Error("the nodes still differ")
	}
}

func TestControlsAreMadeAttachedAndEdited(t *testing.T) {
	f := open(t, amount(), size())
	f.menuOf("amount", "Make a control")
	f.wantFormula("amount", "controls.amount")
	f.menuOf("size", "Attach to…")
	f.keys(key.NameReturn)
	f.wantFormula("size", "remap(controls.amount, 0, 1, 10, 30)")
	f.Click(f.Find("Remove the expression of size"))
	f.Drag(f.Find("Amount"), f.Find("size"), pointer.ButtonPrimary)
	f.enter("size To", "50")
	f.wantFormula("size", "remap(controls.amount, 0, 1, 10, 50)")

	before := f.Steps()
	knob := f.Find("amount tile")
	f.Drag(knob, knob.Sub(image.Pt(0, 40)), pointer.ButtonPrimary)
	f.Find("40.00")
	f.wantSteps(before + 1)

	f.Click(f.Find("New control"))
	f.Click(f.Find("Switch"))
	f.menuOf("amount tile", "Edit the control…")
	f.enter("Control name", "depth")
	f.enter("Control maximum", "4")
	f.Click(f.Find("Control enabled by"))
	f.keys(key.NameDownArrow, key.NameReturn)
	f.wantFormula("amount", "controls.depth")
	if p := f.Doc.Controls[0]; p.Name != "depth" || p.Max.Num != 4 || p.UI.EnabledBy.Param != "switch" {
		t.Errorf("the control is %+v", p)
	}
	f.Drag(f.Find("Switch"), f.Find("depth tile"), pointer.ButtonPrimary)
	if f.Doc.Controls[0].Name != "switch" {
		t.Error("a drag does not reorder the controls")
	}
}

func TestAUseOfAComponentEditsItsDeclaration(t *testing.T) {
	doc := uitest.Chains(1, 2)
	f := openDocument(t, doc, uitest.Catalog())
	maker := graph.MakeComponent{Catalog: f.Catalog, Nodes: []graph.NodeID{doc.Output}, Name: "Look"}
	component, use := maker.IDs(doc)
	f.Edit(maker)
	expose := graph.Expose{Catalog: f.Catalog, Node: doc.Output, Param: "amount"}
	f.Edit(graph.Inside{Catalog: f.Catalog, Component: component, Edit: expose})
	f.show(use)
	f.menuOf("amount", "Edit this parameter…")
	f.enter("Control label", "Strength")
	f.enter("Control default", "0.4")
	if p := f.Doc.Components[component].Body.Controls[0]; p.UI.Label != "Strength" || p.Default.Num != 0.4 {
		t.Errorf("the exposed parameter is %+v", p)
	}
	f.enter("amount", "0.75")
	f.Click(f.Find("Enter"))
	if !slices.Contains(f.Asked, ui.Action(ui.Enter{Node: use})) {
		t.Errorf("the button asks for %v", f.Asked)
	}

	f.Scope = []graph.NodeID{use}
	f.Doc, _ = f.Project.Open(f.Catalog, component)
	f.show(doc.Output)
	f.Find("0.75")
}
