package media

import (
	"fmt"
	"image"
	"math"
	"sync"
	"unsafe"

	"github.com/weft/weft/runtime/media/colour"
)

// Planes describes frames that ffmpeg hands over with a whole plane for each channel. The zero Planes stands for
// packed 8-bit RGBA.
//
// YUV comes as it is stored where it can, because ffmpeg takes several times as long to convert a frame as to decode
// it. Its way to 16-bit RGBA also makes white a little grey and an opaque frame a little clear. Other YUV of 8 bits
// comes as planes of RGB, which ffmpeg makes three times as fast as packed RGBA.
type Planes struct {
	Depth       int // 8, 10, 12 or 16
	RGB         bool
	Alpha       bool
	FullRange   bool
	Subsampling image.Point // as in coded.Layout
}

// chromaNames holds ffmpeg's name for each subsampling that frames may come with.
var chromaNames = map[image.Point]string{{0, 0}: "444", {1, 0}: "422", {1, 1}: "420"}

// format returns ffmpeg's name for the layout.
func (p Planes) format() string {
	if p.Depth == 0 {
		return "rgba"
	}
	alpha := ""
	if p.Alpha {
		alpha = "a"
	}
	name := "yuv" + alpha + chromaNames[p.Subsampling] + "p"
	if p.RGB {
		name = "gbr" + alpha + "p"
	}
	if p.Depth == 8 {
		return name
	}
	return fmt.Sprintf("%s%dle", name, p.Depth)
}

// fitY4M reports whether a YUV4MPEG stream can hold the planes.
func (p Planes) fitY4M() bool { return p.Depth != 0 && !p.RGB && !p.Alpha }

// lumaShares holds the parts of red and of blue in the luma of each ordinary matrix.
var lumaShares = map[string][2]float32{
	"bt601": {0.299, 0.114}, "bt709": {0.2126, 0.0722}, "bt2020": {0.2627, 0.0593},
	"smpte240m": {0.212, 0.087}, "fcc": {0.30, 0.11},
}

// The matrices of H.273 that are not given by the shares of their luma.
const (
	yCgCo             = "ycgco"
	constantLuminance = "bt2020c"
)

// toRGB returns, for red, green and blue from 0 to 65535, the weight of each plane's sample and then a constant.
// matrix is a key of lumaShares, yCgCo or constantLuminance. The last is not linear, so for that the three
// are the luma and the two colour differences, each of which is offset by a half.
func (p Planes) toRGB(matrix string) (m [3][4]float32) {
	top := float32(int(1)<<p.Depth - 1)
	if p.RGB {
		return [3][4]float32{{2: 0xffff / top}, {0: 0xffff / top}, {1: 0xffff / top}}
	}
	unit := float32(int(1) << (p.Depth - 8))
	black, luma, chroma := 16*unit, 0xffff/(219*unit), 0xffff/(224*unit)
	if p.FullRange {
		black, luma, chroma = 0, 0xffff/top, 0xffff/top
	}
	var weights [3][2]float32 // of the two chroma planes
	switch matrix {
	case constantLuminance:
		offset := 0x8000 - chroma*128*unit
		return [3][4]float32{{luma, 0, 0, -black * luma}, {0, chroma, 0, offset}, {0, 0, chroma, offset}}
	case yCgCo:
		weights = [3][2]float32{{-1, 1}, {1, 0}, {-1, -1}}
		chroma = luma
	default:
		red, blue := lumaShares[matrix][0], lumaShares[matrix][1]
		green := 1 - red - blue
		weights = [3][2]float32{
			{0, 2 - 2*red}, {-blue * (2 - 2*blue) / green, -red * (2 - 2*red) / green}, {2 - 2*blue, 0},
		}
	}
	for i, w := range weights {
		m[i] = [4]float32{luma, w[0] * chroma, w[1] * chroma, -black*luma - (w[0]+w[1])*chroma*128*unit}
	}
	return m
}

func roundSample(x float32) uint16 { return uint16(min(max(int32(x+0.5), 0), 0xffff)) }

