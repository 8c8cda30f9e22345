package editor

import (
	"fmt"
	"image"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/stage"
)

// feature is a kind of project, which comes in a small and a large size, with the actions that suit it.
type feature struct {
	small, large int
	prepare      func(s *harness, size int) // It starts from a project of one node, "checker1".
	actions      []action
}

func idleFrame(s *harness) { s.Frame() }

func playingFrame(s *harness) {
	s.player.status.Frame++
	s.Frame()
}

// dragInViewer drags from the middle of the viewer, with an offset.
func dragInViewer(offset, by image.Point) func(*harness) {
	return func(s *harness) {
		from := s.findUntimed("Viewer").Add(offset)
		s.Drag(from, from.Add(by), pointer.ButtonPrimary)
	}
}

// inComponent makes a component of all the nodes, and then goes on with more.
func inComponent(more ...func(*harness)) func(*harness) {
	return func(s *harness) {
		if len(s.e.state.Project.Components) == 0 {
			s.makeComponent("All", s.e.state.Doc.IDs()...)
		}
		s.e.scope.goTo("all1")
		s.e.nodes.selectNodes("all1")
		s.Settle()
		for _, step := range more {
			step(s)
		}
	}
}

var (
	enterKey = keys(chord{0, key.NameReturn})

	features = []feature{
		{20, 2000, func(s *harness, nodes int) { s.reopen(largeProject(s.tb, nodes)) }, []action{
			{"make a component", selectAll, func(s *harness) {
				s.Key("G", shift)
				s.enter("All")
			}},
			{"enter a component", inComponent(), enterKey},
			{"unpack a component", inComponent(), keys(chord{shift, "U"})},
			{"drag a value in a component", inComponent(enterKey, zoomTo("glow2")), dragBy("radius", image.Pt(40, 0))},
			{"expose", inComponent(enterKey, zoomTo("glow2")), func(s *harness) {
				s.e.scope.edit(graph.Expose{Catalog: s.e.state.Catalog, Node: "glow2", Param: "radius"})
				s.Settle()
			}},
			{"type a formula", zoomTo("glow2"), func(s *harness) {
				s.Click(s.findUntimed("radius"))
				s.Type("=")
				s.TypeAhead("glow3.radius * 2", 1)
				enterKey(s)
			}},
			{"join", zoomTo("glow2"), keys(chord{0, "J"})},
		}},
		{10, 1000, prepareReaders, []action{
			{"drag a control", nil, dragBy("amount", image.Pt(40, 0))},
			// The player links the document again at every step of a drag.
			{"link formulas", nil, func(s *harness) { s.e.state.Doc.Link(s.e.state.Catalog) }},
			{"play formulas", nil, playingFrame},
			{"drag a handle", zoomTo("twirl1"), dragBy("Handle Centre", image.Pt(30, 10))},
		}},
		{10, 500, preparePath, []action{
			{"show a path", nil, idleFrame},
			{"drag a path", func(s *harness) {
				s.Click(s.Find("Viewer"))
				selectAll(s)
			}, dragInViewer(image.Point{}, image.Pt(30, 10))},
			{"draw a path", func(s *harness) { s.press("Pen") }, dragInViewer(image.Pt(-200, 90), image.Pt(10, 10))},
		}},
		{3, 100, prepareLayers, []action{
			{"reorder layers", nil, func(s *harness) {
				top := s.e.state.Doc.Nodes["layers1"].LayerCount()
				from := s.findUntimed(fmt.Sprint("layer ", top))
				s.Drag(from, s.findUntimed(fmt.Sprint("layer ", top-2)), pointer.ButtonPrimary)
			}},
			{"delete the lowest layer", nil, func(s *harness) {
				s.e.scope.edit(graph.DeleteLayer{Node: "layers1", Layer: 1})
				s.Settle()
			}},
		}},
		{3, 300, prepareCurves, []action{{"play curves", nil, playingFrame}}},
		{4, 128, prepareClips, []action{
			{"play clips", nil, playingFrame},
			{"launch a clip", nil, func(s *harness) {
				s.e.scope.edit(graph.LaunchClip("switcher1", 2))
				s.Settle()
			}},
		}},
		{1, stage.MaxSlices, prepareMeshes, []action{
			{"show meshes", nil, idleFrame},
			{"drag a mesh", nil, dragBy("Point 20", image.Pt(3, 3))},
		}},
		{1, 1, prepareText, []action{
			{"open the font list", func(s *harness) {
				keys(escape)(s)
				zoomTo("lettering1")(s)
			}, func(s *harness) { s.Click(s.findUntimed("font")) }},
		}},
	}
)

// BenchmarkFeature measures as BenchmarkAction does, on projects that lean on one feature.
func BenchmarkFeature(b *testing.B) {
	for _, f := range features {
		for _, a := range f.actions {
			for _, size := range slices.Compact([]int{f.small, f.large}) {
				b.Run(fmt.Sprint(a.name, "/", size), func(b *testing.B) {
					s := openIn(b, workspace(b, "search synth\nchecker().write(o0)"))
					s.e.panes.tabs.shown = false
					s.player.status.Picture = picture()
					f.prepare(s, size)
					a.measure(b, s)
				})
			}
		}
	}
}

