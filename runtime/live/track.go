package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/stage"
)

// SampleRate is the rate of all sound in this package, in samples a second.
const SampleRate = stage.SampleRate

const (
	sampleBytes = stage.SampleBytes // two channels of 16 bits
	maxHours    = 4
)

// Track is a decoded audio file. It is kept in a temporary file, so memory does not grow with its length.
type Track struct {
	pcm      *os.File
	samples  int64
	peaks    peaks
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
	// The name is removed now, so that a crash leaves nothing behind. Windows refuses that, so Close tries again.
	_ = os.Remove(t.pcm.Name())
	if err := t.decode(ctx, program, path); err != nil {
		t.Close()
		return nil, cmp.Or(ctx.Err(), fault(err.Error()))
	}
	return t, nil
}

// decode fills the track from a file. The channels are mixed here and not by ffmpeg, which makes mono 3 dB quieter,
// leaves out the low-frequency channel, and refuses layouts that it does not know.
func (t *Track) decode(ctx context.Context, program, path string) error {
	// The path comes after "file:", so that it is neither an option nor a protocol.
	cmd := exec.CommandContext(ctx, program, "-nostdin", "-v", "error", "-protocol_whitelist", "file",
		"-i", "file:"+path, "-map", "0:a:0", "-map_metadata", "-1", "-t", strconv.Itoa(maxHours*3600+1),
		"-ar", strconv.Itoa(SampleRate), "-c:a", "pcm_s16le", "-f", "wav", "pipe:1")
	var log media.FFmpegLog
	cmd.Stderr = &log
	wav, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	storeErr := t.store(wav)
	_ = wav.Close() // this ends ffmpeg, if the sound could not be stored
	runErr := cmd.Wait()
	switch {
	case !errors.Is(storeErr, io.EOF):
		return storeErr
	case runErr != nil && strings.Contains(log.Reason(), "matches no streams"):
		return errors.New("it has no sound")
	case runErr != nil:
		return errors.New(cmp.Or(log.Reason(), runErr.Error()))
	case t.samples > maxHours*3600*SampleRate:
		return fmt.Errorf("it is longer than %d hours", maxHours)
	}
	return nil
}

// store mixes a WAV stream down to stereo, into the track's temporary file. It returns io.EOF at the stream's end.
func (t *Track) store(wav io.Reader) error {
	format, err := readWAVHeader(wav)
	if err != nil {
		return err
	}
	const samplesPerBlock = 16384
	mix := newDownmix(int(format.Channels), format.Mask)
	source := make([]byte, samplesPerBlock*2*len(mix))
	var stereo []byte
	var measured peaks
	for {
		n, err := io.ReadFull(wav, source)
		if err != nil && n == 0 {
			return err
		}
		stereo = mix.apply(stereo[:0], source[:n], &measured)
		if len(mix) != 2 { // A stereo file is played and analysed as it was mixed, even if one side is silent.
			t.peaks = measured
		}
		if _, err := t.pcm.Write(stereo); err != nil {
			return err
		}
		t.samples += int64(len(stereo) / sampleBytes)
	}
}

// Inputs returns the inputs of a frame, which depend on nothing but its time. The sound starts at
// frame 0, and after its end is silence. A nil Track gives nil. It is for one goroutine at a time.
func (t *Track) Inputs(clock plan.Clock) *expr.Inputs {
	if t == nil {
		return nil
	}
	pcm := make([]byte, analysedBytes)
	// The newest window is centred on the frame, so a beat shows when it is heard and not after.
	t.read(pcm, sampleAt(clock)+bandWindow/2-analysedSamples)
	return &expr.Inputs{Sound: t.analyser.analyse(pcm)}
}

func sampleAt(clock plan.Clock) int64 {
	return int64(math.Round(clock.Seconds() * SampleRate))
}

// read fills pcm from the sample with the number first. It leaves alone any part that is outside the track.
func (t *Track) read(pcm []byte, first int64) {
	early := min(max(-first*sampleBytes, 0), int64(len(pcm)))
	n, _ := t.pcm.ReadAt(pcm[early:], max(first, 0)*sampleBytes) // the end, or a track just closed, is silence
	t.peaks.restoreLevel(pcm[early:][:n])
}

// Close frees the track, which may be nil.
func (t *Track) Close() {
	if t != nil {
		_ = t.pcm.Close()
		_ = os.Remove(t.pcm.Name())
	}
}
