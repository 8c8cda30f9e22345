package editor

import (
	"errors"
	"image"
	"maps"
	"math"
	"slices"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/preview"
)

func picture() *image.RGBA { return image.NewRGBA(image.Rect(0, 0, 16, 9)) }

func (s *session) gain() float64 { return s.e.Doc.Nodes["turn1"].Values["gain"].Or(1) }

func TestNotesAndNamesAreNeverLost(t *testing.T) {
	s := start(t)
	s.Move(ground)
	s.Key("N", 0)
	s.Type("mix x 2")
	s.saveAs("work")
	if got := load(t, s.path("work.weft")).Notes["note1"].Text; got != "mix x 2" {
		t.Errorf("saved in mid-sentence, the note is %q", got)
	}
	s.press("turn1")
	// On a slow machine the first letters arrive together with the key that asks for the field.
	s.Send(key.Event{Name: key.NameF2}, key.Event{Name: "L"}, key.EditEvent{Text: "l"})
	s.enter("ast")
	s.sync()
	s.e.applyProgram(s.e.program.text)
	if doc := s.e.Doc; doc.Nodes["turn1"].Name != "last" || !maps.Equal(doc.Notes, load(t, s.path("work.weft")).Notes) {
		t.Errorf("after a trip through DSL the node is %q and the notes are %v", doc.Nodes["turn1"].Name, doc.Notes)
	}
	s.Settle()
	s.Drag(s.Find("note1"), s.Find("note1"), pointer.ButtonSecondary)
	s.press("Delete")
	if s.wantNodes("paint1 turn1<paint1*"); len(s.e.Doc.Notes) > 0 {
		t.Error("the note's menu does not delete it")
	}
}

func TestClosingTheWindowTakesInWhatIsBeingTyped(t *testing.T) {
	s := start(t)
	s.press("gain")
	s.Type("0.5")
	s.e.run(s.e.named("Quit"))
	if s.await("Save the changes"); s.e.quit || s.gain() != 0.5 {
		t.Errorf("quit is %v with a gain of %v", s.e.quit, s.gain())
	}
	s.Key(key.NameLeftArrow, 0)
	if s.Key(key.NameReturn, 0); !s.e.quit {
		t.Error("the keyboard does not reach Discard")
	}
}

func TestSearchTriesAnEffectInTheViewerOnly(t *testing.T) {
	s := start(t)
	s.press("paint1")
	s.Move(ground)
	s.Key(key.NameTab, 0)
	s.Type("user")
	s.Move(s.Find("user.turn"))
	if s.studio.wanted[0].Effect != "user.turn" || s.stage.scene.Doc != s.e.Doc {
		t.Errorf("the first preview wanted is %q; an effect runs before it has one: %v", s.studio.wanted[0].Effect, s.stage.scene.Doc != s.e.Doc)
	}
	s.studio.result.Picture = picture()
	s.stage.status.Problems = diag.List{{Message: "of the trial", Node: string(trialNode)}}
	s.Settle()
	if scene := s.stage.scene; outline(scene.Doc) != "on trial<paint1 paint1 turn1<paint1*" || scene.View != trialNode || s.e.unsaved() || len(s.e.Problems) > 0 {
		t.Errorf("the player shows %q of %q, with the problems %v", scene.View, outline(scene.Doc), s.e.Problems)
	}
	s.studio.result = preview.Result{Err: errors.New("it stalls")}
	if s.await("No preview: it stalls"); s.stage.scene.Doc != s.e.Doc {
		t.Error("an effect with no preview is tried")
	}
	s.studio.result = preview.Result{Picture: picture()}
	if s.Key(key.NameEscape, 0); s.stage.scene.Doc != s.e.Doc || s.stage.scene.View != "" || len(s.studio.wanted) > 0 {
		t.Errorf("with the search closed, %q is viewed and %d previews are wanted", s.stage.scene.View, len(s.studio.wanted))
	}
}

