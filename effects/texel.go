package effects

import (
	"slices"
	"strings"

	"github.com/weft/weft/shaders"
)

// TextureFormats lists WebGPU's uncompressed texture formats.
func TextureFormats() []string {
	return strings.Fields(`rgba8unorm rgba16float rgba32float r8unorm r16float r32float bgra8unorm
		rg8unorm rg16float rg32float rgb10a2unorm rgba8unorm-srgb bgra8unorm-srgb rg11b10ufloat rgb9e5ufloat
		r8snorm rg8snorm rgba8snorm r8uint r8sint rg8uint rg8sint rgba8uint rgba8sint
		r16uint r16sint rg16uint rg16sint rgba16uint rgba16sint
		r32uint r32sint rg32uint rg32sint rgba32uint rgba32sint rgb10a2uint
		stencil8 depth16unorm depth24plus depth24plus-stencil8 depth32float depth32float-stencil8`)
}

// HasDepth reports whether a texture format holds depth.
func HasDepth(format string) bool { return strings.HasPrefix(format, "depth") }

// HasStencil reports whether a texture format holds a stencil.
func HasStencil(format string) bool { return strings.HasSuffix(format, "stencil8") }

// IsColor reports whether a texture format holds neither depth nor a stencil.
func IsColor(format string) bool { return !HasDepth(format) && !HasStencil(format) }

// texelType returns the type of number that a shader reads from a texture format.
func texelType(format string) shaders.Scalar {
	switch {
	case strings.HasSuffix(format, "uint") || format == "stencil8":
		return shaders.U32
	case strings.HasSuffix(format, "sint"):
		return shaders.I32
	}
	return shaders.F32
}

// IsFloatColor reports whether a texture format holds colours that a shader reads as floats.
func IsFloatColor(format string) bool { return IsColor(format) && texelType(format) == shaders.F32 }

// CanDrawTo reports whether WebGPU allows any adapter to draw to a texture format.
func CanDrawTo(format string) bool {
	return !slices.Contains([]string{"r8snorm", "rg8snorm", "rgba8snorm", "rgb9e5ufloat"}, format)
}
