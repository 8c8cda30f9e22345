package engine

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

// feed is the state behind a texture that the host fills. It passes with the texture from stage to stage.
type feed struct {
	fault   error // why a file could not be decoded
	text    media.Text
	clip    *media.Clip
	camera  *media.Camera // nil while it is off
	device  int           // the camera's number
	shown   int           // the frame in the texture; -1 for none
	pending bool          // a later frame will show more, even if the clock stands
}

func (f *feed) close() {
	if f != nil && f.clip != nil {
		f.clip.Close()
	}
	if f != nil && f.camera != nil {
		f.camera.Close()
		f.camera = nil
	}
}

// readAhead does the slow part of a plan's feeds, so that loading it does not hold up the frames.
func readAhead(p *plan.Plan) {
	for _, t := range p.Textures {
		switch {
		case t.Feed == nil || t.Feed.Moves():
		case t.Feed.Kind == media.TextSource:
			media.FindFonts()
		default:
			_, _ = t.Feed.Decode() // a fault comes again when the plan is loaded
		}
	}
}

func (e *Engine) reading(source *plan.Feed) (done func()) {
	return e.doing(Activity{Node: source.Node, Span: source.Span, What: "reading " + source.Path, Allowance: 2 * shaderAllowance})
}

// startFeed gives a new texture its first contents. A file that is damaged fails the frames, not the plan,
// so that the fault is laid to its node alone.
func (s *stage) startFeed(t *texture, source *plan.Feed) error {
	t.feed = &feed{shown: -1}
	switch {
	case source.Moves():
		t.feed.clip = source.Play()
		return nil
	case source.Kind == media.TextSource:
		return nil
	}
	return s.engine.loadStill(t, source)
}

func (e *Engine) loadStill(t *texture, source *plan.Feed) error {
	defer e.reading(source)()
	parts, err := source.Decode()
	if t.feed.fault = err; err != nil {
		return nil
	}
	return e.uploadTexels(t.read(), parts[source.Part])
}

// updateFeeds brings text, video and cameras to a frame.
func (s *stage) updateFeeds(f Frame) error {
	for i, t := range s.textures {
		if t.feed == nil {
			continue
		}
		source := s.plan.Textures[i].Feed
		c, err := controls{source, s.values}, t.feed.fault
		switch {
		case source.Kind == media.TextSource:
			if text := c.text(); text != t.feed.text {
				t.feed.text, err = text, t.read().Write(source.DrawText(text))
			}
		case source.Kind == media.CameraSource:
			err = s.updateCamera(t, c, f)
		case source.Moves():
			err = s.updateClip(t, c, f)
		}
		if err != nil {
			return source.Fault(err)
		}
	}
	return nil
}

func (s *stage) updateClip(t *texture, c controls, f Frame) error {
	number := c.frame(f.Clock)
	if f.Await && number != t.feed.shown {
		defer s.engine.reading(c.Feed)()
	}
	frame := t.feed.clip.Frame(number, f.Await)
	t.feed.pending = frame.Number != number
	return s.engine.showFrame(t, frame)
}

// updateCamera obeys the switch only when it is pressed, which no document can do.
func (s *stage) updateCamera(t *texture, c controls, f Frame) error {
	state, button, device := t.feed, c.Controls[effects.CameraSwitch], int(c.number(effects.CameraNumber, 0))
	on := state.camera != nil
	if s.plan.Slots[button].Value.Num == 0 && slices.ContainsFunc(f.Changes, func(ch plan.Change) bool { return ch.Slot == button && ch.Value.Num != 0 }) {
		on = !on
	}
	if state.camera != nil && (!on || device != state.device) {
		state.close()
		state.shown, state.pending = -1, false
		return s.engine.loadStill(t, c.Feed) // another camera, too, waits for a press
	}
	if !on {
		return nil
	}
	if state.camera == nil {
		state.camera, state.device, state.pending = media.OpenCamera(device), device, true
	}
	return s.engine.showFrame(t, state.camera.Frame())
}

func (e *Engine) showFrame(t *texture, frame media.ClipFrame) error {
	if frame.Err != nil || frame.Number == t.feed.shown {
		return frame.Err
	}
	t.feed.shown = frame.Number
	return e.uploadTexels(t.read(), frame.Texels)
}

func (s *stage) feeding() bool {
	return slices.ContainsFunc(s.textures, func(t *texture) bool { return t.feed != nil && t.feed.pending })
}
