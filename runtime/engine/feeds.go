package engine

import (
	"context"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/text"
	"github.com/weft/weft/runtime/plan"
)

// feed is the state behind a texture that the host fills. It passes with the texture from stage to stage.
type feed struct {
	fault   error // why a file could not be decoded
	text    text.Block
	clip    *media.Clip
	camera  *media.Camera // nil while it is off
	device  int           // the camera's number
	shown   int           // the frame in the texture, or media.NoFrame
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
			text.FindFonts(t.Feed.Fonts)
		default:
			_, _ = t.Feed.Decode() // A fault comes again when the plan is loaded.
		}
	}
}

func (e *Engine) reading(source *plan.Feed) (done func()) {
	return e.doing(Activity{
		Node: source.Node, Span: source.Span, What: "reading " + source.Path, Allowance: 2 * shaderAllowance,
	})
}

// startFeed gives a new texture its first contents. A file that is damaged fails the frames, not the plan,
// so that the fault is laid to its node alone.
func (s *stage) startFeed(t *texture, source *plan.Feed) error {
	t.feed = &feed{shown: media.NoFrame}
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
	t.feed.fault = err
	if err != nil {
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
		c := controls{source, s.values}
		err := t.feed.fault
		switch {
		case source.Kind == media.TextSource:
			if block := source.Text(s.values.Get); block != t.feed.text {
				t.feed.text = block
				err = t.read().Write(block.Draw(source.Width, source.Height))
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
	clip, at := t.feed.clip, c.playhead(f.Clock)
	if !f.Await {
		frame, pending := clip.Poll(at)
		t.feed.pending = pending
		return s.engine.showFrame(t, frame)
	}
	<-clip.Opened() // This is no activity with a time limit, because indexing takes as long as the file is.
	defer s.engine.reading(c.Feed)()
	t.feed.pending = false
	return s.engine.showFrame(t, clip.Await(at))
}

// updateCamera obeys the switch only when it is pressed, which no document can do.
func (s *stage) updateCamera(t *texture, c controls, f Frame) error {
	state := t.feed
	button := c.Controls[effects.CameraSwitch]
	device := int(c.number(effects.CameraNumber, 0))
	isPress := func(change plan.Change) bool { return change.Slot == button && change.Value.Num != 0 }
	on := state.camera != nil
	if s.plan.Slots[button].Value.Num == 0 && slices.ContainsFunc(f.Changes, isPress) {
		on = !on
	}
	if state.camera != nil && (!on || device != state.device) {
		state.close()
		state.shown = media.NoFrame
		state.pending = false
		return s.engine.loadStill(t, c.Feed) // Another camera, too, waits for a press.
	}
	if !on {
		return nil
	}
	if state.camera == nil {
		state.camera = media.OpenCamera(device)
		state.device = device
		state.pending = true
	}
	return s.engine.showFrame(t, state.camera.Frame())
}

func (e *Engine) showFrame(t *texture, frame media.ClipFrame) error {
	if frame.Err != nil || frame.Number == t.feed.shown || frame.Number == media.NoFrame {
		return frame.Err
	}
	t.feed.shown = frame.Number
	return e.uploadTexels(t.read(), frame.Texels)
}

func (s *stage) feeding() bool {
	return slices.ContainsFunc(s.textures, func(t *texture) bool { return t.feed != nil && t.feed.pending })
}

// feedWarnings returns what the stage's clips have found wrong with their files so far.
func (s *stage) feedWarnings() (warnings diag.List) {
	for i, t := range s.textures {
		if t.feed != nil && t.feed.clip != nil {
			warnings.Add(clipWarnings(s.plan.Textures[i].Feed, t.feed.clip)...)
		}
	}
	return warnings
}

func clipWarnings(source *plan.Feed, clip *media.Clip) (warnings diag.List) {
	for _, text := range clip.Warnings() {
		warning := diag.Warningf(source.Span, "media", "%s reads %s: %s", source.Node, source.Path, text)
		warning.Node = string(source.Node)
		warnings.Add(warning)
	}
	return warnings
}

// CheckClips finds the faults in a plan's clips that planning does not, such as a file that is cut short.
// It indexes each clip and decodes its first frame, which needs no GPU. It stops early if ctx is done.
func CheckClips(ctx context.Context, p *plan.Plan) (findings diag.List) {
	for _, t := range p.Textures {
		if t.Feed != nil && t.Feed.Moves() {
			findings.Add(checkClip(ctx, t.Feed)...)
		}
	}
	return findings
}

func checkClip(ctx context.Context, source *plan.Feed) diag.List {
	clip := source.Play()
	defer clip.Close()
	select {
	case <-ctx.Done():
		return nil
	case <-clip.Opened():
	}
	if err := clip.Await(media.Playhead{}).Err; err != nil {
		return source.Fault(err)
	}
	return clipWarnings(source, clip)
}
