package media

import (
	"fmt"
	"unsafe"

	"github.com/weft/weft/runtime/media/colour"
)

// Planes describes frames that ffmpeg hands over with a whole plane for each channel. The zero Planes stands for
// packed 8-bit RGBA.
//
// Deep frames come as they are stored, because ffmpeg's way to 16-bit RGBA makes white a little grey and an opaque
// frame a little clear. YUV of 8 bits comes as planes of RGB, which ffmpeg makes three times as fast as packed RGBA.
type Planes struct {
	Depth     int // 8, 10, 12 or 16
	RGB       bool
	Alpha     bool
	FullRange bool
}

// format returns ffmpeg's name for the layout, and the bytes that a pixel takes.
func (p Planes) format() (name string, size int) {
	if p.Depth == 0 {
		return "rgba", 4
	}
	alpha, size := "", 3
	if p.Alpha {
		alpha, size = "a", 4
	}
	if name = "yuv" + alpha + "444p"; p.RGB {
		name = "gbr" + alpha + "p"
	}
	if p.Depth == 8 {
		return name, size
	}
	return fmt.Sprintf("%s%dle", name, p.Depth), 2 * size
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

// rows reads a frame of that many pixels.
func (p Planes) rows(frame []byte, area int, matrix string) rows {
	if p.Depth == 8 {
		return p.byteRows(frame, area)
	}
	m, toAlpha := p.toRGB(matrix), 0xffff/float32(int(1)<<p.Depth-1)
	clipped := func(x float32) uint16 { return uint16(min(max(int32(x+0.5), 0), 0xffff)) }
	return func(y int, pixels []colour.Pixel, _ []byte) {
		plane := func(n int) []uint16 {
			return unsafe.Slice((*uint16)(unsafe.Pointer(&frame[2*(n*area+y*len(pixels))])), len(pixels))
		}
		first, second, third := plane(0), plane(1), plane(2)
		for i := range pixels {
			pixel, a, b, c := &pixels[i], float32(first[i]), float32(second[i]), float32(third[i])
			pixel[0] = clipped(m[0][0]*a + m[0][1]*b + m[0][2]*c + m[0][3])
			pixel[1] = clipped(m[1][0]*a + m[1][1]*b + m[1][2]*c + m[1][3])
			pixel[2] = clipped(m[2][0]*a + m[2][1]*b + m[2][2]*c + m[2][3])
			pixel[3] = 0xffff
		}
		if p.Alpha {
			for i, alpha := range plane(3) {
				pixels[i][3] = clipped(float32(alpha) * toAlpha)
			}
		}
	}
}

func (p Planes) byteRows(frame []byte, area int) rows {
	return func(y int, pixels []colour.Pixel, _ []byte) {
		plane := func(n int) []byte { return frame[n*area+y*len(pixels):][:len(pixels)] }
		green, blue, red := plane(0), plane(1), plane(2)
		for i := range pixels {
			pixel := &pixels[i]
			pixel[0], pixel[1], pixel[2], pixel[3] = uint16(red[i])*0x101, uint16(green[i])*0x101, uint16(blue[i])*0x101, 0xffff
		}
		if p.Alpha {
			for i, alpha := range plane(3) {
				pixels[i][3] = uint16(alpha) * 0x101
			}
		}
	}
}
