package engine

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/text"
	"github.com/weft/weft/runtime/plan"
)

// feed fills a texture from a file, text, stops, a camera or a stream. It stays with its texture from one
// plan to the next.
type feed struct {
	engine  *Engine
	texture *texture

	fault    error // why a file could not be decoded
	text     textFeed
	pose     poseFeed
	value    effects.Value // the curve, the gradient or the path that the texture holds
	clip     *media.Clip
	playhead media.Playhead // the last that the clip was given
	blender  frameBlender
	uploader frameUploader
	levels   plan.LevelRange // those that hold the frame of a clip, or the mix of two
	live     liveFeed
	packed   *gpu.Texture // the last frame as it came, if the GPU has converted it
	shown    int          // the number of the frame in the texture, or media.NoFrame
	pending  bool         // A later frame will show more, even if the clock stands still.
}

func (f *feed) close() {
	if f == nil {
		return
	}
	if f.clip != nil {
		f.clip.Close()
		f.blender.release(f.engine)
		f.uploader.release(f.engine)
	}
	f.live.close()
	f.engine.releaseTexture(&f.packed)
}

// preloadFeeds finds the fonts and decodes the still files of a plan, so that loading it does not delay any frame.
func preloadFeeds(p *plan.Plan) {
	for _, t := range p.Textures {
		switch {
		case t.Feed == nil || t.Feed.Moves() || t.Feed.Kind.IsValue():
		case t.Feed.Kind == media.TextSource:
			text.FindFonts(t.Feed.Fonts)
		case t.Feed.Kind == media.ModelSource || t.Feed.Kind == media.PoseSource:
			_, _ = t.Feed.Model() // Loading the plan reports the same fault.
		default:
			_, _ = t.Feed.Decode() // Loading the plan reports the same fault.
		}
	}
}

func (e *Engine) announceRead(source *plan.Feed) (done func()) {
	return e.announce(Activity{
		Node:       source.Node.Canvas(),
		Span:       source.Span,
		What:       "reading " + source.Path,
		TimeFactor: 2 * shaderAllowance,
	})
}

// start gives a new texture its first contents. A damaged file does not make the load fail. Each frame fails instead,
// so that only the file's node is blamed.
func (f *feed) start(source *plan.Feed) error {
	f.shown = media.NoFrame
	switch {
	case source.Moves():
		f.clip = source.Play()
		return nil
	case source.Kind == media.TextSource, source.Kind.IsValue():
		return nil
	case source.Kind == media.PoseSource:
		return f.startPose(source)
	}
	return f.loadStill(source)
}

func (f *feed) loadStill(source *plan.Feed) error {
	defer f.engine.announceRead(source)()
	texels, err := source.DecodePart(source.Part)
	f.fault = err
	if err != nil {
		return nil
	}
	return f.engine.uploadTexels(f.texture.read(), texels)
}

// updateFeeds updates the textures of text, stops, clips, poses, cameras and streams for a frame.
func (l *loadedPlan) updateFeeds(frame Frame) error {
	m := &l.memory
	values := l.values
	for i, t := range m.textures {
		if t.feed == nil {
			continue
		}
		source := m.plan.Textures[i].Feed
		err := t.feed.fault
		switch {
		case source.Kind == media.TextSource:
			err = l.updateText(plan.TextureID(i))
		case source.Kind.IsValue():
			if value := source.Value(values); !value.Equal(t.feed.value) {
				t.feed.value = value
				err = t.read().Write(source.ValueTexels(value))
			}
		case source.Kind.IsLive():
			err = t.feed.updateLive(source, values, isPressed(m.plan, source.Controls[effects.CameraSwitch], frame))
		case source.Kind == media.PoseSource:
			err = t.feed.updatePose(source, values.Playhead(source, frame.Clock))
		case source.Moves():
			err = l.updateClip(plan.TextureID(i), frame)
		}
		if err != nil {
			return source.Fault(err)
		}
	}
	return nil
}

// show shows a frame of a camera or a stream.
func (f *feed) show(frame media.ClipFrame) error {
	if frame.Err != nil || frame.Number == f.shown || frame.Number == media.NoFrame {
		return frame.Err
	}
	f.shown = frame.Number
	if frame.Packing != (media.Packing{}) {
		return f.unpack(frame)
	}
	return f.engine.uploadTexels(f.texture.read(), frame.Texels)
}

// feedsPending reports whether a feed will have more to show in a later frame, even if the clock stands still.
func (m *memory) feedsPending() bool {
	return slices.ContainsFunc(m.textures, func(t *texture) bool { return t.feed != nil && t.feed.pending })
}

// feedsBlank reports whether a feed has nothing to show yet, but will have.
func (m *memory) feedsBlank() bool {
	return slices.ContainsFunc(m.textures, func(t *texture) bool {
		return t.feed != nil && t.feed.pending && t.feed.shown == media.NoFrame && t.feed.blender.weight == 0
	})
}
