package live

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

// SampleRate is that of all sound in this package, in samples a second.
const SampleRate = 44100

const (
	sampleBytes = 4 // two channels of 16 bits
	maxHours    = 4
)

// Track is a decoded audio file. It waits in a temporary file, so memory does not grow with its length.
type Track struct {
	pcm      *os.File
	samples  int64
	analyser analyser
}

// OpenTrack decodes the sound of any file that ffmpeg reads. A fault in the file is a diag.List.
func OpenTrack(ctx context.Context, path string) (*Track, error) {
	fault := func(reason string) error {
		return diag.List{diag.Errorf(diag.Span{File: path}, "file", "the audio file cannot be read: %s", reason)}
	}
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fault("it is missing")
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, fault("it is not a file")
	}
	program, err := media.FindFFmpeg()
	if err != nil {
		return nil, fault(err.Error())
	}
	t := &Track{}
	if t.pcm, err = os.CreateTemp("", "weft-audio-"); err != nil {
		return nil, err
	}
	_ = os.Remove(t.pcm.Name()) // so that a crash leaves nothing; where an open file must stay, Close removes it
	if err := t.decode(ctx, program, path); err != nil {
		t.Close()
		return nil, cmp.Or(ctx.Err(), fault(err.Error()))
	}
	return t, nil
}

// decode names the file after "file:", so that it is neither an option nor a protocol.
func (t *Track) decode(ctx context.Context, program, path string) error {
	var said bytes.Buffer
	cmd := exec.CommandContext(ctx, program, "-nostdin", "-v", "error", "-protocol_whitelist", "file", "-i", "file:"+path,
		"-map", "0:a:0", "-t", strconv.Itoa(maxHours*3600+1), "-ac", "2", "-ar", strconv.Itoa(SampleRate), "-f", "s16le", "pipe:1")
	cmd.Stdout, cmd.Stderr = t.pcm, &said
	if err := cmd.Run(); err != nil {
		if strings.Contains(said.String(), "matches no streams") {
			return errors.New("it has no sound")
		}
		lines := strings.Split(strings.TrimSpace(said.String()), "\n")
		return errors.New(cmp.Or(strings.TrimPrefix(lines[len(lines)-1], "file:"+path+": "), err.Error()))
	}
	info, err := t.pcm.Stat()
	if err != nil {
		return err
	}
	if t.samples = info.Size() / sampleBytes; t.samples > maxHours*3600*SampleRate {
		return fmt.Errorf("it is longer than %d hours", maxHours)
	}
	return nil
}

// Inputs returns the inputs of a frame, which depend on nothing but its time. The sound starts at
// frame 0, and after its end is silence. A nil Track gives nil. It is for one goroutine at a time.
func (t *Track) Inputs(clock plan.Clock) *plan.Inputs {
	if t == nil {
		return nil
	}
	pcm := make([]byte, analysedBytes)
	// The newest window is centred on the frame, so a beat shows when it is heard and not after.
	t.read(pcm, sampleAt(clock)+bandWindow/2-analysedSamples)
	return &plan.Inputs{Sound: t.analyser.analyse(pcm)}
}

func sampleAt(clock plan.Clock) int64 {
	return int64(math.Round(float64(clock.Frame) / clock.FPS * SampleRate))
}

// read overwrites those of pcm's samples that the track has, given the number of the first.
func (t *Track) read(pcm []byte, first int64) {
	early := min(max(-first*sampleBytes, 0), int64(len(pcm)))
	_, _ = t.pcm.ReadAt(pcm[early:], max(first, 0)*sampleBytes) // the end, or a track just closed, is silence
}

// Close frees the track, which may be nil.
func (t *Track) Close() {
	if t != nil {
		_ = t.pcm.Close()
		_ = os.Remove(t.pcm.Name())
	}
}
