package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// stream is a particle stream. All its textures are sized by the last values that were declared for any of them.
type stream struct {
	textures []TextureID
	sizes    map[string]effects.Value // by uniform
}

// mayChange reports whether the node may change a shared texture of another node. A node that is only watched must
// leave alone what an output uses.
func (n *node) mayChange(owner *node) bool { return !n.Optional || owner.Optional }

// checkSharing reports whether the node may write all the shared textures that it takes over from its chain.
func (n *node) checkSharing() bool {
	for _, name := range n.signature.Shared {
		shared := n.in.link.Texture(name)
		if shared == nil || n.signature.Restarts(name) || !slices.Contains(n.signature.Writes, name) {
			continue
		}
		owner := shared.Owner
		what := "the texture " + name
		if effects.InStream(name) {
			what = "the particle stream"
		}
		if rivals := n.in.link.RivalWriters(name); len(rivals) > 0 {
			const message = "%s and %s are on different branches, and both change %s of %s in place"
			rival := rivals[len(rivals)-1]
			hint := "put them one after the other, or give each branch its own " + owner.Effect.Func()
			n.report(diag.Errorf(n.Span, "shared-state", message, rival.Path, n.Path, what, owner.Path).WithHint(hint))
			return false
		}
		if !n.mayChange(owner) {
			const message = "%s would change %s of %s, which the output uses, " +
				"so it runs only once it leads to the output"
			n.report(diag.Warningf(n.Span, "shared-state", message, n.Path, what, owner.Path))
			return false
		}
	}
	return true
}

// declareShared puts the node on its chain, and finds or makes each shared texture that it names.
func (n *node) declareShared() {
	signature := n.signature
	if len(signature.Mesh) > 0 && n.textures[signature.Mesh[0]] == noTexture {
		signature = signature.WithoutMesh()
	}
	n.out.link = n.in.link.Append(n, signature)
	if signature.StartsStream {
		n.stream = &stream{sizes: map[string]effects.Value{}}
	}
	for _, name := range signature.Shared {
		switch owner := n.out.link.Texture(name).Owner; {
		case n.textures[name] != noTexture:
			n.compiler.textures[n.textures[name]].owner = n // A feed or a mesh fills it.
		case owner == n:
			n.textures[name] = n.newSharedTexture(name)
		default:
			n.textures[name] = owner.textures[name]
		}
	}
	for i := range n.Def.Textures {
		if spec := &n.Def.Textures[i]; effects.IsShared(spec.Name) {
			n.redeclareShared(spec)
		}
	}
}

// streamOf returns the particle stream to which a shared texture belongs at this node, or nil.
func (n *node) streamOf(name string) *stream {
	if emitter := n.out.link.Emitter(); emitter != nil && effects.InStream(name) {
		return emitter.Node.stream
	}
	return nil
}

func (n *node) newSharedTexture(name string) TextureID {
	id := n.compiler.newTexture(Texture{TextureDesc: pictureDesc(n.Size), Key: n.key(name), Lifetime: Alternating})
	t := &n.compiler.textures[id]
	t.owner = n
	t.spec.Format = effects.DefaultFormat
	if n.Def.Persists(name) {
		t.Lifetime = Carried
	}
	if stream := n.streamOf(name); stream != nil {
		stream.textures = append(stream.textures, id)
	}
	return id
}

// redeclareShared applies the node's declaration of a shared texture. The last declaration on a chain wins.
func (n *node) redeclareShared(spec *effects.Texture) {
	t := &n.compiler.textures[n.textures[spec.Name]]
	if !n.mayChange(t.owner) {
		return
	}
	t.spec = *spec
	t.TextureDesc = n.describe(spec, n.scope.sizeValue)
	t.linear = spec.Linear
	t.Resample = spec.Persistent
	if spec.Persistent {
		t.Lifetime = Carried
	}
	stream := n.streamOf(spec.Name)
	if stream == nil {
		return
	}
	for _, uniform := range []string{spec.Width.Uniform, spec.Height.Uniform} {
		stream.sizes[uniform] = n.scope.sizeValue(uniform)
	}
	size := func(uniform string) effects.Value { return stream.sizes[uniform] }
	for _, id := range stream.textures {
		if member := &n.compiler.textures[id]; n.mayChange(member.owner) {
			member.TextureDesc = n.describe(&member.spec, size)
		}
	}
}
