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

	"github.com/weft/weft/app/editor/presets"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/runtime/view"
)

func picture() *image.RGBA { return image.NewRGBA(image.Rect(0, 0, 16, 9)) }

func (s *harness) gain() float64 { return s.e.state.Doc.Nodes["turn1"].Values["gain"].Or(1) }

func TestNotesAndNamesAreNeverLost(t *testing.T) {
	s := start(t)
	s.Move(emptyCanvas)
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
	s.e.program.apply(s.e.program.text)
	if doc := s.e.state.Doc; doc.Nodes["turn1"].Name != "last" ||
		!maps.Equal(doc.Notes, load(t, s.path("work.weft")).Notes) {
		t.Errorf("after a trip through DSL the node is %q and the notes are %v", doc.Nodes["turn1"].Name, doc.Notes)
	}
	s.Settle()
	s.Drag(s.Find("note1"), s.Find("note1"), pointer.ButtonSecondary)
	s.press("Delete")
	s.wantNodes("paint1 turn1<paint1*")
	if len(s.e.state.Doc.Notes) > 0 {
		t.Error("the note's menu does not delete it")
	}
}

func TestClosingTheWindowTakesInWhatIsBeingTyped(t *testing.T) {
	s := start(t)
	s.press("gain")
	s.Type("0.5")
	s.e.commands.runNamed("Quit")
	s.await("Save the changes")
	if s.e.quit || s.gain() != 0.5 {
		t.Errorf("quit is %v with a gain of %v", s.e.quit, s.gain())
	}
	s.Key(key.NameLeftArrow, 0)
	s.Key(key.NameReturn, 0)
	if !s.e.quit {
		t.Error("the keyboard does not reach Discard")
	}
}

func TestSearchTriesAnEffectInTheViewerOnly(t *testing.T) {
	s := start(t)
	s.press("paint1")
	s.Move(emptyCanvas)
	s.Key(key.NameTab, 0)
	s.Type("user")
	s.Move(s.Find("user.turn"))
	if s.previews.wanted[0].Effect != "user.turn" || s.player.request.Doc != s.e.state.Doc {
		t.Errorf("the first preview wanted is %q; an effect runs before it has one: %v",
			s.previews.wanted[0].Effect, s.player.request.Doc != s.e.state.Doc)
	}
	s.previews.result.Picture = picture()
	s.player.status.Problems = diag.List{{Message: "of the trial", Node: string(trialNode)}}
	s.Settle()
	if request := s.player.request; outline(request.Doc) != "on trial<paint1 paint1 turn1<paint1*" ||
		request.Viewer.Node != trialNode || s.e.session.Unsaved() || len(s.e.state.Problems) > 0 {
		t.Errorf("the player shows %q of %q, with the problems %v",
			request.Viewer.Node, outline(request.Doc), s.e.state.Problems)
	}
	s.previews.result = preview.Result{Err: errors.New("it stalls")}
	s.await("No preview: it stalls")
	if s.player.request.Doc != s.e.state.Doc {
		t.Error("an effect with no preview is tried")
	}
	s.previews.result = preview.Result{Picture: picture()}
	s.Key(key.NameEscape, 0)
	if s.player.request.Doc != s.e.state.Doc || s.player.request.Viewer.Node != "" || len(s.previews.wanted) > 0 {
		t.Errorf("with the search closed, %q is viewed and %d previews are wanted",
			s.player.request.Viewer.Node, len(s.previews.wanted))
	}
}

func TestViewerTools(t *testing.T) {
	s := start(t)
	s.player.status.Picture = picture()
	s.player.status.Compared = picture()
	s.player.status.Pixel = [4]float32{2.5, 0, float32(math.NaN()), 1}
	request := &s.player.request
	s.Key("1", 0)
	if r := request.Viewer.Region; math.Abs(r.Width*1280-float64(request.Viewer.Size.X)) > 1e-6 ||
		math.Abs(r.X+r.Width/2-0.5) > 0.001 {
		t.Errorf("at 1:1, %+v is read back at %v", r, request.Viewer.Size)
	}
	at := s.Find("Viewer").Add(image.Pt(100, 40))
	s.Move(at)
	probe := request.Viewer.Probe
	if !request.Viewer.Probe.On || !s.Has("740, 400") || !s.Has("2.5000") || !s.Has("NaN") {
		t.Errorf("the pixel at %v is not read out", probe)
	}
	s.Scroll(at, image.Pt(0, -110))
	s.Drag(at, at.Add(image.Pt(-60, 20)), pointer.ButtonPrimary)
	if request.Viewer.Region.Width > 0.2 ||
		math.Hypot(request.Viewer.Probe.X-probe.X, request.Viewer.Probe.Y-probe.Y) > 0.002 {
		t.Errorf("zoomed to %+v and dragged, the pointer went from %v to %v",
			request.Viewer.Region, probe, request.Viewer.Probe)
	}
	s.DoubleClick(at)
	s.press("Channel")
	s.press("Alpha")
	s.Move(emptyCanvas)
	if request.Viewer.Look != (view.Look{Channel: view.Alpha}) || request.Viewer.Probe.On {
		t.Errorf("the look is %+v, and probing is %v", request.Viewer.Look, request.Viewer.Probe.On)
	}
	s.Key("W", 0)
	s.Drag(s.Find("Wipe"), at, pointer.ButtonPrimary)
	if x := s.Find("Wipe").X; request.Viewer.Compare != "paint1" || x < at.X-1 || x > at.X+1 {
		t.Errorf("the wipe against %q is at %d, want %d", request.Viewer.Compare, x, at.X)
	}
	s.Key("W", 0)
	if request.Viewer.Compare != "" || s.e.session.Unsaved() {
		t.Error("the wipe stays, or looking changed the document")
	}
}

