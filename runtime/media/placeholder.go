package media

import (
	"image"
	"image/color"
)

var placeholderSize = image.Pt(640, 360)

// placeholderPicture returns what is shown in place of a missing picture: a frame with a cross, on grey.
func placeholderPicture(size image.Point) *image.NRGBA {
	p := image.NewNRGBA(image.Rectangle{Max: size})
	const line, frame = 0.008, 0.02
	for y := range size.Y {
		for x := range size.X {
			u, v := (float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y)
			u, v = min(u, 1-u), min(v, 1-v)
			inset := min(u*float64(size.X)/float64(size.Y), v)
			ink := min(max(max(line-max(u-v, v-u), frame-inset)*float64(size.Y), 0), 1)
			p.SetNRGBA(x, y, color.NRGBA{R: uint8(52 + 110*ink), G: uint8(54 + 50*ink), B: uint8(62 + 110*ink), A: 255})
		}
	}
	return p
}

// placeholderMesh is an octahedron.
const placeholderMesh = `v 1 0 0
v 0 1 0
v 0 0 1
v -1 0 0
v 0 -1 0
v 0 0 -1
f 1 2 3
f 2 4 3
f 4 5 3
f 5 1 3
f 2 1 6
f 4 2 6
f 5 4 6
f 1 5 6`

// placeholderLUT changes nothing.
const placeholderLUT = "LUT_1D_SIZE 2\n0 0 0\n1 1 1"
