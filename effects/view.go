package effects

import "github.com/weft/weft/internal/diag"

// View is a part of a texture. The zero View is all of it. The type of the shader's variable says whether the part is
// seen as a 2D texture, an array, a cube or an array of cubes.
type View struct {
	Level, Levels int  // the first mip level, and how many; 0 levels are all the rest
	Layer, Layers int  // likewise
	Stencil       bool // of a texture with both depth and stencil, a shader sees the stencil and not the depth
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
