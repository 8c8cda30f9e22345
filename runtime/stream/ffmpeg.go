package stream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/pipesize"
	"github.com/weft/weft/runtime/encode"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/stage"
)

// ffmpegRun is one run of ffmpeg that talks to an address.
type ffmpegRun struct {
	*exec.Cmd
	address Address
	log     media.FFmpegLog
}

// newRun prepares a run. The goroutine that starts it must be locked to its thread until the run ends.
func newRun(ctx context.Context, a Address, args ...[]string) *ffmpegRun {
	line := append([]string{"-v", "error", "-nostdin", "-nostats"}, slices.Concat(args...)...)
	r := &ffmpegRun{Cmd: exec.CommandContext(ctx, "ffmpeg", line...), address: a}
	r.Stderr = &r.log
	setLifetime(r.Cmd, a.Kind == Recording) // A recording is finished when its input ends.
	return r
}

// startWith starts a run, once it has enlarged the pipe that carries its pictures.
func (r *ffmpegRun) startWith(pipe io.Closer) error {
	if file, ok := pipe.(*os.File); ok {
		pipesize.Enlarge(file)
	}
	return r.Start()
}

// wait returns why ffmpeg has failed, once it has ended.
func (r *ffmpegRun) wait() error {
	err := r.Wait()
	if err == nil && !r.log.FailedToFinish() {
		return nil
	}
	return errors.New(r.address.redact(cmp.Or(r.log.Reason(), fmt.Sprint(err))))
}

// ffmpegSink encodes frames for a server or a file.
type ffmpegSink struct {
	run   *ffmpegRun
	input io.WriteCloser

	frames  int
	end     float64 // of the last packet
	skipped float64 // the time that is left out of the stream
}

func ffmpegOpener(a Address, bitrate int) (func(context.Context, format) (sink, error), error) {
	_, err := media.FindFFmpeg()
	if err == nil && a.Kind == Recording {
		a.Name, err = recordingPath(a.Name)
	}
	return func(ctx context.Context, f format) (sink, error) {
		output, err := outputArguments(a)
		if err != nil {
			return nil, err
		}
		input := strings.Fields("-f matroska -probesize 32 -analyzeduration 1 -i pipe:0")
		live := encode.Live{Size: f.size, FPS: f.fps, Bitrate: bitrate, Streams: a.Kind != Recording}
		s := &ffmpegSink{run: newRun(ctx, a, input, live.Arguments(), output)}
		s.input, err = s.run.StdinPipe()
		if err == nil {
			err = s.run.startWith(s.input)
		}
		if err != nil {
			return nil, err
		}
		_, _ = s.input.Write(matroskaHeader(f)) // If this fails, so does the writing of the first frame.
		return s, nil
	}, err
}

// outputArguments returns the end of ffmpeg's command line. For a recording, it creates the file.
func outputArguments(a Address) ([]string, error) {
	switch a.Kind {
	case SRT:
		return []string{"-f", "mpegts", "-muxdelay", "0", "-flush_packets", "1", a.url}, nil
	case Recording:
		path, err := createUnused(a.Name)
		// A file in fragments can be played however it was cut off.
		flags := "+frag_keyframe+delay_moov+default_base_moof+write_colr"
		return []string{"-f", "mp4", "-movflags", flags, "-y", "file:" + path}, err
	}
	return []string{"-f", "flv", "-flvflags", "no_duration_filesize", a.url}, nil
}

func (s *ffmpegSink) write(p packet) (received bool, err error) {
	soundStart := p.end - float64(len(p.sound))/float64(soundBytes(1))
	pictureStart := p.end - 1/p.fps
	if s.frames == 0 {
		p.sound = p.sound[max(len(p.sound)-soundBytes(1/p.fps), 0):]
		soundStart = pictureStart
	}
	// A stream leaves out the time in which nobody was receiving, because the next receiver would have to wait that
	// long. A gap of less than two samples only comes from rounding the length of the sound, and must not add up.
	gap := soundStart - s.end
	if gap > 2.0/stage.SampleRate && (s.frames == 0 || s.run.address.Kind != Recording) {
		s.skipped += gap
	}
	s.frames++
	s.end = p.end
	err = writeBlock(s.input, audioTrack, soundStart-s.skipped, p.sound)
	if err == nil {
		err = writeBlock(s.input, videoTrack, pictureStart-s.skipped, p.picture.Pix)
	}
	// Some frames may still be in the pipe, and ffmpeg reads a few before it connects.
	read := s.frames - pipesize.Bytes/(len(p.picture.Pix)+soundBytes(1/p.fps))
	return float64(read) > p.fps/2, err
}

func (s *ffmpegSink) close() error {
	s.input.Close()
	return s.run.wait()
}

// receiveSRT shows the frames of a stream, fitted into a size, until the stream or ctx ends.
func receiveSRT(ctx context.Context, a Address, size image.Point, show func([]byte, media.Packing)) error {
	if _, err := media.FindFFmpeg(); err != nil {
		return err
	}
	input := strings.Fields("-protocol_whitelist srt -f mpegts -flags low_delay -analyzeduration 200000 -i")
	sides := strconv.Itoa(size.X) + ":" + strconv.Itoa(size.Y)
	// The frames' times are not used, and ffmpeg would drop a frame that repeats one.
	filters := "setpts=N/TB,scale=" + sides + ":force_original_aspect_ratio=decrease:" +
		"flags=bicubic+accurate_rnd+full_chroma_int,format=rgba,pad=" + sides + ":-1:-1:black@0"
	output := strings.Fields("-map 0:v:0 -fps_mode passthrough -flush_packets 1 -f rawvideo pipe:1")
	run := newRun(ctx, a, input, []string{a.url, "-vf", filters}, output)
	frames, err := run.StdoutPipe()
	if err == nil {
		err = run.startWith(frames)
	}
	if err != nil {
		return err
	}
	for {
		pixels := make([]byte, 4*size.X*size.Y)
		if _, err := io.ReadFull(frames, pixels); err != nil {
			return cmp.Or(run.wait(), errors.New("the stream has ended"))
		}
		show(pixels, media.Packing{Size: size, Alpha: true})
	}
}
