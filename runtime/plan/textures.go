package plan

import (
	"fmt"
	"iter"
	"math/bits"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// noTexture stands for an absent signal, until allocate renumbers the textures.
const noTexture TextureID = 0

// texture is a Texture before memory is shared out. Its Lifetime is Transient until something says otherwise.
type texture struct {
	Texture
	linear bool // read through linear samplers unless a pass says otherwise

	external bool // the host may change its contents at any frame
	unsteady bool // what writes it must run in every frame
	tapped   bool

	// Of a shared texture:
	spec   effects.Texture // as last declared
	owner  *node           // the first on its chain to name it
	writer *node           // the last to write it
}

// pixelDesc describes what an unbound texture reads.
var pixelDesc = TextureDesc{Width: 1, Height: 1, Format: "rgba8unorm", Levels: 1}

// noteGridDesc describes the MIDI note grid: 128 notes on 16 channels.
var noteGridDesc = TextureDesc{Width: 128, Height: 16, Format: "rgba32float", Levels: 1}

func (c *compiler) newTexture(t Texture) TextureID {
	c.textures = append(c.textures, texture{Texture: t})
	return TextureID(len(c.textures) - 1)
}

// blank returns a texture of transparent black.
func (c *compiler) blank(desc TextureDesc) TextureID {
	if _, ok := c.blanks[desc]; !ok {
		key := fmt.Sprintf("blank %dx%dx%d %s", desc.Width, desc.Height, max(desc.Depth, 1), desc.Format)
		c.blanks[desc] = c.newTexture(Texture{TextureDesc: desc, Lifetime: Kept, Key: key})
	}
	return c.blanks[desc]
}

// textureNames yields every name by which a definition refers to a texture, some more than once.
func textureNames(def *effects.Definition) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range def.Textures {
			if !yield(def.Textures[i].Name) {
				return
			}
		}
		for i := range def.Passes {
			pass := &def.Passes[i]
			for _, bindings := range [][]effects.Binding{pass.Inputs, pass.Outputs, pass.StorageTextures} {
				for _, b := range bindings {
					if !yield(b.Value) {
						return
					}
				}
			}
		}
		for _, name := range []string{def.OutputTex, def.OutputVolume, def.OutputGeometry} {
			if name != "" && !yield(name) {
				return
			}
		}
	}
}

// declareTextures resolves each texture name that n uses and sets the signals that it hands on.
// It reports whether the node can run; if not, it has changed nothing that other nodes see.
func (c *compiler) declareTextures(n *node) bool {
	if !c.checkSizes(n) || !c.checkSharing(n) {
		return false
	}
	n.textures = map[string]TextureID{}
	if !c.feedTextures(n) {
		return false
	}
	c.share(n)
	for name := range textureNames(n.def) {
		if _, ok := n.textures[name]; !ok {
			n.textures[name] = c.resolve(n, name)
		}
	}
	written := [...]string{effects.OutputTex, effects.OutputVolume, effects.OutputGeo}
	for signal, declared := range [...]string{n.def.OutputTex, n.def.OutputVolume, n.def.OutputGeometry} {
		if n.def.Writes(written[signal]) {
			n.out.signals[signal] = n.textures[written[signal]]
		} else if declared != "" {
			n.out.signals[signal] = n.textures[declared]
		}
	}
	return true
}

// resolve returns the texture that a name other than a shared one means to n, or noTexture.
func (c *compiler) resolve(n *node, name string) TextureID {
	if spec, ok := n.def.Texture(name); ok {
		return c.own(n, spec)
	}
	if effects.IsChainInput(name) {
		return c.picture(n)
	}
	if p, ok := n.def.Param(name); ok && p.IsPort() {
		return c.sideInput(n, p)
	}
	switch name {
	case effects.InputVolume:
		return n.in.signals[effects.Volume]
	case effects.InputGeo:
		return n.in.signals[effects.Geometry]
	case effects.SelfTex, effects.FeedbackTex:
		wire, ok := c.wire(n.Node, effects.SelfTex)
		if !ok {
			wire = graph.Wire{From: c.ends[n.ID], Delay: true}
		}
		return c.surface(wire, effects.Picture, stretched)
	case effects.MIDINoteGrid:
		return c.noteGrid()
	}
	if n.def.Writes(name) || n.def.Script.AsyncInit {
		return c.own(n, &effects.Texture{Name: name, Format: effects.DefaultFormat})
	}
	return noTexture
}

// picture returns the picture on n's main input. Shaders take their size from it, so a missing one
// is a blank of the render size.
func (c *compiler) picture(n *node) TextureID {
	if id := n.in.signals[effects.Picture]; id != noTexture {
		return id
	}
	return c.blank(c.surfaceDesc(effects.Picture))
}

func (c *compiler) sideInput(n *node, p *effects.Param) TextureID {
	if wire, ok := c.wire(n.Node, p.Name); ok {
		return c.surface(wire, p.Signal(), c.portForm(n.Node, wire, p))
	}
	if n.Value(p).Text == effects.InputTex {
		return c.picture(n)
	}
	return noTexture
}

// own makes a texture that only n uses.
func (c *compiler) own(n *node, spec *effects.Texture) TextureID {
	t := Texture{TextureDesc: c.describe(spec, c.sizer(n)), Key: TextureKey(n.ID, spec.Name), Resample: spec.Persistent}
	if spec.Persistent {
		t.Lifetime = Kept
	}
	id := c.newTexture(t)
	painted := n.def.Script.AsyncInit && !n.def.Writes(spec.Name)
	c.textures[id].linear, c.textures[id].external = spec.Linear || painted, painted
	return id
}

// sizer returns how n's dimensions find their uniforms.
func (c *compiler) sizer(n *node) func(uniform string) effects.Value {
	return func(uniform string) effects.Value { return c.fix(c.control(n, nil, uniform)) }
}

func (c *compiler) describe(spec *effects.Texture, value func(uniform string) effects.Value) TextureDesc {
	desc := TextureDesc{
		Width:  spec.Width.Resolve(c.doc.Width, value(spec.Width.Uniform)),
		Height: spec.Height.Resolve(c.doc.Height, value(spec.Height.Uniform)),
		Format: spec.Format,
		Levels: 1,
	}
	if spec.Volume {
		desc.Depth = spec.Depth.Resolve(desc.Width, value(spec.Depth.Uniform))
	}
	if spec.Mipmaps {
		desc.Levels = bits.Len(uint(max(desc.Width, desc.Height)))
	}
	return desc
}

func (c *compiler) checkSizes(n *node) bool {
	for i := range n.def.Textures {
		spec := &n.def.Textures[i]
		desc, limit := c.describe(spec, c.sizer(n)), MaxTextureSize
		if spec.Volume {
			limit = MaxVolumeSize
		}
		if side := max(desc.Width, desc.Height, desc.Depth); side > limit {
			c.report(n, diag.Errorf(spec.Span, "limit", "texture %q of %s would have a side of %d texels, and the limit is %d",
				spec.Name, n.ID, side, limit))
			return false
		}
	}
	return true
}
