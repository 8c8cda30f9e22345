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

// feed is the state behind a texture that no pass draws. It passes with the texture from plan to plan.
type feed struct {
	engine  *Engine
	texture *texture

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
		Node: source.Node.Canvas(), Span: source.Span, What: "reading " + source.Path, Allowance: 2 * shaderAllowance,
	})
}

// start gives a new texture its first contents. A damaged file fails the frames and not the plan, so that only its
// node is blamed.
func (f *feed) start(source *plan.Feed) error {
	f.shown = media.NoFrame
	switch {
	case source.Moves():
		f.clip = source.Play()
		return nil
	case source.Kind == media.TextSource:
		return nil
	}
	return f.loadStill(source)
}

func (f *feed) loadStill(source *plan.Feed) error {
	defer f.engine.reading(source)()
	parts, err := source.Decode()
	f.fault = err
	if err != nil {
		return nil
	}
	return f.engine.uploadTexels(f.texture.read(), parts[source.Part])
}

// updateFeeds brings text, video and cameras to a frame.
func (m *memory) updateFeeds(values *plan.Values, frame Frame) error {
	for i, t := range m.textures {
		if t.feed == nil {
			continue
		}
		source := m.plan.Textures[i].Feed
		c := controls{source, values}
		err := t.feed.fault
		switch {
		case source.Kind == media.TextSource:
			if block := source.Text(values.Get); block != t.feed.text {
				t.feed.text = block
				err = t.read().Write(block.Draw(source.Width, source.Height))
			}
		case source.Kind == media.CameraSource:
			err = t.feed.updateCamera(c, isPressed(m.plan, source.Controls[effects.CameraSwitch], frame))
		case source.Moves():
			err = t.feed.updateClip(c, frame)
		}
		if err != nil {
			return source.Fault(err)
		}
	}
	return nil
}

func (f *feed) updateClip(c controls, frame Frame) error {
	at := c.playhead(frame.Clock)
	if !frame.Await {
		polled, pending := f.clip.Poll(at)
		f.pending = pending
		return f.show(polled)
	}
	<-f.clip.Opened() // This is no activity with a time limit, because indexing takes as long as the file is.
	defer f.engine.reading(c.Feed)()
	f.pending = false
	return f.show(f.clip.Await(at))
}

// isPressed reports whether a frame presses a button. No value in a document can do that.
func isPressed(p *plan.Plan, button plan.SlotID, frame Frame) bool {
	isPress := func(change plan.Change) bool { return change.Slot == button && change.Value.Num != 0 }
	return p.Slots[button].Value.Num == 0 && slices.ContainsFunc(frame.Changes, isPress)
}

// updateCamera shows the camera's latest frame. A press of its switch turns it on or off.
func (f *feed) updateCamera(c controls, pressed bool) error {
	device := int(c.number(effects.CameraNumber, 0))
	on := (f.camera != nil) != pressed
	if f.camera != nil && (!on || device != f.device) {
		f.close()
		f.shown = media.NoFrame
		f.pending = false
		return f.loadStill(c.Feed) // Another camera, too, waits for a press.
	}
	if !on {
		return nil
	}
	if f.camera == nil {
		f.camera = media.OpenCamera(device)
		f.device = device
		f.pending = true
	}
	return f.show(f.camera.Frame())
}

func (f *feed) show(frame media.ClipFrame) error {
	if frame.Err != nil || frame.Number == f.shown || frame.Number == media.NoFrame {
		return frame.Err
	}
	f.shown = frame.Number
	return f.engine.uploadTexels(f.texture.read(), frame.Texels)
}

// feedsPending reports whether a feed will have more to show in a later frame, even if the clock stands still.
func (m *memory) feedsPending() bool {
	return slices.ContainsFunc(m.textures, func(t *texture) bool { return t.feed != nil && t.feed.pending })
}

// feedWarnings returns what the loaded plan's clips have found wrong with their files so far.
func (m *memory) feedWarnings() (warnings diag.List) {
	for i, t := range m.textures {
		if t.feed != nil && t.feed.clip != nil {
			warnings.Add(clipWarnings(m.plan.Textures[i].Feed, t.feed.clip)...)
		}
	}
	return warnings
}

func clipWarnings(source *plan.Feed, clip *media.Clip) (warnings diag.List) {
	for _, text := range clip.Warnings() {
		warning := diag.Warningf(source.Span, "media", "%s reads %s: %s", source.Node, source.Path, text)
		warning.Node = string(source.Node.Canvas())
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
