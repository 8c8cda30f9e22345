package editor

import (
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui/uitest"
)

// emptyCanvas is an empty place on the canvas.
var emptyCanvas = image.Pt(120, 560)

func TestNoKeyHasTwoCommands(t *testing.T) {
	owner := map[chord]string{}
	for _, m := range start(t).e.commands.menus {
		for _, c := range m.commands {
			for _, k := range c.keys {
				if other, taken := owner[k]; taken {
					t.Errorf("%v runs both %q and %q", k, other, c.name)
				}
				owner[k] = c.name
			}
		}
	}
}

func TestAdd(t *testing.T) {
	s := start(t)
	s.Move(emptyCanvas)
	s.Key(key.NameTab, 0)
	s.enter("paint")
	s.wantNodes("paint1 paint2 turn1<paint1*")
	if at := s.Find("paint2"); at != emptyCanvas || s.e.state.Selection.Active() != "paint2" {
		t.Errorf("the new node is at %v, want %v; %q is selected", at, emptyCanvas, s.e.state.Selection.Active())
	}

	s.Drag(s.Find("turn1 output"), s.Find("turn1 output").Add(image.Pt(80, 0)), pointer.ButtonPrimary)
	s.Type("user")
	s.press("user.turn")
	s.wantNodes("paint1 paint2 turn1<paint1 turn2<turn1*")

	s.DoubleClick(s.Find("paint1 output").Add(image.Pt(28, 0)))
	s.enter("turn")
	s.wantNodes("paint1 paint2 turn1<turn3 turn2<turn1* turn3<paint1")
	for range 3 {
		s.Key("Z", ctrl)
	}
	s.wantNodes("paint1 turn1<paint1*")
	s.Key("Y", ctrl)
	s.wantNodes("paint1 paint2 turn1<paint1*")
}

// On a slow machine the key that opens the search, the name and Enter all arrive in one frame.
func TestTypingAheadOfTheSearch(t *testing.T) {
	s := start(t)
	s.press("turn1")
	s.typeAhead(chord{shift, "A"}, "Apaint")
	s.wantNodes("paint1 paint2 turn1<paint1*")
	if s.e.state.Viewed == "turn1" || s.e.state.Note != "" || len(s.e.state.Doc.Notes) > 0 {
		t.Error("a letter of the name ran a shortcut")
	}
}

// typeAhead presses a chord, types text and presses Enter, all within one slow frame. If the chord types
// a letter, text starts with it.
func (s *harness) typeAhead(opens chord, text string) {
	events := []event.Event{key.Event{Name: opens.name, Modifiers: opens.mods}}
	for i, r := range text {
		if i > 0 || opens.mods == ctrl {
			events = append(events, key.Event{Name: key.Name(strings.ToUpper(string(r)))})
		}
		events = append(events, key.EditEvent{Range: key.Range{Start: i, End: i}, Text: string(r)})
	}
	s.Send(append(events, key.Event{Name: key.NameReturn})...)
}

func TestTypingAheadOfAMenuOrADialog(t *testing.T) {
	s := start(t)
	s.typeAhead(chord{ctrl, "P"}, "bypass")
	s.typeAhead(chord{ctrl, "F"}, "paint")
	if s.e.modal() || s.e.state.Selection.Active() != "paint1" || !s.e.state.Doc.Nodes["turn1"].Bypass {
		t.Fatalf("%s is selected, and the last step is %q", s.e.state.Selection.Active(), s.e.session.UndoLabel())
	}
	s.typeAhead(chord{ctrl, "S"}, "quick")
	s.await("Saved ")
	if s.e.session.File.Name() != "quick.weft" {
		t.Errorf("it was saved as %s", s.e.session.File.Name())
	}
}

