package plan

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// chain is all that passes along a main wire.
type chain struct {
	signals [effects.Geometry + 1]TextureID // the picture, volume and geometry
	scope   *scope
	shared  map[string]sharedTexture // copied before it is changed
	stream  *stream
}

// surfaceKey names the form in which a node's signal reaches another chain.
type surfaceKey struct {
	from    graph.NodeID
	signal  effects.Signal
	delayed bool
}

// A volume surface is an atlas of this many slices, each this many texels square.
const surfaceVolumeSize = 64

// surfaceDesc returns the form of a signal between chains, which is that of the DSL's surfaces.
func (c *compiler) surfaceDesc(signal effects.Signal) TextureDesc {
	desc := TextureDesc{Width: c.doc.Width, Height: c.doc.Height, Format: effects.DefaultFormat, Levels: 1}
	if signal == effects.Volume {
		desc.Width, desc.Height = surfaceVolumeSize, surfaceVolumeSize*surfaceVolumeSize
	}
	return desc
}

// mainInput returns the chain that arrives at n.
func (c *compiler) mainInput(n *graph.Node) chain {
	var in chain
	if wire, ok := c.wire(n, effects.MainPort); ok && wire.Continues() {
		in = c.byID[wire.From].out
	} else if ok {
		for signal := range in.signals {
			in.signals[signal] = c.surface(wire, effects.Signal(signal))
		}
	}
	if wire, ok := c.wire(n, effects.InputGeo); ok {
		in.signals[effects.Geometry] = c.surface(wire, effects.Geometry)
	}
	return in
}

// wire returns the wire on one of n's ports, if it comes from a node that exists.
func (c *compiler) wire(n *graph.Node, port string) (graph.Wire, bool) {
	wire, ok := n.Inputs[port]
	return wire, ok && c.doc.Nodes[wire.From] != nil
}

// surface returns the texture in which a wire brings a signal from another chain, or noTexture.
// The source's own texture serves where it has the right form and cannot change again; otherwise
// fillSurfaces makes a copy.
func (c *compiler) surface(wire graph.Wire, signal effects.Signal) TextureID {
	key, desc := surfaceKey{wire.From, signal, wire.Delay}, c.surfaceDesc(signal)
	if id, ok := c.surfaces[key]; ok {
		return id
	}
	t := Texture{TextureDesc: desc, Key: TextureKey(wire.From, signal.String()+" surface")}
	if wire.Delay {
		t.Lifetime, t.Key = Delayed, TextureKey(wire.From, "delayed "+signal.String())
	} else if own := c.byID[wire.From].out.signals[signal]; own == noTexture ||
		c.textures[own].TextureDesc == desc && c.textures[own].Lifetime == Transient {
		return own
	}
	c.surfaces[key] = c.newTexture(t)
	return c.surfaces[key]
}

// fillSurfaces adds the passes that copy n's signals to the surfaces that other chains read.
func (c *compiler) fillSurfaces(n *node) {
	for signal, source := range n.out.signals {
		for _, delayed := range []bool{false, true} {
			surface, ok := c.surfaces[surfaceKey{n.ID, effects.Signal(signal), delayed}]
			if !ok {
				continue
			}
			if source == noTexture {
				source = c.blank(pixelDesc)
			}
			name := "surface"
			if delayed {
				name = "delay"
			}
			from := []Binding{{Texture: source}, {}}
			c.plan.Passes = append(c.plan.Passes, c.utility(n, name, CopyProgram(), from, Target{Texture: surface}))
		}
	}
}
