package media

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"

	"github.com/weft/weft/runtime/media/codecs"
	"github.com/weft/weft/runtime/media/colour"
)

const alphaChannel = 3

// rasterPicture turns a decoder's samples into sRGB. toSRGB may be nil.
func rasterPicture(r codecs.Raster, toSRGB colour.Conversion) decodedPicture {
	inks := len(r.Colours) == int(colour.CMYK)
	if r.Type == codecs.Float && toSRGB == nil && !inks && !r.Inverted && r.Palette == nil {
		return decodedPicture{floats: rasterFloatRows(r)}
	}
	colours := colourRows(r)
	if inks { // they fill all four places of a pixel, so they must become RGB before alpha is read
		if toSRGB == nil {
			toSRGB = convertPlainInks
		}
		colours = colours.converted(toSRGB)
		toSRGB = nil
	}
	if r.Alpha.Data != nil {
		colours = withAlpha(colours, r)
	}
	return decodedPicture{rows: colours.converted(toSRGB)}
}

// colourRows gives opaque RGB, or inks.
func colourRows(r codecs.Raster) rows {
	switch {
	case r.YCbCr != nil:
		return ycbcrRows(r)
	case r.RepeatedChroma != nil:
		return smoothChroma(channelRows(r), r.Height, r.RepeatedChroma.Matrix)
	case r.Palette != nil:
		return func(y int, pixels []colour.Pixel, _ []byte) {
			readChannel(r, r.Colours[0], y, pixels, 0)
			for i := range pixels {
				pixels[i] = r.Palette[pixels[i][0]>>(16-r.Bits)]
			}
		}
	}
	return channelRows(r)
}

func channelRows(r codecs.Raster) rows {
	if r.Bits == 8 && r.Type == codecs.Unsigned && len(r.Colours) == 3 {
		return rgbByteRows(r.Colours)
	}
	var flip uint16
	if r.Inverted {
		flip = 0xffff
	}
	return func(y int, pixels []colour.Pixel, _ []byte) {
		for place, channel := range r.Colours {
			readChannel(r, channel, y, pixels, place)
		}
		for i := range pixels {
			switch p := &pixels[i]; len(r.Colours) {
			case 1:
				*p = colour.Pixel{p[0] ^ flip, p[0] ^ flip, p[0] ^ flip, 0xffff}
			case 3:
				p[alphaChannel] = 0xffff
			default:
				*p = colour.Pixel{p[0] ^ flip, p[1] ^ flip, p[2] ^ flip, p[3] ^ flip}
			}
		}
	}
}

// rgbByteRows is the quick way for the commonest kind of picture.
func rgbByteRows(channels []codecs.Channel) rows {
	return func(y int, pixels []colour.Pixel, _ []byte) {
		row := func(c codecs.Channel) []byte { return c.Data[y*c.Stride+c.First:] }
		red, green, blue := row(channels[0]), row(channels[1]), row(channels[2])
		step := channels[0].Step
		for i := range pixels {
			p, at := &pixels[i], i*step
			p[0], p[1], p[2], p[3] = uint16(red[at])*0x101, uint16(green[at])*0x101, uint16(blue[at])*0x101, 0xffff
		}
	}
}

// convertPlainInks is for a CMYK picture with no profile. Each ink takes away its share of the light.
func convertPlainInks(pixels []colour.Pixel) {
	for i := range pixels {
		p := &pixels[i]
		white := uint32(^p[3])
		left := func(ink uint16) uint16 { return uint16(uint32(^ink) * white / 0xffff) }
		*p = colour.Pixel{left(p[0]), left(p[1]), left(p[2]), 0xffff}
	}
}

func withAlpha(colours rows, r codecs.Raster) rows {
	// Inks that were multiplied by alpha lie over white, and other colours over black.
	var ground uint16
	if len(r.Colours) == int(colour.CMYK) || r.Inverted {
		ground = 0xffff
	}
	return func(y int, pixels []colour.Pixel, scratch []byte) {
		colours(y, pixels, scratch)
		readChannel(r, r.Alpha, y, pixels, alphaChannel)
		for i := 0; r.Premultiplied && i < len(pixels); i++ {
			p := &pixels[i]
			alpha := max(uint32(p[alphaChannel]), 1)
			for c := 0; alpha < 0xffff && c < 3; c++ {
				p[c] = uint16(min((uint32(p[c]^ground)*0xffff+alpha/2)/alpha, 0xffff)) ^ ground
			}
		}
	}
}

// readChannel sets one place of each pixel to a row's samples, scaled to 16 bits.
func readChannel(r codecs.Raster, c codecs.Channel, y int, pixels []colour.Pixel, place int) {
	row := c.Data[y*c.Stride:]
	place &= 3
	switch {
	case r.Type == codecs.Float:
		for i := range pixels {
			pixels[i][place] = toSample(floatAt(row, c.First+i*c.Step, r.Bits))
		}
	case r.Bits == 8:
		for i := range pixels {
			pixels[i][place] = uint16(row[c.First+i*c.Step]) * 0x101
		}
	case r.Bits >= 16:
		size := r.Bits / 8
		for i := range pixels {
			pixels[i][place] = binary.LittleEndian.Uint16(row[(c.First+i*c.Step+1)*size-2:]) // its highest 16 bits
		}
		for i := 0; r.Depth > 0 && i < len(pixels); i++ {
			sample := pixels[i][place]
			pixels[i][place] = sample<<(16-r.Depth) | sample>>(2*r.Depth-16)
		}
	default:
		top := uint32(1)<<r.Bits - 1
		for i := range pixels {
			pixels[i][place] = uint16(packedAt(row, c.First+i*c.Step, r.Bits) * 0xffff / top)
		}
	}
	for i := 0; r.Type == codecs.Signed && i < len(pixels); i++ {
		pixels[i][place] ^= 0x8000
	}
}

// packedAt returns a sample from a row in which they are packed from the high bit of each byte.
func packedAt(row []byte, index, bits int) uint32 {
	start, end := index*bits, (index+1)*bits
	var gathered uint32
	for _, b := range row[start/8 : (end+7)/8] {
		gathered = gathered<<8 | uint32(b)
	}
	return gathered >> (-end & 7) & (1<<bits - 1)
}

func floatAt(row []byte, index, bits int) float32 {
	switch bits {
	case 16:
		return finite(float16.Frombits(binary.LittleEndian.Uint16(row[2*index:])).Float32())
	case 32:
		return finite(math.Float32frombits(binary.LittleEndian.Uint32(row[4*index:])))
	}
	return finite(float32(math.Float64frombits(binary.LittleEndian.Uint64(row[8*index:]))))
}

// rasterFloatRows reads floats of grey or RGB that are sRGB already, and keeps those above 1.
func rasterFloatRows(r codecs.Raster) floatRows {
	return func(y int, pixels []floatPixel) {
		for i := range pixels {
			sample := func(c codecs.Channel) float32 { return floatAt(c.Data[y*c.Stride:], c.First+i*c.Step, r.Bits) }
			p := floatPixel{alphaChannel: 1}
			if r.Alpha.Data != nil {
				p[alphaChannel] = min(max(sample(r.Alpha), 0), 1)
			}
			for c := range 3 {
				p[c] = sample(r.Colours[c%len(r.Colours)])
				if !r.Premultiplied {
					p[c] *= p[alphaChannel]
				}
			}
			pixels[i] = p
		}
	}
}
