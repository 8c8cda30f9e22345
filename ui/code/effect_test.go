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

type desk struct {
	*uitest.Pane
	t      *testing.T
	pane   EffectPane
	effect Effect
	asked  []Action
}

func newDesk(t *testing.T) *desk {
	d := &desk{t: t, effect: Effect{ID: "user.fx", Files: []library.File{
		{Name: "fx/wgsl/main.wgsl", Disk: "/main.wgsl", Text: "shader"},
		{Name: "fx/definition.js", Disk: "/definition.js", Text: "one\ntwo"},
	}}}
	d.Pane = drive(t, func(c *widget.Context, r image.Rectangle) {
		d.pane.Layout(c, r, d.effect, func(a Action) { d.asked = append(d.asked, a) })
	})
	return d
}

func (d *desk) press(name string) {
	d.t.Helper()
	d.Click(d.Find(name))
}

func (d *desk) wantAsked(want ...Action) {
	d.t.Helper()
	if !slices.Equal(d.asked, want) {
		d.t.Errorf("asked for %q, want %q", d.asked, want)
	}
	d.asked = nil
}

func (d *desk) onDisk(text string) {
	d.effect.Files[0].Text = text
	d.Settle()
}

func sum(text string) checksum.Sum { return checksum.Of([]byte(text)) }

func TestSavingTwoFiles(t *testing.T) {
	d := newDesk(t)
	d.press("Code")
	d.Type("1")
	d.press("definition.js")
	d.Type("2")
	shown := d.effect
	d.effect = Effect{ID: "user.other"}
	d.Settle()
	d.effect = shown
	d.Settle()
	d.press("main.wgsl •")
	d.Key(key.NameReturn, ctrl)
	d.wantAsked(Save{"/main.wgsl", "shader1"}, Save{"/definition.js", "2one\ntwo"})

	d.Type("3") // before the save is seen on disk
	d.effect.Files[1].Text = "2one\ntwo"
	if d.onDisk("shader1"); d.Has("changed on disk") || !d.holds("/main.wgsl", "shader13") {
		t.Errorf("after its own save, the pane holds %q", d.pane.Unsaved())
	}
	d.Key("S", ctrl)
	d.press("Open in editor")
	d.wantAsked(Save{"/main.wgsl", "shader13"}, OpenOutside{"/main.wgsl"})
}

func TestChangesOnDiskLoseNoTyping(t *testing.T) {
	d := newDesk(t)
	if d.onDisk("theirs"); !d.Has("theirs") || d.pane.Unsaved() != nil {
		t.Error("an untouched file does not follow the disk")
	}
	d.press("Code")
	d.Type("!")
	if d.onDisk("shader"); !d.Has("theirs!") || !d.Has("changed on disk") {
		t.Error("typed text was lost, or the change goes untold")
	}
	if d.press("Load it"); d.pane.Unsaved() != nil || d.Has("changed on disk") {
		t.Errorf("after loading, the pane holds %q", d.pane.Unsaved())
	}
	if d.Key("Z", ctrl); !d.Has("theirs!") {
		t.Error("undo does not bring the typed text back")
	}
}

func TestTypedTextRemembersTheVersionThatItStartedFrom(t *testing.T) {
	d := newDesk(t)
	d.press("Code")
	d.Type("!")
	d.onDisk("theirs")
	d.press("Keep mine")
	if d.pane.Base("/main.wgsl") != sum("shader") {
		t.Error("a version that was never loaded counts as the base")
	}

	next := newDesk(t)
	next.pane.Restore(d.pane.Unsaved()[0])
	next.onDisk("theirs")
	if !next.Has("changed on disk") {
		t.Error("restored text forgets that the file had changed")
	}
}

func TestBuiltInsAreReadOnly(t *testing.T) {
	d := newDesk(t)
	d.effect = Effect{ID: "filter.glow", Files: []library.File{{Name: "builtin/glow.wgsl", Text: "shader"}}}
	d.press("Code")
	d.Type("x")
	d.Key(key.NameDeleteBackward, 0)
	if d.Key(key.NameReturn, ctrl); d.pane.Unsaved() != nil || !d.Has("edit a copy to change it") || d.Has("Open in editor") {
		t.Errorf("the pane holds %q", d.pane.Unsaved())
	}
	d.press("Edit a copy")
	d.wantAsked(Copy{"filter.glow"})
}

func TestProblemLeadsToItsLine(t *testing.T) {
	d := newDesk(t)
	fault := diag.Errorf(diag.Span{File: "fx/definition.js", Line: 2, Col: 2}, "code", "a typo")
	d.effect.Problems = diag.List{fault, diag.Errorf(diag.Span{File: "other.wgsl", Line: 1}, "code", "another's")}
	d.Settle()
	d.press("definition.js:2:2  ·  a typo")
	if d.Type("_"); d.Has("another's") || !d.holds("/definition.js", "one\nt_wo") {
		t.Errorf("the pane holds %q", d.pane.Unsaved())
	}
}

func TestNewEffect(t *testing.T) {
	d := newDesk(t)
	d.press("New effect")
	d.Type("coral")
	d.press("Simulation")
	d.Key(key.NameReturn, 0)
	d.wantAsked(Create{"coral", "simulation"})
	d.Find("Code")
}

// holds reports whether one file is unsaved, with that text.
func (d *desk) holds(disk, text string) bool {
	unsaved := d.pane.Unsaved()
	return len(unsaved) == 1 && unsaved[0].File.Disk == disk && unsaved[0].Text == text
}
