package editor

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui"
)

func TestSearchKnowsUsersWords(t *testing.T) {
	index := library.NewIndex(start(t).e.state.Catalog)
	for query, want := range map[string]effects.ID{
		"keystone":     "filter.cornerPin",
		"bloom":        "filter.glow",
		"text":         "synth.lettering",
		"green screen": "filter.chromaKey",
		"grayscale":    "filter.hueSaturation",
		"blur":         "filter.gaussianBlur",
		"vignette":     "filter.edgeFade",
		"primitive":    "synth3d.primitive3d",
		"rotate":       "filter.transform",
	} {
		if found := index.Search(query); len(found) == 0 || found[0].ID != want {
			t.Errorf("%q does not find %s first", query, want)
		}
	}
}

func TestBrowserNamesAMatchThatDoesNotFit(t *testing.T) {
	s := start(t)
	s.e.search.open(ui.Place{From: s.e.state.Doc.Output})
	s.Settle()
	s.Type("deform3d")
	if !s.Has("Deform 3D matches, but") {
		t.Error("the browser does not say why it lists nothing")
	}
}

func TestBrowserKeepsFavouritesAndRecents(t *testing.T) {
	s := start(t)
	s.Move(emptyCanvas)
	s.Key(key.NameTab, 0)
	if len(s.previews.wanted) < 16 || len(s.previews.wanted) > 48 || s.Has("user.paint") {
		t.Errorf("the browser shows %d effects; a library's is among them: %v",
			len(s.previews.wanted), s.Has("user.paint"))
	}
	s.press("Colour")
	s.Move(s.Find("filter.curves"))
	s.press("Favourite")
	s.enter("paint")
	s.until("the settings to be saved", func() bool { return !s.e.search.picks.writes.Busy() })

	next := openIn(t, s.dir)
	next.until("the settings to be read", func() bool { return !next.e.search.picks.writes.Busy() })
	next.Move(emptyCanvas)
	next.Key(key.NameTab, 0)
	next.Key(key.NameDownArrow, 0)
	next.Key(key.NameReturn, 0)
	next.wantNodes("paint1 paint2 turn1<paint1*")
	if got := next.e.search.picks.current().Favourites; !slices.Equal(got, []effects.ID{"filter.curves"}) {
		t.Errorf("the favourites are %v", got)
	}
}

func TestEachLayoutKeepsItsChanges(t *testing.T) {
	dir := workspace(t, chain)
	check(t, os.Remove(dir+"/.config/weft/"+arrangementFile))
	s := openIn(t, dir)
	if s.e.panes.tabs.shown {
		t.Error("a first start shows the tabs")
	}
	s.Key("4", ctrl)
	if !s.e.panes.tabs.showing(liveTab) {
		t.Error("the layout for performing lacks the Live tab")
	}
	s.Key("I", ctrl)
	s.press("Animate")
	if !s.e.panes.timeline.shown || s.e.panes.tabs.shown {
		t.Errorf("the layout for animating is %+v", s.e.panes.arranged())
	}
	s.until("the layouts to be saved", func() bool {
		return !s.e.panes.store.writes.Busy() && s.e.panes.store.saved.Layout == animateLayout
	})
	next := openIn(t, dir)
	next.Key("4", ctrl)
	if !next.e.panes.tabs.showing(passesTab) {
		t.Errorf("the next editor performs with %+v", next.e.panes.arranged())
	}
}

func TestHelpShowsTheManual(t *testing.T) {
	s := start(t)
	s.Key(key.NameF1, shift)
	s.press("The editor")
	if !s.Has("The editor is Weft") {
		t.Fatal("the contents do not lead to the page about the editor")
	}
	s.press("Canvas")
	if !s.Has("You build the graph") {
		t.Error("a link does not lead to its heading")
	}
	s.press("Go back")
	if !s.Has("The editor is Weft") {
		t.Error("Back does not return")
	}
}

func TestADuplicateOfAGroupLiesBesideIt(t *testing.T) {
	s := start(t)
	s.Key("A", ctrl)
	s.Key("G", ctrl)
	s.Key("D", ctrl)
	nodes := s.e.state.Doc.Nodes
	if by := nodes["paint2"].Pos.Y - nodes["paint1"].Pos.Y; by < 200 || len(s.e.state.Doc.Groups) != 2 {
		t.Errorf("the copy lies %v below the group", by)
	}
}

