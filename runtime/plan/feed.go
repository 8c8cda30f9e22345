package plan

import (
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/text"
)

// Feed is where the contents of a texture come from when no pass draws them: a file, text or a camera.
// The planner reads no more of a file than gives its size; the engine decodes it.
type Feed struct {
	media.Source
	Part     int // which of the source's textures
	Node     graph.NodeID
	Span     diag.Span
	Controls map[string]SlotID // the node's own values, by uniform; nil for a file that does not move
	Fonts    *text.FontFiles   // the project's own, for text
}

// Fault returns a failure to read the feed as findings about its node.
func (f *Feed) Fault(err error) diag.List {
	d := diag.Errorf(f.Span, "media", "%s cannot read %s: %v", f.Node, f.Path, err)
	if within, ok := errors.AsType[diag.List](err); ok {
		d.Message = fmt.Sprintf("%s cannot read %s: %s", f.Node, within[0].Span, within[0].Message)
	} else if f.Kind == media.CameraSource {
		d.Message = fmt.Sprintf("%s cannot use the camera: %v", f.Node, err)
	}
	d.Node = string(f.Node)
	return diag.List{d}
}

// sizeUniform is told the size of the picture in an externalTexture.
const sizeUniform = "imageSize"

// standsIn reports whether a node that has failed runs all the same, on a placeholder. A built-in that reads
// a file or a camera does, since reading is the only way in which it can fail.
func (c *compiler) standsIn(n *node) bool {
	def, ok := c.cat.Lookup(n.Effect)
	if !ok || !def.Builtin {
		return false
	}
	isFile := func(p effects.Param) bool { return p.Type == effects.TypeFile }
	return def.ExternalTexture == effects.CameraTexture || slices.ContainsFunc(def.Params, isFile)
}

// feedTextures gives n the textures that the host fills, and reports whether the node can run.
func (c *compiler) feedTextures(n *node) bool {
	switch name := n.def.ExternalTexture; {
	case name == effects.TextTexture:
		n.textures[name] = c.fed(n, name, media.TextFeed(c.doc.Width, c.doc.Height), 0)
		feed := c.textures[n.textures[name]].Feed
		feed.Fonts = text.NewFontFiles(c.doc.Fonts)
		c.plan.Nodes[n.index].Text = feed
	case name == effects.CameraTexture && c.opts.Aside[n.ID]:
		n.textures[name] = c.fed(n, name, placeholder(media.Request{}), 0)
	case name == effects.CameraTexture:
		// A document's value for the switch must never reach the engine as a change, which is a press.
		c.fix(n.out.scope.uniforms[effects.CameraSwitch])
		n.textures[name] = c.fed(n, name, media.CameraFeed, 0)
	}
	hasMesh := false
	for i := range n.def.Params {
		p := &n.def.Params[i]
		if p.Type != effects.TypeFile {
			continue
		}
		file := c.fix(n.out.scope.params[p.Name])
		if file.Kind != effects.FileKind {
			file = p.Default
		}
		isMesh := p.File.Takes(effects.MeshMedia)
		if file.Text == "" && (p.File.Added || isMesh && n.def.Meshes != nil) {
			continue
		}
		source := c.probe(n, p, file.Text)
		if isMesh {
			hasMesh = true
			c.shareMesh(n, func(name string, part int) TextureID { return c.fed(n, name, source, part) })
			continue
		}
		n.textures[p.File.Fills] = c.fed(n, p.File.Fills, source, 0)
		if p.File.Added {
			size := effects.Vector(float64(source.Width), float64(source.Height))
			n.out.scope.uniforms[sizeUniform] = c.newSlot(Slot{Name: sizeUniform, Value: size})
		}
	}
	return hasMesh || c.loadMesh(n)
}

// probe returns the source for a file, or reports why it cannot be read and returns a placeholder.
func (c *compiler) probe(n *node, p *effects.Param, path string) media.Source {
	request := media.Request{Path: path, Accept: p.File.Accept[len(p.File.Accept)-1], Plain: p.File.Added}
	if slot, ok := n.out.scope.uniforms[effects.MeshFit]; ok {
		request.Fit = c.fix(slot).Num != 0
	}
	if c.opts.Aside[n.ID] {
		return placeholder(request)
	}
	source, err := media.Probe(request)
	if err != nil {
		c.report(n, (&Feed{Source: source, Node: n.ID, Span: n.Span}).Fault(err)...)
		return placeholder(request)
	}
	if source.Warning != "" {
		c.report(n, diag.Warningf(n.Span, "media", "%s reads %s: %s", n.ID, path, source.Warning))
	}
	return source
}

func placeholder(request media.Request) media.Source {
	request.Path = ""
	source, _ := media.Probe(request) // there is no file to fail
	return source
}

// fed makes a texture for one part of a source.
func (c *compiler) fed(n *node, name string, source media.Source, part int) TextureID {
	feed := &Feed{Source: source, Part: part, Node: n.ID, Span: n.Span}
	desc := TextureDesc{Width: source.Width, Height: source.Height, Format: source.Format, Levels: 1}
	isPicture := source.Kind != media.MeshSource && source.Kind != media.LUTSource
	if isPicture && source.Kind != media.TextSource && !source.Plain {
		desc.Levels = bits.Len(uint(max(desc.Width, desc.Height)))
	}
	key := fmt.Sprintf("%s %v %s %d", TextureKey(n.ID, name), source.Request, source.Version, source.Kind)
	id := c.newTexture(Texture{TextureDesc: desc, Lifetime: Kept, Key: key, Feed: feed})
	t := &c.textures[id]
	t.linear = isPicture
	t.external = source.Moves() || source.Kind == media.CameraSource
	if t.external || source.Kind == media.TextSource {
		feed.Controls = maps.Clone(n.out.scope.uniforms)
	}
	return id
}

// followsMovingValue reports whether a texture holds text that may change from frame to frame.
func (t *tuner) followsMovingValue(texture *texture) bool {
	moves := func(slot SlotID) bool { return t.moving[slot] }
	return texture.Feed != nil && slices.ContainsFunc(slices.Collect(maps.Values(texture.Feed.Controls)), moves)
}
