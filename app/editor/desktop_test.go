package editor

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jezek/xgb/randr"
	"github.com/jezek/xgb/xproto"

	"github.com/weft/weft/app/editor/x11"
	"github.com/weft/weft/app/editor/x11/x11test"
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
	t       testing.TB
	env     []string
	display string
	screen  string // the file in which the server keeps its pixels
}

func newDesktop(t testing.TB, size string) *desktop {
	dir := t.TempDir()
	display := x11test.Start(t, "-fbdir", dir, "-screen", "0", size+"x24")
	env := append(os.Environ(), "DISPLAY="+display, "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR="+dir)
	return &desktop{t: t, env: env, display: display, screen: filepath.Join(dir, "Xvfb_screen0")}
}

// splitDisplays divides the screen into monitors.
func (d *desktop) splitDisplays(displays ...image.Rectangle) {
	conn, err := x11.Connect(d.display)
	check(d.t, err)
	defer conn.Close()
	check(d.t, x11.Enable(conn, x11.RandR))
	root := xproto.Setup(conn).DefaultScreen(conn).Root
	resources, err := randr.GetScreenResources(conn, root).Reply()
	check(d.t, err)
	for i, r := range displays {
		monitor := randr.MonitorInfo{Name: xproto.Atom(i + 1), X: int16(r.Min.X), Y: int16(r.Min.Y),
			Width: uint16(r.Dx()), Height: uint16(r.Dy())}
		if i == 0 { // The first replaces the monitor that covers the whole screen.
			monitor.Outputs = resources.Outputs[:1]
			monitor.NOutput = 1
		}
		check(d.t, randr.SetMonitorChecked(conn, root, monitor).Check())
	}
}

// launch starts a process that ends with the test, and returns a channel that closes when it has ended.
func launch(t testing.TB, cmd *exec.Cmd) <-chan struct{} {
	var output bytes.Buffer
	cmd.Stdout = &output
	cmd.Stderr = &output
	check(t, cmd.Start())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = cmd.Wait() // The status is in cmd.ProcessState.
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // It may have ended already.
		<-ended
		if t.Failed() {
			t.Logf("%s wrote: %s", cmd.Path, &output)
		}
	})
	return ended
}

func weft(t testing.TB, env []string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	check(t, err)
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
	check(d.t, err)
	defer file.Close()
	const headerSize, bytesPerLine, colors = 0, 12, 19
	var header [25]uint32
	var bgr [3]byte
	err = binary.Read(file, binary.BigEndian, &header)
	if err == nil {
		rows := int(header[headerSize] + 12*header[colors])
		_, err = file.ReadAt(bgr[:], int64(rows+p.Y*int(header[bytesPerLine])+4*p.X))
	}
	check(d.t, err)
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

// children lists the processes that a process has started.
func children(pid int) (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		for _, field := range strings.Fields(read(list)) {
			child, _ := strconv.Atoi(field)
			pids = append(pids, child)
		}
	}
	return pids
}
