package live

import "slices"

func (h *Hub) keepInput(s Settings) {
	var names []string
	if s.Browse || s.Listen {
		names, _ = h.drivers.Audio.Inputs() // opening one says what is wrong
	}
	h.publishNames(&h.status.Inputs, names)
	// A sound server moves a stream whose device has gone to another, which may be the room's microphone.
	gone := s.Input != "" && !slices.Contains(names, s.Input)
	if h.input != nil && (!s.Listen || gone || s.Input != h.inputName || !h.input.Running()) {
		h.input.Close()
		h.input = nil
		h.update(func() bool { h.heard = nil; return true })
	}
	var err error
	if s.Listen && h.input == nil {
		h.inputName = s.Input
		h.input, err = h.drivers.Audio.Record(s.Input, h.hear)
	}
	publish(h, &h.status.InputFault, message(err))
	publish(h, &h.status.Listening, h.input != nil)
}

func (h *Hub) hear(pcm []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.heard == nil {
		h.heard = make([]byte, analysedBytes)
	}
	pcm = pcm[max(len(pcm)-analysedBytes, 0):]
	copy(h.heard[copy(h.heard, h.heard[len(pcm):]):], pcm)
}
