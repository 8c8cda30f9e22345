package stream

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/stream/pipewire"
	"github.com/weft/weft/runtime/stream/streamtest"
)

func awaitSource(t *testing.T, name string) {
	t.Helper()
	await(t, "the source "+name, func() bool {
		names, _ := pipewire.Sources()
		return slices.Contains(names, name)
	})
}

// numbered is the picture of frame n, with red and blue swapped for a format that has blue first.
func numbered(n int, format string) []byte {
	pixels := numberedFrame(n).Picture.Pix
	for i := 0; format[0] == 'B' && i < len(pixels); i += 4 {
		slices.Reverse(pixels[i : i+3])
	}
	return pixels
}

func TestPipeWire(t *testing.T) {
	streamtest.StartPipeWire(t)
	for _, format := range []string{"RGBA", "BGRx"} {
		t.Run("sending "+format, func(t *testing.T) { sendToGStreamer(t, format) })
		t.Run("receiving "+format, func(t *testing.T) { receiveFromGStreamer(t, format) })
	}
	t.Run("no other source stands in for a missing one", noFallback)
}

func sendToGStreamer(t *testing.T, format string) {
	s := open(t, "pipewire:Out"+format)
	s.Send(numberedFrame(0))
	awaitSource(t, "Out"+format)
	_, _, frames := streamtest.Start(t, strings.Fields("gst-launch-1.0 -q pipewiresrc always-copy=true "+
		"target-object=Out"+format+" stream-properties=p,media.type=Video,media.category=Capture,media.role=Camera "+
		"! video/x-raw,format="+format+" ! fdsink sync=false")...)
	must(t, frames.SetReadDeadline(time.Now().Add(patience)))
	got := make([]byte, 4*frameSize.X*frameSize.Y)
	_, err := io.ReadFull(frames, got) // The sender repeats its picture until there is another.
	must(t, err)
	start := time.Now()
	for n := 1; n <= frameCount; n++ {
		play(t, s, start, numberedFrame(n))
		for bytes.Equal(got, numbered(n-1, format)) {
			_, err := io.ReadFull(frames, got)
			must(t, err)
		}
		if !bytes.Equal(got, numbered(n, format)) {
			t.Fatalf("frame %d differs", n)
		}
	}
	must(t, s.Close())
}

func receiveFromGStreamer(t *testing.T, format string) {
	r := Receive("pipewire:In"+format, frameSize)
	defer r.Close()
	await(t, "the missing source to be named", func() bool {
		return strings.Contains(r.Fault().Error(), `no source "In`+format)
	})
	source, frames, _ := streamtest.Start(t, strings.Fields("gst-launch-1.0 -q fdsrc blocksize=20480 "+
		"! rawvideoparse width=160 height=32 framerate=60/1 format="+strings.ToLower(format)+
		" ! pipewiresink sync=false mode=provide stream-properties=p,media.class=Video/Source,node.name=In"+format)...)
	must(t, frames.SetWriteDeadline(time.Now().Add(patience)))
	var frame media.ClipFrame
	for n := range frameCount + 1 {
		// GStreamer drops frames until the link is made, so each is written again if it is long in coming.
		var written time.Time
		await(t, "the next frame", func() bool {
			if time.Since(written) > 200*time.Millisecond {
				written = time.Now()
				_, err := frames.Write(numbered(n, format))
				must(t, err)
			}
			frame = r.Frame()
			return bytes.Equal(frame.Texels, numbered(n, format))
		})
	}
	want := media.Packing{Size: frameSize, BGR: format == "BGRx", Alpha: format == "RGBA"}
	if frame.Packing != want || r.Fault() != nil {
		t.Errorf("the frames are packed as %+v, and the fault is %v", frame.Packing, r.Fault())
	}
	must(t, source.Process.Kill())
	await(t, "the end of the source to be noticed", func() bool { return r.Fault() != nil })
}

// noFallback goes below Receive, which looks for the name first, because the source may go just after that.
func noFallback(t *testing.T) {
	camera := open(t, "pipewire:Camera")
	camera.Send(numberedFrame(0))
	awaitSource(t, "Camera")
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	_ = pipewire.Receive(ctx, "Missing", func(pipewire.Picture) { cancel() })
	if ctx.Err() != nil {
		t.Errorf("the missing source was not refused: %v", ctx.Err())
	}
	must(t, camera.Close())
}
