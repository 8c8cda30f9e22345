package flat_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
)

func definition(name string, inputs ...string) *effects.Definition {
	pass := effects.Pass{Outputs: []effects.Binding{{Key: "color", Value: effects.OutputTex}}}
	for _, input := range inputs {
		pass.Inputs = append(pass.Inputs, effects.Binding{Key: input, Value: input})
	}
	return &effects.Definition{ID: effects.NewID("test", name), Passes: []effects.Pass{pass}}
}

func catalog() *effects.Catalog {
	mix := definition("mix", effects.InputTex, "tex", "solid")
	mix.Params = []effects.Param{{Name: "tex", Type: effects.TypeSurface}, {Name: "solid", Type: effects.TypeVolume}}
	return effects.NewCatalog([]*effects.Definition{
		definition("fill"),
		definition("gain", effects.InputTex),
		definition("echo", effects.InputTex, effects.SelfTex),
		mix,
	}, nil)
}

// chain returns a document of one chain, whose last node is the output. Each ID is an effect's name and a digit.
func chain(ids ...graph.NodeID) *graph.Document {
	doc := graph.New()
	for _, id := range ids {
		n := &graph.Node{ID: id, Effect: effects.NewID("test", string(id[:len(id)-1])), Inputs: map[string]graph.Wire{}}
		if n.Effect.Func() == "relay" {
			n.Effect = graph.Relay
		}
		if doc.Output != "" {
			n.Inputs[effects.MainPort] = graph.Wire{From: doc.Output}
		}
		doc.Nodes[id] = n
		doc.Output = id
	}
	return doc
}

