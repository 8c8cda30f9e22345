package convert

import (
	"encoding/binary"

	"github.com/weft/weft/runtime/media/coded"
)

// decodeBlocks decodes a row of blocks into four rows of pixels, which follow each other.
func decodeBlocks(pixels []pixel, blocks []byte, kind coded.Kind) {
	const side = coded.BlockSide
	stride := len(pixels) / side
	for x := 0; x < stride; x += side {
		var alphas [8]uint64
		var alphaBits uint64
		if kind != coded.BC1 {
			alphaBits = binary.LittleEndian.Uint64(blocks)
			blocks = blocks[8:]
			alphaPalette(&alphas, alphaBits&0xff, alphaBits>>8&0xff)
			alphaBits >>= 16
		}
		bits := binary.LittleEndian.Uint64(blocks)
		blocks = blocks[8:]
		var colours [4]pixel
		colourPalette(&colours, bits&0xffff, bits>>16&0xffff, kind)
		bits >>= 32
		for y := range side {
			row := (*[side]pixel)(pixels[y*stride+x:])
			row[0], row[1], row[2], row[3] = colours[bits&3], colours[bits>>2&3], colours[bits>>4&3], colours[bits>>6&3]
			bits >>= 8
			for i := 0; i < side && kind != coded.BC1; i++ {
				if kind == coded.BC3 {
					row[i] |= alphas[alphaBits&7] * byteToSample << 48
				} else {
					row[i] = addLuma(row[i], alphas[alphaBits&7])
				}
				alphaBits >>= 3
			}
		}
	}
}

// endColour turns 5, 6 and 5 bits into bytes, each in its place in a pixel. They are nearly always the nearest, and
// always those that ffmpeg gives.
func endColour(c uint64) pixel {
	widen := func(field uint64, bits uint) uint64 {
		scaled := 255*field + 1<<bits/2
		return (scaled + scaled>>bits) >> bits
	}
	return widen(c>>11, 5) | widen(c>>5&63, 6)<<16 | widen(c&31, 5)<<32
}

// third divides each channel, which is at most 765, by 3.
func third(c pixel) pixel {
	const factor, shift, bytes = 683, 11, 0xff000000ff
	return c&alternate*factor>>shift&bytes | c>>16&maxSample*factor>>shift<<16
}

// colourPalette fills the four colours of a block. Those of YCoCg are for addLuma.
func colourPalette(palette *[4]pixel, first, second uint64, kind coded.Kind) {
	a, b := endColour(first), endColour(second)
	*palette = [4]pixel{a, b, third(2*a + b), third(a + 2*b)}
	if kind == coded.BC1 && first <= second {
		palette[2], palette[3] = (a+b)>>1&lowBytes, 0
	}
	for i, c := range palette {
		switch kind {
		case coded.BC1:
			palette[i] = c*byteToSample | opaque
		case coded.BC3:
			palette[i] = c * byteToSample
		default:
			scale := int32(c>>35) + 1
			co, cg := (int32(c&0xff)-128)/scale, (int32(c>>16&0xff)-128)/scale
			palette[i] = uint64(256+co-cg) | uint64(256+cg)<<16 | uint64(256-co-cg)<<32
		}
	}
}

// addLuma returns the pixel whose channels are those of offsets, less 256, plus a luma, and limited to a byte.
func addLuma(offsets pixel, luma uint64) pixel {
	const ones = 1 | 1<<16 | 1<<32
	sum := offsets + luma*ones
	within, above := sum>>8&ones, sum>>9&ones
	return (sum&(within*0xff)|above*0xff)*byteToSample | opaque
}

// alphaPalette fills the eight alphas of a block, as bytes.
func alphaPalette(palette *[8]uint64, a, b uint64) {
	*palette = [8]uint64{a, b, 7: 0xff}
	if a > b {
		for i := uint64(1); i < 7; i++ {
			palette[i+1] = ((7-i)*a + i*b) / 7
		}
		return
	}
	for i := uint64(1); i < 5; i++ {
		palette[i+1] = ((5-i)*a + i*b) / 5
	}
}
