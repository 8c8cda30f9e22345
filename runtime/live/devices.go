package live

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"time"
)

// scanEvery is how soon a device that comes or goes is noticed.
const scanEvery = time.Second

// keep opens and closes devices, to match what is wanted and what is there, until ctx is done.
func (h *Hub) keep(ctx context.Context) {
	scan := time.NewTicker(scanEvery)
	defer scan.Stop()
	for {
		select {
		case <-scan.C:
		case <-h.kick:
		case <-ctx.Done():
			h.match(ctx, Status{}, needs{})
			return
		}
		h.mu.Lock()
		status, needs := h.status, h.needs
		h.mu.Unlock()
		h.match(ctx, status, needs)
	}
}

func (h *Hub) match(ctx context.Context, s Status, n needs) {
	// A control that has been learned is about to be needed, so its device stays open meanwhile.
	h.keepMIDI(n.midi || s.Learning || s.FollowClock || len(h.ports) > 0 && ctx.Err() == nil && h.justLearned())
	h.keepOSC(s.Settings)
	h.keepTrack(ctx, n.audio)
	h.keepSpeaker(s.TrackSeconds > 0 && !s.Mute && !s.Listen)
	h.keepInput(s.Settings)
}

func (h *Hub) justLearned() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return time.Since(h.learned) < 2*scanEvery
}

// publish sets a field of the status.
func publish[T comparable](h *Hub, field *T, v T) {
	h.update(func() bool {
		was := *field
		*field = v
		return was != v
	})
}

func (h *Hub) publishNames(field *[]string, names []string) {
	h.update(func() bool {
		was := *field
		*field = names
		return !slices.Equal(was, names)
	})
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// openPort is a MIDI device that is being read.
type openPort struct {
	io.ReadCloser
	lost atomic.Bool
}

func (h *Hub) keepMIDI(wanted bool) {
	ports, fault := h.drivers.MIDI.Ports()
	for port, open := range h.ports {
		if !wanted || open.lost.Load() || !slices.Contains(ports, port) {
			_ = open.Close() // it was only read
			delete(h.ports, port)
		}
	}
	var names []string
	for _, port := range ports {
		if names = append(names, port.Name); !wanted || h.ports[port] != nil {
			continue
		}
		wire, err := h.drivers.MIDI.Open(port)
		if err != nil {
			fault = errors.Join(fault, fmt.Errorf("%s cannot be opened: %w", port.Name, err))
			continue
		}
		open := &openPort{ReadCloser: wire}
		h.ports[port] = open
		h.workers.Go(func() { h.readMIDI(open) })
	}
	h.publishNames(&h.status.MIDI, names)
	publish(h, &h.status.MIDIFault, message(fault))
}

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

// decoding is the version of an audio file that was last asked for.
type decoding struct {
	path     string
	modified int64
	cancel   context.CancelFunc
}

// keepTrack decodes the audio file when it is chosen, and again when it changes or turns up.
func (h *Hub) keepTrack(ctx context.Context, path string) {
	var modified int64
	if info, err := os.Stat(path); err == nil {
		modified = info.ModTime().UnixNano()
	}
	if path == h.decoding.path && modified == h.decoding.modified {
		return
	}
	if h.decoding.cancel != nil {
		h.decoding.cancel()
	}
	h.update(func() bool { return h.setTrack(nil, nil) })
	if h.decoding = (decoding{path: path, modified: modified}); path == "" {
		return
	}
	ctx, h.decoding.cancel = context.WithCancel(ctx)
	h.workers.Go(func() {
		track, err := OpenTrack(ctx, path)
		h.update(func() bool {
			if ctx.Err() != nil {
				track.Close()
				return false
			}
			return h.rouse(h.setTrack(track, err))
		})
	})
}

// setTrack needs the lock, and returns true.
func (h *Hub) setTrack(t *Track, err error) bool {
	h.track.Close()
	h.track, h.status.TrackSeconds, h.status.TrackFault = t, 0, message(err)
	if t != nil {
		h.status.TrackSeconds = float64(t.samples) / SampleRate
	}
	return true
}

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
