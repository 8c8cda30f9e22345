package media

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
)

// aheadPixels bounds the frames of a sequence that are decoded before they are asked for.
const aheadPixels = 32 << 20

// sequenceReader reads numbered pictures. One core decodes a picture, so while the frames are asked for
// in order it sets others to work on those that follow.
type sequenceReader struct {
	Source
	paths  []string
	next   int // the frame after the last one read
	coming []comingFrame
}

type comingFrame struct {
	number int
	texels func() ([]byte, error)
}

func (r *sequenceReader) read(_ context.Context, frame int) (texels []byte, err error) {
	if r.paths == nil {
		if r.paths, err = r.files(); err != nil {
			return nil, unnamed(err)
		}
	}
	if len(r.paths) < r.Frames {
		return nil, errChanged
	}
	i := slices.IndexFunc(r.coming, func(f comingFrame) bool { return f.number == frame })
	if i < 0 {
		r.coming = []comingFrame{r.start(frame)}
	}
	r.coming = slices.Delete(r.coming, 0, max(i, 0))
	if i >= 0 || frame == r.next && frame > 0 {
		for ahead := min(runtime.GOMAXPROCS(0)/2, aheadPixels/(r.Width*r.Height), r.Frames-1); len(r.coming) <= ahead; {
			r.coming = append(r.coming, r.start((frame+len(r.coming))%r.Frames))
		}
	}
	r.next = frame + 1
	return r.coming[0].texels()
}

func (r *sequenceReader) start(frame int) comingFrame {
	s, path := r.Source, r.paths[frame]
	texels := sync.OnceValues(func() ([]byte, error) {
		texels, err := s.decodePicture(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(path), unnamed(err))
		}
		return texels, nil
	})
	go func() { _, _ = texels() }() // the result is kept for read
	return comingFrame{frame, texels}
}

func (r *sequenceReader) close() { r.paths, r.coming = nil, nil }