func TestViewerTools(t *testing.T) {
	s := start(t)
	s.stage.status.Picture, s.stage.status.Compared, s.stage.status.Pixel = picture(), picture(), [4]float32{2.5, 0, float32(math.NaN()), 1}
	scene := &s.stage.scene
	s.Key("1", 0)
	if r := scene.Look.Region; math.Abs(r.Width*1280-float64(scene.ViewSize.X)) > 1e-6 || math.Abs(r.X+r.Width/2-0.5) > 0.001 {
		t.Errorf("at 1:1, %+v is read back at %v", r, scene.ViewSize)
	}
	at := s.Find("Viewer").Add(image.Pt(100, 40))
	s.Move(at)
	probe := scene.Probe
	if !scene.Probing || !s.Has("740, 400") || !s.Has("2.5000") || !s.Has("NaN") {
		t.Errorf("the pixel at %v is not read out", probe)
	}
	s.Scroll(at, image.Pt(0, -110))
	s.Drag(at, at.Add(image.Pt(-60, 20)), pointer.ButtonPrimary)
	if scene.Look.Region.Width > 0.2 || math.Hypot(scene.Probe[0]-probe[0], scene.Probe[1]-probe[1]) > 0.002 {
		t.Errorf("zoomed to %+v and dragged, the pointer went from %v to %v", scene.Look.Region, probe, scene.Probe)
	}
	s.DoubleClick(at)
	s.press("Channel")
	s.press("Alpha")
	s.Move(ground)
	if scene.Look != (engine.Look{Channel: engine.Alpha}) || scene.Probing {
		t.Errorf("the look is %+v, and probing is %v", scene.Look, scene.Probing)
	}
	s.Key("W", 0)
	s.Drag(s.Find("Wipe"), at, pointer.ButtonPrimary)
	if x := s.Find("Wipe").X; scene.Compare != "paint1" || x < at.X-1 || x > at.X+1 {
		t.Errorf("the wipe against %q is at %d, want %d", scene.Compare, x, at.X)
	}
	if s.Key("W", 0); scene.Compare != "" || s.e.unsaved() {
		t.Error("the wipe stays, or looking changed the document")
	}
}

func TestPresets(t *testing.T) {
	s := start(t)
	s.press("gain")
	s.enter("0.3")
	menu := func(s *session, item string) {
		s.press("Presets")
		s.await("Defaults")
		s.press(item)
	}
	menu(s, "Save these values…")
	s.enter("dim/é")
	s.await("Saved the preset")

	other := openIn(t, s.dir)
	if menu(other, "dim/é"); other.gain() != 0.3 {
		t.Errorf("in another editor the preset gives %v", other.gain())
	}
	if menu(other, "Defaults"); other.gain() != 1 {
		t.Errorf("the defaults give %v", other.gain())
	}
	menu(s, "Delete a preset…")
	s.press("dim/é")
	s.await("Deleted the preset")
	path := s.path(".config/weft/presets/user.turn.json")
	if read(path) != "{}\n" {
		t.Errorf("the file still holds %s", read(path))
	}
	write(t, path, "{ broken")
	s.press("Presets")
	s.await("Cannot read the presets")
}

func TestVariations(t *testing.T) {
	s := start(t)
	s.press("paint1")
	s.Key("V", 0)
	before := slices.Clone(s.studio.wanted)
	s.Key("R", 0)
	s.Key(key.NameDownArrow, 0)
	shown := s.studio.wanted[4].Doc
	if len(before) != 12 || before[4].Doc == shown || shown.Output != "turn1" || s.e.unsaved() {
		t.Fatalf("%d variations of the picture of %q; the document changed: %v", len(before), shown.Output, s.e.unsaved())
	}
	s.Key(key.NameReturn, 0)
	if got, want := s.e.Doc.Nodes["paint1"].Values["red"], shown.Nodes["paint1"].Values["red"]; !got.Equal(want) {
		t.Errorf("picking gives %v, but the picture was of %v", got, want)
	}
	picked := s.e.Doc
	for try := 0; try < 20 && s.e.Doc == picked; try++ {
		s.Key("R", shift)
	}
	if s.e.history.UndoLabel() != "Randomise" {
		t.Errorf("the last step is %q", s.e.history.UndoLabel())
	}
}

