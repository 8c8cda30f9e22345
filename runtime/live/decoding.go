package live

import (
	"context"
	"io/fs"
	"os"

	"github.com/weft/weft/internal/samefile"
)

// decoding is the version of an audio file that was last asked for.
type decoding struct {
	path   string
	file   fs.FileInfo // nil if there was none
	cancel context.CancelFunc
}

// sameVersion also checks that it is the same file, because tools that copy or unpack a file keep its date.
func sameVersion(a, b fs.FileInfo) bool {
	return samefile.Version(a, b) && (a == nil || os.SameFile(a, b))
}

// syncTrack decodes the audio file when it is chosen, and again when it changes or appears.
// The last good version of a file plays on until there is another.
func (h *Hub) syncTrack(ctx context.Context, path string) {
	was := h.decoding
	file, _ := os.Stat(path) // OpenTrack reports the same fault
	if path == was.path && sameVersion(file, was.file) {
		return
	}
	if was.cancel != nil {
		was.cancel()
	}
	if path != was.path {
		h.update(func() bool {
			h.setTrack(nil)
			return true
		})
	}
	h.decoding = decoding{path: path, file: file}
	if path != "" {
		ctx, h.decoding.cancel = context.WithCancel(ctx)
		h.workers.Go(func() { h.decode(ctx, path) })
	}
}

func (h *Hub) decode(ctx context.Context, path string) {
	track, err := OpenTrack(ctx, path)
	var waveform *Waveform
	if err == nil {
		waveform = track.Waveform()
	}
	h.update(func() bool {
		switch {
		case ctx.Err() != nil:
			track.Close()
			return false
		case err != nil:
			h.status.TrackFault = err.Error()
		default:
			h.setTrack(track)
			h.status.Waveform = waveform
		}
		h.requestScan()
		return true
	})
}

// setTrack replaces the track with another, or with nil. The caller holds the lock.
func (h *Hub) setTrack(t *Track) {
	h.track.Close()
	h.track = t
	h.status.TrackSeconds = 0
	h.status.TrackFault = ""
	h.status.Waveform = nil
	if t != nil {
		h.status.TrackSeconds = float64(t.samples) / SampleRate
	}
}
