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
			h.recorded = nil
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

// record adds sound to the end of h.recorded, and drops as much from its start.
func (h *Hub) record(pcm []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.recorded == nil {
		h.recorded = make([]byte, analysedBytes)
	}
	if h.status.FollowSound {
		h.heard.add(pcm, time.Now())
	}
	h.inputLog.add(pcm)
	pcm = pcm[max(len(pcm)-analysedBytes, 0):]
	kept := copy(h.recorded, h.recorded[len(pcm):])
	copy(h.recorded[kept:], pcm)
}
