package encode

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/weft/weft/runtime/media"
)

// VideoWriter is a running ffmpeg. It takes the frames' rows in order, in pieces of any size.
type VideoWriter struct {
	io.Writer
	frames io.Closer
	cmd    *exec.Cmd
	log    media.FFmpegLog
	path   string
	video  Video
}

// NewVideoWriter starts to overwrite the file at path. ffmpeg is killed when ctx is done,
// and Close must be called even so.
func NewVideoWriter(ctx context.Context, path string, v Video) (*VideoWriter, error) {
	program, err := media.FindFFmpeg()
	if err != nil {
		return nil, err
	}
	var sound audioStream
	if v.Audio != "" {
		if sound, err = probeAudio(ctx, v.Audio); err != nil {
			return nil, err
		}
	}
	w := &VideoWriter{cmd: exec.CommandContext(ctx, program, v.arguments(path, sound)...), path: path, video: v}
	w.cmd.Stderr = &w.log
	frames, err := w.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	w.Writer = frames
	w.frames = frames
	return w, w.cmd.Start()
}

// Close finishes the file. If a Write has failed, the error from Close gives the reason.
func (w *VideoWriter) Close() error {
	w.frames.Close()
	if err := w.wait(); err != nil {
		return err
	}
	v := w.video
	switch {
	case v.Codec == HAP && (v.Size.X%hapBlock != 0 || v.Size.Y%hapBlock != 0):
		return setMovieSize(w.path, v.Size)
	case v.Codec == GIF && !v.Opaque:
		return clearBetweenFrames(w.path)
	}
	return nil
}

func (w *VideoWriter) wait() error {
	err := w.cmd.Wait()
	if err == nil && !w.log.FailedToFinish() {
		return nil
	}
	return fmt.Errorf("ffmpeg failed: %s", cmp.Or(w.log.Reason(), fmt.Sprint(err)))
}

// Encoders returns the names of the encoders that ffmpeg has.
func Encoders() ([]string, error) {
	program, err := media.FindFFmpeg()
	if err != nil {
		return nil, err
	}
	list, err := exec.Command(program, "-v", "error", "-encoders").Output()
	if err != nil {
		return nil, fmt.Errorf("%s does not run: %w", program, err)
	}
	var names []string
	for line := range strings.Lines(string(list)) {
		if words := strings.Fields(line); len(words) > 1 {
			names = append(names, words[1])
		}
	}
	return names, nil
}
