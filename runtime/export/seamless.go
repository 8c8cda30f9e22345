package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"os"

	"github.com/x448/float16"

	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/engine"
)

// A seamless loop is closed in two steps. The graph is first run in over the time before the loop, so that its
// simulations are under way in the first frame. The end of the loop then fades into the end of that run-in. The last
// frame is therefore the one that really came before the first.

const (
	minRunInSeconds = 4
	maxRunInSeconds = 60
	maxFadeSeconds  = 1
)

// closure says how a loop is closed. The zero closure leaves it open.
type closure struct {
	loop  Range
	runIn int // the number of frames that are drawn before the loop
	fade  int // the number of frames at the end of the loop that fade into the run-in
}

func newClosure(loop Range, fps float64) closure {
	frames := func(seconds float64) int { return max(int(math.Round(seconds*fps)), 1) }
	return closure{
		loop:  loop,
		runIn: min(max(loop.count(), frames(minRunInSeconds)), frames(maxRunInSeconds)),
		fade:  min(loop.count()/2, frames(maxFadeSeconds)),
	}
}

// start returns the first frame that a graph with state draws.
func (c closure) start() int { return c.loop.First - c.runIn }

// partner returns the frame of the run-in into which a frame of the loop fades, and the share of that frame.
// The share is 0 if the frame does not fade.
func (c closure) partner(frame int) (partner int, share float64) {
	faded := frame - (c.loop.Last - c.fade)
	if faded <= 0 || c.fade == 0 {
		return 0, 0
	}
	return frame - c.loop.count(), expr.Smooth.Progress(float64(faded) / float64(c.fade))
}

// partners returns the frames of the run-in that some frames of the loop need. The range may be empty.
func (c closure) partners(frames Range) Range {
	if c.fade == 0 {
		return Range{First: 1}
	}
	return Range{max(frames.First, c.loop.Last-c.fade+1) - c.loop.count(), frames.Last - c.loop.count()}
}

// fadeSink keeps the frames of the run-in in a temporary file, and mixes them into the last frames of the loop on
// their way to another sink.
type fadeSink struct {
	sink
	job    *resolvedJob
	done   <-chan struct{}
	file   *os.File
	kept   Range
	stored []chan struct{} // Each is closed when its frame is in the file.
}

// withFade returns the sink that closes the job's loop, or out itself if the job has no frame to fade.
func (r *resolvedJob) withFade(ctx context.Context, out sink) (_ sink, remove func(), err error) {
	s := &fadeSink{sink: out, job: r, done: ctx.Done(), kept: r.closure.partners(r.frames)}
	if s.kept.count() <= 0 {
		return out, func() {}, nil
	}
	if s.file, err = os.CreateTemp("", "weft-loop-"); err != nil {
		return nil, nil, err
	}
	// The name is removed now, so that a crash leaves nothing behind. Windows refuses that, so remove tries again.
	_ = os.Remove(s.file.Name())
	for range s.kept.count() {
		s.stored = append(s.stored, make(chan struct{}))
	}
	return s, func() {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}, nil
}

// offset returns where a frame of the run-in starts in the file.
func (s *fadeSink) offset(frame int) int64 {
	return int64(frame-s.kept.First) * int64(s.job.Size.X*s.job.Size.Y*s.job.encoding.PixelBytes())
}

func (s *fadeSink) write(frame int, bands iter.Seq[[]byte]) error {
	if frame <= s.kept.Last {
		return s.keep(frame, bands)
	}
	partner, share := s.job.closure.partner(frame)
	if share == 0 {
		return s.sink.write(frame, bands)
	}
	select {
	case <-s.stored[partner-s.kept.First]:
	case <-s.done:
		return context.Canceled
	}
	var readErr error
	err := s.sink.write(frame, func(yield func([]byte) bool) {
		at := s.offset(partner)
		for rows := range bands {
			mixed := make([]byte, len(rows))
			_, readErr = s.file.ReadAt(mixed, at)
			if readErr != nil {
				return
			}
			at += int64(len(rows))
			crossFade(mixed, rows, share, s.job.encoding)
			if !yield(mixed) {
				return
			}
		}
	})
	return cmp.Or(readErr, err)
}

func (s *fadeSink) keep(frame int, bands iter.Seq[[]byte]) error {
	at := s.offset(frame)
	for rows := range bands {
		if _, err := s.file.WriteAt(rows, at); err != nil {
			return fmt.Errorf("cannot keep the frames that close the loop: %w", err)
		}
		at += int64(len(rows))
	}
	close(s.stored[frame-s.kept.First])
	return nil
}

// crossFade replaces the pixels of to with a mix in which they have a share, and those of from have the rest.
func crossFade(to, from []byte, share float64, enc engine.Encoding) {
	size := enc.PixelBytes()
	for at := 0; at < len(to); at += size {
		if bytes.Equal(to[at:at+size], from[at:at+size]) {
			continue
		}
		a := decodePixel(to[at:], enc)
		b := decodePixel(from[at:], enc)
		alpha := share*a[3] + (1-share)*b[3]
		colourShare := share
		if enc != engine.LinearHalf && alpha > 0 {
			colourShare = share * a[3] / alpha // Straight colours count by their alpha.
		}
		for i := range 3 {
			a[i] = colourShare*a[i] + (1-colourShare)*b[i]
		}
		a[3] = alpha
		encodePixel(to[at:], a, enc)
	}
}

func decodePixel(pixel []byte, enc engine.Encoding) (channels [4]float64) {
	for i := range channels {
		switch enc {
		case engine.Straight8:
			channels[i] = float64(pixel[i])
		case engine.Straight16:
			channels[i] = float64(binary.BigEndian.Uint16(pixel[2*i:]))
		case engine.LinearHalf:
			channels[i] = float64(float16.Frombits(binary.LittleEndian.Uint16(pixel[2*i:])).Float32())
		}
	}
	return channels
}

func encodePixel(pixel []byte, channels [4]float64, enc engine.Encoding) {
	for i, level := range channels {
		switch enc {
		case engine.Straight8:
			pixel[i] = byte(level + 0.5)
		case engine.Straight16:
			binary.BigEndian.PutUint16(pixel[2*i:], uint16(level+0.5))
		case engine.LinearHalf:
			binary.LittleEndian.PutUint16(pixel[2*i:], float16.Fromfloat32(float32(level)).Bits())
		}
	}
}
