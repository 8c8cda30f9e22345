package export

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"math"
	"os"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

// stereoBytes is the size of one sample of the mix: two channels of 16 bits.
const stereoBytes = 4

// mixSound makes the video's sound track the mix of the project's sound and the clips', if any clip is to be heard.
// The caller must call remove once the video is finished.
func (r *resolvedJob) mixSound(ctx context.Context, p *plan.Plan) (remove func(), err error) {
	remove = func() {}
	if r.Mute || !r.format.Audio {
		return remove, nil
	}
	mixer := live.Mixer{Values: plan.NewValues(p), Sounds: map[media.Source]*live.ClipSound{}}
	for _, feed := range mixer.Values.SoundingClips() {
		if mixer.Sounds[feed.Source] == nil {
			sound, err := live.OpenClipSound(ctx, feed.Source)
			if faults, ok := errors.AsType[diag.List](err); ok {
				r.warn(diag.Warningf(feed.Span, "media", "%s stays silent: %s", feed.Node, faults[0].Message))
				continue
			} else if err != nil {
				return remove, err
			}
			defer sound.Close()
			mixer.Sounds[feed.Source] = sound
		}
		mixer.Clips = append(mixer.Clips, feed)
	}
	if len(mixer.Clips) == 0 {
		return remove, nil
	}
	file, err := os.CreateTemp("", "weft-mix-*.wav")
	if err != nil {
		return remove, err
	}
	r.Audio = file.Name()
	r.audioStart = 0
	remove = func() { _ = os.Remove(file.Name()) }
	return remove, errors.Join(r.writeMix(ctx, file, &mixer), file.Close())
}

// writeMix writes the sound of the job's frames as a WAV file.
func (r *resolvedJob) writeMix(ctx context.Context, file *os.File, mixer *live.Mixer) error {
	const unknownSize = math.MaxUint32 // It lets the file grow past 4 GiB.
	header := struct {
		Riff                 [4]byte
		Size                 uint32
		WaveFormat           [8]byte
		FormatSize           uint32
		Encoding, Channels   uint16
		SampleRate, ByteRate uint32
		SampleBytes, Bits    uint16
		Data                 [4]byte
		DataSize             uint32
	}{
		[4]byte([]byte("RIFF")), unknownSize, [8]byte([]byte("WAVEfmt ")), 16, 1, 2,
		live.SampleRate, live.SampleRate * stereoBytes, stereoBytes, 16, [4]byte([]byte("data")), unknownSize,
	}
	w := bufio.NewWriter(file)
	err := binary.Write(w, binary.LittleEndian, header)
	sampleOf := func(frame int) int64 { return int64(math.Round(float64(frame) / r.FPS * live.SampleRate)) }
	for frame := r.frames.First; frame <= r.frames.Last && err == nil && ctx.Err() == nil; frame++ {
		clock := plan.Clock{Frame: frame, FPS: r.FPS}
		if inputs := r.track.Inputs(clock); inputs != nil {
			mixer.Values.SetInputs(*inputs)
		}
		mixer.Values.Advance(clock)
		pcm := make([]byte, (sampleOf(frame+1)-sampleOf(frame))*stereoBytes)
		mixer.Mix(pcm, r.track, sampleOf(frame), clock)
		_, err = w.Write(pcm)
	}
	return errors.Join(err, ctx.Err(), w.Flush())
}

func (r *resolvedJob) warn(warnings ...diag.Diagnostic) {
	if r.Warn != nil && len(warnings) > 0 {
		placed := diag.List(warnings)
		placed.Place(r.Source)
		r.Warn(placed)
	}
}
