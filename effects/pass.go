package effects

import (
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// Pass is one draw or dispatch.
type Pass struct {
	Name       string // as declared, or else the program's name
	Span       diag.Span
	Program    string // a key of Definition.Programs
	EntryPoint string // of the fragment or the compute stage; see also isDepthOnly
	// VertexEntryPoint picks among several vertex stages.
	VertexEntryPoint string
	Defines          []shaders.Define // constants, and values of overrides, that this pass alone gives its program
	// StraightAlpha says that the shader gives colours that are not premultiplied. Weft clamps them from 0 to 1, and
	// premultiplies them.
	StraightAlpha bool

	Inputs          []Binding // maps a shader's texture to the name of a texture or a port, in declared order
	Outputs         []Binding // maps an attachment to a texture's name, in location order
	Uniforms        []Binding // maps a shader's uniform to a parameter, a parameter's uniform or a built-in value
	Samplers        []Binding // maps a shader's sampler (or texture) to words; see Definition.Sampler
	StorageTextures []Binding // maps a shader's storage texture to a texture's name
	StorageBuffers  []StorageBuffer

	// Each, if set, repeats the pass for each object of the 3D scene that it selects.
	Each ObjectFilter

	DrawMode   DrawMode
	Count      Count
	Repeat     int    // at least 1
	RepeatBy   string // if set, the uniform that gives the number of repeats
	Blend      Blend
	Clear      bool
	Viewport   Viewport
	RunIf      []Predicate // all must hold
	SkipIf     []Predicate // none may hold
	Workgroups [3]int      // all 0 for the default, which covers the output

	Threads       []Dimension // if set, the number of invocations on each axis; Workgroups is derived from it
	Buffers       []BufferBinding
	VertexBuffers []VertexBuffer
	Instances     Count  // only its Fixed and Uniform are used; the zero Count draws one instance
	InitBuffer    string // for an entry of inits, the buffer that it initialises, which is bound at binding 0

	// Continues makes this one more draw in the render pass of the entry before it. It has that entry's attachments,
	// clears nothing, and runs whenever that entry does. A Step never refers to it. Its Outputs must be the same; of
	// its Targets only the Blend and the WriteMask count.
	Continues bool

	Raster           Raster
	Targets          []Target // for the Outputs, in their order; it may be shorter
	Depth            DepthTarget
	Scissor          Viewport
	BlendConstant    [4]float64
	StencilReference uint8

	Indices IndexBuffer // if it names a buffer, Count counts indices
	// First is the first vertex, or the first index. BaseVertex is added to each index.
	First, BaseVertex, FirstInstance int
	// Indirect, if it names a buffer, holds the counts of the draw or the dispatch, laid out as in WebGPU.
	Indirect BufferRef

	Views         []ViewBinding    // for Inputs and StorageTextures that are not seen whole
	SamplerStates []SamplerBinding // these take precedence over Samplers
}

// isDepthOnly reports whether the pass runs no fragment stage. That is so if it draws only to a depth texture, and
// names no EntryPoint.
func (p *Pass) isDepthOnly() bool {
	return len(p.Outputs) == 0 && p.Depth.Texture != "" && p.EntryPoint == ""
}

// Draws returns the number of entries in Passes that make up the render pass which starts at an index.
func (d *Definition) Draws(index int) int {
	n := 1
	for index+n < len(d.Passes) && d.Passes[index+n].Continues {
		n++
	}
	return n
}

// Binding is one entry of a map in a pass.
type Binding struct{ Key, Value string }

// Lookup returns the value bound to key.
func Lookup(bindings []Binding, key string) (string, bool) {
	if b, ok := find(bindings, func(b *Binding) bool { return b.Key == key }); ok {
		return b.Value, true
	}
	return "", false
}

// Input returns the entry of Inputs that a shader's texture of that name reads. That is the entry with the same key.
// If there is none, tex0 and inputColor read the entry inputTex, and otherwise texN reads the Nth entry.
func (p *Pass) Input(texture string) (*Binding, bool) {
	keyed := func(key string) (*Binding, bool) {
		return find(p.Inputs, func(b *Binding) bool { return b.Key == key })
	}
	if b, ok := keyed(texture); ok {
		return b, true
	}
	if b, ok := keyed(InputTex); ok && (texture == "tex0" || texture == "inputColor") {
		return b, true
	}
	if digits, ok := strings.CutPrefix(texture, "tex"); ok {
		if i, err := strconv.Atoi(digits); err == nil && i < len(p.Inputs) {
			return &p.Inputs[i], true
		}
	}
	return nil, false
}

// StorageBuffer gives the size of a shader's storage buffer. If no pass gives one, a buffer holds four floats a pixel.
type StorageBuffer struct {
	Name string
	Size int // in bytes; 0 for the default
}

// DrawMode says what a render pass draws.
type DrawMode string

// The draw modes.
const (
	DrawFullScreen DrawMode = ""
	DrawQuad       DrawMode = "quad" // six vertices
	DrawPoints     DrawMode = "points"
	DrawBillboards DrawMode = "billboards" // six vertices each
	DrawTriangles  DrawMode = "triangles"  // with a depth test and back faces culled
	DrawVertices   DrawMode = "vertices"   // Count vertices, with no state but the pass's Raster
)

// Count is how many points, billboards or triangle vertices a pass draws. The zero Count is the
// draw mode's default.
type Count struct {
	Fixed   int
	Of      string // "input", "auto" or "screen": the texel count of a texture
	Uniform string // countUniform; while it is positive, it overrides the other fields
}

// Viewport is the part of the target that a pass draws to. It is ignored unless Set is true.
type Viewport struct {
	Set           bool
	X, Y          float64
	Width, Height Dimension
	DepthRange    [2]float64 // the zero value is from 0 to 1
}

// Predicate is a test that is true while a uniform equals a value.
type Predicate struct {
	Uniform string
	Equals  Value
}
