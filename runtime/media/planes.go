package media

import (
	"encoding/binary"
	"fmt"

	"github.com/weft/weft/runtime/media/colour"
)

// Planes describes frames that ffmpeg hands over at their own depth, with a whole plane for each channel.
// Its own way to 16-bit RGBA makes white a little grey and an opaque frame a little clear.
type Planes struct {
	Depth     int // 10, 12 or 16; 0 for a video that is read as 8-bit RGBA
	RGB       bool
	Alpha     bool
	FullRange bool
}

// format returns ffmpeg's name for the layout, and the bytes that a pixel takes.
func (p Planes) format() (name string, size int) {
	switch {
	case p.Depth == 0:
		return "rgba", 4
	case p.RGB && p.Alpha:
		name, size = "gbrap", 8
	case p.RGB:
		name, size = "gbrp", 6
	case p.Alpha:
		name, size = "yuva444p", 8
	default:
		name, size = "yuv444p", 6
	}
	return fmt.Sprintf("%s%dle", name, p.Depth), size
}

// lumaShares holds the parts of red and of blue in the luma of each matrix.
var lumaShares = map[string][2]float32{
	"bt601": {0.299, 0.114}, "bt709": {0.2126, 0.0722}, "bt2020": {0.2627, 0.0593}, "smpte240m": {0.212, 0.087}, "fcc": {0.30, 0.11},
}

// toRGB returns, for red, green and blue from 0 to 65535, the weight of each plane's sample and then a constant.
func (p Planes) toRGB(matrix string) (m [3][4]float32) {
	top, unit := float32(int(1)<<p.Depth-1), float32(int(1)<<(p.Depth-8))
	if p.RGB {
		return [3][4]float32{{2: 0xffff / top}, {0: 0xffff / top}, {1: 0xffff / top}}
	}
	black, luma, chroma := 16*unit, 0xffff/(219*unit), 0xffff/(224*unit)
	if p.FullRange {
		black, luma, chroma = 0, 0xffff/top, 0xffff/top
	}
	red, blue := lumaShares[matrix][0], lumaShares[matrix][1]
	green := 1 - red - blue
	for i, w := range [3][2]float32{{0, 2 - 2*red}, {-blue * (2 - 2*blue) / green, -red * (2 - 2*red) / green}, {2 - 2*blue, 0}} {
		m[i] = [4]float32{luma, w[0] * chroma, w[1] * chroma, -black*luma - (w[0]+w[1])*chroma*128*unit}
	}
	return m
}

// rows reads a frame whose planes each take planeBytes.
func (p Planes) rows(frame []byte, planeBytes int, matrix string) rows {
	m, toAlpha := p.toRGB(matrix), 0xffff/float32(int(1)<<p.Depth-1)
	clipped := func(x float32) uint16 { return uint16(min(max(int32(x+0.5), 0), 0xffff)) }
	return func(y int, pixels []colour.Pixel, _ []byte) {
		row := frame[2*y*len(pixels):]
		for i := range pixels {
			plane := func(n int) float32 { return float32(binary.LittleEndian.Uint16(row[n*planeBytes+2*i:])) }
			pixel, a, b, c := &pixels[i], plane(0), plane(1), plane(2)
			pixel[0] = clipped(m[0][0]*a + m[0][1]*b + m[0][2]*c + m[0][3])
			pixel[1] = clipped(m[1][0]*a + m[1][1]*b + m[1][2]*c + m[1][3])
			pixel[2] = clipped(m[2][0]*a + m[2][1]*b + m[2][2]*c + m[2][3])
			if pixel[3] = 0xffff; p.Alpha {
				pixel[3] = clipped(plane(3) * toAlpha)
			}
		}
	}
}