func TestTypingThatSpansSlowFramesStaysInOrder(t *testing.T) {
	s := start(t)
	for perFrame := 1; perFrame <= 3; perFrame++ {
		enter := func(opens chord, text string) {
			s.Queue(key.Event{Name: opens.name, Modifiers: opens.mods})
			s.TypeAhead(text, perFrame)
			s.Key(key.NameReturn, 0)
		}
		enter(chord{ctrl, "F"}, "paint1")
		name := "knots" + strconv.Itoa(perFrame)
		enter(chord{0, key.NameF2}, name)
		if got := s.e.state.Doc.Nodes["paint1"].Name; got != name {
			t.Errorf("the node is named %q, want %q", got, name)
		}
		enter(chord{ctrl | shift, "S"}, name)
		s.until("the save", func() bool { return !s.e.modal() && !s.e.session.Unsaved() })
		if got := s.e.session.File.Name(); got != name+".weft" {
			t.Errorf("the file is named %q, want %s.weft", got, name)
		}
	}
}

func TestTypingAheadOfADialogThatTheCommandSearchOpens(t *testing.T) {
	s := start(t)
	for perFrame := 1; perFrame <= 4; perFrame++ {
		name := "knots" + strconv.Itoa(perFrame)
		s.Key("P", ctrl)
		s.Type("save as")
		s.Queue(key.Event{Name: key.NameReturn})
		s.TypeAhead(name, perFrame)
		s.Key(key.NameReturn, 0)
		s.until("the save", func() bool { return !s.e.modal() && s.e.session.Activity() == "" })
		if got := s.e.session.File.Name(); got != name+".weft" {
			t.Errorf("the file is named %q, want %s.weft", got, name)
		}
	}
}

func TestAKeyJustAfterADialogCounts(t *testing.T) {
	s := start(t)
	for _, opens := range []chord{{0, key.NameF1}, {0, key.NameTab}, {ctrl, "P"}} {
		s.Key(opens.name, opens.mods)
		before := s.e.state.Doc.Nodes["turn1"].Bypass
		s.Queue(key.Event{Name: key.NameEscape})
		for s.e.modal() {
			s.Frame()
		}
		s.Key("M", 0)
		if s.e.state.Doc.Nodes["turn1"].Bypass == before {
			t.Errorf("the key after closing what %s opens was lost", opens)
		}
	}
}

func TestNodeCommands(t *testing.T) {
	s := start(t)
	s.press("paint1")
	s.Key("P", 0)
	if s.player.request.Viewer.Node != "paint1" || s.e.state.Doc.Output != "turn1" || s.e.session.Unsaved() {
		t.Errorf("after P the viewer shows %q and the output is %q", s.player.request.Viewer.Node, s.e.state.Doc.Output)
	}
	s.Key("P", 0)
	s.Key("O", 0)
	s.Key("M", 0)
	s.Key("G", ctrl)
	if n := s.e.state.Doc.Nodes["paint1"]; s.player.request.Viewer.Node != "" || !n.Bypass || n.Group == "" {
		t.Errorf("viewing %q; the node is %+v", s.player.request.Viewer.Node, n)
	}
	s.wantNodes("paint1* turn1<paint1")
	s.Key("A", ctrl)
	s.Key("D", ctrl)
	s.wantNodes("paint1* paint2 turn1<paint1 turn2<paint2")
	s.Key("L", 0)
	if a, b := s.e.state.Doc.Nodes["paint1"].Pos, s.e.state.Doc.Nodes["paint2"].Pos; a.X != b.X || b.Y-a.Y < 150 {
		t.Errorf("tidied, the sources are at %v and %v", a, b)
	}
	s.Key(key.NameDeleteForward, 0)
	s.wantNodes("paint1* turn1<paint1")
}

func TestMenus(t *testing.T) {
	s := start(t)
	s.Drag(s.Find("turn1"), s.Find("turn1"), pointer.ButtonSecondary)
	s.Key("M", 0) // In a menu a letter moves to a row, and runs no shortcut.
	s.press("Delete")
	s.wantNodes("paint1*")
	s.press("File")
	s.Move(s.Find("Edit"))
	s.press("Undo: Delete")
	s.wantNodes("paint1 turn1<paint1*")
	if s.e.session.Unsaved() {
		t.Error("undoing the only edit leaves unsaved work")
	}
}

