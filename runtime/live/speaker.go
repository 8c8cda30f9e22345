package live

// syncSpeaker opens or closes the default audio output.
func (h *Hub) syncSpeaker(wanted bool) {
	if h.speaker != nil && (!wanted || !h.speaker.Running()) {
		h.speaker.Close()
		h.speaker = nil
	}
	var err error
	if wanted && h.speaker == nil {
		h.speaker, err = h.drivers.Audio.Play(h.fill)
	}
	publish(h, &h.status.SpeakerFault, errorText(err))
}

// fill gives the audio output the next part of the sound, or silence.
func (h *Hub) fill(pcm []byte) {
	h.mu.Lock()
	track := h.track
	from := h.playhead.next
	audible := from < h.playhead.until
	if audible {
		h.playhead.next += int64(len(pcm) / sampleBytes)
	}
	h.mu.Unlock()
	clear(pcm)
	if audible {
		h.clips.mix(pcm, track, from)
	}
}

// playhead is where in the track the speakers are, in samples.
type playhead struct {
	next  int64
	until int64 // where they fall silent unless another frame is drawn
}

// maxDrift is how far the speakers may be from the picture before they jump to it. A jump makes a click.
const maxDrift = SampleRate / 15

// follow keeps the playhead near the sample of the frame that is being drawn.
func (p *playhead) follow(sample int64, playing bool) {
	if !playing || max(p.next-sample, sample-p.next) > maxDrift {
		p.next = sample
	}
	p.until = sample
	if playing {
		p.until += 2 * SampleRate
	}
}