func TestPresets(t *testing.T) {
	s := start(t)
	s.press("gain")
	s.enter("0.3")
	menu := func(s *harness, item string) {
		s.press("Presets")
		s.await("Defaults")
		s.press(item)
	}
	menu(s, "Save these values…")
	s.enter("dim/é")
	s.await("Saved the preset")

	other := openIn(t, s.dir)
	menu(other, "dim/é")
	if other.gain() != 0.3 {
		t.Errorf("in another editor the preset gives %v", other.gain())
	}
	menu(other, "Defaults")
	if other.gain() != 1 {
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

func TestAPresetSavedMeanwhileIsAskedAbout(t *testing.T) {
	s := start(t)
	s.press("Presets")
	s.await("Defaults")
	s.press("Save these values…")
	theirs := presets.Values{"gain": effects.Number(0.3)}
	check(t, presets.Save("user.turn", "dim", theirs, nil))
	s.enter("dim")
	s.await("Replace the preset dim?")
	s.press("Replace")
	s.await("Saved the preset dim")
}

func TestVariations(t *testing.T) {
	s := start(t)
	s.press("paint1")
	s.Key("V", 0)
	before := slices.Clone(s.previews.wanted)
	s.Key("R", 0)
	s.Key(key.NameDownArrow, 0)
	shown := s.previews.wanted[4].Doc
	if len(before) != 12 || before[4].Doc == shown || shown.Output != "turn1" || s.e.session.Unsaved() {
		t.Fatalf("%d variations of the picture of %q; the document changed: %v",
			len(before), shown.Output, s.e.session.Unsaved())
	}
	s.Key(key.NameReturn, 0)
	if got, want := s.e.state.Doc.Nodes["paint1"].Values["red"], shown.Nodes["paint1"].Values["red"]; !got.Equal(want) {
		t.Errorf("picking gives %v, but the picture was of %v", got, want)
	}
	picked := s.e.state.Doc
	for try := 0; try < 20 && s.e.state.Doc == picked; try++ {
		s.Key("R", shift)
	}
	if s.e.session.UndoLabel() != "Randomise" {
		t.Errorf("the last step is %q", s.e.session.UndoLabel())
	}
}

func TestPanesAreRemembered(t *testing.T) {
	s := start(t)
	s.Drag(image.Pt(960, 500), image.Pt(800, 500), pointer.ButtonPrimary)
	s.Key("L", ctrl)
	s.until("the panes to be saved", func() bool {
		return !s.e.panes.store.writes.Busy() && !s.e.panes.store.saved.Tabs
	})
	if next := openIn(t, s.dir); next.Find("gain") != s.Find("gain") || next.Has("DSL text") ||
		s.e.panes.inspectorSplit.fraction != 0.625 {
		t.Errorf("the next editor has %+v, not %+v", next.e.panes.store.saved, s.e.panes.store.saved)
	}
	write(t, s.path(".config/weft/window.json"), `{"side": 0.5, "top": "high"}`)
	if got := loadArrangement(); got != defaultArrangement() {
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
		if example.Shows == "" || s.e.session.File.Path() != "" || s.e.state.Doc.Nodes["turn1"] != nil ||
			s.e.dialogs.Open() {
			t.Fatalf("%s, which shows %q, opens as %q", example.File, example.Shows, outline(s.e.state.Doc))
		}
		if !s.Has("note1") {
			t.Errorf("the note of %s is out of view", example.File)
		}
	}
}

func TestOnlyTheFirstStartWithoutAFileOffersTheExamples(t *testing.T) {
	dir := workspace(t, chain)
	first := openIn(t, dir)
	if first.e.dialogs.Open() {
		t.Error("the gallery covers a file that the user asked for")
	}
	first.until("the first window's settings", func() bool { return !first.e.panes.store.writes.Busy() })
	p, err := project.Open("", nil)
	check(t, err)
	s := openProject(t, nil, dir, p)
	s.Find("Paper sea")
	s.Key(key.NameEscape, 0)
	s.until("the settings to be written", func() bool { return loadArrangement().ExamplesOffered })
	if s.e.dialogs.Open() || openProject(t, nil, dir, p).e.dialogs.Open() {
		t.Error("the gallery is offered again")
	}
}

func TestMissingEffectLeadsToAddingALibrary(t *testing.T) {
	dir := workspace(t, chain)
	write(t, dir+"/a.weft", `{"weft": 1, "nodes": {"gone1": {"effect": "user.gone"}}}`)
	s := open(t, dir, "a.weft")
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
	def, _ := s.e.state.Catalog.Lookup("filter.cosinePalette")
	p, _ := def.Param("preset")
	if len(s.previews.wanted) != len(p.Choices) {
		t.Fatalf("%d swatches are wanted for %d choices", len(s.previews.wanted), len(p.Choices))
	}
	doc := s.previews.wanted[1].Doc
	if _, mismatches := store.Reconcile(doc, s.e.state.Catalog); len(mismatches) > 0 ||
		!doc.Nodes[doc.Output].Value(p).Equal(p.Choices[1].Value) {
		t.Errorf("the second swatch is of %+v, with the faults %v", doc.Nodes[doc.Output], mismatches)
	}
}
