package cli

import (
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/gosmallcaps"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// writeClip writes a GIF in which a bar moves by one pixel in each frame.
func writeClip(t *testing.T, path string) {
	var clip gif.GIF
	for x := range 12 {
		frame := image.NewPaletted(image.Rect(0, 0, 12, 8), color.Palette{color.Black, color.White})
		for y := range 8 {
			frame.SetColorIndex(x, y, 1)
		}
		clip.Image = append(clip.Image, frame)
		clip.Delay = append(clip.Delay, 25)
	}
	file, err := os.Create(path)
	must(t, err)
	defer file.Close()
	must(t, gif.EncodeAll(file, &clip))
}

// fullShow draws versions of the project in testdata/all-features.txtar, and compares them with the original.
type fullShow struct {
	t                *testing.T
	rig              *enginetest.Rig
	plain, withScene image.Image
}

// newFullShow moves to a new folder that holds the project's files.
func newFullShow(t *testing.T) *fullShow {
	archive := read(t, "testdata/all-features.txtar")
	t.Chdir(t.TempDir())
	enginetest.Write(t, ".", archive)
	writeSolidPNG(t, "media/map.png", "#ff0000")
	writeClip(t, "media/clip.gif")
	must(t, os.WriteFile("media/title.ttf", gosmallcaps.TTF, 0o666))
	t.Setenv("GALLIVM_PERF", "nopt") // Mesa's CPU driver then compiles the 3D renderer much sooner.

	s := &fullShow{t: t, rig: enginetest.New(t, nil, engine.Options{})}
	doc := s.open("work/show.dsl", "fx")
	s.plain = s.draw(doc)
	s.withScene = s.draw(s.apply(doc, graph.RecallScene{ID: "scene1"}))
	if meanDifference(s.plain, s.withScene) < 1 {
		t.Fatal("the scene changes nothing")
	}
	return s
}

// open reads a file that must have no warning. Later pictures are drawn with its effects.
func (s *fullShow) open(path string, libraries ...string) *graph.Document {
	s.t.Helper()
	p, err := project.Open(path, graph.UserLibraries(libraries...))
	must(s.t, err)
	if len(p.Warnings) > 0 {
		s.t.Errorf("%s: %v", path, p.Warnings)
	}
	s.rig.Catalog = p.Library.Catalog()
	return p.Doc
}

func (s *fullShow) apply(doc *graph.Document, e graph.Edit) *graph.Document {
	s.t.Helper()
	next, err := e.Apply(doc)
	must(s.t, err)
	return next
}

func (s *fullShow) draw(doc *graph.Document) image.Image { return s.rig.Play(doc, 6) }

func (s *fullShow) expectPicture(what string, doc *graph.Document, want image.Image) {
	s.t.Helper()
	// A mask that has become nodes may round a few values in another way.
	if mean := meanDifference(s.draw(doc), want); mean > 0.01 {
		s.t.Errorf("%s: the picture differs by %.3f levels", what, mean)
	}
}

// expectSame checks a document's picture before and after its scene is recalled.
func (s *fullShow) expectSame(what string, doc *graph.Document) {
	s.t.Helper()
	s.expectPicture(what, doc, s.plain)
	s.expectPicture(what+", in its scene", s.apply(doc, graph.RecallScene{ID: "scene1"}), s.withScene)
}

// recovered returns a document as it comes back from a draft.
func recovered(t *testing.T, doc *graph.Document) *graph.Document {
	dir := t.TempDir()
	autosave, err := store.StartAutosave(dir, time.Hour, func(err error) { t.Error(err) })
	must(t, err)
	autosave.Update(store.UnsavedWork{Doc: doc})
	must(t, autosave.Release())
	drafts, err := store.Recover(dir)
	if err != nil || len(drafts) != 1 {
		t.Fatalf("%d drafts were recovered: %v", len(drafts), err)
	}
	must(t, drafts[0].Discard())
	return drafts[0].Doc
}

func TestAllFeaturesSurviveEveryWayOfKeepingAProject(t *testing.T) {
	s := newFullShow(t)
	// These commands print notes about other hosts and about files outside the project's folder.
	run := func(line string) {
		t.Helper()
		if status, _, stderr := weft(line); status != exitOK {
			t.Fatalf("weft %s: status %d\n%s", line, status, stderr)
		}
	}
	succeed(t, "convert work/show.dsl --library fx -o work/show.weft")
	saved := s.open("work/show.weft")
	s.expectSame("saved", saved)
	s.expectSame("recovered", recovered(t, saved))

	history := graph.NewHistory(saved)
	for _, e := range []graph.Edit{
		graph.Unpack{Catalog: s.rig.Catalog, Node: "title1"},
		graph.MakeComponent{Catalog: s.rig.Catalog, Nodes: []graph.NodeID{"tint1", "layers1", "bezierPath1"}},
	} {
		must(t, history.Do(e, graph.NoGesture))
		s.expectSame(e.Label(), history.Document())
	}
	history.Undo()
	s.expectSame("undone", history.Document())

	nested := s.apply(saved, graph.MakeComponent{Catalog: s.rig.Catalog, Nodes: []graph.NodeID{"title1"}})
	must(t, store.Save("nested.weft", nested))
	run("convert nested.weft -o again.dsl")
	s.expectSame("as a program", s.open("again.dsl", "fx"))

	succeed(t, "render work/show.weft --frame 6 --embed --no-optimize -o still.png")
	s.expectPicture("embedded", s.open("still.png"), s.plain)
	if mean := meanDifference(readPNG(t, "still.png"), s.plain); mean > 0.1 {
		t.Errorf("the rendered picture differs by %.3f levels", mean)
	}

	run("collect work/show.weft -o collected")
	for _, original := range []string{"work", "fx", "media"} {
		must(t, os.RemoveAll(original))
	}
	s.expectSame("collected", s.open(filepath.Join("collected", "show.weft")))
}