func TestOutputWindow(t *testing.T) {
	s := start(t)
	target := engine.Output{Window: 7, Size: image.Pt(64, 48)}
	s.Key(key.NameF11, 0)
	s.e.outputExposed(s.screens[0], target)
	s.Key("B", 0)
	if target.Blackout = true; s.stage.scene.Output != target || !s.screens[0].full {
		t.Errorf("the scene has %+v for %+v", s.stage.scene.Output, s.screens[0])
	}
	s.stage.status.OutputFault = "no such surface"
	s.await("no such surface")
	s.e.outputExposed(s.screens[0], target)
	if len(s.screens) != 2 || !s.screens[0].closed || s.screens[1].direct || !s.screens[1].full || s.stage.scene.Output != (engine.Output{Blackout: true}) {
		t.Errorf("after a fault the scene has %+v, and the last window is %+v", s.stage.scene.Output, s.screens[len(s.screens)-1])
	}
	if s.Key("O", ctrl|shift); !s.screens[1].closed {
		t.Error("the window stays open")
	}
}

func TestPanesAreRemembered(t *testing.T) {
	s := start(t)
	s.Drag(image.Pt(960, 500), image.Pt(800, 500), pointer.ButtonPrimary)
	s.Key("L", ctrl)
	s.until("the panes to be saved", func() bool { return !s.e.panes.saving && !s.e.panes.saved.Code })
	if next := openIn(t, s.dir); next.Find("gain") != s.Find("gain") || next.Has("DSL text") || s.e.panes.side.fraction != 0.625 {
		t.Errorf("the next editor has %+v, not %+v", next.e.panes.saved, s.e.panes.saved)
	}
	write(t, s.path(".config/weft/window.json"), `{"side": 0.5, "top": "high"}`)
	if got := loadArrangement(); got != defaultArrangement {
		t.Errorf("a damaged file gives %+v", got)
	}
}

func TestEveryExampleOpensFromTheGallery(t *testing.T) {
	s := start(t)
	for i, example := range examples.All() {
		s.Key("P", ctrl)
		s.enter("examples")
		for range i {
			s.Key(key.NameRightArrow, 0)
		}
		s.Find(example.Title)
		s.Key(key.NameReturn, 0)
		if example.Shows == "" || s.e.file.path != "" || s.e.Doc.Nodes["turn1"] != nil || len(s.e.dialogs) > 0 {
			t.Fatalf("%s, which shows %q, opens as %q", example.File, example.Shows, outline(s.e.Doc))
		}
	}
}

func TestMissingEffectLeadsToAddingALibrary(t *testing.T) {
	s := start(t)
	s.e.edit(graph.AddNode{ID: "gone1", Effect: "user.gone"})
	s.e.useCatalog(s.e.Catalog, verdict{})
	s.Settle()
	s.Key(key.NameF8, 0)
	if !s.Has("File > Add a library") || s.Has("--library") {
		t.Error("the hint does not name the menu")
	}
	s.press("Add a library…")
	s.await("Add a folder or a zip")
}

func TestPalettesInAShaderGetRenderedSwatches(t *testing.T) {
	s := start(t)
	s.Key("A", 0)
	s.enter("cosinePalette")
	s.press("preset")
	def, _ := s.e.Catalog.Lookup("filter.cosinePalette")
	p, _ := def.Param("preset")
	if len(s.studio.wanted) != len(p.Choices) {
		t.Fatalf("%d swatches are wanted for %d choices", len(s.studio.wanted), len(p.Choices))
	}
	doc := s.studio.wanted[1].Doc
	if _, misfits := store.Reconcile(doc, s.e.Catalog); len(misfits) > 0 || !doc.Nodes[doc.Output].Value(p).Equal(p.Choices[1].Value) {
		t.Errorf("the second swatch is of %+v, with the faults %v", doc.Nodes[doc.Output], misfits)
	}
}
