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
	above bool    // whether these wires are drawn over those of other pens
}

// wireBatcher draws all the curves of one pen as one shape. Gio fills the whole bounding box of a shape twice,
// so with one shape for each wire, every long wire would cost as much as the whole screen.
type wireBatcher struct{ batches []*wireBatch }

// wireBatch holds the curves of one pen, and the shape that was last built from them.
type wireBatch struct {
	pen
	curves []curve // the curves that were added in this frame
	shaped []curve // the curves from which shape was built
	area   image.Rectangle
	shape  clip.Op
}

func (s *wireBatcher) add(p pen, k curve) {
	i := slices.IndexFunc(s.batches, func(b *wireBatch) bool { return b.pen == p })
	if i < 0 {
		i = len(s.batches)
		s.batches = append(s.batches, &wireBatch{pen: p})
	}
	s.batches[i].curves = append(s.batches[i].curves, k)
}

// flush paints the parts of the added curves that lie in area.
func (s *wireBatcher) flush(c *widget.Context, area image.Rectangle) {
	s.batches = slices.DeleteFunc(s.batches, func(b *wireBatch) bool { return len(b.curves) == 0 })
	for _, above := range []bool{false, true} {
		for _, b := range s.batches {
			if b.above == above {
				b.paint(c, area)
			}
		}
	}
}

func (b *wireBatch) paint(c *widget.Context, area image.Rectangle) {
	if b.area != area || !slices.Equal(b.curves, b.shaped) {
		o := outliner{half: b.width / 2, from: layout.FPt(area.Min), to: layout.FPt(area.Max)}
		o.path.Begin(new(op.Ops))
		for _, k := range b.curves {
			o.trace(k, 0)
		}
		b.area = area
		b.shape = clip.Outline{Path: o.path.End()}.Op()
	}
	b.curves, b.shaped = b.shaped[:0], b.curves
	paint.FillShape(c.Ops, b.color, b.shape)
}

// outliner turns curves into strips of quadrilaterals.
type outliner struct {
	path     clip.Path
	half     float32   // half of the wire's width
	from, to f32.Point // the corners of the visible area
}

// trace halves a curve until each piece is straight and has a small bounding box, or is out of view.
func (o *outliner) trace(k curve, depth int) {
	const (
		bulge    = 0.3  // how many pixels a piece may differ from a straight line
		boxArea  = 2000 // the largest bounding box of a piece, in square pixels
		maxDepth = 24
	)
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
