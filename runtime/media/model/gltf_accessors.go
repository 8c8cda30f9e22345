package model

import (
	"encoding/binary"
	"slices"

	"github.com/qmuntal/gltf"
)

// maxNumbers is the most numbers that are read from all the accessors of a file. A small file can name one accessor
// many times.
const maxNumbers = 1 << 28

var gltfTypes = map[gltf.ComponentType]numberType{
	gltf.ComponentByte: {1, true, false}, gltf.ComponentUbyte: {size: 1},
	gltf.ComponentShort: {2, true, false}, gltf.ComponentUshort: {size: 2},
	gltf.ComponentUint: {size: 4}, gltf.ComponentFloat: {4, true, true},
}

// spend counts some numbers against maxNumbers.
func (g *gltfReader) spend(numbers int, at pointer) {
	g.numbers += numbers
	if g.numbers > maxNumbers {
		at.fail("the model holds more than the limit of %d numbers", maxNumbers)
	}
}

// accessor returns the numbers of the accessor that the value at from names, and how many of them make one element.
// That must be one of the widths. Some of the numbers may not be finite. Indices are exact, up to MaxCorners.
func (g *gltfReader) accessor(index int, from pointer, widths ...int) (numbers []float32, width int) {
	a, at := item(g.doc.Accessors, "accessors", index, from)
	width = a.Type.Components()
	if !slices.Contains(widths, width) {
		from.fail("it needs %d numbers in each element, and accessor %d has %d", widths[0], index, width)
	}
	if a.Count < 0 || a.Count > MaxCorners {
		at.key("count").fail("it must be from 0 to the limit of %d", MaxCorners)
	}
	g.spend(a.Count*width, at)
	t := gltfTypes[a.ComponentType]
	if a.BufferView != nil {
		numbers = g.elements(*a.BufferView, a.ByteOffset, a.Count, width, t, at)
	} else {
		numbers = make([]float32, a.Count*width)
	}
	if s := a.Sparse; s != nil {
		at := at.key("sparse")
		if s.Count < 0 || s.Count > a.Count {
			at.key("count").fail("it must be from 1 to the accessor's count")
		}
		places := g.elements(s.Indices.BufferView, s.Indices.ByteOffset, s.Count, 1,
			gltfTypes[s.Indices.ComponentType], at.key("indices"))
		values := g.elements(s.Values.BufferView, s.Values.ByteOffset, s.Count, width, t, at.key("values"))
		for i, place := range checkedIndices(places, a.Count, at.key("indices")) {
			copy(numbers[int(place)*width:], values[i*width:][:width])
		}
	}
	if a.Normalized && !t.float {
		full := float32(t.full())
		for i, x := range numbers {
			numbers[i] = max(x/full, -1)
		}
	}
	return numbers, width
}

// elements decodes count elements from an offset in a buffer view.
func (g *gltfReader) elements(view, offset, count, width int, t numberType, at pointer) []float32 {
	data, stride := g.view(view, at.key("bufferView"))
	size := width * t.size
	if stride == 0 {
		stride = size
	}
	if offset < 0 || offset > len(data) || count > 0 && (count-1)*stride+size > len(data)-offset {
		at.fail("its %d elements reach past the %d bytes of its buffer view", count, len(data))
	}
	numbers := make([]float32, 0, count*width)
	for i := range count {
		for k := range width {
			numbers = append(numbers, float32(t.decode(data[offset+i*stride+k*t.size:], binary.LittleEndian)))
		}
	}
	return numbers
}

// finite is like accessor, for one whose numbers must all be finite.
func (g *gltfReader) finite(index int, from pointer, widths ...int) (numbers []float32, width int) {
	numbers, width = g.accessor(index, from, widths...)
	if !allFinite(numbers...) {
		from.fail("accessor %d holds a number that is not finite", index)
	}
	return numbers, width
}

// checkedIndices returns numbers as indices into a list of count entries.
func checkedIndices(numbers []float32, count int, at pointer) []uint32 {
	indices := make([]uint32, len(numbers))
	for i, x := range numbers {
		if !(x >= 0 && x < float32(count)) {
			at.fail("it holds the index %.0f, and there are only %d entries", x, count)
		}
		indices[i] = uint32(x)
	}
	return indices
}

// grouped returns numbers as vectors or matrices. It returns nil for none.
func grouped[T Vec2 | Vec3 | Vec4 | Matrix](numbers []float32) (out []T) {
	var zero T
	out = slices.Grow(out, len(numbers)/len(zero))
	for group := range slices.Chunk(numbers, len(zero)) {
		out = append(out, T(group))
	}
	return out
}

// narrowed returns numbers of the JSON as float32.
func narrowed(at pointer, numbers ...float64) []float32 {
	out := make([]float32, len(numbers))
	for i, x := range numbers {
		out[i] = float32(x)
	}
	if !allFinite(out...) {
		at.fail("it holds a number that is too large")
	}
	return out
}
