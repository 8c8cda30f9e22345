package media

import (
	"bytes"
	"cmp"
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
	cmd *exec.Cmd
	out io.ReadCloser
	y4m bool // The frames come in a YUV4MPEG stream.
	log FFmpegLog
}

// newPipe prepares an ffmpeg that writes frames of the source's size and layout.
func newPipe(ctx context.Context, s Source, args []string) *framePipe {
	p := &framePipe{y4m: s.Video.Planes.fitY4M()}
	// Without "direct", ffmpeg copies each frame into a small buffer, and writes it a piece at a time.
	muxer := []string{"-f", "rawvideo", "-avioflags", "direct"}
	if p.y4m {
		// This muxer takes the rows from the decoder's own frame, where the other has an encoder copy all of it first.
		muxer = []string{"-f", "yuv4mpegpipe", "-strict", "unofficial"}
	}
	args = slices.Concat(
		[]string{"-v", "repeat+level+warning", "-nostdin", "-nostats"},
		args, muxer, []string{"-pix_fmt", s.Video.Planes.format(), "pipe:1"},
	)
	p.cmd = exec.CommandContext(ctx, "ffmpeg", args...)
	p.cmd.Stderr = &p.log
	return p
}

func (p *framePipe) start() error {
	reader, writer, err := newFrameChannel()
	if err != nil {
		return p.log.explain(err)
	}
	defer writer.Close()
	p.cmd.Stdout = writer
	if err := p.cmd.Start(); err != nil {
		_ = reader.Close() // Nothing has been read.
		return p.log.explain(err)
	}
	p.out = reader
	return nil
}

// startPipe is newPipe and start.
func startPipe(ctx context.Context, s Source, args []string) (*framePipe, error) {
	p := newPipe(ctx, s, args)
	return p, p.start()
}

// read reads a frame.
func (p *framePipe) read(frame []byte) error {
	if p.y4m {
		if err := skipToY4MFrame(p.out); err != nil {
			return err
		}
	}
	_, err := io.ReadFull(p.out, frame)
	return err
}

// skipToY4MFrame reads the line that begins a frame, and the stream's header if that comes first.
func skipToY4MFrame(stream io.Reader) error {
	const marker, maxHeader = "FRAME\n", 1024
	text := make([]byte, len(marker))
	_, err := io.ReadFull(stream, text)
	for err == nil && !bytes.HasSuffix(text, []byte(marker)) {
		if len(text) == maxHeader {
			return errors.New("a frame has no header")
		}
		text = append(text, 0)
		_, err = io.ReadFull(stream, text[len(text)-1:])
	}
	return err
}

// next is read, but if it fails, ffmpeg has ended.
func (p *framePipe) next(frame []byte) error {
	err := p.read(frame)
	if err == nil {
		return nil
	}
	_ = p.cmd.Process.Kill() // This fails only if ffmpeg has ended.
	return p.log.explain(cmp.Or(p.wait(), err))
}

// wait waits for ffmpeg to end.
func (p *framePipe) wait() error {
	defer p.out.Close()
	return p.cmd.Wait()
}
