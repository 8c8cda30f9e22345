package live

import (
	"slices"
	"time"
)

// The tempo of the live input is looked for in its last heardSeconds, once there are leastHeardSeconds.
const (
	heardSeconds      = 12
	leastHeardSeconds = 4
)

// heardTempo holds the recent loudness of the live input, and the beat that was last found in it.
type heardTempo struct {
	loudness []float64 // of each bucket of samples
	pcm      []byte    // the samples after the last whole bucket
	end      time.Time // when the last whole bucket ended
	beat     Beat      // Its BPM is 0 if no beat was found.
}

// add takes in sound that ends at a time.
func (t *heardTempo) add(pcm []byte, now time.Time) {
	const bucketBytes = bucketSamples * sampleBytes
	t.pcm = append(t.pcm, pcm...)
	whole := len(t.pcm) / bucketBytes * bucketBytes
	for bucket := range slices.Chunk(t.pcm[:whole], bucketBytes) {
		_, rms := measureBucket(bucket)
		t.loudness = append(t.loudness, rms)
	}
	t.pcm = slices.Delete(t.pcm, 0, whole)
	t.loudness = t.loudness[max(len(t.loudness)-heardSeconds*SampleRate/bucketSamples, 0):]
	t.end = now.Add(-time.Duration(len(t.pcm)/sampleBytes) * time.Second / SampleRate)
}

// findHeardTempo looks for the beat in the live input. That takes some milliseconds, so it is done between scans.
func (h *Hub) findHeardTempo() {
	h.mu.Lock()
	loudness := slices.Clone(h.heard.loudness)
	end := h.heard.end
	h.mu.Unlock()
	seconds := float64(len(loudness)) * bucketSeconds
	if seconds < leastHeardSeconds {
		return
	}
	tempo := findTempo(loudness)
	h.update(func() bool {
		if h.heard.loudness == nil {
			return false // The input has been closed meanwhile.
		}
		h.heard.beat = Beat{At: end, Position: tempo.Beat(seconds), BPM: tempo.BPM, Period: 1}
		clockRuns := h.status.FollowClock && end.Sub(h.clock.lastTick) < clockTimeout
		return !clockRuns && h.announceTempo(tempo.BPM)
	})
}
