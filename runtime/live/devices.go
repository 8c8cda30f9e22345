package live

import (
	"context"
	"slices"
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
	h.syncMIDI(n.midi || s.Learning || s.FollowClock || len(h.ports) > 0 && ctx.Err() == nil && h.justLearned())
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
