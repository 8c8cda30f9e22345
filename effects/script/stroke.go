package script

import (
	"image"
	"math"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"
)

var (
	lineCaps  = map[string]raster.Capper{"butt": raster.ButtCapper, "round": raster.RoundCapper, "square": raster.SquareCapper}
	lineJoins = map[string]raster.Joiner{"miter": raster.JoinerFunc(mitre), "round": raster.RoundJoiner, "bevel": raster.BevelJoiner}
)

// mitreLimit is how many half widths a corner may reach from its point before it is bevelled, as in a browser.
const mitreLimit = 10

// mitre joins two lines where their outer sides meet. Each normal is half the width long.
func mitre(left, right raster.Adder, halfWidth fixed.Int26_6, pivot, before, after fixed.Point26_6) {
	sum, half := before.Add(after), float64(halfWidth)
	if square := float64(sum.X)*float64(sum.X) + float64(sum.Y)*float64(sum.Y); square*mitreLimit*mitreLimit >= 4*half*half && square > 0 {
		scale := 2 * half * half / square
		tip := fixed.Point26_6{X: fixed.Int26_6(scale * float64(sum.X)), Y: fixed.Int26_6(scale * float64(sum.Y))}
		if int64(before.X)*int64(after.Y) >= int64(before.Y)*int64(after.X) {
			left.Add1(pivot.Add(tip))
		} else {
			right.Add1(pivot.Sub(tip))
		}
	}
	raster.BevelJoiner.Join(left, right, halfWidth, pivot, before, after)
}

// stroke goes to the rasteriser itself, because the drawing library above it cannot mitre a corner.
func (c *canvas) stroke(path path2D) {
	m := c.pen.transform
	width := min(c.pen.width*math.Sqrt(math.Abs(m.XX*m.YY-m.XY*m.YX)), maxCanvasSize)
	sheet, ink, lineCap, join := c.sheet(), c.ink(c.pen.stroke), c.pen.cap, c.pen.join
	if ink.A == 0 || !(width > 0) {
		return
	}
	if c.outlines == nil {
		c.outlines = raster.NewRasterizer(sheet.Width(), sheet.Height())
		c.outlines.UseNonZeroWinding = true
	}
	outlines := c.outlines
	c.easel.draw(func() {
		var lines raster.Path
		for _, v := range path.forStroke(lineCap != "butt") {
			if v.starts {
				lines.Start(v.Fixed())
			} else {
				lines.Add1(v.Fixed())
			}
		}
		outlines.Clear()
		outlines.AddStroke(lines, fixed.Int26_6(64*width), lineCaps[lineCap], lineJoins[join])
		painter := raster.NewRGBAPainter(sheet.Image().(*image.RGBA))
		painter.SetColor(ink)
		outlines.Rasterize(painter)
	})
}
