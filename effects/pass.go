package effects

import (
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
)

// Pass is one draw or dispatch.
type Pass struct {
	Name       string // as declared, or else the program's name
	Span       diag.Span
	Program    string // a key of Definition.Programs
	EntryPoint string

	Inputs          []Binding // shader texture to texture or port name, in declared order
	Outputs         []Binding // attachment to texture name, in location order
	Uniforms        []Binding // shader uniform to a parameter, a parameter's uniform or a built-in value
	Samplers        []Binding // shader sampler (or texture) to "nearest" or "linear"
	StorageTextures []Binding // shader storage texture to texture name
	StorageBuffers  []StorageBuffer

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

	Threads       []Dimension // if set, the invocations on each axis, which give Workgroups
	Buffers       []BufferBinding
	VertexBuffers []VertexBuffer
	Instances     Count  // Fixed or Uniform; the zero Count draws one
	Seeds         string // of an entry of inits: the buffer at binding 0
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

// Input returns the entry of Inputs that a shader's texture of that name reads: the one with that
// key; or inputTex for tex0 and inputColor; or the Nth for texN.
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

// StorageBuffer sizes a shader's storage buffer. One that no pass sizes holds four floats a pixel.
type StorageBuffer struct {
	Name string
	Size int // in bytes; 0 for the default
}

// DrawMode says what a render pass draws.
type DrawMode string

// The draw modes.
const (
	DrawFullScreen DrawMode = ""
	DrawPoints     DrawMode = "points"
	DrawBillboards DrawMode = "billboards" // six vertices each
	DrawTriangles  DrawMode = "triangles"  // with a depth test and back faces culled
)

// Count is how many points, billboards or triangle vertices a pass draws. The zero Count is the
// draw mode's default.
type Count struct {
	Fixed   int
	Of      string // "input", "auto" or "screen": the texel count of a texture
	Uniform string // countUniform, which wins while it is positive
}

// Blend holds WebGPU blend factors such as "one-minus-src-alpha". The zero Blend replaces the target.
type Blend struct{ Src, Dst string }

// Viewport is the part of the target that a pass draws to. It counts only if Set.
type Viewport struct {
	Set           bool
	X, Y          float64
	Width, Height Dimension
}

// Predicate holds while a uniform has a value.
type Predicate struct {
	Uniform string
	Equals  Value
}
