package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"strings"
	"sync"

	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/runtime/encode"
)

// stream writes bare frames.
type stream struct{ to io.Writer }

func (s stream) write(_ int, bands iter.Seq[[]byte]) error {
	for rows := range bands {
		if _, err := s.to.Write(rows); err != nil {
			return err
		}
	}
	return nil
}

func (stream) commit() error { return nil }
func (stream) discard()      {}

// video is a stream to ffmpeg, which writes a draft of the output.
type video struct {
	stream
	draft  *atomicfile.Draft
	kill   func()
	finish func() error // waits for ffmpeg to end
}

func (t *task) openVideo(ctx context.Context) (sink, error) {
	draft, err := atomicfile.NewDraft(t.Output)
	if err != nil {
		return nil, err
	}
	ctx, kill := context.WithCancel(ctx)
	w, err := encode.NewVideoWriter(ctx, draft.Name, encode.Video{
		Codec: t.format.codec, Size: t.Size, Depth: t.Depth, FPS: t.FPS, Opaque: t.Opaque, Quality: t.Quality,
		Audio: t.Audio, Start: float64(t.frames.First) / t.FPS, Duration: float64(t.frames.count()) / t.FPS,
	})
	if err != nil {
		kill()
		draft.Discard()
		return nil, fmt.Errorf("cannot write %s: %w", t.Output, err)
	}
	finish := sync.OnceValue(func() error {
		if err := w.Close(); err != nil {
			return fmt.Errorf("cannot write %s: %s", t.Output, strings.ReplaceAll(err.Error(), "file:"+draft.Name, t.Output))
		}
		return nil
	})
	return &video{stream{w}, draft, kill, finish}, nil
}

func (v *video) write(frame int, bands iter.Seq[[]byte]) error {
	if err := v.stream.write(frame, bands); err != nil {
		return cmp.Or(v.finish(), err)
	}
	return nil
}

func (v *video) commit() error {
	if err := v.finish(); err != nil {
		return err
	}
	return v.draft.Commit()
}

func (v *video) discard() {
	v.kill()
	_ = v.finish() // the job has its error already
	v.draft.Discard()
}
