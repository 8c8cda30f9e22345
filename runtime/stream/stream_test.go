package stream

import (
	"bytes"
	"context"
	"errors"
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/weft/weft/runtime/stage"
)

// frameSize is the size of the test frames. Each shows its number in binary, as bars.
var frameSize = image.Pt(160, 32)

const (
	barWidth = 16
	patience = time.Minute
)

func numberedFrame(n int) stage.Frame {
	picture := image.NewRGBA(image.Rectangle{Max: frameSize})
	for i := range frameSize.X * frameSize.Y {
		bit := byte(n >> (i % frameSize.X / barWidth) & 1)
		copy(picture.Pix[4*i:], []byte{40 + 170*bit, 60 + 120*bit, 120, 255})
	}
	return stage.Frame{Picture: picture, Number: n, FPS: 60}
}

// numberOf returns the number that a frame shows, and how far the middles of its bars are from the right colours.
func numberOf(pixels []byte) (n, largestError int) {
	middle := func(bar int) int { return 4 * (frameSize.X*frameSize.Y/2 + bar*barWidth + barWidth/2) }
	for bar := range frameSize.X / barWidth {
		n |= int(pixels[middle(bar)]>>7) << bar
	}
	want := numberedFrame(n).Picture.Pix
	for bar := range frameSize.X / barWidth {
		for at := middle(bar); at < middle(bar)+4; at++ {
			largestError = max(largestError, int(pixels[at])-int(want[at]), int(want[at])-int(pixels[at]))
		}
	}
	return n, largestError
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func open(t *testing.T, address string) *sender {
	t.Helper()
	s, err := Open(stage.Destination{Send: address})
	must(t, err)
	return s.(*sender)
}

// play sends a frame once the sender has room for it, as if it came exactly on time. The clock runs an hour ahead, so
// that the sender never finds itself idle.
func play(t *testing.T, s *sender, start time.Time, f stage.Frame) {
	t.Helper()
	await(t, "room in the queue", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		if len(s.queue) > 1 {
			return false
		}
		s.enqueue(f, start.Add(time.Hour+time.Duration(f.Number)*time.Second/60))
		return true
	})
}

func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{
		" PipeWire: Front wall ":            "pipewire:Front wall",
		"srt://host:9000?passphrase=secret": "srt://host:9000",
		"rtmps://me:secret@host/app/secret": "rtmps://host",
		"record:-y; rm.MP4":                 "record:-y; rm.MP4",
		"pipewire:":                         "needs a name",
		"srt://host?passphrase=secret":      "needs a port",
		"rtmp:secret":                       "needs a host",
		"record:show.avi":                   "must end in .mp4",
		"file:show.mp4":                     "starts with pipewire:",
	} {
		a, err := Parse(text)
		got := a.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestTimesRiseAndStayNearTheClock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var times frameTimes
		start := time.Unix(1, 0)
		elapsed, last := 0.0, 0.0
		for range 100 {
			f := stage.Frame{Number: rapid.IntRange(0, 40).Draw(t, "n"), Again: rapid.Bool().Draw(t, "again"), FPS: 25}
			end, isDue := times.next(f, start.Add(time.Duration(elapsed*1e9)))
			if isDue == (end < last+0.039) || math.Abs(end-elapsed) > maxDrift+0.061 {
				t.Fatalf("at %v s, a frame ends at %v after %v (due: %v)", elapsed, end, last, isDue)
			}
			last = end
			elapsed += rapid.Float64Range(0, 0.4).Draw(t, "wait")
		}
	})
}

func TestFramesThatComeUnevenlyGetEvenTimes(t *testing.T) {
	var times frameTimes
	for n := range 100 {
		late := time.Duration(n%7) * 15 * time.Millisecond
		end, isDue := times.next(stage.Frame{Number: n % 30, FPS: 50}, time.Unix(1, int64(n)*2e7).Add(late))
		if !isDue || math.Abs(end-float64(n+1)/50) > 1e-9 {
			t.Fatalf("frame %d ends at %v (due: %v)", n, end, isDue)
		}
	}
}

// stuckSink takes no frame until it is aborted.
type stuckSink struct{ ctx context.Context }

func (s stuckSink) write(packet) (bool, error) {
	<-s.ctx.Done()
	return false, errors.New("aborted")
}

func (stuckSink) close() error { return nil }

func TestAStuckReceiverCostsOnlyOldPictures(t *testing.T) {
	s := &sender{address: Address{Kind: SRT}, wake: make(chan struct{}, 1), done: make(chan error, 1)}
	s.open = func(ctx context.Context, _ format) (sink, error) { return stuckSink{ctx}, nil }
	s.start()
	const count = 80
	s.mu.Lock()
	for n := range count {
		f := numberedFrame(n)
		f.Sound = func(pcm []byte, _ *int64) { pcm[0] = byte(n) }
		s.enqueue(f, time.Now().Add(time.Duration(n)*time.Second/60))
	}
	var sound []byte
	for _, p := range s.queue {
		sound = append(sound, p.sound...)
	}
	newest := s.queue[len(s.queue)-1].picture.Pix
	if len(s.queue) != queueFrames || !bytes.Equal(newest, numberedFrame(count-1).Picture.Pix) {
		t.Errorf("%d frames wait", len(s.queue))
	}
	s.mu.Unlock()
	for n := range count {
		if sound[soundBytes(float64(n)/60)] != byte(n) {
			t.Fatalf("the sound of frame %d is lost", n)
		}
	}
	s.abort()
	must(t, s.Close())
}
