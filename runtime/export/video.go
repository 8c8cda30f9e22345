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

// streamSink writes the pixels of each frame as they are, with no header.
type streamSink struct{ to io.Writer }

func (s streamSink) write(_ int, bands iter.Seq[[]byte]) error {
	for rows := range bands {
		if _, err := s.to.Write(rows); err != nil {
			return err
		}
	}
	return nil
}

func (streamSink) commit() error { return nil }
func (streamSink) discard()      {}

// videoSink streams the frames to ffmpeg, which writes the video to a temporary file.
type videoSink struct {
	streamSink
	temp   *atomicfile.TempFile
	kill   func()
	finish func() error // finish waits for ffmpeg to end.
}

func (r *resolvedJob) openVideo(ctx context.Context) (sink, error) {
	temp, err := atomicfile.NewTempFile(r.Output)
	if err != nil {
		return nil, err
	}
	ctx, kill := context.WithCancel(ctx)
	w, err := encode.NewVideoWriter(ctx, temp.Name, encode.Video{
		Codec:    r.format.codec,
		Size:     r.Size,
		Depth:    r.Depth,
		FPS:      r.FPS,
		Opaque:   r.Opaque,
		Quality:  r.Quality,
		Audio:    r.Audio,
		Start:    r.audioStart,
		Duration: float64(r.frames.count()) / r.FPS,
	})
	if err != nil {
		kill()
		temp.Discard()
		return nil, fmt.Errorf("cannot write %s: %w", r.Output, err)
	}
	finish := sync.OnceValue(func() error {
		if err := w.Close(); err != nil {
			reason := strings.ReplaceAll(err.Error(), "file:"+temp.Name, r.Output)
			return fmt.Errorf("cannot write %s: %s", r.Output, reason)
		}
		return nil
	})
	return &videoSink{streamSink: streamSink{w}, temp: temp, kill: kill, finish: finish}, nil
}

func (v *videoSink) write(frame int, bands iter.Seq[[]byte]) error {
	if err := v.streamSink.write(frame, bands); err != nil {
		return cmp.Or(v.finish(), err)
	}
	return nil
}

func (v *videoSink) commit() error {
	if err := v.finish(); err != nil {
		return err
	}
	return v.temp.Commit()
}

func (v *videoSink) discard() {
	v.kill()
	_ = v.finish() // If the job failed, it has its error already.
	v.temp.Discard()
}
