package svg

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"runtime"
	"slices"
	"sync"

	"github.com/weft/weft/internal/canvas"
)

// bandHeight is the number of rows that are drawn at a time, which bounds the memory that layers take.
const bandHeight = 128

// item is a filled path, or a group of items, in pixels. A nil item draws nothing.
type item struct {
	bounds image.Rectangle

	shape *polygons
	rule  canvas.FillRule
	paint *paint

	children []*item
	geometry *polygons // for the group of a shape's fill and stroke, the shape itself
	// A layer's children are drawn apart, and then laid on the picture through its opacity or its mask.
	isLayer   bool
	opacity   float64
	mask      *item
	luminance bool // The mask's lightness counts as well as its alpha.
}

func (b *builder) spend(bounds image.Rectangle) {
	within := bounds.Intersect(b.visible)
	b.area += within.Dx() * within.Dy()
}

func (b *builder) fill(shape *polygons, rule canvas.FillRule, p *paint) *item {
	if p == nil || len(shape.points) == 0 {
		return nil
	}
	bounds := shape.bounds()
	b.spend(bounds)
	return &item{bounds: bounds, shape: shape, rule: rule, paint: p}
}

func group(items ...*item) *item {
	g := &item{children: slices.DeleteFunc(items, func(it *item) bool { return it == nil })}
	if len(g.children) == 0 {
		return nil
	}
	for _, child := range g.children {
		g.bounds = g.bounds.Union(child.bounds)
	}
	return g
}

func (b *builder) faded(content *item, opacity float64) *item {
	if content == nil || opacity == 1 {
		return content
	}
	b.spend(content.bounds)
	return &item{bounds: content.bounds, children: []*item{content}, isLayer: true, opacity: opacity}
}

// masked returns what shows of some content through the mask that build returns. Only the part of a mask that lies
// over the content is drawn, so a large one that many small shapes share costs little.
func (b *builder) masked(content *item, build func() *item, luminance bool) *item {
	if content == nil {
		return nil
	}
	visible := b.visible
	b.visible = visible.Intersect(content.bounds)
	mask := build()
	b.visible = visible
	if mask == nil {
		return nil
	}
	bounds := content.bounds.Intersect(mask.bounds)
	b.spend(bounds)
	return &item{bounds: bounds, children: []*item{content}, isLayer: true, mask: mask, luminance: luminance}
}

// boxIn returns the box round the item's shapes, without their strokes, in the space that toPixels maps from.
func (it *item) boxIn(toPixels canvas.Matrix) box {
	return it.extend(emptyExtent, toPixels.Inverse()).box()
}

func (it *item) extend(e extent, m canvas.Matrix) extent {
	if shape := cmp.Or(it.geometry, it.shape); shape != nil {
		return shape.extend(e, m)
	}
	for _, child := range it.children {
		e = child.extend(e, m)
	}
	return e
}

// painter holds the memory that one goroutine draws with.
type painter struct {
	canvas.Rasteriser
	path canvas.Path
}

// pathOf returns what an item fills within an area. It is valid until the next call.
func (p *painter) pathOf(it *item, area image.Rectangle) canvas.Path {
	p.path = it.shape.appendWithin(p.path[:0], area)
	return p.path
}

// draw draws the item on a new picture, on every core.
func (it *item) draw(size image.Point) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	workers := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			var r painter
			for top := worker * bandHeight; top < size.Y; top += workers * bandHeight {
				it.drawOn(picture.SubImage(image.Rect(0, top, size.X, top+bandHeight)).(*image.RGBA), &r)
			}
		})
	}
	group.Wait()
	return picture
}

func (it *item) drawOn(dst *image.RGBA, r *painter) {
	area := it.bounds.Intersect(dst.Rect)
	switch {
	case area.Empty():
	case it.paint != nil && len(it.paint.stops) == 1:
		r.Fill(dst, r.pathOf(it, area), it.rule, image.NewUniform(it.paint.stops[0].colour.premultiplied()))
	case it.paint != nil:
		for mask := range r.Masks(r.pathOf(it, area), it.rule, area) {
			draw.DrawMask(dst, mask.Rect, it.paint.within(mask), mask.Rect.Min, mask, mask.Rect.Min, draw.Over)
		}
	case it.isLayer:
		layer := image.NewRGBA(area)
		it.children[0].drawOn(layer, r)
		draw.DrawMask(dst, area, layer, area.Min, it.coverage(area, r), area.Min, draw.Over)
	default:
		for _, child := range it.children {
			child.drawOn(dst, r)
		}
	}
}

// within returns a gradient's colours wherever a mask lets any through.
func (p *paint) within(mask *image.Alpha) *image.RGBA {
	colours := image.NewRGBA(mask.Rect)
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			if mask.AlphaAt(x, y).A != 0 {
				colours.SetRGBA(x, y, p.at(canvas.Pt(float64(x)+0.5, float64(y)+0.5)))
			}
		}
	}
	return colours
}

// coverage returns how much of a layer shows.
func (it *item) coverage(area image.Rectangle, r *painter) *image.Alpha {
	coverage := image.NewAlpha(area)
	if it.mask == nil {
		draw.Draw(coverage, area, image.NewUniform(color.Alpha{A: uint8(255*it.opacity + 0.5)}), area.Min, draw.Src)
		return coverage
	}
	drawn := image.NewRGBA(area)
	it.mask.drawOn(drawn, r)
	for i := range coverage.Pix {
		p := drawn.Pix[4*i:][:4]
		coverage.Pix[i] = p[3]
		if it.luminance {
			coverage.Pix[i] = uint8(0.2125*float64(p[0]) + 0.7154*float64(p[1]) + 0.0721*float64(p[2]) + 0.5)
		}
	}
	return coverage
}
