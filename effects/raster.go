package effects

import "cmp"

// Raster is the fixed-function state of a draw. Its words are WebGPU's. The zero Raster draws a list of triangles with
// no culling and no tests.
type Raster struct {
	Topology  string // one of Topologies
	CullMode  string // one of CullModes
	FrontFace string // one of FrontFaces; "" is "ccw"

	DepthCompare        string // one of CompareFunctions; "" is "always"
	DepthWrite          bool
	DepthBias           int
	DepthBiasSlopeScale float64
	DepthBiasClamp      float64
	Stencil             Stencil

	Samples         int    // for each pixel: 0 for one, or MultisampleCount
	SkipSamples     uint32 // the complement of WebGPU's sample mask
	AlphaToCoverage bool
}

// MultisampleCount is the one number of samples above 1 that every WebGPU device allows.
const MultisampleCount = 4

// Stencil is the stencil test of a draw. The masks mean what they say, so a test usually sets both to 0xff.
type Stencil struct {
	Front, Back         StencilFace
	ReadMask, WriteMask uint8
}

// StencilFace is the stencil test for the triangles that face one way.
type StencilFace struct {
	Compare               string // one of CompareFunctions; "" is "always"
	Fail, DepthFail, Pass string // each is one of StencilOperations; "" is "keep"
}

// The words of Raster that the draw modes use.
const (
	PointList    = "point-list"
	TriangleList = "triangle-list"
)

// Topologies lists the ways in which vertices make primitives.
func Topologies() []string {
	return []string{PointList, "line-list", "line-strip", TriangleList, "triangle-strip"}
}

// CullModes lists the faces that a draw can leave out.
func CullModes() []string { return []string{"none", "front", "back"} }

// FrontFaces lists the windings that can count as the front.
func FrontFaces() []string { return []string{"ccw", "cw"} }

// CompareFunctions lists the tests of depth, stencil and comparison samplers.
func CompareFunctions() []string {
	return []string{"never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"}
}

// StencilOperations lists what a stencil test can do to the stored value.
func StencilOperations() []string {
	return []string{
		"keep", "zero", "replace", "invert", "increment-clamp", "decrement-clamp", "increment-wrap", "decrement-wrap",
	}
}

// UsesDepth reports whether the draw tests or writes depth.
func (r Raster) UsesDepth() bool { return r.DepthWrite || cmp.Or(r.DepthCompare, "always") != "always" }

// UsesStencil reports whether the draw tests or writes the stencil.
func (r Raster) UsesStencil() bool {
	tests := func(f StencilFace) bool { return cmp.Or(f.Compare, "always") != "always" }
	return tests(r.Stencil.Front) || tests(r.Stencil.Back) || r.WritesStencil()
}

// WritesStencil reports whether the draw may change the stencil.
func (r Raster) WritesStencil() bool {
	for _, f := range []StencilFace{r.Stencil.Front, r.Stencil.Back} {
		for _, operation := range []string{f.Fail, f.DepthFail, f.Pass} {
			if operation != "" && operation != "keep" && r.Stencil.WriteMask != 0 {
				return true
			}
		}
	}
	return false
}

// State returns the pass's Raster, with what its DrawMode implies in the fields that the pass leaves empty.
func (p *Pass) State() Raster {
	r := p.Raster
	switch p.DrawMode {
	case DrawPoints:
		r.Topology = cmp.Or(r.Topology, PointList)
	case DrawTriangles:
		r.CullMode = cmp.Or(r.CullMode, "back")
		r.FrontFace = cmp.Or(r.FrontFace, "cw")
		if r.DepthCompare == "" {
			r.DepthCompare = "less"
			r.DepthWrite = true
		}
	}
	if r.Samples == 1 {
		r.Samples = 0
	}
	return r
}

// Blend says how a draw's colour is combined with its target's. The zero Blend replaces the target.
type Blend struct {
	Src, Dst string // each is one of BlendFactors
	Op       string // one of BlendOperations; "" is "add"
	// If AlphaSrc is "", alpha is blended like the colour.
	AlphaSrc, AlphaDst, AlphaOp string
}

// BlendFactors lists what the source and the destination can be multiplied by.
func BlendFactors() []string {
	return []string{
		"zero", "one", "src", "one-minus-src", "src-alpha", "one-minus-src-alpha", "dst", "one-minus-dst",
		"dst-alpha", "one-minus-dst-alpha", "src-alpha-saturated", "constant", "one-minus-constant",
	}
}

// BlendOperations lists how the source and the destination can be combined.
func BlendOperations() []string { return []string{"add", "subtract", "reverse-subtract", "min", "max"} }

// WithAlpha returns b with its alpha blended as another Blend blends its colour.
func (b Blend) WithAlpha(alpha Blend) Blend {
	b.AlphaSrc = alpha.Src
	b.AlphaDst = alpha.Dst
	b.AlphaOp = alpha.Op
	return b
}

// Alpha returns the factors and the operation for alpha, in the fields for the colour.
func (b Blend) Alpha() Blend {
	if b.AlphaSrc == "" {
		return Blend{Src: b.Src, Dst: b.Dst, Op: b.Op}
	}
	return Blend{Src: b.AlphaSrc, Dst: b.AlphaDst, Op: b.AlphaOp}
}

// Target adds detail to one of a pass's Outputs.
type Target struct {
	View       View // its Level and its Layer are drawn to
	Clear      bool // as Pass.Clear, for this target alone
	ClearValue [4]float64
	Blend      Blend  // if set, it replaces Pass.Blend
	WriteMask  string // the channels that are written, such as "rgb", or NoChannels; "" is all
	// Multisampled names the declared texture that holds the samples, which are resolved into the output. Without it,
	// a multisampled pass whose output has one sample draws to a cleared texture of its own.
	Multisampled string
}

// NoChannels is the Target.WriteMask that writes nothing.
const NoChannels = "none"

// Target returns the detail of the output with that index, with the pass's own Blend and Clear applied.
func (p *Pass) Target(index int) Target {
	var t Target
	if index < len(p.Targets) {
		t = p.Targets[index]
	}
	t.Blend = cmp.Or(t.Blend, p.Blend)
	t.Clear = t.Clear || p.Clear
	return t
}

// DepthTarget is the depth and stencil attachment of a pass.
type DepthTarget struct {
	// Texture is a declared texture. With "", a pass whose Raster needs one has its own, which starts at a depth of 1
	// unless Clear is set.
	Texture      string
	View         View // its Level and its Layer are drawn to
	Clear        bool
	ClearValue   float64
	ClearStencil bool
	StencilValue uint8
}

// IndexBuffer holds the indices of a draw.
type IndexBuffer struct {
	BufferRef
	Short bool // each index has 16 bits, and not 32
}

// IndexBytes returns the size of one index.
func (b IndexBuffer) IndexBytes() int {
	if b.Short {
		return 2
	}
	return 4
}