func TestTheViewerLeavesAnUnwiredNodeWithTheSelection(t *testing.T) {
	s := start(t)
	paint, _ := s.e.state.Catalog.Lookup("user.paint")
	s.e.search.addWhereSeen(paint)
	s.Move(image.Pt(0, 0))
	s.Key("A", 0)
	s.enter("turn")
	if got := s.player.request.Viewer.Node; got != "turn2" {
		t.Errorf("after a node is added to the unwired one, the viewer shows %q", got)
	}
	s.e.nodes.selectNodes("paint1")
	s.Settle()
	if got := s.player.request.Viewer.Node; got != "" {
		t.Errorf("with a source of the output selected, the viewer shows %q", got)
	}
}

func TestASourceThatIsAddedAfterANodeJoinsItsChain(t *testing.T) {
	for _, tt := range []struct {
		name, program, after, effect string
		want                         string
		input                        ui.Input
	}{
		{
			"a title goes over the output", "checker()", "checker1", "lettering",
			"checker1 layers1<checker1* lettering1", ui.Input{Node: "layers1", Port: "layer1"},
		},
		{
			"a title goes into a wire", "checker().glow()", "checker1", "lettering",
			"checker1 glow1<layers1* layers1<checker1 lettering1", ui.Input{Node: "layers1", Port: "layer1"},
		},
		{
			"layers gain one", "checker().layers(layer1: dots())", "layers1", "lettering",
			"checker1 dots1 layers1<checker1* lettering1", ui.Input{Node: "layers1", Port: "layer2"},
		},
		{
			"a switch gains a clip", "checker().switcher()", "switcher1", "lettering",
			"checker1 lettering1 switcher1<checker1*", ui.Input{Node: "switcher1", Port: "tex"},
		},
		{
			"an object joins a scene", "primitive3d().renderScene()", "primitive3d1", "text3d",
			"merge3d1<primitive3d1 primitive3d1 renderScene1<merge3d1* text3d1",
			ui.Input{Node: "merge3d1", Port: "second"},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := openIn(t, workspace(t, "search synth, filter, mixer, synth3d, render\n"+tt.program+".write(o0)"))
			before := s.e.state.Doc
			s.previews.result.Picture = image.NewRGBA(image.Rect(0, 0, 1, 1))
			s.e.nodes.selectNodes(graph.NodeID(tt.after))
			s.Key("A", 0)
			s.Type(tt.effect)
			if tried := s.player.request.Doc.Nodes[trialNode]; tried == nil || len(tried.Inputs) != 2 {
				t.Errorf("the viewer tries %+v", tried)
			}
			s.Key(key.NameReturn, 0)
			s.wantNodes(tt.want)
			doc := s.e.state.Doc
			if from := doc.Nodes[tt.input.Node].Inputs[tt.input.Port].From; from != s.e.state.Selection.Active() {
				t.Errorf("%v is wired to %q", tt.input, from)
			}
			places := map[graph.Point]bool{}
			for _, n := range doc.Nodes {
				places[n.Pos] = true
			}
			if len(places) != len(doc.Nodes) {
				t.Error("two nodes lie in one place")
			}
			s.Key("Z", ctrl)
			if s.e.state.Doc != before {
				t.Error("one undo does not take the addition back")
			}
		})
	}
}

func TestANewSourceWithoutAWireShowsInTheViewer(t *testing.T) {
	s := start(t)
	s.Key(key.NameTab, 0)
	s.enter("lettering")
	if got := s.player.request.Viewer.Node; got != "lettering1" {
		t.Errorf("the viewer shows %q", got)
	}
}

func TestJoinLaysTheSelectedNodeOverAnother(t *testing.T) {
	const program = "search synth, points\ndots().write(o1)\nplasma().emitParticles().drawPoints().write(o2)\n" +
		"checker().write(o0)\nrender(o0)"
	s := openIn(t, workspace(t, program))
	s.e.nodes.selectNodes("dots1")
	s.Key("J", 0)
	s.e.nodes.selectNodes("layers1", "drawPoints1")
	s.Key("J", 0)
	s.wantNodes("checker1 dots1 drawPoints1<emitParticles1 emitParticles1<plasma1 layers1<checker1* plasma1")
	in := s.e.state.Doc.Nodes["layers1"].Inputs
	if in["layer1"] != (graph.Wire{From: "dots1"}) || in["layer2"].From != "drawPoints1" {
		t.Errorf("the layers are %v", in)
	}
}

