package canvas

import (
	"image"
	"image/color"
	"slices"

	"gioui.org/f32"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/weft/weft/ui/widget"
)

// pen is how a wire is drawn.
type pen struct {
	color color.NRGBA
	width float32 // in pixels
	above bool    // the wires of other pens
}

// strokes draws all the curves of one pen as one shape. Gio spends a shape's whole bounding box twice
// over, so a shape for each would cost a screenful for every long wire.
type strokes struct{ bundles []*bundle }

// bundle is the curves of one pen, and the shape that was last made of them.
type bundle struct {
	pen
	curves, shaped []curve
	area           image.Rectangle
	shape          clip.Op
}

func (s *strokes) add(p pen, k curve) {
	i := slices.IndexFunc(s.bundles, func(b *bundle) bool { return b.pen == p })
	if i < 0 {
		i, s.bundles = len(s.bundles), append(s.bundles, &bundle{pen: p})
	}
	s.bundles[i].curves = append(s.bundles[i].curves, k)
}

// flush paints what has been added, as far as it lies in area.
func (s *strokes) flush(c *widget.Context, area image.Rectangle) {
	s.bundles = slices.DeleteFunc(s.bundles, func(b *bundle) bool { return len(b.curves) == 0 })
	for _, above := range []bool{false, true} {
		for _, b := range s.bundles {
			if b.above == above {
				b.paint(c, area)
			}
		}
	}
}

func (b *bundle) paint(c *widget.Context, area image.Rectangle) {
	if b.area != area || !slices.Equal(b.curves, b.shaped) {
		o := outliner{half: b.width / 2, from: layout.FPt(area.Min), to: layout.FPt(area.Max)}
		o.path.Begin(new(op.Ops))
		for _, k := range b.curves {
			o.trace(k, 0)
		}
		b.area, b.shape = area, clip.Outline{Path: o.path.End()}.Op()
	}
	b.curves, b.shaped = b.shaped[:0], b.curves
	paint.FillShape(c.Ops, b.color, b.shape)
}

// outliner turns curves into runs of four-sided pieces.
type outliner struct {
	path     clip.Path
	half     float32   // of the width
	from, to f32.Point // the corners of what shows
}

// trace halves a curve until each piece is straight and has a small bounding box, or is out of view.
func (o *outliner) trace(k curve, depth int) {
	const bulge, boxArea, maxDepth = 0.3, 2000, 24 // pixels
	lo, hi := k.extent()
	if hi.X+o.half < o.from.X || hi.Y+o.half < o.from.Y || lo.X-o.half > o.to.X || lo.Y-o.half > o.to.Y || lo == hi {
		return
	}
	across := normal(k[3].Sub(k[0]))
	first, second := dot(k[1].Sub(k[0]), across), dot(k[2].Sub(k[0]), across)
	if depth < maxDepth && (max(first, -first, second, -second) > bulge || (hi.X-lo.X)*(hi.Y-lo.Y) > boxArea) {
		a, b := k.halves()
		o.trace(a, depth+1)
		o.trace(b, depth+1)
		return
	}
	across = across.Mul(o.half)
	o.path.MoveTo(k[0].Add(across))
	o.path.LineTo(k[3].Add(across))
	o.path.LineTo(k[3].Sub(across))
	o.path.LineTo(k[0].Sub(across))
	o.path.Close()
}

func normal(direction f32.Point) f32.Point {
	return f32.Pt(-direction.Y, direction.X).Div(max(length(direction), 1e-6))
}
