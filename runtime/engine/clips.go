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
	textures [2]*gpu.Texture
	holds    [2]*byte // the first of the texels in each texture
	weight   float64  // of the mix that was last drawn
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
	if !frame.Await {
		var polled media.ClipFrame
		polled, f.pending = f.clip.Poll(f.playhead)
		return f.showBlended(polled)
	}
	<-f.clip.Opened() // This wait has no time limit, because the time to index a file grows with its length.
	defer f.engine.announceRead(source)()
	return f.showBlended(f.clip.Await(f.playhead))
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

// showBlended is show for a frame that may be a mix of two.
func (f *feed) showBlended(frame media.ClipFrame) error {
	if frame.Next == nil || frame.Err != nil {
		f.blender.weight = 0
		return f.show(frame)
	}
	f.shown = media.NoFrame
	return f.blender.draw(f.engine, f.texture.read(), frame)
}

func (b *frameBlender) draw(e *Engine, to *gpu.Texture, frame media.ClipFrame) error {
	if b.holds == [2]*byte{&frame.Texels[0], &frame.Next[0]} && b.weight == frame.Weight {
		return nil
	}
	b.weight = frame.Weight
	if b.holds[1] == &frame.Texels[0] {
		slices.Reverse(b.textures[:])
		slices.Reverse(b.holds[:])
	}
	draw := utilityDraw{program: mixProgram(), values: map[string]effects.Value{"weight": effects.Number(b.weight)}}
	for i, texels := range [][]byte{frame.Texels, frame.Next} {
		if err := e.ensureTexture(&b.textures[i], to.Size(), to.Format); err != nil {
			return err
		}
		if b.holds[i] != &texels[0] {
			b.holds[i] = &texels[0]
			if err := b.textures[i].Write(texels); err != nil {
				return err
			}
		}
		draw.resources = append(draw.resources, gpu.Resource{Texture: b.textures[i]})
	}
	return e.drawWithMipmaps(to, draw)
}

func (b *frameBlender) release(e *Engine) {
	for i := range b.textures {
		e.releaseTexture(&b.textures[i])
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