// describe gives a line for each node, with its inputs.
func describe(g *flat.Graph) (lines []string) {
	for _, n := range g.Nodes {
		line := n.Path.String()
		if n.Def == nil {
			line += " identity"
		}
		for _, input := range n.Inputs {
			line += fmt.Sprintf(" %s=%s.%s", input.Name, input.From.Node, input.From.Port)
			if input.Delay {
				line += "(delayed)"
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func TestLower(t *testing.T) {
	for _, tt := range []struct {
		name  string
		chain []graph.NodeID
		edit  func(nodes map[graph.NodeID]*graph.Node)
		opts  flat.Options
		want  []string
	}{
		{
			name:  "a chain skips relays, bypassed nodes and disabled nodes",
			chain: []graph.NodeID{"fill1", "relay1", "gain1", "gain2", "gain3"},
			edit:  func(nodes map[graph.NodeID]*graph.Node) { nodes["gain1"].Bypass = true },
			opts:  flat.Options{Disabled: map[graph.NodeID]bool{"gain2": true}},
			want:  []string{"fill1", "gain3 in=fill1.chain"},
		},
		{
			name:  "a relay that is watched or is the output stays",
			chain: []graph.NodeID{"fill1", "relay1", "relay2"},
			opts:  flat.Options{Watch: []graph.NodeID{"relay1"}},
			want:  []string{"fill1", "relay1 identity in=fill1.chain", "relay2 identity in=fill1.chain"},
		},
		{
			name:  "a relay between two delays stays",
			chain: []graph.NodeID{"fill1", "relay1", "gain1"},
			edit: func(nodes map[graph.NodeID]*graph.Node) {
				nodes["relay1"].Inputs[effects.MainPort] = graph.Wire{From: "fill1", Delay: true}
				nodes["gain1"].Inputs[effects.MainPort] = graph.Wire{From: "relay1", Delay: true}
			},
			want: []string{"gain1 in=relay1.chain(delayed)", "relay1 identity in=fill1.chain(delayed)", "fill1"},
		},
		{
			name:  "selfTex is wired to the end of its chain",
			chain: []graph.NodeID{"fill1", "echo1", "gain1"},
			want: []string{
				"fill1", "echo1 in=fill1.chain selfTex=gain1.picture(delayed)", "gain1 in=echo1.chain",
			},
		},
		{
			name:  "a side input names the port of its signal, and a wire that leads nowhere is dropped",
			chain: []graph.NodeID{"fill1", "mix1"},
			edit: func(nodes map[graph.NodeID]*graph.Node) {
				nodes["mix1"].Inputs["solid"] = graph.Wire{From: "fill1"}
				nodes["mix1"].Inputs["tex"] = graph.Wire{From: "gone1"}
				nodes["mix1"].Inputs["unknown"] = graph.Wire{From: "fill1"}
			},
			want: []string{"fill1", "mix1 in=fill1.chain solid=fill1.volume"},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			doc := chain(tt.chain...)
			if tt.edit != nil {
				tt.edit(doc.Nodes)
			}
			g, faults := flat.Lower(doc, catalog(), tt.opts)
			if faults != nil {
				t.Fatal(faults)
			}
			if diff := cmp.Diff(tt.want, describe(g)); diff != "" {
				t.Errorf("nodes (-want +got):\n%s", diff)
			}
			if len(g.Nodes)+len(g.Omitted) != len(doc.Nodes) {
				t.Errorf("the omitted nodes are %v", g.Omitted)
			}
		})
	}
}

func TestNodesAndOutputsGetTheSettingsOfTheProject(t *testing.T) {
	doc := chain("fill1", "gone1")
	doc.Width = 30
	doc.Height = 20
	doc.Loop = 4
	g, _ := flat.Lower(doc, catalog(), flat.Options{})
	want := flat.Output{
		From:     flat.Outlet{Node: flat.PathOf("gone1"), Port: flat.PicturePort},
		Size:     image.Pt(30, 20),
		Timebase: flat.Timebase{Loop: 4},
	}
	if !slices.Equal(g.Outputs, []flat.Output{want}) {
		t.Errorf("the outputs are %v", g.Outputs)
	}
	if n := g.Nodes[0]; n.Size != want.Size || n.Timebase != want.Timebase {
		t.Errorf("%s has the size %v and the timebase %v", n.Path, n.Size, n.Timebase)
	}
	if faults := g.Nodes[1].Faults; !strings.Contains(faults.Error(), "gone1 needs the effect test.gone") {
		t.Errorf("the faults of a missing effect are %v", faults)
	}
}

func TestPathsLeadBackToTheCanvas(t *testing.T) {
	for _, id := range []graph.NodeID{"glow1", "a/b", "a%2Fb", "é 100%", ""} {
		if path := flat.PathOf(id); path.Canvas() != id || path.String() != string(id) {
			t.Errorf("the path of %q reads %q and leads to %q", id, path, path.Canvas())
		}
		if inner := flat.PathOf(id, "x/y"); inner.Canvas() != id {
			t.Errorf("a path inside %q leads to %q", id, inner.Canvas())
		}
	}
	if flat.PathOf("a/b") == flat.PathOf("a", "b") {
		t.Error("a slash in an ID is taken for a second segment")
	}
}

func TestEditsNoticeANodeThatWasSkipped(t *testing.T) {
	before := chain("fill1", "gain1", "gain2")
	before.Nodes["gain1"].Bypass = true
	g, _ := flat.Lower(before, catalog(), flat.Options{})
	for _, tt := range []struct {
		edit          graph.Edit
		sameStructure bool
	}{
		{graph.SetValue{Node: "gain2", Param: "amount", Value: effects.Number(2)}, true},
		{graph.SetBypass{Nodes: []graph.NodeID{"gain1"}}, false},
		{graph.Disconnect{To: "gain1", Port: effects.MainPort}, false},
	} {
		after, err := tt.edit.Apply(before)
		if err != nil {
			t.Fatal(err)
		}
		edits, ok := flat.ParamsChanges(before, after, g.Visited)
		if ok != tt.sameStructure || ok && edits[flat.PathOf("gain2")].After.Values["amount"].Num != 2 {
			t.Errorf("%+v gives %v and %v", tt.edit, edits, ok)
		}
	}
}
