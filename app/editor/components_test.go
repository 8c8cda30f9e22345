package editor

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// makeComponent makes a component of some nodes, and leaves its use selected.
func (s *harness) makeComponent(name string, ids ...graph.NodeID) {
	s.e.nodes.selectNodes(ids...)
	s.Key("G", shift)
	s.enter(name)
}

func (s *harness) wantScope(want ...graph.NodeID) {
	s.tb.Helper()
	if got := s.e.state.Scope; !slices.Equal(got, want) {
		s.tb.Fatalf("the scope is %v, want %v", got, want)
	}
}

// nested returns an editor inside outer1 and inner1, where turn1 is selected.
func nested(t *testing.T) *harness {
	s := start(t)
	s.makeComponent("Inner", "turn1")
	s.makeComponent("Outer", "inner1")
	s.wantNodes("outer1<paint1* paint1")
	s.DoubleClick(s.Find("outer1"))
	s.press("inner1")
	s.Key(key.NameReturn, 0)
	s.wantScope("outer1", "inner1")
	s.press("turn1")
	return s
}

func TestInsideAComponentThePlayerHasTheWholeProject(t *testing.T) {
	s := nested(t)
	s.set("gain", "0.3")
	request := s.player.request
	if request.Doc != s.e.session.Doc() || request.Viewer.Node != "" ||
		!slices.Contains(request.Thumbnails.Nodes, "outer1/inner1/turn1") {
		t.Errorf("the player views %q, with thumbnails of %v", request.Viewer.Node, request.Thumbnails.Nodes)
	}
	if body := request.Doc.Components[s.e.state.Doc.Within].Body; body.Nodes["turn1"].Values["gain"].Num != 0.3 {
		t.Error("the edit did not reach the component")
	}
	s.Key("P", 0)
	s.player.status.Thumbnails = map[graph.NodeID]*image.RGBA{"outer1/inner1/turn1": picture(), "paint1": picture()}
	s.Settle()
	if shown := s.e.state.Status.Thumbnails; s.player.request.Viewer.Node != "outer1/inner1/turn1" ||
		len(shown) != 1 || shown["turn1"] == nil {
		t.Errorf("the player views %q, and the panes have thumbnails of %v", s.player.request.Viewer.Node, shown)
	}

	s.Key("S", 0)
	s.saveAs("whole")
	s.e.program.printNow()
	if saved := load(t, s.path("whole.weft")); outline(saved) != "outer1<paint1* paint1" || len(saved.Scenes) != 1 ||
		!strings.Contains(s.e.program.text, "paint(") || !s.Has("Scene 1") {
		t.Errorf("the file has %q and %d scenes, and the DSL is %s",
			outline(saved), len(saved.Scenes), s.e.program.text)
	}
	s.press("Project")
	s.wantScope()
	if s.e.state.Selection.Active() != "outer1" || s.player.request.Viewer.Node != "" {
		t.Errorf("after leaving, %q is selected and %q viewed", s.e.state.Selection.Active(), s.e.state.Viewed)
	}
}

func TestTheViewerKeepsItsNodeWhenAComponentIsEntered(t *testing.T) {
	s := start(t)
	s.Key("A", 0)
	s.enter("turn")
	s.makeComponent("Last", "turn2")
	s.e.state.Viewed = "paint1"
	s.Key(key.NameReturn, 0)
	if got := s.player.request.Viewer.Node; got != "last1" {
		t.Errorf("inside a use that the viewed node does not need, the viewer shows %q", got)
	}
	s.Key("U", 0)
	s.makeComponent("First", "paint1")
	s.e.state.Viewed = "turn1"
	s.Key(key.NameReturn, 0)
	inside := s.player.request.Viewer.Node
	s.Key("U", 0)
	if inside != "turn1" || s.e.state.Viewed != "turn1" {
		t.Errorf("the viewer shows %q inside, and %q afterwards", inside, s.e.state.Viewed)
	}
}

func TestRemovingTheOpenComponentLeavesIt(t *testing.T) {
	s := nested(t)
	s.Key("Z", ctrl)
	s.wantScope()
	s.wantNodes("inner1<paint1* paint1")
	s.DoubleClick(s.Find("inner1"))
	s.retype(chain)
	s.wantScope()
	s.wantNodes("paint1 turn1<paint1*")
	s.Key("Z", ctrl)
	s.DoubleClick(s.Find("inner1"))
	s.e.session.Open(s.path("start.dsl"))
	s.await("Discard")
	s.press("Discard")
	s.until("the other project", func() bool { return len(s.e.state.Project.Components) == 0 })
	s.wantScope()
}

func TestAProblemLeadsIntoItsComponent(t *testing.T) {
	s := nested(t)
	s.press("Project")
	s.player.status.Problems = diag.List{{Message: "it is broken", Node: "outer1/inner1/turn1"}}
	s.Settle()
	if len(s.e.state.ByNode["outer1"]) != 1 {
		t.Errorf("the problems by node are %v", s.e.state.ByNode)
	}
	s.Key(key.NameF8, 0)
	s.wantScope("outer1", "inner1")
	if s.e.state.Selection.Active() != "turn1" || len(s.e.state.ByNode["turn1"]) != 1 {
		t.Errorf("%q is selected, and the problems are %v", s.e.state.Selection.Active(), s.e.state.ByNode)
	}
}

