package script

import (
	"image"
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/canvas"
)

// maxCanvasSize is the limit on a canvas's width and height.
const maxCanvasSize = 16384

// canvasBinding shows a canvas to a script as the browser's canvas element and its 2D context.
// It has a small part of their interface: paths, rectangles, plain colours, transforms and access to pixels.
type canvasBinding struct {
	*canvas.Canvas
	vm               *goja.Runtime
	element, context *goja.Object
}

func newCanvasBinding(vm *goja.Runtime, queue *canvas.Queue, width, height int64) *canvasBinding {
	c := &canvasBinding{vm: vm, element: vm.NewObject(), context: vm.NewObject()}
	c.Canvas = canvas.New(queue, c.checkSize(width, height))
	c.bindElement()
	c.bindState()
	c.bindTransforms()
	c.bindPaths()
	c.bindDrawing()
	c.bindPixels()
	return c
}

// checkSize throws in the script if a size is out of range.
func (c *canvasBinding) checkSize(width, height int64) image.Point {
	if min(width, height) < 0 || max(width, height) > maxCanvasSize {
		const message = "a canvas of %dx%d is beyond the limit of %d pixels a side"
		panic(c.vm.NewTypeError(message, width, height, maxCanvasSize))
	}
	return image.Pt(int(width), int(height))
}

// property adds a property with a getter and a setter to an object.
func (c *canvasBinding) property(object *goja.Object, name string, get func() any, put func(goja.Value)) {
	getter := c.vm.ToValue(func(goja.FunctionCall) goja.Value { return c.vm.ToValue(get()) })
	setter := c.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		put(call.Argument(0))
		return goja.Undefined()
	})
	if err := object.DefineAccessorProperty(name, getter, setter, goja.FLAG_FALSE, goja.FLAG_TRUE); err != nil {
		panic(err)
	}
}

// arguments are what a script passes to a method of the context: some numbers, and perhaps one more value.
type arguments struct {
	numbers [7]float64
	next    goja.Value
}

// point returns the two numbers from an index on.
func (a *arguments) point(index int) canvas.Point {
	return canvas.Pt(a.numbers[index], a.numbers[index+1])
}

func (a *arguments) matrix() canvas.Matrix {
	n := a.numbers
	return canvas.Matrix{XX: n[0], YX: n[1], XY: n[2], YY: n[3], DX: n[4], DY: n[5]}
}

// method adds a method that takes count numbers to the context. As in a browser, a call does nothing if one of
// those numbers is not finite.
func (c *canvasBinding) method(name string, count int, do func(arguments)) {
	set(c.context, name, func(call goja.FunctionCall) goja.Value {
		a := arguments{next: call.Argument(count)}
		for i := range count {
			a.numbers[i] = call.Argument(i).ToFloat()
			if math.IsNaN(a.numbers[i]) || math.IsInf(a.numbers[i], 0) {
				return goja.Undefined()
			}
		}
		do(a)
		return goja.Undefined()
	})
}

// bindElement adds the element's members. As in a browser, setting its width or height resets the canvas.
func (c *canvasBinding) bindElement() {
	c.property(c.element, "width", func() any { return c.Size().X }, func(v goja.Value) {
		c.Reset(c.checkSize(v.ToInteger(), int64(c.Size().Y)))
	})
	c.property(c.element, "height", func() any { return c.Size().Y }, func(v goja.Value) {
		c.Reset(c.checkSize(int64(c.Size().X), v.ToInteger()))
	})
	set(c.element, "getContext", func(kind string) goja.Value {
		if kind != "2d" {
			return goja.Null()
		}
		return c.context
	})
	set(c.context, "canvas", c.element)
}

// bindState adds the context's properties. As in a browser, setting one to a value that makes no sense is ignored.
func (c *canvasBinding) bindState() {
	c.bindStyle("strokeStyle", &c.StrokeStyle)
	c.bindStyle("fillStyle", &c.FillStyle)
	bindChoice(c, "lineCap", &c.Line.Cap, canvas.ButtCap, canvas.RoundCap, canvas.SquareCap)
	bindChoice(c, "lineJoin", &c.Line.Join, canvas.MitreJoin, canvas.RoundJoin, canvas.BevelJoin)
	c.property(c.context, "lineWidth", func() any { return c.Line.Width }, func(v goja.Value) {
		if width := v.ToFloat(); width > 0 && !math.IsInf(width, 0) {
			c.Line.Width = width
		}
	})
	c.property(c.context, "globalAlpha", func() any { return c.Alpha }, func(v goja.Value) {
		if alpha := v.ToFloat(); alpha >= 0 && alpha <= 1 {
			c.Alpha = alpha
		}
	})
	c.method("save", 0, func(arguments) { c.Save() })
	c.method("restore", 0, func(arguments) { c.Restore() })
}

