// Package pass lets a Go program draw and compute inside Weft's frames. docs/authors/go-api.md is its manual.
//
// A Definition or a Compute is registered with an engine's Renderer and runs wherever a frame names its
// Handle. An Effect wraps them as a node that projects can use like any other.
//
// No mistake in the use of this package kills the process. Outside a frame, a mistake is returned as an error.
// Within a frame it stops the pass, and the frame fails with an error that names the pass.
package pass

// Definition is a pass that draws. Any callback may be nil.
//
// Prepare and Draw run in every frame, so they should allocate nothing and make no GPU object;
// passtest.Rig.Steady checks that.
type Definition struct {
	Label string
	Reads Reads
	// Init makes pipelines, buffers and textures, once, when the pass is registered.
	Init func(*Device) error
	// Prepare fills textures that the pass owns. It runs once in a frame, before the first Draw.
	Prepare func(*Context)
	// Draw draws into the frame, each time that the frame asks for the pass.
	Draw func(*Context)
	// Dispose runs when the pass is unregistered. Afterwards, everything that Init made is released automatically.
	Dispose func(*Device)
}

// Compute is a pass that only computes. What it writes is seen by all that follows it in the frame.
type Compute struct {
	Label    string
	Reads    Reads
	Init     func(*Device) error
	Dispatch func(*Context)
	Dispose  func(*Device)
}

// Step is a Definition or a Compute.
type Step interface {
	callbacks() (Definition, phase)
}

func (d Definition) callbacks() (Definition, phase) { return d, drawing }

func (c Compute) callbacks() (Definition, phase) {
	return Definition{Label: c.Label, Reads: c.Reads, Init: c.Init, Draw: c.Dispatch, Dispose: c.Dispose}, dispatching
}

// phase says which callback of a frame is running.
type phase uint8

const (
	idle phase = iota
	preparing
	drawing
	dispatching
)

// Handle names a registered pass. No other pass is ever given the same one, so a Handle that is kept
// after Unregister does nothing, as does the zero Handle.
type Handle uint64

// Reads is the set of snapshots that a pass samples. A snapshot is a copy of the frame, and is made only if declared.
type Reads uint8

// The snapshots.
const (
	// ColorSnapshot is the picture with all that was drawn before the pass: Context.SceneColor.
	ColorSnapshot Reads = 1 << iota
	// DepthSnapshot is the depth of the geometry port, as r32float with 1 near and 0 far: Context.SceneDepth.
	DepthSnapshot
)

// Blend says how a draw is combined with the target, and so what it does to the picture's coverage (its alpha).
// Colours are premultiplied. With any but Replaces, an opaque picture stays opaque.
type Blend uint8

// The blends.
const (
	// Replaces writes colour and alpha as they are. An opaque draw writes an alpha of 1.
	Replaces Blend = iota
	// Covers is the "over" operator. It hides the share of the target that its alpha gives, and covers that share of
	// what was still uncovered.
	Covers
	// Transmits is like Covers, for a shader whose alpha is the transmittance: an alpha of 1 hides nothing.
	Transmits
	// Keeps adds light, and leaves coverage as it is.
	Keeps
)

// Matrix is a 4x4 matrix, column by column as in WGSL.
type Matrix [16]float64

// Times returns m × n, which applies n first.
func (m Matrix) Times(n Matrix) (product Matrix) {
	for i := range product {
		for k := range 4 {
			product[i] += m[4*k+i%4] * n[i/4*4+k]
		}
	}
	return product
}
