package live

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"

	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

const (
	// knotSamples is the distance between knots, which are the samples at which a clip's position and volume are worked
	// out. Both are interpolated linearly between knots.
	knotSamples = 147
	// maxSoundRate is the speed above which a change of position counts as a cut.
	maxSoundRate = 16
	// pageSamples is how much of a clip's sound is read at once.
	pageSamples = 4096
)

// ClipSound is the decoded sound of a video. It is for one goroutine at a time.
type ClipSound struct {
	track   *Track
	seconds float64 // the length of the video's pictures, at which it loops
	page    [pageSamples * sampleBytes]byte
	first   int64 // the sample with which page starts
}

// OpenClipSound decodes the sound of a video. A fault in the file, or a lack of sound, is a diag.List.
func OpenClipSound(ctx context.Context, source media.Source) (*ClipSound, error) {
	track, err := OpenTrack(ctx, source.Path)
	if err != nil {
		return nil, err
	}
	clip := source.Play()
	defer clip.Close()
	select {
	case <-clip.Opened():
	case <-ctx.Done():
		track.Close()
		return nil, ctx.Err()
	}
	seconds := cmp.Or(clip.Length(media.Playhead{}), float64(track.samples)/SampleRate)
	return &ClipSound{track: track, seconds: seconds, first: math.MinInt32}, nil
}

// Close frees the sound, which may be nil.
func (s *ClipSound) Close() {
	if s != nil {
		s.track.Close()
	}
}

// at returns both channels at a position between samples, by cubic interpolation.
func (s *ClipSound) at(position float64) (stereo [2]float64) {
	const taps = 4
	whole := math.Floor(position)
	first := int64(whole) - 1
	if first < s.first || first+taps > s.first+pageSamples {
		s.first = first - pageSamples/2 // The sound may be played in either direction.
		clear(s.page[:])
		s.track.read(s.page[:], s.first)
	}
	t := position - whole
	for channel := range stereo {
		var p [taps]float64
		for i := range p {
			p[i] = float64(sampleValue(s.page[(int(first-s.first)+i)*sampleBytes+2*channel:]))
		}
		cubic := t * (2*p[0] - 5*p[1] + 4*p[2] - p[3] + t*(3*(p[1]-p[2])+p[3]-p[0]))
		stereo[channel] = p[1] + t*(p[2]-p[0]+cubic)/2
	}
	return stereo
}

// Mixer adds the sound of a plan's clips to that of the project. It is for one goroutine at a time.
type Mixer struct {
	Values *plan.Values
	Clips  []*plan.Feed // from Values.SoundingClips
	Sounds map[media.Source]*ClipSound

	sum []float64
}

// Mix fills pcm, from the sample with the number first, with a track and the clips. The track may be nil. The clock
// gives the frame rate and the earlier laps. The result does not depend on how the samples are split among calls.
func (m *Mixer) Mix(pcm []byte, track *Track, first int64, clock plan.Clock) {
	clear(pcm)
	if track != nil {
		track.read(pcm, first)
	}
	if len(m.Clips) == 0 {
		return
	}
	m.sum = m.sum[:0]
	for i := 0; i+1 < len(pcm); i += 2 {
		m.sum = append(m.sum, float64(sampleValue(pcm[i:])))
	}
	end := first + int64(len(pcm)/sampleBytes)
	for _, feed := range m.Clips {
		for knot := first - first%knotSamples; knot < end && m.Sounds[feed.Source] != nil; knot += knotSamples {
			m.addClip(feed, knot, first, end, clock)
		}
	}
	for i, level := range m.sum {
		binary.LittleEndian.PutUint16(pcm[2*i:], uint16(int16(math.Round(min(max(level, -32768), 32767)))))
	}
}

// addClip adds a clip's sound from one knot to the next, where that lies between the samples first and end.
func (m *Mixer) addClip(feed *plan.Feed, knot, first, end int64, clock plan.Clock) {
	clockAt := func(sample int64) plan.Clock {
		frame, offset := math.Modf(float64(sample) / SampleRate * clock.FPS)
		return plan.Clock{Frame: int(frame), Offset: offset, FPS: clock.FPS, Played: clock.Played}
	}
	from := clockAt(knot)
	to := clockAt(knot + knotSamples)
	volume := m.Values.Volume(feed, from)
	fade := (m.Values.Volume(feed, to) - volume) / knotSamples
	if volume == 0 && fade == 0 {
		return
	}
	at := m.Values.Playhead(feed, from)
	step := (m.Values.Playhead(feed, to).Seconds - at.Seconds) / knotSamples
	if math.Abs(step) > maxSoundRate/float64(SampleRate) {
		return
	}
	sound := m.Sounds[feed.Source]
	place := func(i int64) float64 {
		moved := at
		moved.Seconds += float64(i)*step - media.PlayheadSlack
		seconds, _ := moved.Place(sound.seconds)
		return seconds * SampleRate
	}
	for i := max(first-knot, 0); i < min(knotSamples, end-knot); i++ {
		position := place(i)
		if position == place(i+1) {
			continue // A frame that is held is silent.
		}
		for channel, level := range sound.at(position) {
			m.sum[2*(knot+i-first)+int64(channel)] += level * (volume + float64(i)*fade)
		}
	}
}
