package live

import (
	"slices"

	"github.com/weft/weft/runtime/plan"
)

const (
	// keptInputBytes is how much of the audio input is kept for Hear.
	keptInputBytes = 2 * SampleRate * sampleBytes
	// inputDelay is how far, in samples, Hear stays behind the audio input, which comes in blocks.
	inputDelay = maxDrift
)

// inputLog is the latest sound of the audio input.
type inputLog struct {
	pcm   []byte
	first int64 // the number of its first sample
}

func (l *inputLog) add(pcm []byte) {
	l.pcm = append(l.pcm, pcm...)
	if len(l.pcm) > 2*keptInputBytes {
		l.first += keptInputBytes / sampleBytes
		l.pcm = slices.Delete(l.pcm, 0, keptInputBytes)
	}
}

func (l *inputLog) end() int64 { return l.first + int64(len(l.pcm)/sampleBytes) }

// read fills the part of pcm that the log has, from the sample with the number first.
func (l *inputLog) read(pcm []byte, first int64) {
	from := max(first, l.first)
	if skipped := int(from-first) * sampleBytes; from < l.end() && skipped < len(pcm) {
		copy(pcm[skipped:], l.pcm[(from-l.first)*sampleBytes:])
	}
}

// Hear fills pcm with the sound up to the end of a frame that is being played, for a stream or a recording. That is the
// audio input if the hub listens to one, and otherwise the sound of the project, even if the speakers are muted.
// cursor is where the last call ended. The sound goes on from there, unless that has drifted from the frame.
func (h *Hub) Hear(pcm []byte, cursor *int64, clock plan.Clock) {
	length := int64(len(pcm) / sampleBytes)
	advance := func(end int64) (first int64) {
		if max(*cursor+length-end, end-*cursor-length) > maxDrift {
			*cursor = end - length
		}
		*cursor += length
		return *cursor - length
	}
	clear(pcm)
	h.mu.Lock()
	if h.status.Listen {
		h.inputLog.read(pcm, advance(h.inputLog.end()-inputDelay))
		h.mu.Unlock()
		return
	}
	track := h.track
	h.mu.Unlock()
	clock.Frame++
	clock.Offset = 0
	first := advance(sampleAt(clock))
	silent := min(max(-first, 0), length)
	h.clips.mix(pcm[silent*sampleBytes:], track, first+silent)
}
