package widget

import (
	"image"
	"image/color"

	"gioui.org/f32"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	giowidget "gioui.org/widget"

	"github.com/weft/weft/assets"
)

// shapeCache keeps the paths of shapes and icons between frames, so that Gio uploads each only once.
type shapeCache struct {
	rounded  Cache[roundedKey, clip.Op]
	diamonds Cache[int, clip.Op] // by radius
	icons    Cache[iconKey, *giowidget.Icon]
}

type roundedKey struct {
	size        image.Point
	top, bottom int // corner radii
}

type iconKey struct {
	icon  assets.Icon
	size  int
	color color.NRGBA
}

// fillRounded paints a rectangle whose top and bottom corners have those radii.
func (s *shapeCache) fillRounded(ops *op.Ops, r image.Rectangle, top, bottom int, col color.NRGBA) {
	shape := s.rounded.Get(roundedKey{r.Size(), top, bottom}, func() clip.Op {
		rounded := clip.RRect{Rect: image.Rectangle{Max: r.Size()}, NW: top, NE: top, SW: bottom, SE: bottom}
		return rounded.Op(new(op.Ops))
	})
	defer op.Offset(r.Min).Push(ops).Pop()
	paint.FillShape(ops, col, shape)
}

// diamond returns a square that stands on a corner, with its centre at the origin.
func (s *shapeCache) diamond(radius int) clip.Op {
	return s.diamonds.Get(radius, func() clip.Op {
		var path clip.Path
		r := float32(radius)
		path.Begin(new(op.Ops))
		path.MoveTo(f32.Pt(-r, 0))
		path.LineTo(f32.Pt(0, -r))
		path.LineTo(f32.Pt(r, 0))
		path.LineTo(f32.Pt(0, r))
		path.Close()
		return clip.Outline{Path: path.End()}.Op()
	})
}

func (s *shapeCache) icon(icon assets.Icon, size int, col color.NRGBA) *giowidget.Icon {
	return s.icons.Get(iconKey{icon, size, col}, func() *giowidget.Icon {
		parsed, err := giowidget.NewIcon(icon.IconVG())
		if err != nil {
			panic(err) // The icons are compiled in, so this is a fault in Weft.
		}
		return parsed
	})
}