func TestOfferedDelay(t *testing.T) {
	s := start(t)
	s.Drag(s.Find("turn1 output"), s.Find("turn1 in"), pointer.ButtonPrimary)
	s.Key(key.NameEscape, 0)
	s.wantNodes("paint1 turn1<paint1*")
	s.Drag(s.Find("turn1 output"), s.Find("turn1 in"), pointer.ButtonPrimary)
	s.Key(key.NameReturn, 0)
	if got, want := s.e.state.Doc.Nodes["turn1"].Inputs["in"], (graph.Wire{From: "turn1", Delay: true}); got != want {
		t.Errorf("the wire is %+v, want %+v", got, want)
	}
}

func TestEscapeCancelsADrag(t *testing.T) {
	s := start(t)
	s.Press(s.Find("turn1"), pointer.ButtonPrimary)
	s.Move(emptyCanvas)
	s.Key(key.NameDeleteForward, 0)
	s.Key(key.NameEscape, 0)
	s.Release()
	if s.e.session.Unsaved() {
		t.Errorf("a cancelled drag made the edit %q", s.e.session.UndoLabel())
	}
}

func TestTypingFiresNoShortcut(t *testing.T) {
	s := start(t)
	s.press("turn1")
	for _, field := range []string{"gain", "DSL text"} {
		s.press(field)
		s.Type("m x p o l r")
		s.Key(key.NameDeleteBackward, 0)
		s.Key(key.NameLeftArrow, 0)
		s.Key(key.NameEscape, 0)
	}
	if s.e.session.Unsaved() || s.e.state.Viewed != "" || s.player.status.Playing || s.player.status.Frame != 0 ||
		!s.e.nodes.hasSelection() {
		t.Errorf("typing made the edit %q, viewed %q and left the player at %+v",
			s.e.session.UndoLabel(), s.e.state.Viewed, s.player.status)
	}
}

func TestTransport(t *testing.T) {
	s := start(t)
	s.Key(key.NameSpace, 0)
	if !s.player.status.Playing {
		t.Error("Space does not play")
	}
	s.press("Timeline")
	s.Key(key.NameRightArrow, 0)
	if got := s.player.status; got.Playing || got.Frame < 298 || got.Frame > 302 {
		t.Errorf("a step from the middle of the loop gives %+v", got)
	}
	resets := s.player.resets
	s.Key("R", 0)
	s.press("Render size")
	s.press("1080 × 1920")
	shown, _ := s.Lookup("Viewer")
	if request := s.player.request; s.player.resets != resets+1 || request.Doc.Height != 1920 ||
		request.Viewer.Size != shown.Size() || shown.Dx() > shown.Dy() {
		t.Errorf("after %d resets, %dx%d is read back at %v for %v",
			s.player.resets-resets, request.Doc.Width, request.Doc.Height, request.Viewer.Size, shown)
	}
}

func TestCopyAndPaste(t *testing.T) {
	s := start(t)
	s.Key("A", ctrl)
	s.Key("C", ctrl)
	if !strings.Contains(s.Clipboard, ".turn()") {
		t.Errorf("the clipboard holds %q, want DSL", s.Clipboard)
	}
	s.Key("V", ctrl)
	s.wantNodes("paint1 paint2 turn1<paint1* turn2<paint2")

	s.Clipboard = "paint(red: 0.5)"
	s.Key("V", ctrl)
	if n := s.e.state.Doc.Nodes["paint3"]; n == nil || n.Values["red"].Num != 0.5 ||
		!slices.Equal(s.e.nodes.selected(), []graph.NodeID{"paint3"}) {
		t.Errorf("pasted %+v and selected %v", n, s.e.nodes.selected())
	}
	s.Clipboard = "search user\npain().write(o0)"
	s.Key("V", ctrl)
	s.await("Line 2:1")
}

