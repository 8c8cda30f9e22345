package editor

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var (
	red   = color.NRGBA{R: 0xff, A: 0xff}
	green = color.NRGBA{G: 0xff, A: 0xff}
	blue  = color.NRGBA{B: 0xff, A: 0xff}
	black = color.NRGBA{A: 0xff}
	white = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
)

// desktop is an X server of the test's own, with no window manager, and Weft running on it.
type desktop struct {
	t      *testing.T
	env    []string
	screen string // the file in which the server keeps its pixels
}

func newDesktop(t *testing.T) *desktop {
	dir := t.TempDir()
	number, tell, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer number.Close()
	server := exec.Command("Xvfb", "-displayfd", "3", "-nolisten", "tcp", "-noreset", "-fbdir", dir, "-screen", "0", "1280x720x24")
	server.ExtraFiles = []*os.File{tell}
	launch(t, server)
	tell.Close()
	display, err := bufio.NewReader(number).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	env := append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(display), "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR="+dir)
	return &desktop{t: t, env: env, screen: filepath.Join(dir, "Xvfb_screen0")}
}

// launch starts a process that ends with the test, and returns a channel that closes when it has ended.
func launch(t *testing.T, cmd *exec.Cmd) <-chan struct{} {
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = cmd.Wait() // the status is in cmd.ProcessState
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
		if <-ended; t.Failed() {
			t.Logf("%s wrote: %s", cmd.Path, &output)
		}
	})
	return ended
}

func weft(t *testing.T, env []string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(self, args...)
	cmd.Env = append([]string{asProgram + "=1"}, env...)
	return cmd
}

// xdo runs xdotool. A point stands for a move of the pointer to it.
func (d *desktop) xdo(steps ...any) {
	d.t.Helper()
	var args []string
	for _, step := range steps {
		if p, ok := step.(image.Point); ok {
			args = append(args, "mousemove", strconv.Itoa(p.X), strconv.Itoa(p.Y))
		} else {
			args = append(args, strings.Fields(step.(string))...)
		}
	}
	cmd := exec.Command("xdotool", args...)
	cmd.Env = d.env
	if output, err := cmd.CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", args, err, output)
	}
}

func (d *desktop) drag(from, to image.Point) {
	d.xdo(from, "mousedown 1", from.Add(to).Div(2), to, "mouseup 1")
}

// pixel reads the screen, which is an XWD file: a header, a colour map, and rows of BGRX.
func (d *desktop) pixel(p image.Point) color.NRGBA {
	file, err := os.Open(d.screen)
	if err != nil {
		d.t.Fatal(err)
	}
	defer file.Close()
	const headerSize, bytesPerLine, colors = 0, 12, 19
	var header [25]uint32
	var bgr [3]byte
	if err = binary.Read(file, binary.BigEndian, &header); err == nil {
		_, err = file.ReadAt(bgr[:], int64(header[headerSize]+12*header[colors])+int64(p.Y*int(header[bytesPerLine])+4*p.X))
	}
	if err != nil {
		d.t.Fatal(err)
	}
	return color.NRGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: 0xff}
}

func (d *desktop) shows(p image.Point, want color.NRGBA) bool {
	got := d.pixel(p)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	return near(got.R, want.R) && near(got.G, want.G) && near(got.B, want.B)
}

func (d *desktop) await(what string, p image.Point, want color.NRGBA) {
	d.t.Helper()
	eventually(d.t, what, func() bool { return d.shows(p, want) })
}

// TestWindow drives the real program. A twin with no window tells where things are on the screen.
func TestWindow(t *testing.T) {
	dir := workspace(t, chain)
	twin := openIn(t, dir, "start.dsl")
	twin.saveAs("work")
	twin.press("turn1")
	viewer, paint, turn, gain := twin.Find("Viewer"), twin.Find("paint1"), twin.Find("turn1"), twin.Find("gain")
	input, output := twin.Find("turn1 in").Sub(turn), twin.Find("turn1 output").Sub(turn)
	node, _ := twin.Lookup("turn1")
	border := image.Pt(0, node.Min.Y-turn.Y-1)
	twin.Move(ground)
	twin.Key(key.NameTab, 0)
	row, _ := twin.Lookup(string(library.Search(twin.e.Catalog, "")[0].ID))
	firstRow := image.Pt(widget.Middle(row).X, row.Min.Y+1)
	twin.Key(key.NameEscape, 0)
	twin.Key("E", ctrl)
	field, _ := twin.Lookup("File name")
	twin.e.file.unwatch()

	d := newDesktop(t)
	program := weft(t, d.env, twin.path("work.weft"), "--library", twin.path("effects"))
	ended := launch(t, program)
	d.await("the first picture", viewer, green)
	d.await("a thumbnail", paint, red)
	d.xdo(ground, "key space")

	d.xdo("key Tab")
	d.await("the search, with its first row lit", firstRow, theme.Selected)
	d.xdo("type turn")
	d.xdo("key Return")
	d.await("the new node", ground.Add(border), theme.Accent)

	added := image.Pt(820, 560)
	d.drag(ground, added)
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
		saved, _ = store.Load(twin.path("work.weft"))
		return saved != nil && saved.Nodes["turn2"] != nil
	})
	moved := saved.Nodes["turn2"].Pos.X - saved.Nodes["paint1"].Pos.X
	if got := outline(saved); got != "paint1 turn2<paint1*" || int(moved) != added.X-paint.X || len(saved.Nodes["turn2"].Values) > 0 {
		t.Errorf("saved %q with %+v, which should be %d right of its source", got, saved.Nodes["turn2"], added.X-paint.X)
	}

	d.xdo("key ctrl+e")
	d.await("the export dialog", image.Pt(widget.Middle(field).X, field.Min.Y), theme.Accent)
	d.xdo("type out")
	d.xdo("key Return")
	eventually(t, "the export", func() bool { return strings.Contains(read(twin.path("out.dsl")), "paint()\n  .turn()\n  .write(o0)") })
	eventually(t, "the export's notes to be dismissed", func() bool {
		d.xdo("key Escape")
		return d.shows(viewer, green)
	})

	replaceIn(t, twin.path("effects/paint/wgsl/paint.wgsl"), "0.0, 0.0", "1.0, 1.0")
	d.await("the saved shader to change the picture", viewer, white)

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
		if text := string(output); cmd.ProcessState.ExitCode() != 1 || strings.Count(text, "\n") != 1 || !strings.Contains(text, "display") {
			t.Errorf("with DISPLAY=%q it ended with %v and wrote %q", display, cmd.ProcessState, text)
		}
	}
}
