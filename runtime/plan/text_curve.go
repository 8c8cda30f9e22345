package plan

import (
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/canvas"
	"github.com/weft/weft/runtime/media/text"
)

// curveTolerance is how far, in pixels, the lines that stand for a path may lie from it. It is small so that letters do
// not wobble as they slide from one line to the next.
const curveTolerance = 0.01

// CurveCache keeps the curve that a text was last set on, so that a path which stands still is measured only once.
type CurveCache struct {
	path     effects.Value
	size     image.Point
	measured *text.Curve
}

// curve returns the first shape of a path on a picture of that size, or nil if it has none with any length.
func (c *CurveCache) curve(path effects.Value, width, height int) *text.Curve {
	size := image.Pt(width, height)
	if size == c.size && path.Equal(c.path) {
		return c.measured
	}
	*c = CurveCache{path: path, size: size}
	if shapes := path.Path(); len(shapes) > 0 {
		scale := float64(min(width, height)) / effects.PathUnits
		toPixels := canvas.Identity().Translate(float64(width)/2, float64(height)/2).Scale(scale, -scale)
		points := shapes[0].Flatten(nil, curveTolerance/scale)
		for i, p := range points {
			points[i] = toPixels.Apply(p)
		}
		c.measured = text.NewCurve(points, shapes[0].Closed)
	}
	return c.measured
}