func TestDSLPane(t *testing.T) {
	s := start(t)
	s.Drag(s.Find("turn1"), emptyCanvas, pointer.ButtonPrimary)
	s.press("gain")
	s.enter("0.5")
	s.sync()
	moved := s.e.state.Doc

	retype := func(old, with string) {
		s.press("DSL text")
		s.Key("A", ctrl)
		s.Key("C", ctrl)
		if !strings.Contains(s.Clipboard, old) {
			t.Fatalf("the pane holds %q, want %q in it", s.Clipboard, old)
		}
		s.Clipboard = strings.Replace(s.Clipboard, old, with, 1)
		s.Key("V", ctrl)
		s.Key(key.NameReturn, ctrl)
	}
	retype("turn(gain: 0.5)", "turn(gain: 0.5).tum()")
	if !s.Has("Line 4:") || s.e.state.Doc != moved {
		t.Errorf("a typo is not located, or changed the document")
	}
	retype("tum()", "turn()")
	s.wantNodes("paint1 turn1<paint1 turn2<turn1*")
	if got, want := s.e.state.Doc.Nodes["turn1"].Pos, moved.Nodes["turn1"].Pos; got != want || s.e.program.edited() {
		t.Errorf("applying moved a node from %v to %v; a draft remains: %v", want, got, s.e.program.edited())
	}
	s.press("DSL text")
	s.Key("Z", ctrl)
	s.sync()
	if s.e.state.Doc != moved || s.e.program.edited() {
		t.Error("one undo does not take the text back")
	}
}

func TestProblemLeadsToItsNode(t *testing.T) {
	s := start(t)
	s.Drag(emptyCanvas, emptyCanvas.Add(image.Pt(800, 0)), pointer.ButtonTertiary)
	s.player.status.Problems = diag.List{{Span: diag.Span{File: "/effects/turn.wgsl", Line: 12, Col: 3},
		Message: "no such name", Node: "turn1"}}
	s.Settle()
	s.press("turn1  ·  turn.wgsl:12:3  ·  no such name")
	s.Find("turn1 problem")
	if s.e.state.Selection.Active() != "turn1" {
		t.Errorf("%q is selected", s.e.state.Selection.Active())
	}
	s.player.status.Problems = nil
	s.Settle()
	if s.Has("no such name") || s.e.problems.shown {
		t.Error("the problem outlives its fix")
	}
}

func TestSavedDefinitionChangesTheControls(t *testing.T) {
	s := start(t)
	s.press("turn1")
	s.press("gain")
	s.enter("0.5")
	definition := s.path("effects/turn/definition.js")
	replaceIn(t, definition, "gain: {", "level: {")
	s.await("level")
	s.until("the lost parameter to be reported", func() bool { return len(s.e.state.ByNode["turn1"]) > 0 })

	replaceIn(t, definition, "globals: {", "globals: {{")
	s.await("definition.js:3")
	replaceIn(t, definition, "globals: {{", "paramAliases: { gain: 'level' }, globals: {")
	s.until("the value to follow its new name", func() bool {
		return s.e.state.Doc.Nodes["turn1"].Values["level"].Num == 0.5 && len(s.e.state.Problems) == 0
	})
}

func TestHintShowsAfterAPause(t *testing.T) {
	s := start(t)
	s.Move(s.Find("Tidy (L)"))
	button, _ := s.Lookup("Tidy (L)")
	s.Wait(time.Second)
	if tip, _ := s.Lookup("Tidy (L)"); tip.Min.Y < button.Max.Y {
		t.Errorf("no tooltip shows under %v", button)
	}
}

func TestTinyWindowDraws(t *testing.T) {
	s := start(t)
	s.press("turn1")
	for _, size := range []image.Point{{1, 1}, {90, 700}, {700, 60}} {
		d := uitest.New(t, size, s.e.frame)
		for _, k := range []chord{{0, key.NameTab}, {ctrl, "O"}, {ctrl, "J"}, {0, key.NameHome}} {
			d.Key(k.name, k.mods)
			d.Key(key.NameEscape, 0)
		}
	}
	s.wantNodes("paint1 turn1<paint1*")
}

func TestSlowFramesDropNoClick(t *testing.T) {
	s := start(t)
	s.e.dialogs.Inform("a toast asks for a frame early in each one")
	s.Drag(s.Find("gain"), s.Find("gain"), pointer.ButtonSecondary)
	s.HastyClick(s.Find("Sine"))
	s.HastyClick(s.Find("paint1"))
	if s.e.state.Selection.Active() != "paint1" {
		t.Error("the click after one in a menu is lost")
	}
}
