package editor

import (
	"image"
	"os"
	"strings"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
)

func TestImportAndPasteFiles(t *testing.T) {
	s := start(t)
	check(t, os.MkdirAll(s.path("art/logos"), 0o755))
	write(t, s.path("art/logos/mark.png"), "")
	write(t, s.path("art/logos/clip.mp4"), "")
	s.command("import")
	s.Type("art/L")
	s.Key(key.NameTab, 0)
	s.await("mark.png")
	s.enter("mark.png")
	s.until("the picture", func() bool { return s.e.state.Viewed == "image1" })
	if got := s.e.state.Doc.Nodes["image1"]; got.Values["file"].Text != s.path("art/logos/mark.png") ||
		s.e.state.Title(got) != "mark.png" || got.Resolution.Mode != graph.FileSize {
		t.Errorf("the node is %+v", got)
	}
	s.command("import") // The dialog opens where the last file was.
	s.enter("clip.mp4")
	s.until("the video", func() bool { return s.e.state.Viewed == "video1" })

	s.Clipboard = "file://" + s.path("my%20photo.JPG") + "\r\n" + s.path("f%03d.png") + "\n"
	s.Key("V", ctrl)
	s.until("the pasted files", func() bool { return s.e.state.Viewed == "video2" })
	s.wantNodes("image1 image2 paint1 turn1<paint1* video1 video2")
	if got := s.e.state.Doc.Nodes["image2"].Values["file"].Text; got != s.path("my photo.JPG") {
		t.Errorf("the pasted picture is %s", got)
	}
	s.Key("Z", ctrl)
	s.wantNodes("image1 image2 paint1 turn1<paint1* video1")
}

func TestAProgramAsksForItsLibrary(t *testing.T) {
	dir := workspace(t, chain)
	write(t, dir+"/empty.weft", `{"weft": 1, "nodes": {}}`)
	s := open(t, dir, "empty.weft")
	s.Key("O", ctrl)
	s.enter("start.dsl")
	s.await("unknown effect")
	s.press("Add a library…")
	s.Type("effects")
	s.press("Add")
	s.until("the program", func() bool { return len(s.e.state.Doc.Nodes) == 2 })

	s.Key(key.NameEscape, 0)
	s.press("Remove the library effects")
	s.until("the effects to go", func() bool { return len(s.e.session.Libraries.Mismatches()) == 2 })
}

func TestAFailedSaveOffersAnotherPlace(t *testing.T) {
	s := start(t)
	check(t, os.Mkdir(s.path("gone"), 0o755))
	s.Key("S", ctrl)
	s.enter("gone/a")
	s.await("Saved a.weft")
	check(t, os.RemoveAll(s.path("gone")))
	s.Key("S", ctrl)
	s.await("Cannot save")
	s.press("Save as…")
	s.enter("~/here")
	s.await("Saved here.weft")
}

func TestAnExportsSizeAndRangeStayWithTheirProject(t *testing.T) {
	s := start(t)
	s.Key("E", ctrl|shift)
	s.choose("Export size", "Portrait")
	s.choose("Export frames", "A range")
	s.set("Last frame", "9")
	s.Key(key.NameEscape, 0)
	s.e.session.Open(s.path("start.dsl"))
	s.until("the project", func() bool { return s.e.session.Activity() == "" })
	s.e.state.Viewed = "paint1"
	s.Key("E", ctrl|shift)
	if !s.Has("600 frames of 1280 × 720") || !s.Has("not Paint, which the viewer shows") {
		t.Error("the dialog does not start from the new project and its output")
	}
}

func TestAppliedTextKeepsItsComments(t *testing.T) {
	const typed = "search user\nlet half = 0.5 // by eye\npaint().turn(gain: half).write(o0)\nrender(o0)\n"
	s := start(t)
	text := func() string {
		s.sync()
		s.Click(s.Find("DSL text"))
		s.Key("A", ctrl)
		s.Key("C", ctrl)
		s.Key(key.NameEscape, 0)
		return s.Clipboard
	}
	s.e.program.pane.Restore(s.e.program.text, typed)
	s.Key(key.NameReturn, ctrl)
	if got := text(); got != typed || s.gain() != 0.5 || s.e.program.edited() {
		t.Fatalf("once applied, the text is %q", got)
	}
	s.set("gain", "0.2")
	if got := text(); !strings.Contains(got, "gain: 0.2") {
		t.Errorf("after an edit the text is %q", got)
	}
	s.press("My text")
	if text() != typed || !s.e.program.edited() {
		t.Errorf("the text came back as %q", s.Clipboard)
	}
}

func TestKeysThatSomeLayoutsTypeWithShift(t *testing.T) {
	s := start(t)
	s.animate("Set a keyframe here")
	s.player.status.Frame = 42
	s.await("frame 42")
	s.Key(".", shift)
	if s.player.status.Frame != 0 {
		t.Error("a French full stop does not go to the next keyframe")
	}
}

func TestTheTimelineIsResizedAndSelectsAllItsKeyframes(t *testing.T) {
	s := openLargeProject(t, 200)
	bar, _ := s.Lookup("Hide the timeline (K)")
	s.Drag(image.Pt(400, bar.Min.Y-5), image.Pt(400, bar.Min.Y+45), pointer.ButtonPrimary)
	if now, _ := s.Lookup("Hide the timeline (K)"); now.Min.Y-bar.Min.Y < 45 {
		t.Errorf("the timeline's bar went from %v to %v", bar, now)
	}
	s.press("glow1 intensity keyframe 1")
	s.Key("A", ctrl)
	s.Key("X", 0)
	if len(s.e.state.Doc.Nodes) != 200 || s.e.panes.timeline.pane.HasKeyframes(s.e.state.Doc) {
		t.Errorf("%d nodes are left, and keyframes too", len(s.e.state.Doc.Nodes))
	}
}

func TestAnExportSaysThatItHearsNoNotes(t *testing.T) {
	s := start(t)
	s.animate("MIDI notes")
	s.Key("E", ctrl|shift)
	if !s.Has("hears no MIDI notes") {
		t.Error("the dialog does not say so")
	}
}

func TestUndoSelectsWhatItBringsBack(t *testing.T) {
	s := start(t)
	s.Key("X", 0)
	s.Key("Z", ctrl)
	if s.e.state.Selection.Active() != "turn1" {
		t.Errorf("%v is selected", s.e.nodes.selected())
	}
}