func TestAComponentIsGivenAnOutputAndReused(t *testing.T) {
	s := start(t)
	s.makeComponent("Look", "turn1")
	s.Key(key.NameReturn, 0)
	s.press("turn1")
	s.command("Add an output")
	s.press("name")
	s.Key("A", ctrl)
	s.enter("matte")
	s.Key("U", 0)
	from := s.Find("look1 matte output")
	s.Drag(from, from.Add(image.Pt(90, 0)), pointer.ButtonPrimary)
	s.enter("look")
	if w := s.e.state.Doc.Nodes["look2"].Inputs["in"]; w != (graph.Wire{From: "look1", Port: "matte"}) {
		t.Fatalf("the second use takes %+v", w)
	}

	s.command("Make unique")
	s.command("Rename the component")
	s.enter("Other")
	if nodes := s.e.state.Doc.Nodes; nodes["look2"].Effect.Func() != "other" || nodes["look1"].Effect.Func() != "look" {
		t.Errorf("the uses are of %s and %s", nodes["look1"].Effect, nodes["look2"].Effect)
	}
	s.e.nodes.selectNodes("look1")
	s.Key("U", shift)
	s.wantNodes("look2<turn1 paint1 turn1<paint1*")
}

func TestAComponentCannotBeAddedToItself(t *testing.T) {
	s := nested(t)
	s.Key("A", 0)
	s.Type("outer")
	if _, offered := s.Lookup(string(s.e.state.Project.Nodes["outer1"].Effect)); offered {
		t.Error("the browser offers a component that would contain itself")
	}
}

func TestVariationsInsideAComponentShowTheProject(t *testing.T) {
	s := nested(t)
	s.Key("V", 0)
	if len(s.previews.wanted) < 2 || outline(s.previews.wanted[1].Doc) != "outer1<paint1* paint1" {
		t.Errorf("%d previews are wanted, and not of the project", len(s.previews.wanted))
	}
}

func TestEveryCommandTakesEveryKindOfNode(t *testing.T) {
	s := nested(t)
	st := &s.e.state
	st.Edit(graph.Expose{Catalog: st.Catalog, Node: "turn1", Param: "gain"})
	st.Edit(graph.AddNode{ID: "lfo1", Effect: "value.lfo"})
	project := st.Project
	paths := []graph.NodeID{"outer1/inner1/controls", "outer1/inner1/lfo1", "outer1/inner1/input1", "outer1/inner1"}
	for _, menu := range []int{editMenu, nodeMenu, componentMenu} {
		for _, c := range s.e.commands.menus[menu].commands {
			if c.name == "Undo" || c.name == "Redo" || strings.HasPrefix(c.name, "Save") {
				continue
			}
			for _, path := range paths {
				id, ok := s.e.scope.goTo(path)
				if !ok {
					t.Fatalf("there is no node %s", path)
				}
				s.e.nodes.selectNodes(id)
				s.e.commands.run(c)
				s.Key(key.NameEscape, 0)
				if _, err := st.Project.Expand(st.Catalog); err != nil {
					t.Fatalf("after %s on %s: %v", c.name, path, err)
				}
				for st.Project != project {
					s.e.session.Undo()
				}
			}
		}
	}
}

func TestInsideAComponentAnExposedHandleSetsTheUse(t *testing.T) {
	s := openIn(t, workspace(t, "search synth, filter\nchecker().twirl().write(o0)"))
	s.player.status.Picture = picture()
	expose := func(node graph.NodeID, param string) {
		s.e.scope.edit(graph.Expose{Catalog: s.e.state.Catalog, Node: node, Param: param, Name: param})
	}
	s.makeComponent("Inner", "twirl1")
	s.makeComponent("Outer", "inner1")
	s.e.scope.goTo("outer1/inner1/twirl1")
	expose("twirl1", "centerX")
	expose("twirl1", "centerY")
	s.e.scope.goTo("outer1/inner1")
	expose("inner1", "centerX")
	s.e.scope.goTo("outer1/inner1/twirl1")
	s.e.nodes.selectNodes("twirl1")
	s.Settle()
	before := s.e.state.Project
	from := s.Find("Handle Centre")
	to := from.Add(image.Pt(40, -30))
	s.Drag(from, to, pointer.ButtonPrimary)
	x := s.e.state.Project.Nodes["outer1"].Values["centerX"].Num
	y := s.e.state.Outer().Doc.Nodes["inner1"].Values["centerY"].Num
	if x <= 0 || y <= 0 || s.Find("Handle Centre") != to {
		t.Errorf("the uses have %v and %v, and the handle is at %v, want %v", x, y, s.Find("Handle Centre"), to)
	}
	s.Key("Z", ctrl)
	if s.e.state.Project != before {
		t.Error("the drag is not one undo step")
	}
}

func TestAComponentsOwnSearchLineIsCompleted(t *testing.T) {
	const program = "search user%s\n@component(id: \"user.look\") {\n  search io%s\n" +
		"  input(name: \"in\").glow().write(o0)\n}\nchecker().look().write(o0)"
	s := start(t)
	text := fmt.Sprintf(program, "", "")
	_, faults := s.e.session.ParseProgram(text)
	if got := s.e.session.CompleteSearchLines(text, faults); got != fmt.Sprintf(program, ", synth", ", filter") {
		t.Errorf("the program is completed as\n%s", got)
	}
}
