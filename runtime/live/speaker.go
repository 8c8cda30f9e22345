package live

func (h *Hub) keepSpeaker(wanted bool) {
	if h.speaker != nil && (!wanted || !h.speaker.Running()) {
		h.speaker.Close()
		h.speaker = nil
	}
	var err error
	if wanted && h.speaker == nil {
		h.speaker, err = h.drivers.Audio.Play(h.fill)
	}
	publish(h, &h.status.SpeakerFault, message(err))
}

func (h *Hub) fill(pcm []byte) {
	h.mu.Lock()
	track, from := h.track, h.playhead.next
	sounds := track != nil && from < h.playhead.until
	if sounds {
		h.playhead.next += int64(len(pcm) / sampleBytes)
	}
	h.mu.Unlock()
	if clear(pcm); sounds {
		track.read(pcm, from)
	}
}

// playhead is where in the track the speakers are, in samples.
type playhead struct {
	next  int64
	until int64 // where they fall silent unless another frame is drawn
}

// maxDrift is how far the speakers may be from the picture before they jump, which clicks.
const maxDrift = SampleRate / 15

func (p *playhead) follow(sample int64, playing bool) {
	if !playing || max(p.next-sample, sample-p.next) > maxDrift {
		p.next = sample
	}
	if p.until = sample; playing {
		p.until += 2 * SampleRate
	}
}
