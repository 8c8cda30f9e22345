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

// sameVersion looks beyond the date, which copying and unpacking tools keep.
func sameVersion(a, b fs.FileInfo) bool {
	return samefile.Version(a, b) && (a == nil || os.SameFile(a, b))
}

// keepTrack decodes the audio file when it is chosen, and again when it changes or turns up.
// The last good version of a file plays on until there is another.
func (h *Hub) keepTrack(ctx context.Context, path string) {
	was := h.decoding
	file, _ := os.Stat(path) // decoding says what is wrong
	if path == was.path && sameVersion(file, was.file) {
		return
	}
	if was.cancel != nil {
		was.cancel()
	}
	if path != was.path {
		h.update(func() bool { h.setTrack(nil); return true })
	}
	if h.decoding = (decoding{path: path, file: file}); path != "" {
		ctx, h.decoding.cancel = context.WithCancel(ctx)
		h.workers.Go(func() { h.decode(ctx, path) })
	}
}

func (h *Hub) decode(ctx context.Context, path string) {
	track, err := OpenTrack(ctx, path)
	h.update(func() bool {
		switch {
		case ctx.Err() != nil:
			track.Close()
			return false
		case err != nil:
			h.status.TrackFault = err.Error()
		default:
			h.setTrack(track)
		}
		return h.rouse(true)
	})
}

// setTrack needs the lock.
func (h *Hub) setTrack(t *Track) {
	h.track.Close()
	h.track, h.status.TrackSeconds, h.status.TrackFault = t, 0, ""
	if t != nil {
		h.status.TrackSeconds = float64(t.samples) / SampleRate
	}
}
