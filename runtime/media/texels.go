package media

import (
	"encoding/binary"
	"image"
	"sync"
	"unsafe"

	"github.com/x448/float16"
)

// texels lays a picture out as the source's texture. It is an *image.NRGBA or an *image.NRGBA64.
func (s Source) texels(picture image.Image, o orientation) []byte {
	var from pixelRow
	var stride int
	switch p := picture.(type) {
	case *image.NRGBA:
		from.pix, stride, from.size = p.Pix, p.Stride, 4
	case *image.NRGBA64:
		from.pix, stride, from.size = p.Pix, p.Stride, 8
	}
	var down int
	from.at, from.step, down = o.walk(picture.Bounds().Dx(), picture.Bounds().Dy(), stride, from.size)
	if !s.Plain {
		from.at, down = from.at+(s.Height-1)*down, -down
	}
	rowBytes, convert := 4*s.Width, pixelRow.toBytes
	if s.Format == halfFormat {
		rowBytes, convert = 8*s.Width, pixelRow.toHalves
	}
	from.premultiply = !s.Plain
	texels := make([]byte, rowBytes*s.Height)
	for y := range s.Height {
		convert(from, texels[y*rowBytes:][:rowBytes])
		from.at += down
	}
	return texels
}

// pixelRow is a line through a picture's pixels, which have straight alpha and take 4 or 8 bytes.
type pixelRow struct {
	pix            []byte
	at, step, size int
	premultiply    bool
}

// toBytes never premultiplies: a source that needs that has half floats.
func (r pixelRow) toBytes(to []byte) {
	if r.step == 4 && r.size == 4 {
		copy(to, r.pix[r.at:])
		return
	}
	for k, at := r.size/4, r.at; len(to) > 0; to, at = to[4:], at+r.step {
		p := r.pix[at:]
		to[0], to[1], to[2], to[3] = p[0], p[k], p[2*k], p[3*k]
	}
}

// halfOf holds the half float nearest to each 16-bit sample.
var halfOf = sync.OnceValue(func() *[1 << 16]uint16 {
	var table [1 << 16]uint16
	for i := range table {
		table[i] = float16.Fromfloat32(float32(i) / 0xffff).Bits()
	}
	return &table
})

func (r pixelRow) toHalves(to []byte) {
	halves, k := halfOf(), r.size/4
	for at := r.at; len(to) > 0; to, at = to[8:], at+r.step {
		p := r.pix[at:][:r.size]
		alpha := uint16(p[3*k])<<8 | uint16(p[4*k-1]) // an 8-bit sample is its own low byte
		for c := range 3 {
			sample := uint16(p[c*k])<<8 | uint16(p[c*k+k-1])
			half := halves[sample]
			if r.premultiply && alpha != 0xffff {
				half = float16.Fromfloat32(float32(sample) / 0xffff * float16.Frombits(halves[alpha]).Float32()).Bits()
			}
			binary.LittleEndian.PutUint16(to[2*c:], half)
		}
		binary.LittleEndian.PutUint16(to[6:], halves[alpha])
	}
}

// floatTexels returns texels of four floats as whole rows of a texture that is width wide.
func floatTexels(floats []float32, width int) []byte {
	floats = append(floats, make([]float32, (4*width-len(floats)%(4*width))%(4*width))...)
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(floats))), 4*len(floats))
}
