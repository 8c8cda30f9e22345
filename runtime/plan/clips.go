package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/shaders"
)

// defaultSequenceRate is the frames a second of numbered pictures, if their node does not say.
const defaultSequenceRate = 24

// placingDefines returns the defines for samplePlaced in one of the node's passes. The CPU driver loads texels of bytes
// in about half the time that it takes to sample them, and gains nothing for half floats. Loads give the picture of a
// linear sampler that clamps, so the pass must have no other.
func (n *node) placingDefines(pass *effects.Pass) []shaders.Define {
	samplesPlaced := func(h effects.Handle) bool { return h.SamplesPlaced }
	isOther := func(sampler effects.Binding) bool { return sampler.Value != effects.LinearWord }
	file := pictureParam(n.Def)
	isLinear := len(pass.Samplers) > 0 && len(pass.SamplerStates) == 0 && !slices.ContainsFunc(pass.Samplers, isOther)
	places := file != nil && !n.Placeholder && slices.ContainsFunc(n.Def.Handles, samplesPlaced)
	if n.compiler.opts.Traits.Samples || !places || !isLinear {
		return nil
	}
	source, err := media.Probe(fileRequest(n.compiler.graph, n.Node, file, n.filePath(file)))
	if err != nil || source.Kind != media.VideoSource || source.Format != "rgba8unorm" {
		return nil
	}
	return []shaders.Define{{Name: "PLACES_BY_LOADS", Type: shaders.Bool, Value: 1}}
}

// clipControls reads the parameters with which a node steers its clip, at one moment.
type clipControls struct {
	values *Values
	feed   *Feed
	at     moment
}

func (v *Values) clipControls(f *Feed, clock Clock) clipControls {
	base := v.node(f.Node).Timebase
	at := momentAt(base, v.secondsOn(base, clock.Seconds(), clock.FPS), clock.FPS)
	return clipControls{v, f, at}
}

func (c clipControls) number(uniform string, fallback float64) float64 {
	return c.values.numberAt(c.feed.Controls[uniform], c.at, fallback)
}

func (c clipControls) isOn(uniform string) bool { return c.number(uniform, 0) != 0 }

// Playhead returns the place in a feed's clip that is shown in a frame.
func (v *Values) Playhead(f *Feed, clock Clock) media.Playhead {
	c := v.clipControls(f, clock)
	at := media.Playhead{
		In:           c.number(effects.ClipIn, 0),
		Out:          c.number(effects.ClipOut, 0),
		Reverse:      c.isOn(effects.ClipReverse),
		Repeat:       c.number(effects.ClipRepeat, 1) != 0,
		Bounce:       c.isOn(effects.ClipBounce),
		Blend:        c.isOn(effects.ClipBlend),
		SequenceRate: c.number(effects.ClipFPS, defaultSequenceRate),
	}
	if c.isOn(effects.ClipRemap) {
		at.Seconds = c.number(effects.ClipTime, 0)
		return at
	}
	seconds := c.at.seconds
	base := v.node(f.Node).Timebase
	if c.isOn(effects.ClipFree) && !v.isLaunched(base) {
		clock.Frame += clock.Played
		seconds = v.clipControls(f, clock).at.seconds
	}
	played := v.integrate(f.Controls[effects.ClipSpeed], c.number(effects.ClipBegin, 0), seconds, clock.FPS)
	at.Seconds = c.number(effects.ClipStart, 0) + played
	at.PassSeconds = max(c.number(effects.ClipBeats, 0), 0) * 60 / base.Tempo.Rate()
	return at
}

// Volume returns the gain of a clip's own sound in a frame. It is 0 outside the span of the clip's node, and it
// follows the Switches that show the clip.
func (v *Values) Volume(f *Feed, clock Clock) float64 {
	c := v.clipControls(f, clock)
	if !c.isOn(effects.ClipSound) || !v.node(f.Node).Active.Contains(c.at.seconds) {
		return 0
	}
	return max(c.number(effects.ClipVolume, 1), 0) * v.shareOf(v.node(f.Node), clock)
}

// SoundingClips returns the videos that an output shows and whose own sound is switched on, or may be at some time.
func (v *Values) SoundingClips() (feeds []*Feed) {
	for _, t := range v.plan.Textures {
		if f := t.Feed; f != nil && f.Kind == media.VideoSource && !v.node(f.Node).Optional {
			if s := &v.slots[f.Controls[effects.ClipSound]]; s.driven() || s.Value.Or(0) != 0 {
				feeds = append(feeds, f)
			}
		}
	}
	return feeds
}
