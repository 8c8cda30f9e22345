package effects

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// View is a part of a texture. The zero View is all of it. The type of the shader's variable says whether the part is
// seen as a 2D texture, an array, a cube or an array of cubes.
type View struct {
	Level, Levels int  // the first mip level, and how many; 0 levels are all the rest
	Layer, Layers int  // likewise
	Stencil       bool // of a texture with both depth and stencil, a shader sees the stencil and not the depth
}

// shows reports whether a variable that has the view sees the level and the layer of an attachment.
func (v View) shows(attachment View, variable shaders.Resource) bool {
	if !variable.Arrayed {
		v.Layers = variable.FewestLayers()
	}
	within := func(i, first, count int) bool { return i >= first && (count == 0 || i < first+count) }
	return within(attachment.Level, v.Level, v.Levels) && within(attachment.Layer, v.Layer, v.Layers)
}

// ViewBinding says which part of a texture a shader's variable sees.
type ViewBinding struct {
	Variable string
	View
}

// View returns the part of its texture that a shader's variable sees.
func (p *Pass) View(variable string) View {
	if b, ok := find(p.Views, func(b *ViewBinding) bool { return b.Variable == variable }); ok {
		return b.View
	}
	return View{}
}

// TextureFor returns the name of the texture that a shader's variable is bound to, or "". A storage texture that the
// pass does not map is its first output.
func (p *Pass) TextureFor(r shaders.Resource) string {
	if r.Kind == shaders.Texture {
		if input, ok := p.Input(r.Name); ok {
			return input.Value
		}
		return ""
	}
	name, ok := Lookup(p.StorageTextures, r.Name)
	if !ok {
		name, ok = Lookup(p.Outputs, r.Name)
	}
	if !ok && len(p.Outputs) > 0 {
		name = p.Outputs[0].Value
	}
	return name
}

// RowAlignment is the multiple of bytes at which each row of texels starts in a buffer.
const RowAlignment = 256

// Copy moves bytes or texels from a buffer or a texture to another. Between two textures of different colour formats
// it converts the texels.
type Copy struct {
	Span     diag.Span
	From, To CopyEnd
	// Size is the width, the height and the layers (or depth) of the texels. Between two buffers, its first number is
	// the bytes. A 0 takes as much as both ends have.
	Size  [3]int
	FlipY bool // between two colour textures, the order of the rows is reversed
}

// CopyEnd is the source or the destination of a Copy. It has either a Texture or a Buffer.
type CopyEnd struct {
	Texture string
	Level   int
	Origin  [3]int // the third number is the layer, or the depth in a 3D texture

	BufferRef
	BytesPerRow int // if the other end is a texture: a multiple of 256, or 0 for the least that holds a row
}

// CopiedTextures lists the names of the textures that the effect's queues copy from, and of those that they copy to.
func (d *Definition) CopiedTextures() (from, to []string) {
	for _, q := range d.Queues {
		for _, c := range q.Copies {
			if c.From.Texture != "" {
				from = append(from, c.From.Texture)
			}
			if c.To.Texture != "" {
				to = append(to, c.To.Texture)
			}
		}
	}
	return from, to
}
