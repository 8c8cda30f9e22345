package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
)

const look effects.ID = "user.look"

func makeLook(nodes ...graph.NodeID) graph.Edit {
	return graph.MakeComponent{Catalog: cat, Nodes: nodes, Name: "Look"}
}

func inLook(e graph.Edit) graph.Edit { return graph.Inside{Catalog: cat, Component: look, Edit: e} }

func expanded(t *testing.T, doc *graph.Document) *graph.Document {
	t.Helper()
	x, err := doc.Expand(cat)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func wantRefusal(t *testing.T, doc *graph.Document, e graph.Edit, want string) {
	t.Helper()
	if _, err := e.Apply(doc); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got the error %v, want %q", e.Label(), err, want)
	}
}

func portsOf(doc *graph.Document) string {
	def, _ := doc.Catalog(cat).Lookup(look)
	var text strings.Builder
	for _, p := range def.Ports() {
		fmt.Fprintf(&text, "%s:%s ", p.Name, p.Signal)
	}
	text.WriteString(">")
	for _, p := range def.Outputs() {
		fmt.Fprintf(&text, " %s:%s", p.Name, p.Signal)
	}
	return text.String()
}

func TestAComponentHasThePortsOfItsSelection(t *testing.T) {
	for _, tt := range []struct {
		name, program string
		nodes         ids
		want          string
	}{
		{"a generator", "noise().blur().write(o0)", ids{"noise1", "blur1"}, "> :picture"},
		{"a mixer", "noise().blend(tex: solid()).write(o0)", ids{"blend1"}, "in:picture tex:picture > :picture"},
		{
			"one input for one source", "noise().write(o1).blur().blend(tex: read(o1)).write(o0)",
			ids{"blur1", "blend1"}, "in:picture > :picture",
		},
		{
			"two outputs", "noise().blur().write(o1).warp().blend(tex: read(o1)).write(o0)",
			ids{"blur1", "warp1"}, "in:picture > :picture blur:picture",
		},
		{"particles", "noise().emit().drift().dots().write(o0)", ids{"drift1"}, "in:particles > :particles"},
		{"a volume", "cloud().erode().march().write(o0)", ids{"erode1"}, "in:volume > :volume"},
		{
			"two streams", "noise().emit().dots().blend(tex: solid().emit().dots()).write(o0)",
			ids{"dots1", "dots2", "blend1"}, "in:particles source:particles > :picture",
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := portsOf(apply(t, program(t, tt.program), makeLook(tt.nodes...))); got != tt.want {
				t.Errorf("the ports are %q, want %q", got, tt.want)
			}
		})
	}
}

func TestComponentEditsThatAreRefused(t *testing.T) {
	doc := program(t, "noise().blur().warp().echo().write(o0)")
	wantRefusal(t, doc, makeLook("blur1", "echo1"), "warp1 lies between the selected nodes")
	wantRefusal(t, doc, makeLook(), "select the nodes")
	wantRefusal(t, doc, graph.Unpack{Catalog: cat, Node: "blur1"}, "blur1 is not a component")

	doc = applyAll(t, doc, makeLook("blur1"), graph.MakeComponent{Catalog: cat, Nodes: ids{"look1"}, Name: "Outer"})
	const cycle = "the component user.look contains itself: user.look > user.outer > user.look"
	wantRefusal(t, doc, inLook(graph.AddNode{ID: "outer1", Effect: "user.outer"}), cycle)
	wantRefusal(t, doc, graph.DeleteComponent{Catalog: cat, Component: look}, "while look1 uses it")
	rename := graph.SetValue{Node: "input1", Param: graph.PortNameParam, Value: effects.Text("two words")}
	wantRefusal(t, doc, inLook(rename), "cannot name the port")
}

func TestWiresAreCheckedThroughComponents(t *testing.T) {
	doc := program(t, "noise().emit().drift().dots().write(o0)\nsolid().blur().write(o1)\nread(o1).drift().write(o2)")
	doc = applyAll(t, doc,
		makeLook("emit1"),
		graph.MakeComponent{Catalog: cat, Nodes: ids{"blur1"}, Name: "Soft"},
		graph.MakeComponent{Catalog: cat, Nodes: ids{"drift2"}, Name: "Mover"})
	wire := func(from graph.Wire, to graph.NodeID) graph.Edit {
		return graph.Connect{Catalog: doc.Catalog(cat), To: to, Port: effects.MainPort, Wire: from}
	}
	wantRefusal(t, doc, wire(graph.Wire{From: "soft1"}, "mover1"), "mover1 needs particles")
	wantRefusal(t, doc, wire(graph.Wire{From: "look1"}, "mover1"), "drift1 already moves these particles")
	wantRefusal(t, doc, wire(graph.Wire{From: "look1", Port: "gone"}, "soft1"), `look1 has no output "gone"`)
	// A component that knows nothing of particles still hands them on.
	applyAll(t, doc, wire(graph.Wire{From: "dots1"}, "soft1"), wire(graph.Wire{From: "soft1"}, "mover1"))
}

