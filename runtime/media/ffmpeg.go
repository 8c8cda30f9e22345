package media

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"slices"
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
	cmd   *exec.Cmd
	out   io.Reader
	log   FFmpegLog
	frame []byte // the last one read
}

// newPipe prepares an ffmpeg that writes frames of the source's size and layout.
func newPipe(ctx context.Context, s Source, args []string) *framePipe {
	layout, pixelBytes := s.Video.Planes.format()
	args = slices.Concat(
		[]string{"-v", "repeat+level+warning", "-nostdin", "-nostats"},
		args,
		[]string{"-f", "rawvideo", "-pix_fmt", layout, "pipe:1"},
	)
	p := &framePipe{cmd: exec.CommandContext(ctx, "ffmpeg", args...), frame: make([]byte, pixelBytes*s.Width*s.Height)}
	p.cmd.Stderr = &p.log
	return p
}

func (p *framePipe) start() (err error) {
	p.out, err = p.cmd.StdoutPipe()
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
func (p *framePipe) next() error {
	_, err := io.ReadFull(p.out, p.frame)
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
