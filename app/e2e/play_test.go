//go:build linux

package e2e

import (
	"bytes"
	"image"
	"net"
	"os"
	"slices"
	"syscall"
	"testing"

	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/stream"
	"github.com/weft/weft/runtime/stream/streamtest"
)

// ramps is a picture in which every pixel differs, and whose blue changes from frame to frame.
const ramps = `
-- ramps.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- ramps/main.wgsl --
@group(0) @binding(0) var<uniform> frame: i32;
return vec4f(floor(at.xy) + 1.0, f32(frame % 256), 255.0) / 255.0;
`

var playSize = image.Pt(64, 36)

// isRamps reports whether a frame is exactly a picture of ramps.
func isRamps(pixels []byte) bool {
	for i := range playSize.X * playSize.Y {
		want := []byte{byte(i%playSize.X + 1), byte(playSize.Y - i/playSize.X), pixels[2], 255}
		if !slices.Equal(pixels[4*i:][:4], want) {
			return false
		}
	}
	return true
}

// One Weft sends a picture, and a second receives it and sends it on to the test.
func TestPlayRelaysAStreamThroughAnEngineCrash(t *testing.T) {
	streamtest.StartPipeWire(t)
	w := newWorkspace(t, ramps, "ramps()")
	w.env = []string{"DISPLAY=", "WAYLAND_DISPLAY="}
	w.write("b.dsl", "search synth\nstream(address: \"pipewire:First\").write(o0)\n")
	first := w.start("play a.dsl --library fx --size 64x36 --send pipewire:First")
	second := w.start("play b.dsl --size 64x36 --receive stream1 --send pipewire:Second")
	receiver := stream.Receive("pipewire:Second", playSize)
	defer receiver.Close()

	// watch waits for that many different frames. Once the first has come, it allows no other kind.
	var last []byte
	watch := func(count int) {
		t.Helper()
		eventually(t, func() bool {
			frame := receiver.Frame()
			switch {
			case frame.Number == media.NoFrame || slices.Equal(frame.Texels, last):
			case isRamps(frame.Texels):
				last = frame.Texels
				count--
			case last != nil:
				t.Fatalf("a frame begins with %v", frame.Texels[:8])
			}
			return count == 0
		}, func() string { return "too few frames came:\n" + first.stderr() + second.stderr() })
	}
	watch(10)
	for _, engine := range second.children() {
		must(t, syscall.Kill(engine, syscall.SIGKILL))
	}
	second.awaitStderr("it was started again", 1)
	watch(20)

	for _, c := range []*command{second, first} {
		must(t, c.Process.Signal(os.Interrupt))
		if err := c.Wait(); err != nil {
			t.Errorf("%v: %v\n%s", c.Args[1:], err, c.stderr())
		}
	}
}

func TestPlayRefusesWhatItCannotDo(t *testing.T) {
	w := newWorkspace(t, "", "red()")
	w.env = []string{"DISPLAY=", "WAYLAND_DISPLAY="}
	const play = "play a.dsl --library fx "
	w.start(play).fails("there is no display", "--send")
	w.start(play + "--send ndi:Weft").fails("an address starts with")
	w.start(play + "--send record:a.mp4 --receive red1").fails("red1 is neither a camera nor a stream")
}

func TestPlayRecallsASceneThatReachesIntoAComponent(t *testing.T) {
	streamtest.StartPipeWire(t)
	w := newWorkspace(t, "", "red()")
	w.env = []string{"DISPLAY=", "WAYLAND_DISPLAY="}
	w.write("show.dsl", `search user
		@scene(id: "scene1")
		@component(id: "user.paint") {
			search synth
			@control(name: "ink", type: "color", default: [1, 0, 0])
			flatColor() @set(color: expr("controls.ink")) .write(o0)
		}
		paint() @stored(scene: "scene1", ink: #00ff00) .write(o0)`)
	free, err := net.ListenPacket("udp", "127.0.0.1:0")
	must(t, err)
	address := free.LocalAddr().String()
	must(t, free.Close())
	show := w.start("play show.dsl --size 64x36 --send pipewire:Show --osc " + address)
	receiver := stream.Receive("pipewire:Show", playSize)
	defer receiver.Close()
	shows := func(color ...byte) bool { return bytes.HasPrefix(receiver.Frame().Texels, color) }
	eventually(t, func() bool { return shows(255, 0, 0) }, show.stderr)

	controller, err := net.Dial("udp", address)
	must(t, err)
	defer controller.Close()
	eventually(t, func() bool {
		// The show may not be listening yet, so the message is sent until it has an effect.
		_, _ = controller.Write([]byte("/weft/scene/scene1\x00\x00,\x00\x00\x00"))
		return shows(0, 255, 0)
	}, show.stderr)
	must(t, show.Process.Signal(os.Interrupt))
	must(t, show.Wait())
}