func TestDelaysOnBothSidesOfAPortAddUp(t *testing.T) {
	doc := apply(t, program(t, "noise().blur().write(o0)"), makeLook("blur1"))
	doc = applyAll(t, doc,
		graph.SetWire{Catalog: doc.Catalog(cat), To: "look1", Port: effects.MainPort, Delay: true},
		inLook(graph.SetWire{Catalog: cat, To: "blur1", Port: effects.MainPort, Delay: true}),
		graph.Unpack{Catalog: cat, Node: "look1"})
	if got, want := graphtest.Wiring(doc), "blur1.in=relay1(late) relay1.in=noise1(late) out=blur1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUsesFollowTheirComponentsInterface(t *testing.T) {
	doc := program(t, "noise().blur().write(o1).blend(tex: solid()).blend(tex: read(o1)).write(o0)")
	setName := func(node graph.NodeID, name string) graph.Edit {
		return inLook(graph.SetValue{Node: node, Param: graph.PortNameParam, Value: effects.Text(name)})
	}
	doc = applyAll(t, doc,
		makeLook("blur1", "blend1"),
		inLook(graph.Expose{Catalog: cat, Node: "blur1", Param: "radius"}),
		graph.SetValue{Node: "look1", Param: "radius", Value: effects.Number(9)},
		graph.SetDriver{Node: "noise1", Target: graph.Whole("scale"), Driver: expr.Formula{Text: "look1.radius * 2"}},
		setName("input2", "layer"),
		setName("output1", "soft"),
		inLook(graph.RenameControl{From: "radius", To: "size"}))
	use := doc.Nodes["look1"]
	if use.Inputs["layer"].From != "solid1" || doc.Nodes["blend2"].Inputs["tex"].Port != "soft" {
		t.Errorf("the wires have not followed: %s", graphtest.Wiring(doc))
	}
	sampler := expanded(t, doc).Sampler(cat)
	inner := sampler.Value("look1/blur1", "radius", 0).Num
	if outer := sampler.Value("noise1", "scale", 0).Num; inner != 9 || outer != 18 {
		t.Errorf("the radius is %v and the scale %v, want 9 and 18", inner, outer)
	}

	doc = applyAll(t, doc,
		inLook(graph.DeleteNodes{Nodes: ids{"input2", "output1"}}),
		inLook(graph.DeleteControl{Catalog: cat, Name: "size"}))
	if got, want := graphtest.Wiring(doc), "blend2.in=look1 look1.in=noise1 out=blend2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if scale := doc.Sampler(cat).Value("noise1", "scale", 0).Num; scale != 18 || doc.Nodes["look1"].Values != nil {
		t.Errorf("the scale is %v and the use holds %v, want 18 and nothing", scale, doc.Nodes["look1"].Values)
	}
}

func TestNewPortsAreNamed(t *testing.T) {
	doc := apply(t, program(t, "noise().write(o0)"), makeLook("noise1"))
	for _, id := range []graph.NodeID{"input1", "input2"} {
		doc = apply(t, doc, inLook(graph.AddNode{ID: id, Effect: graph.Input}))
	}
	doc = apply(t, doc, inLook(graph.AddNode{ID: "output1", Effect: graph.Output}))
	if got, want := portsOf(doc), "in:picture input2:picture > :picture output2:picture"; got != want {
		t.Errorf("the ports are %q, want %q", got, want)
	}
}

func TestAnEditChangesEveryUseButAUniqueOne(t *testing.T) {
	doc := apply(t, program(t, "noise().blur().write(o0)"), makeLook("blur1"))
	copied := graph.Paste{Fragment: doc.Fragment(ids{"look1"})}
	doc = applyAll(t, doc, copied, copied,
		graph.MakeUnique{Catalog: cat, Node: "look3"},
		inLook(graph.SetValue{Node: "blur1", Param: "radius", Value: effects.Number(7)}),
		graph.RenameComponent{Catalog: cat, Component: look, Name: "Soft focus"})
	var radii []float64
	for _, id := range []graph.NodeID{"look1/blur1", "look2/blur1", "look3/blur1"} {
		radii = append(radii, expanded(t, doc).Sampler(cat).Value(id, "radius", 0).Num)
	}
	if want := []float64{7, 7, 2}; !slices.Equal(radii, want) {
		t.Errorf("the radii are %v, want %v", radii, want)
	}
	if got, want := doc.ComponentIDs(), []effects.ID{"user.look2", "user.softFocus"}; !slices.Equal(got, want) {
		t.Errorf("the components are %v, want %v", got, want)
	}
}