func (c *canvasBinding) bindStyle(name string, style *canvas.Style) {
	c.property(c.context, name, func() any { return style.CSS }, func(v goja.Value) {
		css := v.String()
		if parsed, ok := effects.CSSColor(css); ok {
			*style = canvas.Style{CSS: css, Color: parsed}
		}
	})
}

func bindChoice[T ~string](c *canvasBinding, name string, field *T, choices ...T) {
	c.property(c.context, name, func() any { return string(*field) }, func(v goja.Value) {
		if choice := T(v.String()); slices.Contains(choices, choice) {
			*field = choice
		}
	})
}

func (c *canvasBinding) bindTransforms() {
	m := &c.Transform
	c.method("translate", 2, func(a arguments) { *m = m.Translate(a.numbers[0], a.numbers[1]) })
	c.method("scale", 2, func(a arguments) { *m = m.Scale(a.numbers[0], a.numbers[1]) })
	c.method("rotate", 1, func(a arguments) { *m = m.Rotate(a.numbers[0]) })
	c.method("transform", 6, func(a arguments) { *m = m.Mul(a.matrix()) })
	c.method("setTransform", 6, func(a arguments) { *m = a.matrix() })
	c.method("resetTransform", 0, func(arguments) { *m = canvas.Identity() })
}

func (c *canvasBinding) bindPaths() {
	c.method("beginPath", 0, func(arguments) { c.BeginPath() })
	c.method("closePath", 0, func(arguments) { c.ClosePath() })
	c.method("moveTo", 2, func(a arguments) { c.MoveTo(a.point(0)) })
	c.method("lineTo", 2, func(a arguments) { c.LineTo(a.point(0)) })
	c.method("rect", 4, func(a arguments) { c.Rect(a.point(0), a.point(2)) })
	c.method("quadraticCurveTo", 4, func(a arguments) { c.QuadTo(a.point(0), a.point(2)) })
	c.method("bezierCurveTo", 6, func(a arguments) { c.CubicTo(a.point(0), a.point(2), a.point(4)) })
	c.method("arc", 5, func(a arguments) {
		radius := a.numbers[2]
		c.Ellipse(a.point(0), canvas.Pt(radius, radius), 0, a.numbers[3], a.numbers[4], a.next.ToBoolean())
	})
	c.method("ellipse", 7, func(a arguments) {
		c.Ellipse(a.point(0), a.point(2), a.numbers[4], a.numbers[5], a.numbers[6], a.next.ToBoolean())
	})
}

func (c *canvasBinding) bindDrawing() {
	c.method("stroke", 0, func(arguments) { c.Stroke() })
	c.method("fill", 0, func(a arguments) {
		rule := canvas.NonZero
		if a.next.String() == "evenodd" {
			rule = canvas.EvenOdd
		}
		c.Fill(rule)
	})
	c.method("strokeRect", 4, func(a arguments) { c.StrokeRect(a.point(0), a.point(2)) })
	c.method("fillRect", 4, func(a arguments) { c.FillRect(a.point(0), a.point(2)) })
	c.method("clearRect", 4, func(a arguments) { c.ClearRect(a.point(0), a.point(2)) })
}

func (c *canvasBinding) bindPixels() {
	set(c.context, "createImageData", func(width, height int) *goja.Object {
		return c.imageData(c.newRegion(0, 0, width, height))
	})
	set(c.context, "getImageData", func(x, y, width, height int) *goja.Object {
		region := c.newRegion(x, y, width, height)
		c.ReadPixels(region)
		return c.imageData(region)
	})
	set(c.context, "putImageData", func(source goja.Value, x, y int) {
		object := source.ToObject(c.vm)
		width, height, data := object.Get("width"), object.Get("height"), object.Get("data")
		var pixels []byte
		if !isSet(width) || !isSet(height) || !isSet(data) || c.vm.ExportTo(data, &pixels) != nil {
			panic(c.vm.NewTypeError("putImageData needs image data"))
		}
		region := c.newRegion(x, y, int(width.ToInteger()), int(height.ToInteger()))
		copy(region.Pix, pixels)
		c.WritePixels(region)
	})
}

// newRegion returns transparent pixels for a rectangle. It throws in the script if that is out of range.
func (c *canvasBinding) newRegion(x, y, width, height int) *image.NRGBA {
	if min(width, height) < 1 || max(width, height, x, y, -x, -y) > maxCanvasSize {
		panic(c.vm.NewTypeError("image data must be from 1 to %d pixels a side", maxCanvasSize))
	}
	return image.NewNRGBA(image.Rect(x, y, x+width, y+height))
}

// imageData returns the browser's ImageData for some pixels, and shares their memory with it.
func (c *canvasBinding) imageData(region *image.NRGBA) *goja.Object {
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
