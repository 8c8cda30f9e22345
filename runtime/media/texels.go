package media

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"sync"

	"github.com/x448/float16"

	"github.com/weft/weft/runtime/media/colour"
)

// texels lays a picture out as the source's texture. toSRGB may be nil.
func (s Source) texels(read rows, o orientation, toSRGB colour.Conversion) []byte {
	read = read.converted(toSRGB)
	write := writeBytes
	if s.Format == halfFormat {
		write = s.writeHalves
	}
	return s.layOut(o, func(width int) rowWriter {
		pixels, scratch := make([]colour.Pixel, width), make([]byte, 8*width)
		return func(y int, texels []byte, at, step int) {
			read(y, pixels, scratch)
			write(texels, at, step, pixels)
		}
	})
}

// rowWriter puts a stored row in texels: its first pixel at an offset, and each of the others a step further.
type rowWriter func(y int, texels []byte, at, step int)

// layOut fills the source's texture on every core, each of which gets a writer of its own for rows of a width.
func (s Source) layOut(o orientation, newWriter func(width int) rowWriter) []byte {
	size := 4
	if s.Format == halfFormat {
		size = 8
	}
	texels := make([]byte, size*s.Width*s.Height)
	top, down := 0, size*s.Width
	if !s.Plain {
		top, down = (s.Height-1)*down, -down
	}
	start, along, next := o.place(s.Width, s.Height, size, down)
	width, height := o.upright(s.Width, s.Height)
	bands := min(runtime.GOMAXPROCS(0), height)
	var group sync.WaitGroup
	for band := range bands {
		group.Go(func() {
			write := newWriter(width)
			for y := band * height / bands; y < (band+1)*height/bands; y++ {
				write(y, texels, top+start+y*next, along)
			}
		})
	}
	group.Wait()
	return texels
}

// frameTexels is texels for an upright frame of 8-bit RGBA, which most often needs only copying.
func (s Source) frameTexels(frame []byte, toSRGB colour.Conversion) []byte {
	stride := 4 * s.Width
	if toSRGB != nil || s.Format != byteFormat {
		return s.texels(byteRows(frame, stride), 0, toSRGB)
	}
	if s.Plain {
		return bytes.Clone(frame)
	}
	flipped := make([]byte, 0, len(frame))
	for at := len(frame) - stride; at >= 0; at -= stride {
		flipped = append(flipped, frame[at:at+stride]...)
	}
	return flipped
}

// writeBytes never premultiplies: a source that needs that has half floats.
func writeBytes(texels []byte, at, step int, pixels []colour.Pixel) {
	for i := range pixels {
		p := &pixels[i]
		x := uint64(p[0]) | uint64(p[1])<<16 | uint64(p[2])<<32 | uint64(p[3])<<48
		binary.LittleEndian.PutUint32(texels[at:], colour.Bytes(x))
		at += step
	}
}

func (s Source) writeHalves(texels []byte, at, step int, pixels []colour.Pixel) {
	halves := colour.Halves()
	for i := range pixels {
		p := &pixels[i]
		r, g, b, a := halves[p[0]], halves[p[1]], halves[p[2]], halves[p[3]]
		if s.premultiplies() && p[3] != 0xffff {
			alpha := float16.Frombits(a).Float32()
			faded := func(sample uint16) uint16 { return float16.Fromfloat32(float32(sample) / 0xffff * alpha).Bits() }
			r, g, b = faded(p[0]), faded(p[1]), faded(p[2])
		}
		binary.LittleEndian.PutUint64(texels[at+i*step:], uint64(r)|uint64(g)<<16|uint64(b)<<32|uint64(a)<<48)
	}
}

// floatTexels returns texels of four floats as whole rows of a texture that is width wide.
func floatTexels(floats []float32, width int) []byte {
	floats = append(floats, make([]float32, (4*width-len(floats)%(4*width))%(4*width))...)
	return sliceOf[byte](floats)
}
