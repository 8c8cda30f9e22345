package engine

import (
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// finisher holds what lies between a plan's pictures and the views of them: the passes that a frame
// asks for, the mean of its samples, and viewers.
type finisher struct {
	scene   pass.Scene   // scratch
	overlay *gpu.Texture // the document's picture with Frame.Passes over it
	sampler sampler
	viewers map[effects.ID]*goNode

	picture *gpu.Texture // if set, it stands for the document's picture in this frame
	graded  bool         // picture has had the tone curve
}

func (s *stage) size() image.Point { return image.Pt(s.plan.Width, s.plan.Height) }

// fit makes *t a texture of that size and format.
func (e *Engine) fit(t **gpu.Texture, size image.Point, format string) (err error) {
	desc := plan.TextureDesc{Width: size.X, Height: size.Y, Format: format, Levels: 1}
	if *t != nil && (*t).TextureDesc == desc {
		return nil
	}
	e.drop(t)
	*t, err = e.device.NewTexture(desc)
	return err
}

// drop releases *t, if there is one, and all that is bound to it.
func (e *Engine) drop(t **gpu.Texture) {
	if *t != nil {
		(*t).Release()
		*t = nil
		e.forgetSources()
	}
}

func (e *Engine) forgetSources() {
	e.viewers.forgetSources()
	e.output.canvas.forgetSources()
	e.renderer.Forget()
}

func (e *Engine) releaseFinisher() error {
	e.drop(&e.finisher.overlay)
	e.finisher.sampler.release(e)
	e.encoder.Release()
	return e.renderer.Close()
}

// beginFrame notes what passes written in Go are told of a frame.
func (s *stage) beginFrame(f Frame) {
	e, loop := s.engine, s.plan.Loop
	e.renderer.Resize(s.size())
	e.renderer.NextFrame()
	s.moment = pass.Moment{
		Frame: f.Clock.Frame, Time: f.Clock.Time(loop), DeltaTime: f.Clock.Delta(loop), Again: f.Again, Jitter: e.finisher.sampler.jitter,
	}
}

// geometryTap returns where the geometry that comes with the document's picture can be read.
func (s *stage) geometryTap() (plan.Tap, bool) {
	taps := s.plan.Taps
	if i := slices.IndexFunc(taps, func(t plan.Tap) bool { return t.Node == taps[0].Node && t.Signal == effects.Geometry }); i >= 0 {
		return taps[i], true
	}
	return plan.Tap{}, false
}

// needsOptional reports whether a frame's own passes read something that only optional passes draw.
func (s *stage) needsOptional(f Frame) bool {
	if len(f.Passes) == 0 {
		return false
	}
	tap, _ := s.geometryTap()
	return tap.Optional
}

// finish records what follows the document's picture, which is now complete.
func (s *stage) finish(f Frame) error {
	e, fin := s.engine, &s.engine.finisher
	fin.picture, fin.graded = s.textures[s.plan.Taps[0].Texture].read(), false
	if len(f.Passes) > 0 {
		if err := e.fit(&fin.overlay, s.size(), effects.DefaultFormat); err != nil {
			return err
		}
		fin.scene = pass.Scene{Moment: s.moment, Target: fin.overlay, Picture: fin.picture, GeometryID: -1}
		if tap, ok := s.geometryTap(); ok {
			fin.scene.Geometry = s.textures[tap.Texture].read()
		}
		if err := e.renderer.Run(&fin.scene, f.Passes); err != nil {
			return err
		}
		fin.picture = fin.overlay
	}
	if f.Samples < 2 {
		return nil
	}
	mean, err := fin.sampler.add(s, fin.picture)
	fin.picture, fin.graded = mean, true
	return err
}

// source returns the texture that a shot shows, and what is still to be done to it.
func (sh shot) source(s *stage) (*gpu.Texture, effects.Tone, error) {
	fin, texture, tone := &s.engine.finisher, s.textures[sh.Tap.Texture].read(), s.values.Tone()
	if sh.Ungraded || sh.Tap.Signal != effects.Picture {
		tone = effects.Tone{}
	}
	if sh.Tap == s.plan.Taps[0] {
		if texture = fin.picture; fin.graded {
			tone = effects.Tone{}
		}
	}
	if sh.Through == "" {
		return texture, tone, nil
	}
	err := sh.measure(s, texture, tone)
	return sh.canvas.measured, effects.Tone{}, err
}

// measure records a viewer's passes, which show something about a picture, into the shot's own texture.
func (sh shot) measure(s *stage, picture *gpu.Texture, tone effects.Tone) (err error) {
	e, fin := s.engine, &s.engine.finisher
	if fin.viewers[sh.Through] == nil {
		if fin.viewers[sh.Through], err = e.newGoNode(sh.Through); err != nil {
			return err
		}
	}
	if err := e.fit(&sh.canvas.measured, sh.Size, effects.DefaultFormat); err != nil {
		return err
	}
	e.renderer.NextFrame() // one viewer may serve several views, and is prepared for each
	fin.scene = pass.Scene{Moment: s.moment, Target: sh.canvas.measured, Picture: picture, Measured: true, Tone: tone}
	return e.renderer.Run(&fin.scene, fin.viewers[sh.Through].handles)
}
