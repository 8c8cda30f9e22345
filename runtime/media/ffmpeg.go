package media

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
)

// FindFFmpeg returns the path of the ffmpeg program, or an error that says how to get it.
func FindFFmpeg() (string, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", errors.New("video needs the ffmpeg program, which is not on the PATH; get it with `sudo apt install ffmpeg`, " +
			"`brew install ffmpeg` or `winget install ffmpeg`, or from https://ffmpeg.org/download.html")
	}
	return path, nil
}

// framePipe is a running ffmpeg that writes raw frames.
type framePipe struct {
	cmd        *exec.Cmd
	out        io.Reader
	complaints lastWords
	frame      []byte // the last one read
}

func startPipe(ctx context.Context, s Source, args []string) (p *framePipe, err error) {
	layout, pixelBytes := s.Video.Planes.format()
	args = slices.Concat([]string{"-v", "error", "-nostdin"}, args, []string{"-f", "rawvideo", "-pix_fmt", layout, "pipe:1"})
	p = &framePipe{cmd: exec.CommandContext(ctx, "ffmpeg", args...), frame: make([]byte, pixelBytes*s.Width*s.Height)}
	p.cmd.Stderr = &p.complaints
	if p.out, err = p.cmd.StdoutPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, p.complaints.explain(err)
	}
	return p, nil
}

func (p *framePipe) next() error {
	_, err := io.ReadFull(p.out, p.frame)
	if err != nil {
		err = p.complaints.explain(cmp.Or(p.stop(), err))
	}
	return err
}

func (p *framePipe) stop() error {
	_ = p.cmd.Process.Kill() // it fails only if ffmpeg has ended
	return p.cmd.Wait()
}

// lastWords keeps the last line that a program wrote.
type lastWords struct{ line string }

func (w *lastWords) Write(text []byte) (int, error) {
	if said := bytes.TrimSpace(text); len(said) > 0 {
		w.line = string(said[bytes.LastIndexByte(said, '\n')+1:])
	}
	return len(text), nil
}

func (w *lastWords) explain(err error) error {
	if errors.Is(err, exec.ErrNotFound) {
		_, advice := FindFFmpeg()
		return cmp.Or(advice, errors.New("video needs the ffprobe program, which comes with ffmpeg, on the PATH"))
	}
	reason := cmp.Or(w.line, err.Error())
	if i := strings.LastIndex(reason, ": "); i >= 0 {
		reason = reason[i+2:] // what comes before is the file's name again
	}
	return fmt.Errorf("ffmpeg cannot read it (%s)", reason)
}
