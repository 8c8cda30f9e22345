package live

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

// clipSounds is the hub's Mixer, with the sounds that it has decoded. It has a lock of its own, because the speakers
// hold that while they read files.
type clipSounds struct {
	mu     sync.Mutex
	plan   *plan.Plan
	mixer  Mixer // Its Values are nil if the plan has no video.
	clock  plan.Clock
	totals plan.RunningTotals // They keep a launched clip in step with its picture when the plan changes.
	// stops ends the decoding of each source that has been asked for.
	stops map[media.Source]context.CancelFunc
}

// followPlan takes the plan and the changes of the next frame, and reports whether other clips are then to be heard.
func (c *clipSounds) followPlan(p *plan.Plan, changes []plan.Change) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if p == c.plan && len(changes) == 0 {
		return false
	}
	if p != c.plan {
		c.plan = p
		c.mixer.Values = nil
		isVideo := func(t plan.Texture) bool { return t.Feed != nil && t.Feed.Kind == media.VideoSource }
		if slices.ContainsFunc(p.Textures, isVideo) {
			c.mixer.Values = plan.NewValues(p)
			c.mixer.Values.ShareTotals(c.totals)
		}
	}
	before := c.mixer.Clips
	c.mixer.Clips = nil
	if c.mixer.Values != nil {
		c.mixer.Values.Apply(changes)
		c.mixer.Clips = c.mixer.Values.SoundingClips()
	}
	return !slices.Equal(before, c.mixer.Clips)
}

// follow brings the values that steer the clips to a frame.
func (c *clipSounds) follow(clock plan.Clock, in *expr.Inputs) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clock = clock
	if len(c.mixer.Clips) > 0 || c.mixer.Values != nil && c.plan.HasSwitch() {
		c.mixer.Values.SetInputs(*in)
		c.mixer.Values.Advance(clock)
	}
}

func (c *clipSounds) mix(pcm []byte, track *Track, first int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.mixer.Mix(pcm, track, first, c.clock)
}

// audible reports whether the sound of any clip has been decoded.
func (c *clipSounds) audible() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.mixer.Sounds) > 0
}

// syncClips decodes the sound of each clip that is to be heard, and frees that of the others. When ctx is done it
// frees them all.
func (h *Hub) syncClips(ctx context.Context) {
	c := &h.clips
	c.mu.Lock()
	defer c.mu.Unlock()
	wanted := map[media.Source]bool{}
	for _, feed := range c.mixer.Clips {
		wanted[feed.Source] = ctx.Err() == nil
	}
	maps.DeleteFunc(c.stops, func(source media.Source, stop context.CancelFunc) bool {
		if !wanted[source] {
			stop()
			c.mixer.Sounds[source].Close()
			delete(c.mixer.Sounds, source)
		}
		return !wanted[source]
	})
	for source := range wanted {
		if c.stops[source] == nil && wanted[source] {
			decoding, stop := context.WithCancel(ctx)
			nilmap.Put(&c.stops, source, stop)
			h.workers.Go(func() { h.decodeClip(decoding, source) })
		}
	}
}

func (h *Hub) decodeClip(ctx context.Context, source media.Source) {
	sound, err := OpenClipSound(ctx, source)
	c := &h.clips
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil || ctx.Err() != nil {
		sound.Close() // A video with no sound is silent. The engine reports one that cannot be read.
		return
	}
	nilmap.Put(&c.mixer.Sounds, source, sound)
	h.requestScan()
}

// Audible reports whether the speakers are playing the project's sound or that of a clip.
func (h *Hub) Audible() bool {
	s := h.Status()
	return (s.TrackSeconds > 0 || h.clips.audible()) && !s.Mute && !s.Listen && s.SpeakerFault == ""
}
