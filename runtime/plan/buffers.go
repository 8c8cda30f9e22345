package plan

import (
	"math"

	"github.com/weft/weft/effects"
)

// pixelBytes is the size of one pixel in a storage buffer whose size is not declared: four floats.
const pixelBytes = 16

// bufferSize returns the bytes of one member of a declared buffer.
func (n *node) bufferSize(b *effects.Buffer) float64 {
	if b.PerPixel {
		return float64(b.Size) * float64(n.Size.X) * float64(n.Size.Y)
	}
	if b.Per == "" {
		return float64(b.Size)
	}
	return float64(b.Size) * max(math.Ceil(n.scope.sizeValue(b.Per).Or(1)), 1)
}

// declaredBuffer returns the binding of one member of a buffer that the effect declares.
func (n *node) declaredBuffer(ref effects.BufferRef) Binding {
	spec, _ := n.Def.Buffer(ref.Buffer)
	b := Buffer{Size: int(n.bufferSize(spec)), Key: n.key(spec.Name), Pool: spec.Pool, Transient: spec.Transient}
	b.Contents = spec.Contents[:min(len(spec.Contents), b.Size)]
	return Binding{Buffer: n.compiler.bufferID(b), PoolOffset: ref.PoolOffset, Start: ref.Start, Length: ref.Length}
}

// implicitBuffer returns a storage buffer that a shader uses and the effect does not declare. The passes of one node
// share such a buffer by name.
func (n *node) implicitBuffer(spec *effects.Pass, name string) Binding {
	b := Buffer{Size: n.Size.X * n.Size.Y * pixelBytes}
	if !spec.IsPixelBuffer(name) {
		b.Key = n.key(name)
	}
	for i := range n.Def.Passes {
		for _, sized := range n.Def.Passes[i].StorageBuffers {
			if sized.Name == name && sized.Size > 0 {
				b.Size = ceilDiv(sized.Size, pixelBytes) * pixelBytes
			}
		}
	}
	return Binding{Buffer: n.compiler.bufferID(b)}
}

// optionalBuffer is like declaredBuffer, but returns nil if ref names no buffer.
func (n *node) optionalBuffer(ref effects.BufferRef) *Binding {
	if ref.Buffer == "" {
		return nil
	}
	return new(n.declaredBuffer(ref))
}

// boundBytes returns the size of the range that a binding selects.
func (p *Plan) boundBytes(b Binding) int {
	rest := max(p.Buffers[b.Buffer].Size-b.Start, 0)
	if b.Length > 0 {
		return min(b.Length, rest)
	}
	return rest
}
