package code

import (
	"image"
	"slices"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/internal/checksum"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/uitest"
	"github.com/weft/weft/ui/widget"
)

type effectFixture struct {
	*uitest.Pane
	t      *testing.T
	pane   EffectPane
	effect Effect
	asked  []Action
}

func newEffectFixture(t *testing.T) *effectFixture {
	f := &effectFixture{t: t, effect: Effect{ID: "user.fx", Files: []library.File{
		{Name: "fx/wgsl/main.wgsl", Disk: "/main.wgsl", Text: "shader"},
		{Name: "fx/definition.js", Disk: "/definition.js", Text: "one\ntwo"},
	}}}
	f.Pane = drive(t, func(c *widget.Context, r image.Rectangle) {
		f.pane.Layout(c, r, f.effect, func(a Action) { f.asked = append(f.asked, a) })
	})
	return f
}

func (f *effectFixture) press(name string) {
	f.t.Helper()
	f.Click(f.Find(name))
}

func (f *effectFixture) wantAsked(want ...Action) {
	f.t.Helper()
	if !slices.Equal(f.asked, want) {
		f.t.Errorf("asked for %q, want %q", f.asked, want)
	}
	f.asked = nil
}

func (f *effectFixture) onDisk(text string) {
	f.effect.Files[0].Text = text
	f.Settle()
}

func sum(text string) checksum.Sum { return checksum.Of([]byte(text)) }

func TestSavingTwoFiles(t *testing.T) {
	f := newEffectFixture(t)
	f.press("Code")
	f.Type("1")
	f.press("definition.js")
	f.Type("2")
	shown := f.effect
	f.effect = Effect{ID: "user.other"}
	f.Settle()
	f.effect = shown
	f.Settle()
	f.press("main.wgsl •")
	f.Key(key.NameReturn, ctrl)
	f.wantAsked(Save{"/main.wgsl", "shader1"}, Save{"/definition.js", "2one\ntwo"})

	f.Type("3") // This is typed before the save is seen on disk.
	f.effect.Files[1].Text = "2one\ntwo"
	f.onDisk("shader1")
	if f.Has("changed on disk") || !f.holds("/main.wgsl", "shader13") {
		t.Errorf("after its own save, the pane holds %q", f.pane.Unsaved())
	}
	f.Key("S", ctrl)
	f.press("Open in editor")
	f.wantAsked(Save{"/main.wgsl", "shader13"}, OpenOutside{"/main.wgsl"})
}

func TestChangesOnDiskLoseNoTyping(t *testing.T) {
	f := newEffectFixture(t)
	f.onDisk("theirs")
	if !f.Has("theirs") || f.pane.Unsaved() != nil {
		t.Error("an untouched file does not follow the disk")
	}
	f.press("Code")
	f.Type("!")
	f.onDisk("shader")
	if !f.Has("theirs!") || !f.Has("changed on disk") {
		t.Error("typed text was lost, or the change goes untold")
	}
	f.press("Load it")
	if f.pane.Unsaved() != nil || f.Has("changed on disk") {
		t.Errorf("after loading, the pane holds %q", f.pane.Unsaved())
	}
	f.Key("Z", ctrl)
	if !f.Has("theirs!") {
		t.Error("undo does not bring the typed text back")
	}
}

func TestTypedTextRemembersTheVersionThatItStartedFrom(t *testing.T) {
	f := newEffectFixture(t)
	f.press("Code")
	f.Type("!")
	f.onDisk("theirs")
	f.press("Keep mine")
	if f.pane.Base("/main.wgsl") != sum("shader") {
		t.Error("a version that was never loaded counts as the base")
	}

	next := newEffectFixture(t)
	next.pane.Restore(f.pane.Unsaved()[0])
	next.onDisk("theirs")
	if !next.Has("changed on disk") {
		t.Error("restored text forgets that the file had changed")
	}
}

func TestBuiltInsAreReadOnly(t *testing.T) {
	f := newEffectFixture(t)
	f.effect = Effect{ID: "filter.glow", Files: []library.File{{Name: "builtin/glow.wgsl", Text: "shader"}}}
	f.press("Code")
	f.Type("x")
	f.Key(key.NameDeleteBackward, 0)
	f.Key(key.NameReturn, ctrl)
	if f.pane.Unsaved() != nil || !f.Has("edit a copy to change it") || f.Has("Open in editor") {
		t.Errorf("the pane holds %q", f.pane.Unsaved())
	}
	f.press("Edit a copy")
	f.wantAsked(Copy{"filter.glow"})
}

func TestProblemLeadsToItsLine(t *testing.T) {
	f := newEffectFixture(t)
	fault := diag.Errorf(diag.Span{File: "fx/definition.js", Line: 2, Col: 2}, "code", "a typo")
	f.effect.Problems = diag.List{fault, diag.Errorf(diag.Span{File: "other.wgsl", Line: 1}, "code", "another's")}
	f.Settle()
	f.press("definition.js:2:2  ·  a typo")
	f.Type("_")
	if f.Has("another's") || !f.holds("/definition.js", "one\nt_wo") {
		t.Errorf("the pane holds %q", f.pane.Unsaved())
	}
}

func TestNewEffect(t *testing.T) {
	f := newEffectFixture(t)
	f.press("New effect")
	f.Type("coral")
	f.press("Simulation")
	f.Key(key.NameReturn, 0)
	f.wantAsked(Create{"coral", "simulation"})
	f.Find("Code")
}

// holds reports whether one file is unsaved, with that text.
func (f *effectFixture) holds(disk, text string) bool {
	unsaved := f.pane.Unsaved()
	return len(unsaved) == 1 && unsaved[0].File.Disk == disk && unsaved[0].Text == text
}
