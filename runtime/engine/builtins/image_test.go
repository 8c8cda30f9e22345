package builtins

import (
	"image"
	"image/draw"
	"math"
)

// testImage is a drawn picture, with methods that measure it.
type testImage struct{ *image.NRGBA }

// straight returns a pixel's colour and alpha, from 0 to 1.
func (p testImage) straight(x, y int) (rgb [3]float64, alpha float64) {
	c := p.NRGBAAt(x, y)
	return [3]float64{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}, float64(c.A) / 255
}

// premultiplied returns the channel at an index of Pix, out of 255.
func (p testImage) premultiplied(i int) float64 {
	if i%4 == 3 {
		return float64(p.Pix[i])
	}
	return float64(p.Pix[i]) * float64(p.Pix[i|3]) / 255
}

// diff returns the mean and the largest difference of premultiplied channels, out of 255.
func (p testImage) diff(q testImage) (mean, most float64) {
	for i := range p.Pix {
		d := math.Abs(p.premultiplied(i) - q.premultiplied(i))
		mean += d / float64(len(p.Pix))
		most = max(most, d)
	}
	return mean, most
}

// meanRed returns the mean of the premultiplied red channel, from 0 to 1.
func (p testImage) meanRed() (mean float64) {
	for i := 0; i < len(p.Pix); i += 4 {
		mean += p.premultiplied(i)
	}
	return mean / 255 / float64(len(p.Pix)/4)
}

// redSum returns the sum of the premultiplied red of all pixels, each from 0 to 1.
func (p testImage) redSum() (sum float64) {
	for i := 0; i < len(p.Pix); i += 4 {
		sum += p.premultiplied(i) / 255
	}
	return sum
}

// meanAlpha returns the share of the picture that is covered.
func (p testImage) meanAlpha() (mean float64) {
	for i := 3; i < len(p.Pix); i += 4 {
		mean += float64(p.Pix[i]) / 255 / float64(len(p.Pix)/4)
	}
	return mean
}

// shrunk returns a smaller picture, in which each pixel is the mean of a square of pixels with that side.
func (p testImage) shrunk(side int) testImage {
	small := image.NewRGBA(image.Rectangle{Max: p.Rect.Size().Div(side)})
	for i := range small.Pix {
		x, y := i/4%small.Rect.Dx()*side, i/small.Stride*side
		sum := 0.0
		for j := range side * side {
			sum += p.premultiplied(p.PixOffset(x+j%side, y+j/side) + i%4)
		}
		small.Pix[i] = uint8(sum/float64(side*side) + 0.5)
	}
	straight := image.NewNRGBA(small.Rect)
	draw.Draw(straight, small.Rect, small, image.Point{}, draw.Src)
	return testImage{straight}
}
