package plan

import (
	_ "embed" // for go:embed
	"image"
	"slices"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/shaders"
)

// This file brings pictures from one layout to another. A node's shaders get all their inputs in the node's own layout,
// so no effect needs to know of sizes. Files and transforms also offer a layer, which is their picture before it has
// been resampled. A node that uses the layer resamples once, and the passes that it has skipped are culled.

//go:embed wgsl/place.wgsl
var placeSource string

var placeProgram = sync.OnceValue(func() *shaders.Program { return BuildUtility("place", placeSource) })

// renderScale is the uniform of effects.RenderScale.
const renderScale = "renderScale"

// mipmapRatio is how many times as wide as its target a picture may be, before it is read through a mip chain.
const mipmapRatio = 3

// layer is a texture, and the way from it to the project's frame.
type layer struct {
	texture TextureID
	layout  Layout
	warps   []*node // the transforms that follow, in order
	// joins is set if transforms are to use the layer even if they do not ask for it. Without it they resample one
	// after another, as projects that set no resolution expect.
	joins bool
}

// placing is a pass that draws a layer in some layout. It is emitted when the slots of all nodes exist.
type placing struct {
	layer
	to     TextureID
	layout Layout
}

// layerOf returns the layer behind a texture that an input of the node brings.
func (n *node) layerOf(input flat.Input, texture TextureID, join bool) layer {
	c := n.compiler
	if offered := c.byPath[input.From.Node].layer; offered != nil && !input.Delay && (offered.joins || join) {
		return *offered
	}
	layout := c.sizes.of(input.From.Node)
	return layer{texture: texture, layout: layout, joins: layout != c.sizes.project}
}

// conform returns a texture that holds a layer in the node's layout.
func (n *node) conform(l layer, name string) TextureID {
	to := n.compiler.newTexture(Texture{TextureDesc: pictureDesc(n.Size), Key: n.key("placed " + name)})
	n.placings = append(n.placings, placing{l, to, n.planned.Layout})
	return to
}

// conformSignal is conform for one signal of an input. It returns the texture itself if that has the node's layout.
func (n *node) conformSignal(input flat.Input, signal effects.Signal, texture TextureID, name string) TextureID {
	c := n.compiler
	layout := c.sizes.of(input.From.Node)
	switch {
	case texture == noTexture || layout == n.planned.Layout:
		return texture
	case signal == effects.Picture:
		return n.conform(n.layerOf(input, texture, false), name)
	case signal == effects.Geometry && c.textures[texture].Size() == c.byPath[input.From.Node].Size:
		return n.conform(layer{texture: texture, layout: layout}, name+" geometry")
	}
	return texture
}

// conformChain returns the chain that arrives at the node, in the node's layout.
func (n *node) conformChain(received chainState) chainState {
	for signal, texture := range received.signals {
		input, wired := n.Input(effects.InputGeo)
		if !wired || effects.Signal(signal) != effects.Geometry {
			input, wired = n.Input(effects.MainPort)
		}
		if wired {
			received.signals[signal] = n.conformSignal(input, effects.Signal(signal), texture, input.Name)
		}
	}
	return received
}

// conformPorts brings what is wired to the node's other inputs to its layout.
func (n *node) conformPorts() {
	for _, input := range n.Inputs {
		names := []string{input.Name}
		switch input.Name {
		case effects.MainPort, effects.InputGeo:
			continue
		case effects.SelfTex:
			names = append(names, effects.FeedbackTex)
		}
		for _, name := range names {
			if texture, ok := n.textures[name]; ok {
				n.textures[name] = n.conformSignal(input, input.From.Port.Signal(), texture, name)
			}
		}
	}
}

// declareLayer works out the layer that the node offers, and whether it draws that in place of running its shaders.
// arrived is the picture on its main input before that was conformed.
func (n *node) declareLayer(arrived TextureID) {
	c := n.compiler
	layout := n.planned.Layout
	main, wired := n.Input(effects.MainPort)
	mode := n.Resolution.Mode
	var own layer
	switch {
	case n.Def == nil:
		if wired && !main.Delay {
			n.layer = c.byPath[main.From.Node].layer
		}
		return
	case n.Def.OnlyPlaces() && n.planned.File != (image.Point{}):
		own.texture = n.textures[pictureParam(n.Def).File.Fills]
		own.layout = Layout{Size: n.planned.File, PlacedBy: n.Path}
		own.joins = layout == own.layout
		n.drawsLayer = own.joins
	case n.Def.OnlyWarps() && layout.IsFrame() && arrived != noTexture && mode != graph.ProjectSize:
		own = n.layerOf(main, arrived, mode == graph.InputSize)
		isPlain := own.layout == layout && len(own.warps) == 0
		own.joins = own.joins || mode == graph.InputSize
		own.warps = append(slices.Clip(own.warps), n)
		n.drawsLayer = own.joins && !isPlain
	default:
		return
	}
	if n.drawsLayer {
		n.out.signals[effects.Picture] = n.conform(own, effects.OutputTex)
	}
	// A node that was asked for fewer or more pixels hands on just those.
	if mode != graph.FractionSize && mode != graph.OwnSize && mode != graph.ProjectSize {
		n.layer = &own
	}
}

// withMipmaps returns the placing, changed if necessary to read a copy of its texture that has a mip chain. All who
// read one texture share the copy.
func (n *node) withMipmaps(p placing) placing {
	c := n.compiler
	from := c.textures[p.texture]
	target := c.textures[p.to].Size()
	if from.Levels > 1 || from.Width <= mipmapRatio*target.X && from.Height <= mipmapRatio*target.Y {
		return p
	}
	copied, ok := c.mipmapped[p.texture]
	if !ok || from.owner != nil { // A later node may have changed a shared texture.
		builder := passBuilder{node: n, compiler: c, spec: &effects.Pass{Name: c.textures[p.to].Key.Name}}
		copied = builder.withMipmaps("", p.texture)
		nilmap.Put(&c.mipmapped, p.texture, copied)
	}
	p.texture = copied
	return p
}

func (n *node) emitPlacing(p placing) {
	c := n.compiler
	source := Binding{Texture: p.texture, Level: AllLevels}
	pass := n.utilityPass("place", placeProgram(), Target{Texture: p.to}, source, Binding{Linear: true})
	pass.Uniforms = []SlotID{c.placementSlot(p, c.textures[p.to].Size())}
	c.addPass(pass)
}

// emitShown settles the picture that is shown of a node, which is always in the project's frame.
func emitShown(n *node) {
	c := n.compiler
	n.shown = n.out.signals[effects.Picture]
	if n.shown == noTexture || n.planned.Layout == c.sizes.project {
		return
	}
	own := n.layerOf(flat.Input{From: flat.Outlet{Node: n.Path}}, n.shown, false)
	n.shown = c.newTexture(Texture{TextureDesc: pictureDesc(c.graph.Outputs[0].Size), Key: n.key("shown")})
	n.emitPlacing(n.withMipmaps(placing{own, n.shown, c.sizes.project}))
	n.passesEnd = len(c.plan.Passes)
}

// declareScale tells shaders that measure in pixels how the node's pixels compare with the project's.
func (n *node) declareScale() {
	project := n.compiler.sizes.project.Size
	if n.Size == project || n.scope.sets(renderScale) {
		return
	}
	if !n.planned.Layout.IsFrame() {
		project = n.planned.Layout.Size
	}
	n.scope.setConstant(renderScale, effects.Number(float64(n.Size.X)/float64(project.X)))
}
