package script

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/dop251/goja"
	"github.com/fogleman/gg"
	"github.com/golang/freetype/raster"
)

// maxCanvasSize is the limit on a canvas's width and height.
const maxCanvasSize = 16384

// canvas is a small part of the browser's canvas element and its 2D context: paths, rectangles, plain
// colours, transforms and pixel access. Its methods run on the script's goroutine, and leave the
// pixels to the easel.
type canvas struct {
	vm               *goja.Runtime
	easel            *easel
	element, context *goja.Object

	size     image.Point
	pixels   *gg.Context        // nil until something needs it
	outlines *raster.Rasterizer // likewise; only the easel's tasks may use it
	pen      pen
	saved    []pen
	path     path2D
}

// pen is the state that save and restore keep.
type pen struct {
	stroke, fill style
	width, alpha float64
	cap, join    string
	transform    gg.Matrix
}

type style struct {
	css   string
	color color.NRGBA
}

func newCanvas(vm *goja.Runtime, e *easel, width, height int64) *canvas {
	c := &canvas{vm: vm, easel: e, element: vm.NewObject(), context: vm.NewObject()}
	c.resize(width, height)
	c.property(c.element, "width", func() any { return c.size.X }, func(v goja.Value) { c.resize(v.ToInteger(), int64(c.size.Y)) })
	c.property(c.element, "height", func() any { return c.size.Y }, func(v goja.Value) { c.resize(int64(c.size.X), v.ToInteger()) })
	set(c.element, "getContext", func(kind string) goja.Value {
		if kind != "2d" {
			return goja.Null()
		}
		return c.context
	})
	set(c.context, "canvas", c.element)
	c.penMethods()
	c.pathMethods()
	c.drawMethods()
	c.pixelMethods()
	return c
}

// resize empties the canvas and resets its state, as in a browser.
func (c *canvas) resize(width, height int64) {
	if min(width, height) < 0 || max(width, height) > maxCanvasSize {
		panic(c.vm.NewTypeError("a canvas of %dx%d is beyond the limit of %d pixels a side", width, height, maxCanvasSize))
	}
	black := style{"#000000", color.NRGBA{A: 255}}
	c.size, c.pixels, c.outlines, c.saved, c.path = image.Pt(int(width), int(height)), nil, nil, nil, nil
	c.pen = pen{stroke: black, fill: black, width: 1, alpha: 1, cap: "butt", join: "miter", transform: gg.Identity()}
}

// sheet returns the pixels, which only the easel's tasks may touch.
func (c *canvas) sheet() *gg.Context {
	if c.pixels == nil {
		c.pixels = gg.NewContext(max(c.size.X, 1), max(c.size.Y, 1))
	}
	return c.pixels
}

func (c *canvas) property(object *goja.Object, name string, get func() any, put func(goja.Value)) {
	getter := c.vm.ToValue(func(goja.FunctionCall) goja.Value { return c.vm.ToValue(get()) })
	setter := c.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		put(call.Argument(0))
		return goja.Undefined()
	})
	if err := object.DefineAccessorProperty(name, getter, setter, goja.FLAG_FALSE, goja.FLAG_TRUE); err != nil {
		panic(err)
	}
}

// numbers are a method's leading arguments.
type numbers [7]float64

// method adds a method to the context that takes count numbers and perhaps more. As in a browser, a
// call in which one of those is not finite does nothing.
func (c *canvas) method(name string, count int, do func(n numbers, next goja.Value)) {
	set(c.context, name, func(call goja.FunctionCall) goja.Value {
		var n numbers
		for i := range count {
			if n[i] = call.Argument(i).ToFloat(); math.IsNaN(n[i]) || math.IsInf(n[i], 0) {
				return goja.Undefined()
			}
		}
		do(n, call.Argument(count))
		return goja.Undefined()
	})
}

// penMethods adds what changes the pen. As in a browser, a value that makes no sense is ignored.
func (c *canvas) penMethods() {
	for name, s := range map[string]*style{"strokeStyle": &c.pen.stroke, "fillStyle": &c.pen.fill} {
		c.property(c.context, name, func() any { return s.css }, func(v goja.Value) {
			css := v.String()
			if parsed, ok := parseColor(css); ok {
				*s = style{css, parsed}
			}
		})
	}
	c.property(c.context, "lineWidth", func() any { return c.pen.width }, func(v goja.Value) {
		if width := v.ToFloat(); width > 0 && !math.IsInf(width, 0) {
			c.pen.width = width
		}
	})
	c.property(c.context, "globalAlpha", func() any { return c.pen.alpha }, func(v goja.Value) {
		if alpha := v.ToFloat(); alpha >= 0 && alpha <= 1 {
			c.pen.alpha = alpha
		}
	})
	c.property(c.context, "lineCap", func() any { return c.pen.cap }, func(v goja.Value) {
		if _, ok := lineCaps[v.String()]; ok {
			c.pen.cap = v.String()
		}
	})
	c.property(c.context, "lineJoin", func() any { return c.pen.join }, func(v goja.Value) {
		if _, ok := lineJoins[v.String()]; ok {
			c.pen.join = v.String()
		}
	})
	c.method("save", 0, func(numbers, goja.Value) { c.saved = append(c.saved, c.pen) })
	c.method("restore", 0, func(numbers, goja.Value) {
		if last := len(c.saved) - 1; last >= 0 {
			c.pen, c.saved = c.saved[last], c.saved[:last]
		}
	})
	m := &c.pen.transform
	matrix := func(n numbers) gg.Matrix {
		return gg.Matrix{XX: n[0], YX: n[1], XY: n[2], YY: n[3], X0: n[4], Y0: n[5]}
	}
	c.method("translate", 2, func(n numbers, _ goja.Value) { *m = m.Translate(n[0], n[1]) })
	c.method("scale", 2, func(n numbers, _ goja.Value) { *m = m.Scale(n[0], n[1]) })
	c.method("rotate", 1, func(n numbers, _ goja.Value) { *m = m.Rotate(n[0]) })
	c.method("transform", 6, func(n numbers, _ goja.Value) { *m = matrix(n).Multiply(*m) })
	c.method("setTransform", 6, func(n numbers, _ goja.Value) { *m = matrix(n) })
	c.method("resetTransform", 0, func(numbers, goja.Value) { *m = gg.Identity() })
}