// rows reads a frame of that many pixels, which is not subsampled.
func (p Planes) rows(frame []byte, area int, matrix string) rows {
	if p.Depth == 8 {
		return p.byteRows(frame, area)
	}
	m := p.toRGB(matrix)
	toAlpha := 0xffff / float32(int(1)<<p.Depth-1)
	return func(y int, pixels []colour.Pixel, _ []byte) {
		plane := func(n int) []uint16 {
			return unsafe.Slice((*uint16)(unsafe.Pointer(&frame[2*(n*area+y*len(pixels))])), len(pixels))
		}
		first, second, third := plane(0), plane(1), plane(2)
		for i := range pixels {
			pixel := &pixels[i]
			a, b, c := float32(first[i]), float32(second[i]), float32(third[i])
			pixel[0] = roundSample(m[0][0]*a + m[0][1]*b + m[0][2]*c + m[0][3])
			pixel[1] = roundSample(m[1][0]*a + m[1][1]*b + m[1][2]*c + m[1][3])
			pixel[2] = roundSample(m[2][0]*a + m[2][1]*b + m[2][2]*c + m[2][3])
			pixel[3] = 0xffff
		}
		if matrix == constantLuminance && !p.RGB {
			fromConstantLuminance(pixels)
		}
		if p.Alpha {
			for i, alpha := range plane(3) {
				pixels[i][3] = roundSample(float32(alpha) * toAlpha)
			}
		}
	}
}

// bt2020Curves returns BT.2020's transfer curve as tables: from a signal to light, and back.
var bt2020Curves = sync.OnceValues(func() (toLight, toSignal *[1 << 16]uint16) {
	const alpha, beta, slope, power = 1.0993, 0.0181, 4.5, 0.45
	toLight, toSignal = new([1 << 16]uint16), new([1 << 16]uint16)
	for i := range toLight {
		x := float64(i) / 0xffff
		light, signal := x/slope, x*slope
		if x >= beta*slope {
			light = math.Pow((x+alpha-1)/alpha, 1/power)
		}
		if x >= beta {
			signal = alpha*math.Pow(x, power) - (alpha - 1)
		}
		toLight[i], toSignal[i] = roundSample(float32(light*0xffff)), roundSample(float32(signal*0xffff))
	}
	return toLight, toSignal
})

// fromConstantLuminance finishes what toRGB began. Red and blue are scaled differently on each side of the luma,
// and green is what they leave of the luminance, in linear light.
func fromConstantLuminance(pixels []colour.Pixel) {
	toLight, toSignal := bt2020Curves()
	redShare, blueShare := lumaShares["bt2020"][0], lumaShares["bt2020"][1]
	restore := func(luma, difference uint16, below, above float32) uint16 {
		d := float32(difference) - 0x8000
		return roundSample(float32(luma) + min(d, 0)*below + max(d, 0)*above)
	}
	for i := range pixels {
		p := &pixels[i]
		red := restore(p[0], p[2], 1.7182, 0.9938)
		blue := restore(p[0], p[1], 1.9404, 1.5820)
		rest := float32(toLight[p[0]]) - redShare*float32(toLight[red]) - blueShare*float32(toLight[blue])
		p[0], p[1], p[2] = red, toSignal[roundSample(rest/(1-redShare-blueShare))], blue
	}
}

func (p Planes) byteRows(frame []byte, area int) rows {
	return func(y int, pixels []colour.Pixel, _ []byte) {
		plane := func(n int) []byte { return frame[n*area+y*len(pixels):][:len(pixels)] }
		green, blue, red := plane(0), plane(1), plane(2)
		for i := range pixels {
			pixel := &pixels[i]
			pixel[0], pixel[1], pixel[2] = uint16(red[i])*0x101, uint16(green[i])*0x101, uint16(blue[i])*0x101
			pixel[3] = 0xffff
		}
		if p.Alpha {
			for i, alpha := range plane(3) {
				pixels[i][3] = uint16(alpha) * 0x101
			}
		}
	}
}