// reopen saves a document, and opens it in place of the project.
func (s *harness) reopen(doc *graph.Document) {
	path := filepath.Join(s.dir, "feature.weft")
	check(s.tb, store.Save(path, doc))
	s.e.session.Open(path)
	s.awaitDisk()
}

// reopenWith opens the project as it is after some edits, with one node selected.
func (s *harness) reopenWith(selected graph.NodeID, edits ...graph.Edit) {
	edits = append(edits, graph.Tidy{Catalog: s.e.state.Catalog})
	doc, err := graph.Batch{Edits: edits}.Apply(s.e.state.Doc)
	check(s.tb, err)
	s.reopen(doc)
	s.e.nodes.selectNodes(selected)
	s.Settle()
}

// twirls returns the edits that add a chain of twirls, each with a driver for one parameter.
func twirls(cat *effects.Catalog, count int, driver func(i int) expr.Expr) (edits []graph.Edit) {
	last := graph.NodeID("checker1")
	for i := range count {
		id := graph.NodeID(fmt.Sprint("twirl", i+1))
		edits = append(edits, graph.AddNode{ID: id, Effect: "filter.twirl"},
			graph.Connect{Catalog: cat, To: id, Port: effects.MainPort, Wire: graph.Wire{From: last}},
			graph.SetDriver{Node: id, Target: graph.Whole("focus"), Driver: driver(i)})
		last = id
	}
	return append(edits, graph.SetOutput{Node: last})
}

func prepareReaders(s *harness, count int) {
	control := effects.Param{Name: "amount", Type: effects.TypeFloat, Min: effects.Number(0), Max: effects.Number(1)}
	edits := twirls(s.e.state.Catalog, count, func(i int) expr.Expr {
		return expr.Formula{Text: fmt.Sprintf("controls.amount * sin(seconds + %d)", i)}
	})
	s.reopenWith(graph.ControlsID, append(edits, graph.SetControl{Control: control})...)
}

func prepareCurves(s *harness, lanes int) {
	s.reopenWith("checker1", twirls(s.e.state.Catalog, lanes, func(lane int) expr.Expr {
		keys := make([]expr.Key, 100)
		for i := range keys {
			keys[i] = keyAt(float64(i)/10, math.Sin(float64(i*(lane+1))))
		}
		return expr.NewCurve(expr.HoldEnds, keys...)
	})...)
	s.Key("K", shift)
}

// preparePath opens a spiral that starts in the middle of the frame.
func preparePath(s *harness, points int) {
	var shape bezier.Shape
	for i := range points {
		sin, cos := math.Sincos(float64(i) / 4)
		radius := 40 * float64(i) / float64(points)
		shape.Anchors = append(shape.Anchors, bezier.Corner(bezier.Point{X: radius * cos, Y: radius * sin}))
	}
	s.reopenWith("path1", graph.AddNode{ID: "path1", Effect: "synth.bezierPath"}, graph.SetOutput{Node: "path1"},
		graph.SetValue{Node: "path1", Param: "path", Value: effects.FromPath(bezier.Path{shape})})
}

// sources returns the edits that add some sources, and their IDs.
func sources(count int) (edits []graph.Edit, ids []graph.NodeID) {
	for i := range count {
		ids = append(ids, graph.NodeID(fmt.Sprint("plasma", i+1)))
		edits = append(edits, graph.AddNode{ID: ids[i], Effect: "synth.plasma"})
	}
	return edits, ids
}

func prepareLayers(s *harness, count int) {
	edits, ids := sources(count)
	edits = append(edits, graph.AddNode{ID: "layers1", Effect: effects.LayersID}, graph.SetOutput{Node: "layers1"})
	for i, id := range ids {
		port := effects.LayerPicture.Of(i + 1)
		edits = append(edits,
			graph.Connect{Catalog: s.e.state.Catalog, To: "layers1", Port: port, Wire: graph.Wire{From: id}},
			graph.SetValue{Node: "layers1", Param: effects.LayerAngle.Of(i + 1), Value: effects.Number(float64(i))})
	}
	s.reopenWith("layers1", edits...)
}

func prepareClips(s *harness, count int) {
	edits, ids := sources(count)
	add := graph.AddSwitch{Catalog: s.e.state.Catalog, ID: "switcher1", Sources: ids}
	s.reopenWith(add.ID, append(edits, add, graph.SetOutput{Node: add.ID})...)
	s.e.panes.tabs.open(liveTab)
	s.Settle()
}

func prepareMeshes(s *harness, count int) {
	mapping := new(stage.Mapping)
	for range count {
		mesh := stage.Mesh{}.Resampled(stage.MaxMeshCells, stage.MaxMeshCells)
		slice := stage.Slice{Source: stage.Whole, Corners: stage.Whole.Corners(), Mesh: mesh}
		mapping.Slices = append(mapping.Slices, slice)
	}
	output := s.e.output.Setup().Outputs[0]
	output.Mapping = mapping
	s.e.output.Edit("Add", s.e.output.Setup().With(output), false)
	s.Key("U", ctrl|shift)
	s.press("Mesh")
}

func prepareText(s *harness, _ int) {
	s.reopenWith("lettering1", graph.AddNode{ID: "lettering1", Effect: "synth.lettering"})
	s.await("Roboto")
}
