package plan

import (
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/flat"
)

// thumbnailSide is the longer side of the picture that a tuned plan offers of a node that is watched but not shown.
const thumbnailSide = 256

// watchpointBuilder makes the watchpoints of the outputs and of the watched nodes.
type watchpointBuilder struct {
	compiler   *compiler
	onlySmall  map[flat.Path]bool // the nodes of which a thumbnail is enough
	thumbnails map[flat.Path]Watchpoint
}

func newWatchpointBuilder(c *compiler) *watchpointBuilder {
	w := &watchpointBuilder{compiler: c, onlySmall: map[flat.Path]bool{}, thumbnails: map[flat.Path]Watchpoint{}}
	if c.opts.Tune == nil {
		return w
	}
	for _, path := range c.graph.Watched {
		w.onlySmall[path] = !slices.Contains(c.opts.Tune.Shown, path.Original())
	}
	for _, out := range c.graph.Outputs {
		delete(w.onlySmall, out.From.Node)
	}
	return w
}

// addThumbnail adds a pass that makes a small copy of a node's picture, if that is all that is wanted of the node.
// Unlike a watchpoint on the picture itself, this does not stop fusing. The node is fused into the copy too, where it
// is worked out for only a few pixels.
func (w *watchpointBuilder) addThumbnail(n *node) {
	c := w.compiler
	picture := n.shown
	if !w.onlySmall[n.Path] || picture == noTexture || primarySignal(n) != effects.Picture {
		return
	}
	size := c.graph.Outputs[0].Size
	if side := max(size.X, size.Y); side > thumbnailSide {
		size = image.Pt(max(size.X*thumbnailSide/side, 1), max(size.Y*thumbnailSide/side, 1))
	}
	small := c.newTexture(Texture{TextureDesc: pictureDesc(size), Key: n.key("thumbnail")})
	pass := n.utilityPass("thumbnail", CopyProgram(), Target{Texture: small}, Binding{Texture: picture}, Binding{})
	pass.Thumbnail = true
	c.addPass(pass)
	w.thumbnails[n.Path] = Watchpoint{Node: n.Path, Primary: true, Texture: small, At: len(c.plan.Passes)}
}

// primarySignal returns the signal that a node chiefly makes, of those that can be looked at.
func primarySignal(n *node) effects.Signal {
	hasPicture := n.out.signals[effects.Picture] != noTexture
	hasVolume := n.out.signals[effects.Volume] != noTexture
	if hasVolume && (!hasPicture || n.runs && n.signature.Gives == effects.Volume) {
		return effects.Volume
	}
	return effects.Picture
}

// addWatchpoints fills in the plan's Outputs and Watchpoints. All passes must have been emitted.
func (w *watchpointBuilder) addWatchpoints() {
	g := w.compiler.graph
	p := w.compiler.plan
	added := map[flat.Path]bool{}
	add := func(path flat.Path, size image.Point) {
		if !added[path] {
			added[path] = true
			w.addNode(path, size)
		}
	}
	for _, out := range g.Outputs {
		picture := w.watchpoint(out.From.Node, out.From.Port.Signal(), out.Size)
		p.Outputs = append(p.Outputs, Output{Picture: picture, Size: out.Size, Timebase: out.Timebase})
		add(out.From.Node, out.Size)
	}
	for _, path := range g.Watched {
		add(path, p.MainOutput().Size)
	}
}

// addNode adds the watchpoints of one node. Its volume and its geometry get theirs only if some node is watched.
func (w *watchpointBuilder) addNode(path flat.Path, size image.Point) {
	c := w.compiler
	if thumbnail, ok := w.thumbnails[path]; ok {
		c.plan.Watchpoints = append(c.plan.Watchpoints, thumbnail)
		return
	}
	n := c.byPath[path]
	for i := range flat.SignalPorts {
		signal := effects.Signal(i)
		if signal != effects.Picture && (len(c.graph.Watched) == 0 || n == nil || n.out.signals[signal] == noTexture) {
			continue
		}
		if point := w.watchpoint(path, signal, size); c.textures[point.Texture].Depth == 0 {
			c.plan.Watchpoints = append(c.plan.Watchpoints, point)
		}
	}
}

// watchpoint returns the watchpoint on one signal of a node. A signal that the node lacks is blank. If there is no
// such node, the blank has the size given.
func (w *watchpointBuilder) watchpoint(path flat.Path, signal effects.Signal, size image.Point) Watchpoint {
	c := w.compiler
	n := c.byPath[path]
	if n == nil {
		return Watchpoint{Node: path, Signal: signal, Primary: true, Texture: c.blank(pictureDesc(size))}
	}
	texture := n.out.signals[signal]
	if signal == effects.Picture {
		texture = n.shown
	}
	return Watchpoint{
		Node:    path,
		Signal:  signal,
		Primary: signal == primarySignal(n),
		Texture: c.orBlank(texture, pictureDesc(size)),
		At:      n.passesEnd,
	}
}
