package live

import (
	"context"
	"slices"
	"time"
)

// scanInterval is how soon a device that comes or goes is noticed.
const scanInterval = time.Second

// scanDevices opens and closes devices, to match what is wanted and what is connected. When ctx is done it
// closes them all.
func (h *Hub) scanDevices(ctx context.Context) {
	ticker := time.NewTicker(scanInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-h.scanNow:
		case <-ctx.Done():
			h.syncDevices(ctx, Status{}, needs{})
			return
		}
		h.mu.Lock()
		status := h.status
		needs := h.needs
		needs.midi = needs.midi || h.planned.midi
		h.mu.Unlock()
		h.syncDevices(ctx, status, needs)
	}
}

// requestScan makes the next scan start at once, and does not wait for it.
func (h *Hub) requestScan() { wake(h.scanNow) }

// wake signals the goroutine that receives from a channel with room for one signal. It never blocks.
func wake(signals chan<- struct{}) {
	select {
	case signals <- struct{}{}:
	default:
	}
}

func (h *Hub) syncDevices(ctx context.Context, s Status, n needs) {
	// The document is about to use a control that was just learned, so its device stays open until then.
	awaitsMapping := len(h.ports) > 0 && ctx.Err() == nil && h.justLearned()
	h.syncMIDI(n.midi || s.Learning || s.FollowClock || awaitsMapping)
	h.syncOSC(s.Settings)
	h.syncTrack(ctx, n.audio)
	h.syncClips(ctx)
	h.syncSpeaker((s.TrackSeconds > 0 || h.clips.audible()) && !s.Mute && !s.Listen)
	h.syncInput(s.Settings)
	h.syncFeedback(s.Settings)
	h.findHeardTempo()
}

func (h *Hub) justLearned() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return time.Since(h.learnedAt) < 2*scanInterval
}

// publish sets a field of the status, and reports it if its value is new.
func publish[T comparable](h *Hub, field *T, v T) {
	h.update(func() bool {
		was := *field
		*field = v
		return was != v
	})
}

// publishNames is publish for a list of names.
func (h *Hub) publishNames(field *[]string, names []string) {
	h.update(func() bool {
		was := *field
		*field = names
		return !slices.Equal(was, names)
	})
}

// errorText returns "" for nil.
func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
