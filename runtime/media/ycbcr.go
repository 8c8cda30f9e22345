package media

import (
	"cmp"
	"image"
	"unsafe"

	"github.com/weft/weft/runtime/media/codecs"
	"github.com/weft/weft/runtime/media/colour"
)

// Two of the numbers that H.273 gives to matrices.
const (
	identityMatrix = 0
	bt601Matrix    = 6
)

// matrixName returns the key of lumaShares for one of H.273's numbers. A picture that gives none has BT.601.
func matrixName(code uint8) string {
	return cmp.Or(map[uint8]string{1: "bt709", 4: "fcc", 7: "smpte240m", 9: "bt2020", 10: "bt2020"}[code], "bt601")
}

// planesOf describes the planes of one of Go's pictures.
func planesOf(p *image.YCbCr, fullRange bool) codecs.Raster {
	shifts := map[image.YCbCrSubsampleRatio][2]int{
		image.YCbCrSubsampleRatio422: {1, 0}, image.YCbCrSubsampleRatio420: {1, 1},
		image.YCbCrSubsampleRatio440: {0, 1},
		image.YCbCrSubsampleRatio411: {2, 0}, image.YCbCrSubsampleRatio410: {2, 1},
	}[p.SubsampleRatio]
	return codecs.Raster{
		Width: p.Rect.Dx(), Height: p.Rect.Dy(), Bits: 8,
		Colours: []codecs.Channel{
			{Data: p.Y, Stride: p.YStride, Step: 1},
			{Data: p.Cb, Stride: p.CStride, Step: 1},
			{Data: p.Cr, Stride: p.CStride, Step: 1},
		},
		YCbCr: &codecs.YCbCr{Matrix: bt601Matrix, FullRange: fullRange, ShiftX: shifts[0], ShiftY: shifts[1]},
	}
}

// ycbcrRows gives opaque RGB. It interpolates the chroma between the four nearest samples.
func ycbcrRows(r codecs.Raster) rows {
	if r.Bits == 8 {
		return ycbcrRowsOf[uint8](r, 8)
	}
	return ycbcrRowsOf[uint16](r, r.Depth)
}

func ycbcrRowsOf[Sample uint8 | uint16](r codecs.Raster, depth int) rows {
	coding := *r.YCbCr
	grey := len(r.Colours) == 1
	planes := Planes{Depth: depth, FullRange: coding.FullRange, RGB: coding.Matrix == identityMatrix && !grey}
	m := newChromaMatrix(planes.toRGB(matrixName(coding.Matrix)))
	width, height := (r.Width-1)>>coding.ShiftX+1, (r.Height-1)>>coding.ShiftY+1 // of the chroma
	row := func(channel, y, length int) []Sample {
		c := r.Colours[channel]
		return sliceOf[Sample](c.Data[y*c.Stride:])[:length]
	}
	return func(y int, pixels []colour.Pixel, scratch []byte) {
		chroma := sliceOf[[2]int32](scratch)[:width] // in eighths
		if grey {
			for i := range chroma {
				chroma[i] = [2]int32{4 << depth, 4 << depth}
			}
		} else {
			above, below, share := neighbours(y, coding.ShiftY, height)
			for c := range 2 {
				upper, lower := row(1+c, above, width), row(1+c, below, width)
				for i := range chroma {
					chroma[i][c] = (8-share)*int32(upper[i]) + share*int32(lower[i])
				}
			}
		}
		for x, sample := range row(0, y, len(pixels)) {
			left, right, share := neighbours(x, coding.ShiftX, width)
			a, b, p := &chroma[left], &chroma[right], &pixels[x]
			luma := int64(sample)
			blue, red := int64(8*a[0]+share*(b[0]-a[0])), int64(8*a[1]+share*(b[1]-a[1]))
			p[0], p[1], p[2] = m[0].apply(luma, blue, red), m[1].apply(luma, blue, red), m[2].apply(luma, blue, red)
			p[alphaChannel] = 0xffff
		}
	}
}

// neighbours returns the two samples of chroma between which a pixel lies, and the eighths that the second counts.
func neighbours(pixel, shift, count int) (first, second int, share int32) {
	eighths := (8*pixel+4)>>(shift&3) - 4
	return max(eighths>>3, 0), min(eighths>>3+1, count-1), int32(eighths & 7)
}

// chromaWeights gives one channel from luma, from the two of chroma in 64ths, and from a constant. It has 24 bits
// of fraction.
type chromaWeights [4]int64

func newChromaMatrix(toRGB [3][4]float32) (m [3]chromaWeights) {
	const one = 1 << 24
	for i, w := range toRGB {
		m[i] = chromaWeights{int64(w[0] * one), int64(w[1] * one / 64), int64(w[2] * one / 64), int64(w[3]*one) + one/2}
	}
	return m
}

func (w *chromaWeights) apply(luma, blue, red int64) uint16 {
	return uint16(min(max((w[0]*luma+w[1]*blue+w[2]*red+w[3])>>24, 0), 0xffff))
}

// smoothChroma mends RGB that was made by repeating each sample of chroma over two by two pixels. Blurring such
// chroma with the weights 1, 2 and 1 equals interpolating it, however the picture was turned or cropped since. So it
// blurs the colours, and gives each pixel its own luma back. read must not use its scratch.
func smoothChroma(read rows, height int, matrix uint8) rows {
	shares := lumaShares[matrixName(matrix)]
	redShare, blueShare := int64(shares[0]*(1<<16)), int64(shares[1]*(1<<16))
	greenShare := 1<<16 - redShare - blueShare
	average := func(into, other []colour.Pixel) {
		const lowBits = 0x0001000100010001
		a, b := sliceOf[uint64](into), sliceOf[uint64](other)
		for i := range a {
			a[i] = a[i]&b[i] + (a[i]^b[i])&^lowBits>>1 // of all four channels at once
		}
	}
	return func(y int, pixels []colour.Pixel, scratch []byte) {
		column := sliceOf[colour.Pixel](scratch)[:len(pixels)] // blurred from top to bottom
		read(max(y-1, 0), column, nil)
		read(min(y+1, height-1), pixels, nil)
		average(column, pixels)
		read(y, pixels, nil)
		average(column, pixels)
		for x := range pixels {
			p, left, middle, right := &pixels[x], &column[max(x-1, 0)], &column[x], &column[min(x+1, len(column)-1)]
			blur := func(c int) int64 { return (int64(left[c]) + 2*int64(middle[c]) + int64(right[c])) >> 2 }
			r, g, b := blur(0), blur(1), blur(2)
			lost := (redShare*(int64(p[0])-r) + greenShare*(int64(p[1])-g) + blueShare*(int64(p[2])-b)) >> 16
			restore := func(blurred int64) uint16 { return uint16(min(max(blurred+lost, 0), 0xffff)) }
			p[0], p[1], p[2] = restore(r), restore(g), restore(b)
		}
	}
}

// sliceOf returns the same memory as elements of another type. Neither type may hold a pointer.
func sliceOf[To, From any](from []From) []To {
	size := uintptr(len(from)) * unsafe.Sizeof(*new(From))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), size/unsafe.Sizeof(*new(To)))
}
