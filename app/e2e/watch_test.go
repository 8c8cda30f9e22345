//go:build linux

package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"
)

const waiting = "watching for changes"

func TestRenderWatch(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, filter("tint", ""), "red().tint()")
	w.env = []string{"XDG_CONFIG_HOME=" + t.TempDir()}
	c := w.start(render + " --watch")
	shows := func(red, green uint8) {
		t.Helper()
		eventually(t, func() bool { return w.pixel() == color.NRGBA{red, green, 0, 255} }, c.stderr)
	}
	shows(255, 51)
	w.write(tintShader, greenShader(9))
	shows(255, 9)
	w.write("a.dsl", program("red(level: 0.4).mine()"))
	c.awaitStderr("a.dsl:2:17: error", 1)
	shows(255, 9)
	// The new effect goes into a folder that did not exist when the watch began.
	w.start("new mine --from tint --library fx").succeeds()
	shows(102, 9)
}

func TestRenderWatchFollowsMedia(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "", "red()")
	paint := func(file string, green uint8) {
		var data bytes.Buffer
		picture := &image.NRGBA{Pix: []uint8{0, green, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
		must(t, png.Encode(&data, picture))
		w.write(file, data.String())
	}
	use := func(call string) { w.write("a.dsl", "search synth\n"+call+".write(o0)") }
	paint("shots/a.png", 10)
	paint("frames/1.png", 30)
	use(`image(file: "shots/a.png", fit: fill)`)
	c := w.start(render + " --watch")
	shows := func(green uint8) {
		t.Helper()
		eventually(t, func() bool { return w.pixel() == color.NRGBA{0, green, 0, 255} }, c.stderr)
	}
	shows(10)
	paint("shots/a.png", 20)
	shows(20)
	use(`video(file: "frames/%d.png", fit: fill)`)
	shows(30)
	paint("frames/1.png", 40)
	shows(40)
}

func TestCheckWatch(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, filter("tint", ""), "red()")
	c := w.start("check fx/tint --watch")
	c.awaitStderr(waiting, 1)
	w.write(tintShader, "\nfn (")
	c.awaitStderr("main.wgsl:2:4: error", 1)
	c.awaitStderr(waiting, 2)
	w.write(tintShader, greenShader(1))
	isWaitingAgain := func() bool { return strings.HasSuffix(c.stderr(), " changed\n"+waiting+"; Ctrl+C stops\n") }
	eventually(t, isWaitingAgain, c.stderr)
	must(t, c.Process.Signal(os.Interrupt))
	if err := c.Wait(); err == nil || !strings.Contains(err.Error(), "interrupt") {
		t.Errorf("it ended with %v", err)
	}
}
