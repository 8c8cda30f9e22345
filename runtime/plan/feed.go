package plan

import (
	"errors"
	"fmt"
	"maps"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/model"
	"github.com/weft/weft/runtime/media/text"
)

// Feed says where the contents of a texture come from when no pass draws them: from a file, text, stops or a
// camera. The planner reads only enough of a file to learn its size. The engine decodes it.
type Feed struct {
	media.Source
	Part     int // selects one of the source's textures, or the animation of a pose
	Node     flat.Path
	Span     diag.Span
	Controls map[string]SlotID // the node's own values, by uniform; nil for a file that does not move
	Fonts    *text.FontFiles   // the project's own fonts, for text
	Glyphs   *GlyphFeed        // set for text that fills a glyph table
	// Sampling says how a clip is read. It is nil if any of its mip levels may be.
	Sampling *Sampling
	// NotesOverflow asks for a note about text that the edge of the picture cuts.
	NotesOverflow bool
}

// Fault turns a failure to read the feed into findings about its node.
func (f *Feed) Fault(err error) diag.List {
	finding := diag.Errorf(f.Span, "media", "%s cannot read %s: %v", f.Node, f.Path, err)
	if within, ok := errors.AsType[diag.List](err); ok {
		finding.Message = fmt.Sprintf("%s cannot read %s: %s", f.Node, within[0].Span, within[0].Message)
	} else if f.Kind == media.CameraSource {
		finding.Message = fmt.Sprintf("%s cannot use the camera: %v", f.Node, err)
	} else if f.Kind == media.StreamSource {
		finding.Message = fmt.Sprintf("%s cannot show its stream: %v", f.Node, err)
	}
	finding.Node = string(f.Node.Canvas())
	return diag.List{finding}
}

// declareFeeds gives the node the textures that the engine fills. It reports whether the node can run.
func (n *node) declareFeeds() bool {
	n.declareExternalTexture()
	n.declareCompounds()
	hasMesh := false
	for i := range n.Def.Params {
		p := &n.Def.Params[i]
		if p.Type != effects.TypeFile || p.File.Takes(effects.ModelMedia) {
			continue
		}
		path := n.filePath(p)
		isMesh := p.File.Takes(effects.MeshMedia)
		if path == "" && (p.File.Added || isMesh && n.Def.Meshes != nil) {
			continue
		}
		source := n.probeFile(p, path)
		if isMesh {
			hasMesh = true
			n.declareMesh(func(name string, part int) TextureID { return n.newFeedTexture(name, source, part) })
			continue
		}
		n.textures[p.File.Fills] = n.newFeedTexture(p.File.Fills, source, 0)
		if p.File.Added {
			n.scope.setConstant(chain.ImageSize, effects.Vector(float64(source.Width), float64(source.Height)))
		}
	}
	return hasMesh || n.loadDefaultMesh()
}

// filePath returns the path that one of the node's file parameters holds.
func (n *node) filePath(p *effects.Param) string {
	if file := n.compiler.structuralValue(n.scope.param(p.Name)); file.Kind == effects.FileKind {
		return file.Text
	}
	return p.Default.Text
}

// declareExternalTexture gives the node the texture for its text, its camera or its stream, if it has one.
func (n *node) declareExternalTexture() {
	switch name := n.Def.ExternalTexture; {
	case name == effects.TextTexture || name == effects.GlyphTable:
		n.declareText()
	case n.Def.IsLive() && n.Placeholder:
		n.textures[name] = n.newFeedTexture(name, placeholder(media.Request{}), 0)
	case n.Def.IsLive():
		// The engine takes a change to the switch as a press. So a document's value must never reach it as a change.
		n.compiler.structuralValue(n.scope.uniforms[effects.CameraSwitch])
		source := media.CameraFeed
		if name == effects.StreamTexture {
			source = media.StreamFeed(n.planned.Layout.Size)
		}
		n.textures[name] = n.newFeedTexture(name, source, 0)
	}
}

// probeFile returns the source for a file. If the file cannot be read, it reports why and returns a placeholder.
func (n *node) probeFile(p *effects.Param, path string) media.Source {
	request := fileRequest(n.compiler.graph, n.Node, p, path)
	if fit, ok := fitParam(n.Def); ok && media.IsVector(path) {
		n.compiler.structuralValue(n.scope.uniforms[fit.Uniform])
	}
	if slot, ok := n.scope.uniforms[effects.MeshFit]; ok {
		request.Fit = n.compiler.structuralValue(slot).Num != 0
	}
	if n.Placeholder {
		return placeholder(request)
	}
	source, err := media.Probe(request)
	if err != nil {
		failed := Feed{Source: source, Node: n.Path, Span: n.Span}
		n.report(failed.Fault(err)...)
		return placeholder(request)
	}
	if source.Warning != "" {
		n.report(diag.Warningf(n.Span, "media", "%s reads %s: %s", n.Path, path, source.Warning))
	}
	return source
}

func placeholder(request media.Request) media.Source {
	request.Path = ""
	source, _ := media.Probe(request) // With no file, this cannot fail.
	return source
}

// newFeedTexture makes the texture for one part of a source.
func (n *node) newFeedTexture(name string, source media.Source, part int) TextureID {
	feed := &Feed{Source: source, Part: part, Node: n.Path, Span: n.Span}
	desc := TextureDesc{Width: source.Width, Height: source.Height, Format: source.Format, Levels: 1}
	isPicture := !source.Kind.IsGeometry() && source.Kind != media.LUTSource && !source.Kind.IsValue()
	if isPicture && source.Kind != media.TextSource && source.Kind != media.StreamSource && !source.Plain {
		desc.Levels = fullMipLevels(desc)
	}
	key := n.key(name)
	key.Version = versionOf(fmt.Append(nil, source.Request, source.Version, source.Kind))
	if source.Path != "" {
		key.Version = source.Path + " " + key.Version
	}
	id := n.compiler.newTexture(Texture{TextureDesc: desc, Lifetime: Kept, Key: key, Feed: feed})
	t := &n.compiler.textures[id]
	t.linear = isPicture
	t.external = source.Moves() || source.Kind.IsLive()
	if t.external {
		feed.Controls = maps.Clone(n.scope.uniforms)
	}
	return id
}

// loadDefaultMesh fills the mesh textures of an effect that comes with a model. It reports whether the node can run.
func (n *node) loadDefaultMesh() bool {
	if n.Def.ExternalMesh == "" || len(n.Def.Meshes) == 0 {
		return true
	}
	source := n.Def.Meshes[0]
	mesh, faults := model.ParseOBJ(source.File, source.Source)
	n.report(faults...)
	if mesh == nil {
		return false
	}
	desc := TextureDesc{Width: mesh.TextureSide(), Height: mesh.TextureSide(), Format: "rgba32float", Levels: 1}
	n.declareMesh(func(name string, part int) TextureID {
		texels := [...][]float32{mesh.Positions, mesh.Normals, mesh.UVs}[part]
		return n.compiler.newTexture(Texture{TextureDesc: desc, Lifetime: Kept, Key: n.key(name), Texels: texels})
	})
	return true
}

// declareMesh makes the three shared textures of the node's mesh.
func (n *node) declareMesh(newTexture func(name string, part int) TextureID) {
	for part, name := range n.signature.Mesh {
		id := newTexture(name, part)
		n.compiler.textures[id].owner = n
		n.textures[name] = id
	}
}