func TestPastingBringsComponentsWithoutClashes(t *testing.T) {
	from := applyAll(t, program(t, "noise().blur().write(o0)"),
		makeLook("blur1"), graph.MakeComponent{Catalog: cat, Nodes: ids{"look1"}, Name: "Outer"})
	paste := graph.Paste{Fragment: from.Fragment(ids{"outer1"})}
	to := applyAll(t, program(t, "noise().warp().write(o0)"), makeLook("warp1"), paste, paste)
	if got, want := to.ComponentIDs(), []effects.ID{look, "user.look2", "user.outer"}; !slices.Equal(got, want) {
		t.Errorf("the components are %v, want %v", got, want)
	}
	for _, id := range []graph.NodeID{"look1/warp1", "outer1/look1/blur1", "outer2/look1/blur1"} {
		if path, local, ok := to.SplitID(cat, id); !ok || graph.PathID(path, local) != id {
			t.Errorf("%s is split into %v and %q", id, path, local)
		}
	}
}

func TestPruningLooksInsideComponents(t *testing.T) {
	doc := applyAll(t, program(t, "noise().blur().write(o0)\nsolid().write(o1)\nrender(o0)"),
		makeLook("blur1"),
		graph.MakeComponent{Catalog: cat, Nodes: ids{"solid1"}, Name: "Unused"},
		inLook(graph.AddNode{ID: "text1", Effect: "filter.text"}),
		inLook(graph.SetNote{ID: "note1", Note: graph.Note{Text: "private"}}))
	pruned, err := doc.Pruned(cat)
	if err != nil {
		t.Fatal(err)
	}
	body := pruned.Components[look].Body
	if len(pruned.Components) != 1 || !slices.Equal(body.IDs(), ids{"blur1", "input1"}) || body.Notes != nil {
		t.Errorf("it keeps %v, with %v and %v", pruned.ComponentIDs(), body.IDs(), body.Notes)
	}
}

// tower returns a document of components that each have some uses of the one below.
func tower(levels, uses int) *graph.Document {
	doc := graph.New()
	doc.Components = map[effects.ID]*graph.Subgraph{}
	below := effects.ID("synth.noise")
	for level := range levels {
		body := graph.New()
		for range uses {
			body.Output = body.FreshID(below)
			body.Nodes[body.Output] = &graph.Node{ID: body.Output, Effect: below}
		}
		below = effects.ID(fmt.Sprint("user.level", level))
		doc.Components[below] = &graph.Subgraph{Body: body}
	}
	doc.Nodes["top"] = &graph.Node{ID: "top", Effect: below}
	return doc
}

func TestExpansionPastItsLimitsIsRefused(t *testing.T) {
	for want, doc := range map[string]*graph.Document{
		"more than 100000 nodes":   tower(60, 10), // It would take for ever to count 1e60 nodes one by one.
		"nested more than 64 deep": tower(graph.MaxNesting+1, 1),
	} {
		_, err := doc.Expand(cat)
		if err == nil || !strings.Contains(err.Error(), want) || graph.DiagnosticOf(err).Node != "top" {
			t.Errorf("got the error %v, want %q at the use", err, want)
		}
	}
	expanded(t, tower(graph.MaxNesting, 1))
}

func TestUnpackingHandsOnTheSizeAndTheSpanOfTheUse(t *testing.T) {
	size := graph.Resolution{Mode: graph.FractionSize, Fraction: 0.5}
	doc := apply(t, program(t, "noise().blur().write(o0)"), makeLook("blur1"))
	doc = apply(t, doc, graph.SetResolution{Node: "look1", Resolution: size})
	doc.Nodes["look1"].Active = graph.Interval{Start: 1, End: 2}
	blur := apply(t, doc, graph.Unpack{Catalog: cat, Node: "look1"}).Nodes["blur1"]
	if blur.Resolution != size || blur.Active != doc.Nodes["look1"].Active {
		t.Errorf("the node has the size %v and the span %v", blur.Resolution, blur.Active)
	}
}

func TestASwitchIsNotPartedFromItsTransition(t *testing.T) {
	doc := graph.New()
	doc.Nodes["blend1"] = &graph.Node{ID: "blend1", Effect: "mixer.blend"}
	doc.Nodes["switcher1"] = &graph.Node{
		ID: "switcher1", Effect: effects.SwitchID,
		Inputs: map[string]graph.Wire{effects.SwitchTransition: {From: "blend1"}},
	}
	_, err := graph.MakeComponent{Catalog: cat, Nodes: []graph.NodeID{"blend1"}}.Apply(doc)
	if err == nil || !strings.Contains(err.Error(), "blend1 is the transition of switcher1") {
		t.Errorf("making a component of the transition alone gives %v", err)
	}
	if _, err := (graph.MakeComponent{Catalog: cat, Nodes: doc.IDs()}).Apply(doc); err != nil {
		t.Error(err)
	}
}
