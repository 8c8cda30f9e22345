package graph_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/graphtest"
)

var cat = graphtest.Catalog()

type ids = []graph.NodeID

func program(t *testing.T, text string) *graph.Document {
	t.Helper()
	doc, diags := dsl.Import("", "search synth, filter, mixer, synth3d, filter3d, points, render\n"+text, cat)
	if doc == nil {
		t.Fatal(diags)
	}
	return doc
}

func apply(t *testing.T, doc *graph.Document, e graph.Edit) *graph.Document {
	t.Helper()
	next, err := e.Apply(doc)
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func connect(from, to graph.NodeID, port string) graph.Connect {
	return graph.Connect{Catalog: cat, To: to, Port: port, Wire: graph.Wire{From: from}}
}

func TestWiringEdits(t *testing.T) {
	const chain = "noise().blur().warp().write(o0)"
	for _, tt := range []struct {
		name, text string
		edit       graph.Edit
		want       string
	}{
		{"deleting rejoins the chain", chain, graph.DeleteNodes{Nodes: ids{"blur1"}}, "warp1.in=noise1 out=warp1"},
		{"deleting moves the output upstream", chain, graph.DeleteNodes{Nodes: ids{"blur1", "warp1"}}, "out=noise1"},
		{"deleting a generator leaves no wire", chain,
			graph.DeleteNodes{Nodes: ids{"noise1"}}, "warp1.in=blur1 out=warp1"},
		{"deleting keeps a loop's delay", "read(o0).blur().write(o1) noise().blend(tex: o1).write(o0)",
			graph.DeleteNodes{Nodes: ids{"blur1"}}, "blend1.in=noise1 blend1.tex=blend1(late) out=blend1"},
		{"deleting a whole loop", "read(o0).blur().warp().write(o0)",
			graph.DeleteNodes{Nodes: ids{"blur1", "warp1"}}, "out="},
		{"connecting replaces a wire", chain,
			connect("noise1", "warp1", "in"), "blur1.in=noise1 warp1.in=noise1 out=warp1"},
		{"disconnecting", chain, graph.Disconnect{To: "warp1", Port: "in"}, "blur1.in=noise1 out=warp1"},
		{"delaying a wire", chain,
			graph.SetWire{Catalog: cat, To: "blur1", Port: "in", Delay: true},
			"blur1.in=noise1(late) warp1.in=blur1 out=warp1"},
		{"inserting keeps the delay upstream", "read(o7).warp().write(o1) noise().blend(tex: o0).write(o0)",
			graph.Insert{Catalog: cat, Node: "warp1", To: "blend1", Port: "tex"},
			"blend1.in=noise1 blend1.tex=warp1 warp1.in=blend1(late) out=blend1"},
		{"pasting gives fresh IDs", "noise().blur().write(o0)",
			graph.Paste{Fragment: program(t, chain).Fragment(ids{"blur1", "warp1"})},
			"blur1.in=noise1 warp1.in=blur2 out=blur1"},
		{"the first node is the output", "", graph.AddNode{ID: "noise1", Effect: "synth.noise"}, "out=noise1"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := graphtest.Wiring(apply(t, program(t, tt.text), tt.edit)); got != tt.want {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	doc := program(t, `noise().emit().drift().dots().write(o1) read(o1).drift().write(o2) read(o1).dots().write(o3)
		cloud().march().blur().write(o0)`)
	delayed := connect("emit1", "dots2", "in")
	delayed.Wire.Delay = true
	halfValid := graph.Batch{Edits: []graph.Edit{graph.SetLoop{Seconds: 1}, graph.SetSize{Width: 1}}}
	for want, edit := range map[string]graph.Edit{
		"march1 needs volume":      connect("noise1", "march1", "in"),
		"blur1 needs picture":      connect("cloud1", "blur1", "in"),
		"drift1 needs particles":   connect("noise1", "drift1", "in"),
		"cannot pass a delay":      delayed,
		"drift1 already moves":     connect("emit1", "drift2", "in"),
		`noise1 has no input "in"`: connect("blur1", "noise1", "in"),
		`there is no node "gone"`:  connect("gone", "blur1", "in"),
		"is not free":              graph.AddNode{ID: "blur1", Effect: "filter.blur"},
		"must be finite":           graph.SetValue{Node: "blur1", Param: "radius", Value: effects.Number(math.NaN())},
		"from 1 to 16384":          halfValid,
		"must be above 0":          graph.SetLoop{},
	} {
		if _, err := edit.Apply(doc); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: error = %v, want %q", edit, err, want)
		}
	}
	for _, allowed := range []graph.Connect{
		connect("emit1", "dots2", "in"),
		connect("drift1", "drift2", "in"),
		connect("dots1", "drift2", "in"),
	} {
		if err := allowed.Check(doc); err != nil {
			t.Errorf("%s to %s: %v", allowed.Wire.From, allowed.To, err)
		}
	}
}

func TestLoopNeedsADelay(t *testing.T) {
	doc := program(t, "noise().blend().blur().write(o0)")
	back := connect("blur1", "blend1", "tex")
	if _, ok := errors.AsType[*graph.CycleError](back.Check(doc)); !ok {
		t.Fatalf("error = %v, want a CycleError", back.Check(doc))
	}
	back.Wire.Delay = true
	doc = apply(t, doc, back)
	if _, err := (graph.SetWire{Catalog: cat, To: "blend1", Port: "tex"}).Apply(doc); err == nil {
		t.Error("the loop's only delay could be removed")
	}
}

func TestGroups(t *testing.T) {
	doc := program(t, "noise().blur().write(o0)")
	doc = apply(t, doc, graph.GroupNodes{Nodes: ids{"noise1", "blur1"}, Name: "look"})
	doc = apply(t, doc, graph.RenameGroup{Group: "group1", Name: "soft"})
	doc = apply(t, doc, graph.Paste{Fragment: doc})
	if id := doc.Nodes["blur2"].Group; id != "group2" || doc.Groups[id].Name != "soft" {
		t.Errorf("the pasted node is in %q of %v", id, doc.Groups)
	}
	doc = apply(t, doc, graph.Ungroup{Nodes: ids{"noise1"}})
	doc = apply(t, doc, graph.DeleteNodes{Nodes: ids{"blur1"}})
	if _, kept := doc.Groups["group1"]; kept || len(doc.Groups) != 1 {
		t.Errorf("groups = %v, want only the pasted one", doc.Groups)
	}
}

func TestReplaceKeepsTheNodesThatRemain(t *testing.T) {
	doc := program(t, "noise().blur(1).blur(2).warp().write(o0)")
	doc = apply(t, doc, graph.Batch{Edits: []graph.Edit{
		graph.MoveNodes{To: map[graph.NodeID]graph.Point{"blur2": {X: 7, Y: 900}}},
		graph.SetSize{Width: 64, Height: 64},
	}})
	for text, want := range map[string]string{
		"noise().blur(2).warp().write(o0)":         "blur2.in=noise1 warp1.in=blur2 out=warp1",
		"solid().blur(1).blur(3).warp().write(o0)": "blur1.in=solid1 blur2.in=blur1 warp1.in=blur2 out=warp1",
		"noise().blur(9).blur(1).blur(2).warp().write(o0)": "blur1.in=blur3 blur2.in=blur1 blur3.in=noise1 " +
			"warp1.in=blur2 out=warp1",
	} {
		next := apply(t, doc, replacement(t, doc, text))
		got := graphtest.Wiring(next)
		position := next.Nodes["blur2"].Pos
		if got != want || position != doc.Nodes["blur2"].Pos || next.Width != 64 {
			t.Errorf("%s gives %s, with blur2 at %v and width %d; want %s", text, got, position, next.Width, want)
		}
		checkApart(t, next)
	}
}

func TestReplaceTakesSettingsBackToTheirDefaults(t *testing.T) {
	doc := program(t, `noise().write(o0) //weft: @size(64, 48) @loop(8) @tone("filmic", 1)`)
	next := apply(t, doc, replacement(t, doc, `noise().write(o0) //weft: @size(1280, 720) @loop(10) @tone("none", 0)`))
	if next.Width != 1280 || next.Height != 720 || next.Loop != 10 || next.Tone != (effects.Tone{}) {
		t.Errorf("it is %dx%d for %v s, with the tone %v", next.Width, next.Height, next.Loop, next.Tone)
	}
}

func replacement(t *testing.T, doc *graph.Document, chains string) graph.Edit {
	t.Helper()
	with, diags := dsl.ImportOver(doc, "", "search synth, filter\n"+chains, cat)
	if with == nil {
		t.Fatal(diags)
	}
	return graph.Replace{With: with}
}

func BenchmarkEdit(b *testing.B) {
	doc := graphtest.Large(1000)
	for _, e := range []graph.Edit{
		graph.SetValue{Node: "blur1", Param: "radius", Value: effects.Number(3)},
		connect(doc.Output, "blend200", "mask"),
		graph.DeleteNodes{Nodes: ids{"blur1"}},
		graph.Tidy{Catalog: cat},
		graph.Replace{With: graphtest.Large(1005)},
	} {
		b.Run(fmt.Sprintf("%T", e), func(b *testing.B) {
			for b.Loop() {
				_, _ = e.Apply(doc)
			}
		})
	}
}
