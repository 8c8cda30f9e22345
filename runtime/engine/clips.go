package engine

import (
	_ "embed" // for go:embed
	"math"
	"slices"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

//go:embed wgsl/mix.wgsl
var mixSource string

var mixProgram = sync.OnceValue(func() *shaders.Program { return plan.BuildUtility("mix", mixSource) })

// frameBlender mixes two frames of a clip on the GPU, so that each is uploaded only once.
type frameBlender struct {
	sides  [2]blendedFrame
	weight float64 // of the mix that was last drawn
}

// blendedFrame is one of the two frames of a mix.
type blendedFrame struct {
	texture *gpu.Texture
	number  int
	levels  plan.LevelRange // those that hold it
}

func (b blendedFrame) holds(frame *media.ClipFrame, levels plan.LevelRange) bool {
	return b.texture != nil && b.number == frame.Number && b.levels.Contains(levels)
}

// updateClip shows the frame of a clip that is due. A clip that no pass reads in this frame is not decoded.
func (l *loadedPlan) updateClip(id plan.TextureID, frame Frame) error {
	f := l.memory.textures[id].feed
	source := l.plan.Textures[id].Feed
	f.pending = false
	if l.isUnread(id) {
		l.cueClip(id, frame)
		return nil
	}
	f.playhead = l.values.Playhead(source, frame.Clock)
	levels := l.values.SampledLevels(&l.plan.Textures[id])
	if !frame.Await {
		var polled media.ClipFrame
		polled, f.pending = f.clip.Poll(f.playhead)
		return f.showClip(polled, levels)
	}
	<-f.clip.Opened() // This wait has no time limit, because the time to index a file grows with its length.
	defer f.engine.announceRead(source)()
	return f.showClip(f.clip.Await(f.playhead), levels)
}

// isUnread reports whether spans or Switches keep every pass that reads a texture from running in this frame.
func (l *loadedPlan) isUnread(id plan.TextureID) bool {
	if l.readers == nil {
		l.readers = l.plan.Readers()
	}
	runs := func(pass int) bool { return !l.resting.Rests(pass) }
	return len(l.readers[id]) > 0 && !slices.ContainsFunc(l.readers[id], runs)
}

// cueClip has a clip that is not shown read the frame with which it would start, so that it starts without a delay.
// That is the first frame of its span. Behind a Switch it is the frame that is due, which stays the same if the Switch
// restarts its inputs.
func (l *loadedPlan) cueClip(id plan.TextureID, frame Frame) {
	f := l.memory.textures[id].feed
	source := l.plan.Textures[id].Feed
	n := &l.plan.Nodes[slices.IndexFunc(l.plan.Nodes, func(n plan.Node) bool { return n.Path == source.Node })]
	awaitsLaunch := func(pass int) bool { return l.plan.AwaitsLaunch(&l.plan.Passes[pass]) }
	clock := frame.Clock
	switch {
	case frame.Await:
		return
	case !l.values.IsOn(n.InSpan) && n.Timebase.Retimer == "":
		clock = plan.Clock{Frame: int(math.Ceil(n.Active.Start*clock.FPS - 1e-6)), FPS: clock.FPS}
	case !slices.ContainsFunc(l.readers[id], awaitsLaunch):
		return
	}
	f.playhead = l.values.Playhead(source, clock)
	f.clip.Poll(f.playhead)
}

// showClip puts a frame of a clip, which may be a mix of two, in some mip levels of the feed's texture.
func (f *feed) showClip(frame media.ClipFrame, levels plan.LevelRange) error {
	if frame.Next != nil && frame.Err == nil {
		f.shown = media.NoFrame
		return f.blend(&frame, levels)
	}
	f.blender.weight = 0
	if frame.Err != nil || frame.Number == media.NoFrame || frame.Number == f.shown && f.levels.Contains(levels) {
		return frame.Err
	}
	f.shown = frame.Number
	f.levels = levels
	return f.uploader.fill(f.engine, f.texture.read(), levels, &frame)
}

func (f *feed) blend(frame *media.ClipFrame, levels plan.LevelRange) error {
	e, b, to := f.engine, &f.blender, f.texture.read()
	isHeld := b.sides[0].holds(frame, levels) && b.sides[1].holds(frame.Next, levels)
	if isHeld && b.weight == frame.Weight && f.levels.Contains(levels) {
		return nil
	}
	b.weight = frame.Weight
	f.levels = levels
	if b.sides[1].holds(frame, levels) {
		slices.Reverse(b.sides[:])
	}
	for i, wanted := range []*media.ClipFrame{frame, frame.Next} {
		side := &b.sides[i]
		if side.holds(wanted, levels) {
			continue
		}
		if err := e.ensureTextureOf(&side.texture, to.TextureDesc); err != nil {
			return err
		}
		side.number = wanted.Number
		side.levels = levels
		if err := f.uploader.fill(e, side.texture, levels, wanted); err != nil {
			return err
		}
	}
	return e.recordAndSubmit(func() error { return b.record(e, to, levels) })
}

// record records the draws that mix some levels of the two frames.
func (b *frameBlender) record(e *Engine, to *gpu.Texture, levels plan.LevelRange) (err error) {
	draw := utilityDraw{program: mixProgram(), values: map[string]effects.Value{"weight": effects.Number(b.weight)}}
	for level := levels.First; level <= levels.Last && err == nil; level++ {
		draw.resources = []gpu.Resource{
			{Texture: b.sides[0].texture, Level: level}, {Texture: b.sides[1].texture, Level: level},
		}
		err = e.drawUtility(draw, to, level)
	}
	return err
}

func (b *frameBlender) release(e *Engine) {
	for i := range b.sides {
		e.releaseTexture(&b.sides[i].texture)
	}
}

// clipLengths returns the length in seconds of each node's clip or animation, where that is known.
func (m *memory) clipLengths() (lengths map[graph.NodeID]float64) {
	for i, t := range m.textures {
		if t.feed == nil {
			continue
		}
		seconds := t.feed.pose.duration
		if t.feed.clip != nil {
			seconds = t.feed.clip.Length(t.feed.playhead)
		}
		if seconds > 0 {
			nilmap.Put(&lengths, m.plan.Textures[i].Feed.Node.Original().Canvas(), seconds)
		}
	}
	return lengths
}
