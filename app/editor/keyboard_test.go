package editor

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

func (s *harness) tap(names ...key.Name) {
	for _, name := range names {
		s.Key(name, 0)
	}
}

func TestGraphIsBuiltByKeyboard(t *testing.T) {
	s := start(t)
	s.Key(key.NameLeftArrow, ctrl)
	s.tap("A")
	s.enter("turn")
	s.wantNodes("paint1 turn1<turn2* turn2<paint1")

	s.Key("F", ctrl)
	s.enter("turn1")
	s.tap("C", key.NameReturn)
	s.enter("paint1")
	s.wantNodes("paint1 turn1<paint1* turn2<paint1")
	s.tap("C", key.NameReturn)
	s.enter("turn1")
	s.tap(key.NameReturn)
	if !s.e.state.Doc.Nodes["turn1"].Inputs["in"].Delay {
		t.Error("a loop gets no delay")
	}
	s.tap("C", key.NameDownArrow, key.NameReturn, "D", key.NameReturn)
	s.wantNodes("paint1 turn1* turn2<paint1")

	s.Key(key.NameLeftArrow, ctrl|shift)
	before := s.e.state.Doc.Nodes["turn2"].Pos
	s.Key(key.NameDownArrow, shift)
	s.Key("G", ctrl)
	s.Key(key.NameF2, shift)
	s.enter("pair")
	if n := s.e.state.Doc.Nodes["turn2"]; n.Pos.Y != before.Y+nudgeStep ||
		s.e.state.Doc.Groups[n.Group].Name != "pair" || len(s.e.nodes.selected()) != 2 {
		t.Errorf("of %v, the node is %+v in %v", s.e.nodes.selected(), n, s.e.state.Doc.Groups)
	}
	s.Key(key.NameF10, shift)
	s.tap("B", key.NameReturn)
	if !s.e.state.Doc.Nodes["turn2"].Bypass {
		t.Error("the context menu is out of reach")
	}
}

func TestControlsAreReachedByKeyboard(t *testing.T) {
	s := start(t)
	s.tap(key.NameF6, key.NameReturn)
	if !s.e.state.Doc.Nodes["turn1"].Bypass {
		t.Error("Enter does not press the first button")
	}
	s.Key(key.NameTab, shift)
	s.tap(key.NameUpArrow, key.NameUpArrow) // past the headings of the mask and the resolution
	s.tap(key.NameLeftArrow, key.NameLeftArrow)
	if s.gain() != 0.8 || s.player.status.Frame != 0 {
		t.Errorf("two steps left give %v, at frame %d", s.gain(), s.player.status.Frame)
	}
	s.tap(key.NameReturn)
	s.Type("0.25")
	s.tap(key.NameTab, key.NameUpArrow)
	s.Key(key.NameF10, shift)
	s.tap("T", key.NameReturn)
	if d := s.e.state.Doc.Nodes["turn1"].Drivers[graph.Whole("gain")]; s.gain() != 0.25 ||
		expr.ModulatorOf(d) != (expr.Oscillator{Shape: expr.Triangle, Speed: 1, Seed: 1}) {
		t.Errorf("the gain is %v, driven by %+v", s.gain(), d)
	}
	s.tap(key.NameF6, key.NameReturn)
	if s.e.state.Compared == "" {
		t.Error("F6 does not go on to the viewer")
	}
	s.tap(key.NameEscape, key.NameRightArrow)
	if s.player.status.Frame != 1 || !s.e.nodes.hasSelection() {
		t.Error("Esc does not give the arrows back, or deselects")
	}
}

func TestKeyboardScrollsToAControl(t *testing.T) {
	s := start(t)
	old, _ := s.e.state.Catalog.Lookup("user.turn")
	def := *old
	for i := range 60 {
		p := def.Params[0]
		p.Name = fmt.Sprint("more", i)
		def.Params = append(slices.Clip(def.Params), p)
	}
	s.e.state.Catalog = effects.NewCatalog(append(slices.Clone(s.e.state.Catalog.All()), &def), nil)
	s.Settle()
	s.tap(key.NameF6, key.NameUpArrow, key.NameUpArrow, key.NameUpArrow, key.NameLeftArrow)
	if at := s.Find("more59"); !at.In(image.Rectangle{Max: windowSize}) ||
		s.e.state.Doc.Nodes["turn1"].Values["more59"].Num != 0.9 {
		t.Errorf("the last control is at %v, and the values are %v", at, s.e.state.Doc.Nodes["turn1"].Values)
	}
}

func TestPaletteMenusAndSheet(t *testing.T) {
	s := start(t)
	s.Key("P", ctrl)
	s.enter("byps")
	if !s.e.state.Doc.Nodes["turn1"].Bypass {
		t.Error("the palette does not run a command from scattered letters")
	}
	s.tap(key.NameF10, key.NameRightArrow, key.NameReturn)
	if s.e.session.Unsaved() {
		t.Error("F10, Right and Enter do not undo")
	}
	s.tap(key.NameF1)
	for _, m := range s.e.commands.menus {
		for _, c := range m.commands {
			if len(c.keys) > 0 && c.family == "" && (!s.Has(strings.TrimSuffix(c.name, "…")) || !s.Has(c.shortcut())) {
				t.Errorf("the sheet lacks %s", c.name)
			}
		}
	}
}

// TestFamiliarKeys checks the second shortcuts, which are the ones that other programs use.
func TestFamiliarKeys(t *testing.T) {
	s := start(t)
	s.Key("B", ctrl)
	s.Key("Z", ctrl)
	s.Key("Z", ctrl|shift)
	if !s.e.state.Doc.Nodes["turn1"].Bypass {
		t.Error("Ctrl+B, undone and redone, does not bypass")
	}
	s.tap("F")
	if at := s.Find("turn1"); at.X < 478 || at.X > 482 {
		t.Errorf("F leaves the selection at %v", at)
	}
	s.tap(key.NameRightArrow, key.NameRightArrow, key.NameLeftArrow)
	if s.player.status.Frame != 1 {
		t.Errorf("the arrows lead to frame %d", s.player.status.Frame)
	}
}

// TestAnyKeysInAnyOrder sends runs of shortcuts within single frames, as a slow machine would.
func TestAnyKeysInAnyOrder(t *testing.T) {
	s := start(t)
	random := rand.New(rand.NewPCG(5, 5))
	s.previews.result.Picture = picture()
	s.player.status.Picture = picture()
	chords := on(0, key.NameReturn, key.NameEscape, key.NameDownArrow, key.NameTab)
	for _, m := range s.e.commands.menus[editMenu:] {
		for _, c := range m.commands {
			if c.name != "Open the menus" && c.name != "Commands…" { // These two can reach files.
				chords = append(chords, c.keys...)
			}
		}
	}
	first := s.e.state.Doc
	for range 600 {
		for range 1 + random.IntN(4) {
			press := chords[random.IntN(len(chords))]
			s.Queue(key.Event{Name: press.name, Modifiers: press.mods})
		}
		s.Settle()
		if len(s.e.state.Doc.Nodes) > 20 {
			s.e.nodes.undo()
		}
	}
	for s.e.session.UndoLabel() != "" {
		s.e.session.Undo()
	}
	if s.e.session.RedoLabel() == "" || s.e.state.Doc != first {
		t.Error("undoing it all does not lead back to the start")
	}
}
