package plan

import (
	"maps"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media"
)

// sharedTexture is a global_* texture as one point of a chain knows it.
type sharedTexture struct {
	id     TextureID
	writer *node // the last to write it on the way to this point
}

// stream is a particle stream. Its textures are all sized by the last value declared for them.
type stream struct {
	textures []TextureID
	sizes    map[string]effects.Value // by uniform
}

// openTo reports whether n may change a shared texture. A node that is only watched must leave alone
// what the output uses.
func (t *texture) openTo(n *node) bool { return !n.optional || t.owner.optional }

// inherits returns the shared texture that n takes over from its chain under that name.
func inherits(n *node, name string) (sharedTexture, bool) {
	if n.def.StartsStream() && effects.InStream(name) {
		return sharedTexture{}, false
	}
	shared, ok := n.in.shared[name]
	return shared, ok
}

// checkSharing refuses a node that would change, in place, a texture that another branch has a claim on.
func (c *compiler) checkSharing(n *node) bool {
	for name := range textureNames(n.def) {
		shared, ok := inherits(n, name)
		if !ok || !n.def.Writes(name) {
			continue
		}
		t := &c.textures[shared.id]
		what := "the texture " + name
		if effects.InStream(name) {
			what = "the particle stream"
		}
		switch {
		case t.writer != shared.writer:
			d := diag.Errorf(n.Span, "shared-state", "%s and %s are on different branches, and both change %s of %s in place",
				t.writer.ID, n.ID, what, t.owner.ID)
			c.report(n, d.WithHint("put them one after the other, or give each branch its own "+t.owner.Effect.Func()))
		case !t.openTo(n):
			c.report(n, diag.Warningf(n.Span, "shared-state", "%s would change %s of %s, which the output uses, so it runs only once it leads to the output",
				n.ID, what, t.owner.ID))
		default:
			continue
		}
		return false
	}
	return true
}

// share resolves n's global_* names. Each belongs to the first node on the chain that names it.
func (c *compiler) share(n *node) {
	var shared map[string]sharedTexture
	for name := range textureNames(n.def) {
		if !effects.IsShared(name) {
			continue
		}
		if shared == nil {
			shared = openShared(n)
		}
		s, ok := shared[name]
		if id, filled := n.textures[name]; filled {
			s.id = id
		} else if !ok {
			s.id = c.newShared(n, name)
		}
		if n.def.Writes(name) {
			s.writer, c.textures[s.id].writer = n, n
		}
		shared[name], n.textures[name] = s, s.id
	}
	for i := range n.def.Textures {
		if spec := &n.def.Textures[i]; effects.IsShared(spec.Name) {
			c.redeclare(n, spec)
		}
	}
}

// openShared gives n a set of shared textures that it may change.
func openShared(n *node) map[string]sharedTexture {
	shared := make(map[string]sharedTexture, len(n.out.shared)+1)
	maps.Copy(shared, n.out.shared)
	if n.def.StartsStream() {
		n.out.stream = &stream{sizes: map[string]effects.Value{}}
		maps.DeleteFunc(shared, func(name string, _ sharedTexture) bool { return effects.InStream(name) })
	}
	n.out.shared = shared
	return shared
}

func (c *compiler) newShared(n *node, name string) TextureID {
	id := c.newTexture(Texture{TextureDesc: c.surfaceDesc(effects.Picture), Key: TextureKey(n.ID, name), Lifetime: Alternating})
	t := &c.textures[id]
	t.owner, t.spec.Format = n, effects.DefaultFormat
	if n.def.Carries(name) {
		t.Lifetime = Carried
	}
	if n.out.stream != nil && effects.InStream(name) {
		n.out.stream.textures = append(n.out.stream.textures, id)
	}
	return id
}

// redeclare applies n's declaration of a shared texture. The last on a chain wins.
func (c *compiler) redeclare(n *node, spec *effects.Texture) {
	t := &c.textures[n.textures[spec.Name]]
	if !t.openTo(n) {
		return
	}
	t.spec, t.linear, t.Resample = *spec, spec.Linear, spec.Persistent
	if spec.Persistent {
		t.Lifetime = Carried
	}
	value := c.sizer(n)
	t.TextureDesc = c.describe(spec, value)
	stream := n.out.stream
	if stream == nil || !effects.InStream(spec.Name) {
		return
	}
	for _, uniform := range []string{spec.Width.Uniform, spec.Height.Uniform} {
		stream.sizes[uniform] = value(uniform)
	}
	for _, id := range stream.textures {
		if member := &c.textures[id]; member.openTo(n) {
			member.TextureDesc = c.describe(&member.spec, func(uniform string) effects.Value { return stream.sizes[uniform] })
		}
	}
}

// loadMesh fills the mesh textures of an effect that brings a model.
func (c *compiler) loadMesh(n *node) bool {
	if n.def.ExternalMesh == "" || len(n.def.Meshes) == 0 {
		return true
	}
	source := n.def.Meshes[0]
	mesh, faults := media.ParseOBJ(source.File, source.Source)
	c.report(n, faults...)
	if mesh == nil {
		return false
	}
	desc := TextureDesc{Width: mesh.TextureSide(), Height: mesh.TextureSide(), Format: "rgba32float", Levels: 1}
	c.shareMesh(n, func(name string, part int) TextureID {
		texels := [...][]float32{mesh.Positions, mesh.Normals, mesh.UVs}[part]
		return c.newTexture(Texture{TextureDesc: desc, Lifetime: Kept, Key: TextureKey(n.ID, name), Texels: texels})
	})
	return true
}

// shareMesh hands the three textures of n's mesh down the chain.
func (c *compiler) shareMesh(n *node, texture func(name string, part int) TextureID) {
	shared := openShared(n)
	for part, suffix := range [...]string{"positions", "normals", "uvs"} {
		name := "global_" + n.def.ExternalMesh + "_" + suffix
		id := texture(name, part)
		c.textures[id].owner = n
		shared[name], n.textures[name] = sharedTexture{id: id}, id
	}
}
