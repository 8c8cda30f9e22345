package plan

import (
	"cmp"
	_ "embed" // for go:embed
	"image"
	"math"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

//go:embed wgsl/convert.wgsl
var convertSource string

var convertProgram = sync.OnceValue(func() *shaders.Program { return BuildUtility("convert", convertSource) })

// copyEnd is the buffer or the texture at one end of a copy.
type copyEnd struct {
	name string
	Binding
	isTexture bool
	desc      TextureDesc
	origin    [3]int
}

// room returns the texels that the end has on an axis, from its origin. A buffer sets no limit here.
func (e *copyEnd) room(axis int) int {
	if !e.isTexture {
		return math.MaxInt32
	}
	return e.desc.Extent(e.Level)[axis] - e.origin[axis]
}

// copyPass returns a pass that copies from the first of two ends to the second.
func (n *node) copyPass(name string, at diag.Span, work Work, ends [2]copyEnd) Pass {
	pass := Pass{Node: n.index, Name: name, Span: at, Work: work, Schedule: Schedule{Repeat: 1}}
	n.compiler.setCopyEnds(&pass, ends)
	return pass
}

// setCopyEnds gives a pass the program and the bindings of a copy from the first of two ends to the second.
func (c *compiler) setCopyEnds(pass *Pass, ends [2]copyEnd) {
	program := &shaders.Program{}
	pass.Bindings = nil
	pass.Uniforms = nil
	for i, end := range ends {
		r := shaders.Resource{Name: end.name, Kind: shaders.StorageBuffer, Writes: i == 1}
		if end.isTexture {
			r.Kind = [2]shaders.ResourceKind{shaders.Texture, shaders.StorageTexture}[i]
		}
		program.Resources = append(program.Resources, r)
		pass.Bindings = append(pass.Bindings, end.Binding)
	}
	pass.Program = c.programID(program)
}

// copier plans one copy of a queue.
type copier struct {
	*node
	name     string
	spec     *effects.Copy
	from, to copyEnd
	size     [3]int
}

// emitCopy adds the passes for one copy of a queue, or reports why it cannot be made.
func emitCopy(n *node, name string, spec *effects.Copy) {
	c := copier{node: n, name: name, spec: spec}
	c.from = c.end(spec.From, func(name string) TextureID {
		return n.compiler.orBlank(n.textures[name], pictureDesc(n.Size))
	})
	c.to = c.end(spec.To, n.target)
	switch {
	case !c.from.isTexture && !c.to.isTexture:
		c.betweenBuffers()
	case !c.measure():
	case c.from.isTexture && c.to.isTexture && (c.from.desc.Format != c.to.desc.Format || spec.FlipY):
		c.convert()
	default:
		c.texels()
	}
}

func (c *copier) fault(hint, format string, args ...any) bool {
	return c.refuse(c.spec.Span, hint, "queue %s: "+format, append([]any{c.name}, args...)...)
}

// end resolves one end of the copy. texture finds a texture by its name.
func (c *copier) end(spec effects.CopyEnd, texture func(name string) TextureID) copyEnd {
	if spec.Texture == "" {
		return copyEnd{name: spec.Buffer, Binding: c.declaredBuffer(spec.BufferRef)}
	}
	id := texture(spec.Texture)
	desc := c.compiler.textures[id].TextureDesc
	binding := Binding{Texture: id, Level: min(spec.Level, desc.Levels-1)}
	return copyEnd{name: spec.Texture, Binding: binding, isTexture: true, desc: desc, origin: spec.Origin}
}

func (c *copier) betweenBuffers() {
	p := c.compiler.plan
	room := min(p.boundBytes(c.from.Binding), p.boundBytes(c.to.Binding))
	size := cmp.Or(c.spec.Size[0], room)
	switch {
	case c.from.Buffer == c.to.Buffer && c.from.PoolOffset == c.to.PoolOffset:
		c.fault("copy through another buffer", "it copies the buffer %q to itself", c.from.name)
	case size > room || size == 0:
		c.fault("copy less, or make the buffers larger", "it copies %d bytes, and there is room for %d", size, room)
	default:
		c.compiler.addPass(c.copyPass(c.name, c.spec.Span, &BufferCopy{Size: size}, [2]copyEnd{c.from, c.to}))
	}
}

// measure works out the size of a copy of texels, and reports whether both ends have room for it.
func (c *copier) measure() bool {
	for axis, what := range []string{"columns", "rows", "layers"} {
		room := max(min(c.from.room(axis), c.to.room(axis)), 0)
		c.size[axis] = cmp.Or(c.spec.Size[axis], room, 1)
		if c.size[axis] > room {
			return c.fault("copy less, or move the origin", "it copies %d %s, and there is room for %d",
				c.size[axis], what, room)
		}
	}
	for _, end := range []*copyEnd{&c.from, &c.to} {
		if end.desc.Layers > 0 {
			end.View = effects.View{Layer: end.origin[2], Layers: c.size[2]}
		}
		if end.isTexture && (end.desc.Samples > 0 || !effects.IsColor(end.desc.Format)) && !c.copiesWhole() {
			return c.fault("copy all of it to a texture that is declared alike",
				"%q holds depth or samples, which are copied only as a whole", end.name)
		}
	}
	c.to.Overwrites = c.to.isTexture && c.covers(&c.to)
	from := subresources(c.from.desc.Clamp(c.from.Part()))
	if c.from.Texture == c.to.Texture && from.Overlaps(subresources(c.to.desc.Clamp(c.to.Part()))) {
		return c.fault("copy through another texture", "it copies the texture %q to itself", c.from.name)
	}
	return true
}

// covers reports whether the copy takes in every texel of the layers that it touches at one end.
func (c *copier) covers(end *copyEnd) bool {
	extent := end.desc.Extent(end.Level)
	return c.size[0] == extent[0] && c.size[1] == extent[1] && (end.desc.Depth == 0 || c.size[2] == extent[2])
}

func (c *copier) copiesWhole() bool {
	from, to := c.from.desc, c.to.desc
	return from.Format == to.Format && from.Samples == to.Samples && c.covers(&c.from) && c.covers(&c.to) &&
		!c.spec.FlipY
}

// texels adds a copy that changes no byte.
func (c *copier) texels() {
	work := &TextureCopy{From: c.from.origin, To: c.to.origin, Size: c.size}
	buffer, texture, stated := c.from, c.to, c.spec.From.BytesPerRow
	if c.from.isTexture {
		buffer, texture, stated = c.to, c.from, c.spec.To.BytesPerRow
	}
	if !buffer.isTexture {
		texel := TexelBytes(texture.desc.Format)
		row := c.size[0] * texel
		work.BytesPerRow = cmp.Or(stated, ceilDiv(row, effects.RowAlignment)*effects.RowAlignment)
		need := work.BytesPerRow*(c.size[1]*c.size[2]-1) + row
		room := c.compiler.plan.boundBytes(buffer.Binding)
		switch {
		case work.BytesPerRow < row:
			c.fault("raise bytesPerRow, or leave it out", "a row takes %d bytes, and bytesPerRow is %d", row, stated)
			return
		case buffer.Start%texel != 0:
			c.fault("", "the offset in %q must be a multiple of %d, the size of a texel", buffer.name, texel)
			return
		case need > room:
			c.fault("make the buffer larger", "the texels take %d bytes, and %q has %d", need, buffer.name, room)
			return
		}
	}
	c.add(c.copyPass(c.name, c.spec.Span, work, [2]copyEnd{c.from, c.to}))
}

// convert adds a draw for each layer of a copy that changes the format or the order of the rows.
func (c *copier) convert() {
	from, to := c.from.desc, c.to.desc
	if !effects.IsFloatColor(from.Format) || !effects.IsFloatColor(to.Format) || !effects.CanDrawTo(to.Format) ||
		from.Depth > 0 || to.Depth > 0 {
		c.fault("give both the same format", "only 2D textures of floats can be converted or flipped, not %s to %s",
			from.Format, to.Format)
		return
	}
	offset := effects.Vector(float64(c.from.origin[0]-c.to.origin[0]), float64(c.from.origin[1]-c.to.origin[1]), 1)
	if c.spec.FlipY {
		offset.Vec[1] = float64(c.from.origin[1] + c.size[1] - 1 + c.to.origin[1])
		offset.Vec[2] = -1
	}
	slot := c.compiler.newSlot(Slot{Name: c.name, Value: offset})
	for layer := range c.size[2] {
		source := c.from.Binding
		if from.Layers > 0 {
			source.View = effects.View{Layer: c.from.origin[2] + layer, Layers: 1}
		} else if source.Level > 0 {
			source.View = source.Part()
		}
		target := Target{Name: c.to.name, Texture: c.to.Texture, Level: c.to.Level, Layer: c.to.origin[2] + layer}
		pass := c.utilityPass(c.name, convertProgram(), target, source)
		pass.Span = c.spec.Span
		pass.Uniforms[0] = slot
		if draw, ok := pass.Work.(*Draw); ok && !c.to.Overwrites {
			draw.Targets[0].Overwrites = false
			draw.Scissor = image.Rect(0, 0, c.size[0], c.size[1]).Add(image.Pt(c.to.origin[0], c.to.origin[1]))
		}
		c.add(pass)
	}
}

// add adds a pass of the copy to the plan, with those that refill the mip chain of its destination.
func (c *copier) add(pass Pass) {
	b := passBuilder{node: c.node, compiler: c.compiler, pass: pass}
	b.addMipmaps()
	c.compiler.addPass(b.pass)
}