func TestTypedStepsGetTheirNamespaceAndRoomInTheirWire(t *testing.T) {
	s := start(t)
	s.e.program.Restore("search user // mine\npaint().glow().twirl().turn().write(o0)")
	s.Key(key.NameReturn, ctrl)
	s.wantNodes("glow1<paint1 paint1 turn1<twirl1* twirl1<glow1")
	nodes := s.e.state.Doc.Nodes
	for _, n := range nodes {
		if from := nodes[n.Inputs["in"].From]; from != nil && (n.Pos.X < from.Pos.X+200 || n.Pos.Y != from.Pos.Y) {
			t.Errorf("%s at %v follows %s at %v", n.ID, n.Pos, from.ID, from.Pos)
		}
	}
	s.press("DSL text")
	s.Key("A", ctrl)
	s.Key("C", ctrl)
	if !strings.HasPrefix(s.Clipboard, "search user, filter // mine\n") {
		t.Errorf("the pane holds %q", s.Clipboard)
	}
}

func TestOnlyABlankProjectTakesItsSettingsFromAVideo(t *testing.T) {
	s := start(t)
	clip := s.path("clip.mkv")
	check(t, exec.Command("ffmpeg", "-f", "lavfi", "-i", "color=s=48x32:r=25:d=2", "-c:v", "ffv1", clip).Run())
	settingsAfterImport := func() string {
		s.e.media.importFiles(clip)
		s.until("the video", func() bool { return s.e.state.Doc.Nodes["video1"] != nil })
		doc := s.e.state.Doc
		defer s.Key("Z", ctrl)
		return fmt.Sprint(doc.Width, doc.Height, doc.Timeline.FPS, doc.Duration())
	}
	if got := settingsAfterImport(); got != "1280 720 0 10" {
		t.Errorf("a project with nodes gets %s", got)
	}
	s.Key("N", ctrl)
	s.until("the new project", func() bool { return len(s.e.state.Doc.Nodes) == 0 })
	if got := settingsAfterImport(); got != "48 32 25 2" || !isBlank(s.e.state.Doc) {
		t.Errorf("a blank project gets %s, and is %+v after an undo", got, s.e.state.Doc)
	}
}

func TestAfterASceneTheSearchPrefersEffectsForScenes(t *testing.T) {
	s := openIn(t, workspace(t, "search synth3d\nprimitive3d().write(o0)"))
	for _, query := range []string{"copies", "light", "transform", "render", "transform"} {
		s.Key("A", 0)
		s.enter(query)
	}
	s.wantNodes("copies3d1<primitive3d1 light3d1<copies3d1 primitive3d1 renderScene1<transform3d1 " +
		"transform1<renderScene1* transform3d1<light3d1")
}

func TestTheControlsPanelTakesOnlyTheRoomThatItNeeds(t *testing.T) {
	s := start(t)
	alone := s.Find("gain").Y
	s.Key("K", ctrl|shift)
	empty := s.Find("gain").Y
	s.press("New control")
	s.press("Knob")
	if one := s.Find("gain").Y; empty <= alone || one <= empty || one-alone > 200 {
		t.Errorf("the inspector's control is at %d, %d under an empty panel, and %d under a knob", alone, empty, one)
	}
}

func TestALongNameKeepsItsMarkOfUnsavedWork(t *testing.T) {
	s := start(t)
	s.saveAs("a name that is far too long for the bar")
	if _, marked := s.Lookup("Unsaved"); marked {
		t.Error("a saved project is marked")
	}
	s.Key("M", 0)
	if mark := s.Find("Unsaved"); mark.X < s.Find("Time").X || mark.X > s.Find("Add node").X {
		t.Errorf("the mark is at %v", mark)
	}
}

func TestANodeCanBeAddedInTheWireOfALayer(t *testing.T) {
	s := openIn(t, workspace(t, "search synth, mixer\nchecker().layers(layer1: dots()).write(o0)"))
	s.e.nodes.selectNodes("dots1")
	s.Key("A", 0)
	s.enter("glow")
	s.wantNodes("checker1 dots1 glow1<dots1 layers1<checker1*")
	if got := s.e.state.Doc.Nodes["layers1"].Inputs["layer1"]; got != (graph.Wire{From: "glow1"}) {
		t.Errorf("the layer's wire is %+v", got)
	}
}
