package live

import (
	"slices"
	"time"
)

// syncInput lists the audio inputs, and opens or closes the one that the settings name.
func (h *Hub) syncInput(s Settings) {
	var names []string
	if s.Browse || s.Listen {
		names, _ = h.drivers.Audio.Inputs() // Record reports the same fault
	}
	h.publishNames(&h.status.Inputs, names)
	// A sound server moves a stream whose device has gone to another, which may be the room's microphone.
	gone := s.Input != "" && !slices.Contains(names, s.Input)
	if h.input != nil && (!s.Listen || gone || s.Input != h.inputName || !h.input.Running()) {
		h.input.Close()
		h.input = nil
		h.update(func() bool {
			h.inputLog = inputLog{}
			h.heard = heardTempo{}
			return true
		})
	}
	var err error
	if s.Listen && h.input == nil {
		h.inputName = s.Input
		h.input, err = h.drivers.Audio.Record(s.Input, h.record)
	}
	publish(h, &h.status.InputFault, errorText(err))
	publish(h, &h.status.Listening, h.input != nil)
}

// record takes in the next block of the audio input.
func (h *Hub) record(pcm []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.status.FollowSound {
		h.heard.add(pcm, time.Now())
	}
	h.inputLog.add(pcm)
}

// keptInputBytes is the least of the audio input that an inputLog keeps.
const keptInputBytes = 2 * SampleRate * sampleBytes

// inputLog is the latest sound of the audio input. It is empty while no input is open.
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

// latest returns a copy of that many of the newest samples. Silence stands for any that the log lacks.
func (l *inputLog) latest(samples int) []byte {
	pcm := make([]byte, samples*sampleBytes)
	l.read(pcm, l.end()-int64(samples))
	return pcm
}