func (c *canvas) drawMethods() {
	c.method("stroke", 0, func(numbers, goja.Value) { c.stroke(c.path) })
	c.method("fill", 0, func(_ numbers, rule goja.Value) { c.fill(c.path, rule.String() == "evenodd") })
	c.method("strokeRect", 4, func(n numbers, _ goja.Value) { c.stroke(c.rect(n)) })
	c.method("fillRect", 4, func(n numbers, _ goja.Value) { c.fill(c.rect(n), false) })
	c.method("clearRect", 4, func(n numbers, _ goja.Value) {
		if sheet, box := c.pixels, c.rect(n).bounds(); sheet != nil {
			c.easel.draw(func() { draw.Draw(sheet.Image().(*image.RGBA), box, image.Transparent, image.Point{}, draw.Src) })
		}
	})
}

func (c *canvas) ink(s style) color.NRGBA {
	s.color.A = uint8(math.Round(float64(s.color.A) * c.pen.alpha))
	return s.color
}

func (c *canvas) fill(path path2D, evenOdd bool) {
	sheet, ink, rule := c.sheet(), c.ink(c.pen.fill), gg.FillRuleWinding
	if evenOdd {
		rule = gg.FillRuleEvenOdd
	}
	c.easel.draw(func() {
		sheet.SetColor(ink)
		sheet.SetFillRule(rule)
		path.trace(sheet)
		sheet.Fill()
	})
}

func (c *canvas) pixelMethods() {
	set(c.context, "createImageData", func(width, height int) *goja.Object {
		return c.imageData(c.region(0, 0, width, height))
	})
	set(c.context, "getImageData", func(x, y, width, height int) *goja.Object {
		region := c.region(x, y, width, height)
		c.easel.flush()
		c.easel.wait()
		draw.Draw(region, region.Rect, c.sheet().Image(), region.Rect.Min, draw.Src)
		return c.imageData(region)
	})
	set(c.context, "putImageData", func(source goja.Value, x, y int) {
		object := source.ToObject(c.vm)
		var data []byte
		if !isSet(object.Get("width")) || !isSet(object.Get("height")) || !isSet(object.Get("data")) || c.vm.ExportTo(object.Get("data"), &data) != nil {
			panic(c.vm.NewTypeError("putImageData needs image data"))
		}
		sheet, region := c.sheet(), c.region(x, y, int(object.Get("width").ToInteger()), int(object.Get("height").ToInteger()))
		copy(region.Pix, data)
		c.easel.draw(func() { draw.Draw(sheet.Image().(*image.RGBA), region.Rect, region, region.Rect.Min, draw.Src) })
	})
}

func (c *canvas) region(x, y, width, height int) *image.NRGBA {
	if min(width, height) < 1 || max(width, height, x, y, -x, -y) > maxCanvasSize {
		panic(c.vm.NewTypeError("image data must be from 1 to %d pixels a side", maxCanvasSize))
	}
	return image.NewNRGBA(image.Rect(x, y, x+width, y+height))
}

func (c *canvas) imageData(region *image.NRGBA) *goja.Object {
	data, err := c.vm.New(c.vm.Get("Uint8ClampedArray"), c.vm.ToValue(c.vm.NewArrayBuffer(region.Pix)))
	if err != nil {
		panic(err)
	}
	object := c.vm.NewObject()
	set(object, "width", region.Rect.Dx())
	set(object, "height", region.Rect.Dy())
	set(object, "data", data)
	return object
}

// straight copies premultiplied pixels with straight alpha. It is many times faster than draw.Draw.
func straight(source *image.RGBA) *image.NRGBA {
	pix := slices.Clone(source.Pix)
	for px := range slices.Chunk(pix, 4) {
		if a := uint(px[3]); a != 0 && a != 255 {
			for i := range 3 {
				px[i] = uint8(min((uint(px[i])*255+a/2)/a, 255))
			}
		}
	}
	return &image.NRGBA{Pix: pix, Stride: source.Stride, Rect: source.Rect}
}
