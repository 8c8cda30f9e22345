package media

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"

	"github.com/weft/weft/internal/pipesize"
)

// FindFFmpeg returns the path of the ffmpeg program, or an error that says how to get it.
func FindFFmpeg() (string, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", errors.New("video needs the ffmpeg program, which is not on the PATH; get it with " +
			"`sudo apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`, " +
			"or from https://ffmpeg.org/download.html")
	}
	return path, nil
}

// framePipe is a running ffmpeg that writes raw frames.
type framePipe struct {
	cmd *exec.Cmd
	out io.Reader
	log FFmpegLog
}

// newPipe prepares an ffmpeg that writes frames of the source's size and layout.
func newPipe(ctx context.Context, s Source, args []string) *framePipe {
	args = slices.Concat(
		[]string{"-v", "repeat+level+warning", "-nostdin", "-nostats"},
		args,
		// Without "direct", ffmpeg copies each frame into a small buffer, and writes it a piece at a time.
		[]string{"-f", "rawvideo", "-pix_fmt", s.Video.Planes.format(), "-avioflags", "direct", "pipe:1"},
	)
	p := &framePipe{cmd: exec.CommandContext(ctx, "ffmpeg", args...)}
	p.cmd.Stderr = &p.log
	return p
}

func (p *framePipe) start() (err error) {
	p.out, err = p.cmd.StdoutPipe()
	if pipe, ok := p.out.(*os.File); ok {
		pipesize.Enlarge(pipe)
	}
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return p.log.explain(err)
	}
	return nil
}

// startPipe is newPipe and start.
func startPipe(ctx context.Context, s Source, args []string) (*framePipe, error) {
	p := newPipe(ctx, s, args)
	return p, p.start()
}

// next reads a frame. If it fails, ffmpeg has ended.
func (p *framePipe) next(frame []byte) error {
	_, err := io.ReadFull(p.out, frame)
	if err == nil {
		return nil
	}
	if exit := p.stop(); exit != nil {
		err = exit
	}
	return p.log.explain(err)
}

func (p *framePipe) stop() error {
	_ = p.cmd.Process.Kill() // This fails only if ffmpeg has ended.
	return p.cmd.Wait()
}
