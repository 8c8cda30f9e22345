package shaders

import "github.com/weft/weft/shaders/ir"

// maxGroups is the number of bind groups that every WebGPU device allows.
const maxGroups = 4

// mergeGroups moves the resources of the later bind groups to free bindings of group 0. Weft binds resources by
// their names and makes a bind group once, so further groups would only add calls to each draw. If two stages each
// have a variable at one binding, one of those moves too.
func (b *builder) mergeGroups() {
	bound := resources(&b.shader.Module)
	taken := map[int]bool{0: true} // Binding 0 has a meaning of its own to an init.
	stays := map[int]*ir.Var{}
	for _, v := range bound {
		if v.Group == 0 {
			taken[v.Binding] = true
			stays[v.Binding] = v
		}
	}
	free := 0
	for _, v := range bound {
		if stays[v.Binding] == v {
			continue
		}
		for taken[free] {
			free++
		}
		taken[free] = true
		v.Group = 0
		v.Binding = free
	}
}

// TextureType is what a shader's declaration says of a texture, beyond whether it is 3D. The zero TextureType is a
// plain texture of floats.
type TextureType struct {
	Arrayed, Cube, Depth, Multisampled bool
	Texel                              Scalar
}

func textureType(t *ir.Type) TextureType {
	if t.Kind != ir.Texture {
		return TextureType{}
	}
	texel := map[ir.Kind]Scalar{ir.I32: I32, ir.U32: U32}[t.Elem.Leaf()]
	return TextureType{t.IsArrayed(), t.IsCube(), t.IsDepth(), t.IsMultisampled(), texel}
}

// CubeFaces is the number of layers in a cube.
const CubeFaces = 6

// FewestLayers returns the layers that a texture needs to be seen as that type.
func (t TextureType) FewestLayers() int {
	if t.Cube {
		return CubeFaces
	}
	return 1
}
