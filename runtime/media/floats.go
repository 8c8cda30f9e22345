package media

import (
	"encoding/binary"
	"sync"

	"github.com/x448/float16"

	"github.com/weft/weft/internal/srgb"
	"github.com/weft/weft/runtime/media/colour"
)

// floatPixel is premultiplied sRGB as effects have it: its colours may be negative, above alpha, or above 1.
type floatPixel [4]float32

// floatRows fills pixels with one row of a picture. It is called from several goroutines.
type floatRows func(y int, pixels []floatPixel)

// largestHalf is the largest finite half float.
const largestHalf = 65504

// finite turns NaN into 0, and brings other values within the range of a half float.
func finite(x float32) float32 {
	switch {
	case x >= -largestHalf && x <= largestHalf:
		return x
	case x > 0:
		return largestHalf
	case x < 0:
		return -largestHalf
	}
	return 0
}

func toSample(x float32) uint16 { return uint16(min(max(x, 0), 1)*0xffff + 0.5) }

// coverage is what a pixel's colour was multiplied by. As in the shaders, the brightest channel counts too, so that
// light with no alpha, such as a flame's, is kept.
func (p *floatPixel) coverage() float32 { return min(max(p[0], p[1], p[2], p[3], 1e-6), 1) }

// straight undoes premultiplication, so that the result over black is the same.
func (p *floatPixel) straight() floatPixel {
	share := p.coverage()
	return floatPixel{finite(p[0] / share), finite(p[1] / share), finite(p[2] / share), share}
}

// halfTables hold, for each half float, its finite value, and that value with sRGB's curve applied.
var halfTables = sync.OnceValues(func() (values, encoded *[1 << 16]float32) {
	values, encoded = new([1 << 16]float32), new([1 << 16]float32)
	for i := range values {
		values[i] = finite(float16.Frombits(uint16(i)).Float32())
		encoded[i] = float32(srgb.Encode(float64(values[i])))
	}
	return values, encoded
})

// lightEncoder returns a function that encodes half floats of premultiplied, linear light with those primaries.
// It is the inverse of what an export to OpenEXR does.
func lightEncoder(primaries colour.Chromaticities) func(*[4]uint16) floatPixel {
	values, encoded := halfTables()
	toSRGB := primaries.LightToSRGB()
	return func(light *[4]uint16) floatPixel {
		alpha := values[light[3]]
		if alpha >= 1 && toSRGB == nil {
			return floatPixel{encoded[light[0]], encoded[light[1]], encoded[light[2]], 1}
		}
		p := floatPixel{values[light[0]], values[light[1]], values[light[2]], min(max(alpha, 0), 1)}
		if toSRGB != nil {
			p[0], p[1], p[2] = toSRGB(p[0], p[1], p[2])
		}
		share := p.coverage()
		for c := range 3 {
			p[c] = encoded[float16.Fromfloat32(p[c]/share).Bits()] * share
		}
		return p
	}
}

// unclippedTexels is texels for a picture of floats. Only a texture of half floats keeps the colours above 1.
func (s Source) unclippedTexels(read floatRows, o orientation) []byte {
	return s.layOut(o, func(width int) rowWriter {
		floats, pixels := make([]floatPixel, width), make([]colour.Pixel, width)
		return func(y int, texels []byte, at, step int) {
			read(y, floats)
			if s.Format == halfFormat {
				s.writeFloats(texels, at, step, floats)
				return
			}
			for i := range floats { // a later picture of a sequence that starts with 8 bits
				p := floats[i].straight()
				pixels[i] = colour.Pixel{toSample(p[0]), toSample(p[1]), toSample(p[2]), toSample(p[3])}
			}
			writeBytes(texels, at, step, pixels)
		}
	})
}

func (s Source) writeFloats(texels []byte, at, step int, pixels []floatPixel) {
	half := func(x float32) uint64 { return uint64(float16.Fromfloat32(x).Bits()) }
	for i, p := range pixels {
		if !s.premultiplies() {
			p = p.straight()
		}
		binary.LittleEndian.PutUint64(texels[at+i*step:], half(p[0])|half(p[1])<<16|half(p[2])<<32|half(p[3])<<48)
	}
}
