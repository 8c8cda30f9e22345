package plan

import (
	"strings"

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
	form    surfaceForm
}

// surfaceForm says what becomes of a volume that is not the size of a surface.
type surfaceForm uint8

const (
	// stretched treats the atlas as a picture, as Noisemaker does. That mixes up the slices.
	// It is the only form of a picture or of geometry.
	stretched surfaceForm = iota
	// resampled is the same solid at the size of a surface.
	resampled
	// ownSize leaves it as it is.
	ownSize
	surfaceForms
)

func (f surfaceForm) String() string { return [...]string{"", "resampled ", "whole "}[f] }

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
		for signal := range effects.Signal(len(in.signals)) {
			in.signals[signal] = c.surface(wire, signal, c.fixedForm(n, wire, signal))
		}
	}
	if wire, ok := c.wire(n, effects.InputGeo); ok {
		in.signals[effects.Geometry] = c.surface(wire, effects.Geometry, stretched)
	}
	return in
}

// wire returns the wire on one of n's ports, if it comes from a node that exists.
func (c *compiler) wire(n *graph.Node, port string) (graph.Wire, bool) {
	wire, ok := n.Inputs[port]
	return wire, ok && c.doc.Nodes[wire.From] != nil
}

// fixedForm returns the form of a signal that reaches n at the size of a surface. A volume is stretched only
// between two effects that Noisemaker could run too, so that such a program keeps its picture.
func (c *compiler) fixedForm(n *graph.Node, wire graph.Wire, signal effects.Signal) surfaceForm {
	for _, end := range []*graph.Node{n, c.doc.Nodes[wire.From]} {
		if def, ok := c.cat.Lookup(end.Effect); ok && def.Builtin && signal == effects.Volume {
			return resampled
		}
	}
	return stretched
}

// portForm returns the form in which a port parameter takes its signal. One whose default is a surface,
// such as vol0, was written for those.
func (c *compiler) portForm(n *graph.Node, wire graph.Wire, p *effects.Param) surfaceForm {
	if p.Signal() == effects.Volume && !strings.HasPrefix(p.Default.Text, "vol") {
		return ownSize
	}
	return c.fixedForm(n, wire, p.Signal())
}

// surface returns the texture in which a wire brings a signal from another chain, or noTexture.
// The source's own texture serves where it has the right form and cannot change again; otherwise
// fillSurfaces makes a copy.
func (c *compiler) surface(wire graph.Wire, signal effects.Signal, form surfaceForm) TextureID {
	key := surfaceKey{wire.From, signal, wire.Delay, form}
	if id, ok := c.surfaces[key]; ok {
		return id
	}
	name := form.String() + signal.String()
	t := Texture{TextureDesc: c.surfaceDesc(signal), Key: TextureKey(wire.From, name+" surface")}
	if wire.Delay {
		t.Lifetime, t.Key = Delayed, TextureKey(wire.From, "delayed "+name)
	} else if own := c.byID[wire.From].out.signals[signal]; own == noTexture ||
		c.textures[own].TextureDesc == c.copyDesc(key) && c.textures[own].Lifetime == Transient {
		return own
	}
	c.surfaces[key] = c.newTexture(t)
	return c.surfaces[key]
}

// copyDesc describes a surface, given its source as declared so far.
func (c *compiler) copyDesc(key surfaceKey) TextureDesc {
	desc := c.surfaceDesc(key.signal)
	if n := c.byID[key.from]; key.form == ownSize && n != nil && n.out.signals[key.signal] != noTexture {
		own := &c.textures[n.out.signals[key.signal]]
		desc.Width, desc.Height = own.Width, own.Height
	}
	return desc
}

// sizeSurfaces settles the surfaces' sizes. It waits for every node, since a delay's source is declared
// after its reader.
func (c *compiler) sizeSurfaces() {
	for key, id := range c.surfaces {
		if key.form == ownSize {
			c.textures[id].TextureDesc = c.copyDesc(key)
		}
	}
}

// fillSurfaces adds the passes that copy n's signals to the surfaces that other chains read.
func (c *compiler) fillSurfaces(n *node) {
	for signal, source := range n.out.signals {
		for _, delayed := range []bool{false, true} {
			for form := range surfaceForms {
				key := surfaceKey{n.ID, effects.Signal(signal), delayed, form}
				if _, ok := c.surfaces[key]; ok {
					c.fillSurface(n, key, source)
				}
			}
		}
	}
}

func (c *compiler) fillSurface(n *node, key surfaceKey, source TextureID) {
	if source == noTexture {
		source = c.blank(pixelDesc)
	}
	name, program, from := "surface", CopyProgram(), []Binding{{Texture: source}, {}}
	if key.delayed {
		name = "delay"
	}
	if key.form == resampled {
		program, from = resampleProgram(), from[:1]
	}
	c.plan.Passes = append(c.plan.Passes, c.utility(n, name, program, from, Target{Texture: c.surfaces[key]}))
}
