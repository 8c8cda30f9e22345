package effects

import (
	"crypto/sha256"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// Texture names that the runtime supplies.
const (
	InputTex     = "inputTex"
	OutputTex    = "outputTex"
	InputVolume  = "inputTex3d"
	OutputVolume = "outputTex3d"
	InputGeo     = "inputGeo"
	OutputGeo    = "outputGeo"
	SelfTex      = "selfTex"  // the end of the effect's chain, as last drawn
	FeedbackTex  = "feedback" // another name for SelfTex
	MIDINoteGrid = "midiNoteGrid"
	// StreamPositions starts a particle stream in an effect that declares it.
	StreamPositions = "global_xyz"
)

// DefaultFormat is the format of a texture that names none.
const DefaultFormat = "rgba16float"

// Texture is one of an effect's own render targets.
type Texture struct {
	Name          string
	Span          diag.Span
	Width, Height Dimension
	Format        string // in WebGPU's spelling
	Mipmaps       bool
	Persistent    bool // resampled, not emptied, when its size changes

	// At most one of these is set. Passes only read such a texture.
	Sound   SoundTexture
	Picture ImportedPicture

	Volume bool // from textures3d: a true 3D texture
	Depth  Dimension
	Linear bool // a 3D texture's filter

	Layers  int // above 0 for an array. Six layers can be seen as a cube.
	Levels  int // above 0 for mip levels that passes fill themselves, unlike those of Mipmaps
	Samples int // for each texel: 0 for one, or MultisampleCount
}

// IsPicture reports whether a shader can read the texture as a plain texture_2d<f32> or texture_3d<f32>.
func (t *Texture) IsPicture() bool { return IsFloatColor(t.Format) && t.Layers == 0 && t.Samples <= 1 }

// SoundTexture says what a texture shows of the sound. Each texel is a level from 0 to 1 in red, green and blue.
type SoundTexture string

// The textures of sound.
const (
	WaveformTexture SoundTexture = "waveform"
	SpectrumTexture SoundTexture = "spectrum"
	BothTexture     SoundTexture = "both" // the spectrum in the lower half, and the waveform in the upper
)

// ImportedPicture is a picture file that comes with an effect. Its texture has the picture's size and straight alpha.
type ImportedPicture struct {
	Path string            // absolute; "" for none
	Sum  [sha256.Size]byte // so that the definition changes when the picture does
}

// IsShared reports whether a texture of that name is double-buffered and shared along a chain.
func IsShared(name string) bool { return strings.HasPrefix(name, "global_") }

var streamState = []string{StreamPositions, "global_vel", "global_rgba", "global_points_trail"}

// InStream reports whether a texture of that name belongs to the chain's particle stream.
func InStream(name string) bool {
	return slices.Contains(streamState, name) || name == "global_life_data"
}

// Persists reports whether a shared texture starts each frame with the contents that the previous frame left in it.
// Any other shared texture starts with its two buffers swapped from how the previous frame began, and Noisemaker's
// effects are tuned for that. The two kinds are told apart by name. Weft's own effects declare `persistent`.
func (d *Definition) Persists(name string) bool {
	if t, ok := d.Texture(name); ok && t.Persistent {
		return true
	}
	return strings.Contains(name, "state") || strings.Contains(name, "State") || slices.Contains(streamState, name)
}

// DimensionKind is the form in which a Dimension was written.
type DimensionKind uint8

// The forms of dimension. The zero Dimension is the screen's size.
const (
	ScreenSize  DimensionKind = iota
	FixedSize                 // N pixels
	PercentSize               // N percent of the screen
	ScaledSize                // N times the screen, within Min and Max
	ParamSize                 // Uniform, times Multiply, to the Power
	DividedSize               // the screen over Uniform
	FormulaSize               // what Formula gives
)

// Dimension is a width, height or depth.
type Dimension struct {
	Kind                                             DimensionKind
	N                                                float64
	Uniform                                          string
	Formula                                          Formula
	ParamDefault, Default, Multiply, Power, Min, Max Value
	InputOverride                                    string // in a viewport, an input whose size is used instead
}

// Pixels returns the dimension that is always that many pixels.
func Pixels(n float64) Dimension { return Dimension{Kind: FixedSize, N: n} }

// Resolve returns the size in pixels, at least 1. uniform is the value of d.Uniform, or absent. Only the width and the
// height of a texture can be formulas, and Texture.Size works those out.
func (d Dimension) Resolve(screen int, uniform Value) int {
	size := float64(screen)
	switch d.Kind {
	case FixedSize:
		size = d.N
	case PercentSize:
		size = size * d.N / 100
	case ScaledSize:
		size = min(max(math.Floor(size*d.N), d.Min.Or(1)), d.Max.Or(math.Inf(1)))
	case DividedSize:
		size = math.Round(size / uniform.Or(d.Default.Or(1)))
	case ParamSize:
		size = math.Pow(uniform.Or(d.ParamDefault.Or(64))*d.Multiply.Or(1), d.Power.Or(1))
		if !uniform.IsScalar() && (d.Multiply.IsSet() || d.Power.IsSet()) {
			size = d.Default.Or(size)
		}
	}
	return toPixels(size)
}

// Size returns the width and the height of the texture in a node of that size. value gives the uniforms that they name.
func (t *Texture) Size(node image.Point, value func(uniform string) Value) image.Point {
	side := func(d *Dimension, screen int) int {
		if d.Kind != FormulaSize {
			return d.Resolve(screen, value(d.Uniform))
		}
		return toPixels(d.Formula.Evaluate(node, value))
	}
	return image.Pt(side(&t.Width, node.X), side(&t.Height, node.Y))
}

func toPixels(size float64) int {
	if math.IsNaN(size) {
		return 1
	}
	return int(min(max(size, 1), math.MaxInt32))
}
