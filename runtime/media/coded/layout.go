// Package coded describes frames of video that have not been converted to texels, and takes those of HAP out of their
// packets. A GPU converts such a frame with shaders, and package convert does the same on the CPU.
package coded

import (
	"image"
	"unsafe"

	"github.com/weft/weft/runtime/media/colour"
)

// Kind says how the bytes of a frame are arranged. The top row always comes first.
type Kind uint8

// The kinds. The engine's shaders know them by these numbers.
const (
	Texels Kind = iota // It is not coded, and its bytes are those of the texture.
	Planar             // It has a whole plane for each of three colour components, and then perhaps one for alpha.
	RGBA               // It has four bytes for each pixel.
	BC1                // It has 8 bytes of opaque colour for each block of four by four pixels.
	BC3                // It has 8 bytes of alpha before each such block.
	YCoCg              // It is BC3 that holds the orange and the green chroma, the scale of those two, and the luma.
)

// BlockSide is the width and the height of a block, in pixels.
const BlockSide = 4

// Layout describes a coded frame, and the texels that it stands for. The zero Layout has the kind Texels.
type Layout struct {
	Kind  Kind
	Size  image.Point
	Alpha bool // It has straight alpha. Otherwise it is opaque.

	// Codes says how the colours of planes are brought to sRGB, after Matrix. It is zero if they need nothing more.
	Codes colour.Codes

	// These describe planes.
	Depth int // the bits of a sample, which takes two bytes, the lower first, if there are more than 8
	// Subsampling is 1 along an axis on which the second and the third plane have half as many samples, and else 0.
	// Such an axis has an even size, and each of those samples lies midway between two pixels.
	Subsampling image.Point
	// Matrix holds, for red, green and blue from 0 to 1, the weight of each plane's sample and then a constant.
	Matrix [3][4]float32

	// These describe the texels.
	Premultiplied bool
	BottomUp      bool
}

// ChromaFilter doubles subsampled chroma along one axis, with the weights of ffmpeg's bicubic scaler.
type ChromaFilter struct {
	// Inner weighs the four nearest samples, from the nearest to the farthest. It is a cubic at a quarter of a sample
	// from its centre.
	Inner [4]int32
	// Edge takes its place for pixels 0 and 2. There the scaler leaves out the farthest sample, beyond the edge.
	Edge [4]int32
	Bits int // The weights add up to 1 << Bits.
}

// Chroma is filtered along its rows, and then along its columns.
var (
	AlongRows    = ChromaFilter{[4]int32{14284, 3943, -1382, -461}, [4]int32{13894, 3835, -1345, 0}, 14}
	AlongColumns = ChromaFilter{[4]int32{3572, 985, -346, -115}, [4]int32{3473, 959, -336, 0}, 12}
)

// ChromaReach is how far the samples that a filter weighs may be from the one in which the pixel lies.
const ChromaReach = 2

// WidenedBits is the bits to which ffmpeg cuts a sample of chroma between the two filters.
const WidenedBits = 15

// RoundsChroma reports whether filtered chroma is cut and rounded exactly as ffmpeg does that. It is wherever more than
// the matrix follows, because at the edge of sRGB's gamut one step of chroma shows as several levels.
func (l Layout) RoundsChroma() bool {
	return l.Codes != colour.Codes{} && l.Subsampling != image.Point{}
}

// Plane is a rectangle of equal elements within a frame. An element is a sample, a pixel or a block.
type Plane struct {
	Offset       int
	Size         image.Point // in elements
	ElementBytes int
}

// Stride returns the length of a row in bytes.
func (p Plane) Stride() int { return p.Size.X * p.ElementBytes }

// End returns the offset of the byte after the plane.
func (p Plane) End() int { return p.Offset + p.Size.Y*p.Stride() }

// Row returns one row of the plane.
func (p Plane) Row(frame []byte, y int) []byte {
	start := p.Offset + y*p.Stride()
	return frame[start : start+p.Stride()]
}

// Elements returns the memory of a slice as elements of another type, so that a loop over them needs no bounds checks.
func Elements[To, From any](s []From) []To {
	var from From
	var to To
	length := uintptr(len(s)) * unsafe.Sizeof(from) / unsafe.Sizeof(to)
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), length)
}

// Planes returns the parts of a frame, in order. Only a Planar frame has more than one.
func (l Layout) Planes() []Plane {
	blocks := l.Size.Add(image.Pt(BlockSide-1, BlockSide-1)).Div(BlockSide)
	switch l.Kind {
	case RGBA:
		return []Plane{{Size: l.Size, ElementBytes: 4}}
	case BC1:
		return []Plane{{Size: blocks, ElementBytes: 8}}
	case BC3, YCoCg:
		return []Plane{{Size: blocks, ElementBytes: 16}}
	}
	chroma := image.Pt(l.Size.X>>l.Subsampling.X, l.Size.Y>>l.Subsampling.Y)
	sizes := []image.Point{l.Size, chroma, chroma}
	if l.Alpha {
		sizes = append(sizes, l.Size)
	}
	planes := make([]Plane, len(sizes))
	offset := 0
	for i, size := range sizes {
		planes[i] = Plane{Offset: offset, Size: size, ElementBytes: l.sampleBytes()}
		offset = planes[i].End()
	}
	return planes
}

func (l Layout) sampleBytes() int { return (l.Depth + 7) / 8 }

// Bytes returns the length of a frame.
func (l Layout) Bytes() int {
	planes := l.Planes()
	return planes[len(planes)-1].End()
}

// MaxSample returns the greatest value that a sample of a plane can have.
func (l Layout) MaxSample() float32 { return float32(int(1)<<l.Depth - 1) }

// MaxChroma returns the limit on chroma that has been interpolated. Beside a sharp edge the cubic overshoots, and it is
// cut off where ffmpeg cuts it.
func (l Layout) MaxChroma() float32 {
	if l.Depth == 8 {
		return 256
	}
	return l.MaxSample()
}
