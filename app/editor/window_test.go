package editor

import (
	"image"
	"os"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// TestWindow drives the real program. A second editor, with no window, tells where things are on the screen.
func TestWindow(t *testing.T) {
	dir := workspace(t, chain)
	reference := openIn(t, dir)
	reference.saveAs("work")
	reference.press("turn1")
	viewer := reference.Find("Viewer")
	paint := reference.Find("paint1")
	turn := reference.Find("turn1")
	gain := reference.Find("gain")
	input, output := reference.Find("turn1 in").Sub(turn), reference.Find("turn1 output").Sub(turn)
	node, _ := reference.Lookup("turn1")
	border := image.Pt(0, node.Min.Y-turn.Y-1)
	reference.Move(emptyCanvas)
	reference.Key(key.NameTab, 0)
	row, _ := reference.Lookup("synth.audioScope")
	firstRow := image.Pt(widget.Middle(row).X, row.Min.Y+1)
	reference.Key(key.NameEscape, 0)
	reference.Key("E", ctrl)
	field, _ := reference.Lookup("File name")

	d := newDesktop(t, "1280x720")
	program := weft(t, d.env, reference.path("work.weft"), "--library", reference.path("effects"))
	ended := launch(t, program)
	d.await("the first picture", viewer, green)
	d.await("a thumbnail", paint, red)
	d.xdo(emptyCanvas, "key space")

	d.xdo("key Tab")
	d.await("the search, with its first row lit", firstRow, theme.Selected)
	d.xdo("type turn")
	d.xdo("key Return")
	d.await("the new node", emptyCanvas.Add(border), theme.Accent)

	added := image.Pt(820, 560)
	d.drag(emptyCanvas, added)
	d.await("the node to move", added.Add(border), theme.Accent)
	d.drag(turn.Add(output), added.Add(input))
	d.await("the wired node's thumbnail", added, blue)
	d.xdo("key o")
	d.await("the new output", viewer, blue)

	d.drag(gain, gain.Sub(image.Pt(400, 0)))
	d.await("the slider to darken the picture", viewer, black)
	d.xdo("key ctrl+z")
	d.await("one undo to take the drag back", viewer, blue)

	d.xdo(turn, "click 1 key Delete")
	d.await("the chain to rejoin", viewer, green)

	d.xdo("key ctrl+s")
	var saved *graph.Document
	eventually(t, "the save", func() bool {
		saved, _ = store.Load(reference.path("work.weft"))
		return saved != nil && saved.Nodes["turn2"] != nil
	})
	moved := saved.Nodes["turn2"].Pos.X - saved.Nodes["paint1"].Pos.X
	if got := outline(saved); got != "paint1 turn2<paint1*" || int(moved) != added.X-paint.X ||
		len(saved.Nodes["turn2"].Values) > 0 {
		t.Errorf("saved %q with %+v, which should be %d right of its source",
			got, saved.Nodes["turn2"], added.X-paint.X)
	}

	d.xdo("key ctrl+e")
	d.await("the export dialog", image.Pt(widget.Middle(field).X, field.Min.Y), theme.Accent)
	d.xdo("type out")
	d.xdo("key Return")
	eventually(t, "the export", func() bool {
		return strings.Contains(read(reference.path("out.dsl")), "paint()\n  .turn()\n  .write(o0)")
	})

	replaceIn(t, reference.path("effects/paint/wgsl/paint.wgsl"), "0.0, 0.0", "1.0, 1.0")
	eventually(t, "the saved shader to change the picture", func() bool {
		d.xdo("key Escape") // The export's notes cover the viewer, and may open at any time after the file appears.
		return d.shows(viewer, white)
	})

	eventually(t, "the program to end", func() bool {
		d.xdo("key Escape ctrl+q")
		select {
		case <-ended:
			return true
		default:
			return false
		}
	})
	if !program.ProcessState.Success() {
		t.Errorf("the program ended with %v", program.ProcessState)
	}
}

func TestNoDisplay(t *testing.T) {
	dir := workspace(t, chain)
	for _, display := range []string{"", "nonsense"} {
		cmd := weft(t, append(os.Environ(), "DISPLAY="+display, "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR="+dir))
		output, _ := cmd.CombinedOutput()
		if text := string(output); cmd.ProcessState.ExitCode() != 1 || strings.Count(text, "\n") != 1 ||
			!strings.Contains(text, "display") {
			t.Errorf("with DISPLAY=%q it ended with %v and wrote %q", display, cmd.ProcessState, text)
		}
	}
}
