package check

import (
	"slices"
	"strings"

	"github.com/weft/weft/shaders/ir"
)

func textures(t *ir.Type) bool     { return t.Kind == ir.Texture }
func readable(t *ir.Type) bool     { return textures(t) && t.Format == "" }
func writable(t *ir.Type) bool     { return textures(t) && t.Format != "" }
func mipmapped(t *ir.Type) bool    { return readable(t) && !t.IsMultisampled() }
func addressable(t *ir.Type) bool  { return readable(t) && !t.IsCube() }
func sampleable(t *ir.Type) bool   { return mipmapped(t) && t.Elem.Leaf() == ir.F32 }
func filterable(t *ir.Type) bool   { return sampleable(t) && !t.IsDepth() }
func gatherable(t *ir.Type) bool   { return mipmapped(t) && t.Count == 2 }
func comparesWith(t *ir.Type) bool { return mipmapped(t) && t.IsDepth() }
func flatPicture(t *ir.Type) bool {
	return filterable(t) && t.Count == 2 && !t.IsArrayed() && !t.IsCube()
}

// forTexture returns the form of a signature for the texture among a call's arguments. The table of built-in functions
// has the forms for a plain 2D or 3D texture of floats.
func (s *signature) forTexture(call *ir.Expr) *signature {
	i := slices.IndexFunc(call.Args, func(arg *ir.Expr) bool { return textures(arg.Type) })
	if i < 0 || !strings.Contains(s.params, "t") {
		return s
	}
	t := call.Args[i].Type
	form := *s
	switch {
	case call.Name == "textureGather" && t.IsDepth():
		form.params = s.params[1:]
	case call.Name == "textureGather":
		form.result = 'x'
	case call.Name == "textureSampleLevel" && t.IsDepth():
		form.params = "tsclo"
	case call.Name == "textureDimensions" && t.IsMultisampled():
		form.params = "t"
		form.optional = 0
	}
	if at := strings.IndexAny(form.params, "cp"); at >= 0 && t.IsArrayed() {
		form.params = form.params[:at+1] + "l" + form.params[at+1:]
	}
	if t.IsCube() && strings.HasSuffix(form.params, "o") {
		form.params = strings.ReplaceAll(strings.TrimSuffix(form.params, "o"), "c", "3")
		form.optional = 0
	}
	return &form
}
