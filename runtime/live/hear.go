package live

import (
	"github.com/weft/weft/runtime/plan"
)

// inputDelay is how far, in samples, Hear stays behind the audio input, which comes in blocks.
const inputDelay = maxDrift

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
