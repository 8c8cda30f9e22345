// Package canvas draws two-dimensional shapes on the CPU.
//
// A shape is a Path of straight lines, in pixels. A Stroke turns a path into the outline of a line along it, and a
// Rasteriser turns a path into anti-aliased coverage. Text uses those directly. On top of them, Canvas offers
// part of the browser's 2D canvas, for the scripts of effects.
package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
)

// Canvas is a picture with a drawing state and a current path. Its methods take coordinates that the state's
// Transform turns into pixels, and leave the work on the pixels to a Queue.
type Canvas struct {
	State
	saved []State
	path  Path // In pixels.

	queue  *Queue
	size   image.Point
	pixels *image.RGBA // It is nil until something is drawn. Only the queue's commands may touch its contents.
}

// State is what Save and Restore keep.
type State struct {
	FillStyle, StrokeStyle Style
	Line                   Stroke
	Alpha                  float64 // It scales the opacity of both styles.
	Transform              Matrix
}

// Style is a colour, with the text that a script gave for it and may read back.
type Style struct {
	CSS   string
	Color color.NRGBA
}

// New returns a transparent canvas.
func New(queue *Queue, size image.Point) *Canvas {
	c := &Canvas{queue: queue}
	c.Reset(size)
	return c
}

// Reset gives the canvas a size, empties it, and returns its state to the defaults.
func (c *Canvas) Reset(size image.Point) {
	black := Style{"#000000", color.NRGBA{A: 255}}
	state := State{
		FillStyle: black, StrokeStyle: black, Alpha: 1, Transform: Identity(),
		Line: Stroke{Width: 1, Cap: ButtCap, Join: MitreJoin},
	}
	*c = Canvas{State: state, queue: c.queue, size: size}
}

// Size returns the canvas's width and height.
func (c *Canvas) Size() image.Point { return c.size }

// Save remembers the state.
func (c *Canvas) Save() { c.saved = append(c.saved, c.State) }

// Restore returns to the state that was last saved, if there is one.
func (c *Canvas) Restore() {
	if last := len(c.saved) - 1; last >= 0 {
		c.State = c.saved[last]
		c.saved = c.saved[:last]
	}
}

// BeginPath empties the current path. The old one's memory is not used again, since the queue may still need it.
func (c *Canvas) BeginPath() { c.path = make(Path, 0, 2) }

// MoveTo starts a subpath.
func (c *Canvas) MoveTo(to Point) { c.path.MoveTo(c.Transform.Apply(to)) }

// LineTo adds a line.
func (c *Canvas) LineTo(to Point) { c.path.LineTo(c.Transform.Apply(to)) }

// ClosePath adds a line back to the start of the subpath.
func (c *Canvas) ClosePath() { c.path.Close() }

// QuadTo adds a quadratic Bézier curve.
func (c *Canvas) QuadTo(control, to Point) {
	c.path.QuadTo(c.Transform.Apply(control), c.Transform.Apply(to))
}

// CubicTo adds a cubic Bézier curve.
func (c *Canvas) CubicTo(first, second, to Point) {
	c.path.CubicTo(c.Transform.Apply(first), c.Transform.Apply(second), c.Transform.Apply(to))
}

// Rect adds a rectangle.
func (c *Canvas) Rect(corner, size Point) { c.path = append(c.path, c.rectangle(corner, size)...) }

func (c *Canvas) rectangle(corner, size Point) (path Path) {
	path.Rect(c.Transform, corner, corner.Add(size))
	return path
}

// Ellipse adds an arc of a rotated ellipse, from one angle to another, in radians. It goes round at most once.
func (c *Canvas) Ellipse(centre, radii Point, rotation, from, to float64, anticlockwise bool) {
	const turn = 2 * math.Pi
	direction := 1.0
	if anticlockwise {
		direction = -1
	}
	sweep := min((to-from)*direction, turn)
	if sweep < 0 {
		sweep = turn + math.Mod(max(sweep, -math.MaxFloat64), turn)
	}
	frame := c.Transform.Translate(centre.X, centre.Y).Rotate(rotation).Scale(radii.X, radii.Y)
	c.path.Arc(frame, Point{math.Cos(from), math.Sin(from)}, direction*sweep)
}

// Fill fills the current path.
func (c *Canvas) Fill(rule FillRule) { c.fill(c.path, rule) }

// FillRect fills a rectangle, and leaves the current path as it is.
func (c *Canvas) FillRect(corner, size Point) { c.fill(c.rectangle(corner, size), NonZero) }

// Stroke draws a line along the current path.
func (c *Canvas) Stroke() { c.stroke(c.path) }

// StrokeRect draws a line round a rectangle, and leaves the current path as it is.
func (c *Canvas) StrokeRect(corner, size Point) { c.stroke(c.rectangle(corner, size)) }

// ClearRect makes transparent the whole pixels in the upright box round a rectangle.
func (c *Canvas) ClearRect(corner, size Point) {
	pixels := c.pixels
	if pixels == nil {
		return
	}
	low, high := c.rectangle(corner, size).Extent()
	round := func(v float64) int { return int(math.Round(v)) }
	box := image.Rect(round(low.X), round(low.Y), round(high.X), round(high.Y))
	c.queue.draw(func() { draw.Draw(pixels, box, image.Transparent, image.Point{}, draw.Src) })
}

func (c *Canvas) colour(s Style) color.NRGBA {
	s.Color.A = uint8(math.Round(float64(s.Color.A) * c.Alpha))
	return s.Color
}

func (c *Canvas) fill(path Path, rule FillRule) {
	pixels, queue := c.target(), c.queue
	colour := c.colour(c.FillStyle)
	queue.draw(func() { queue.rasteriser.Fill(pixels, path, rule, image.NewUniform(colour)) })
}

// stroke scales the line's width by the transform's mean scale, so a line is equally wide in every direction.
func (c *Canvas) stroke(path Path) {
	line := c.Line
	line.Width = min(line.Width*math.Sqrt(math.Abs(c.Transform.Determinant())), maxCoordinate)
	colour := c.colour(c.StrokeStyle)
	if colour.A == 0 || !(line.Width > 0) {
		return
	}
	pixels, queue := c.target(), c.queue
	queue.draw(func() {
		queue.outline = line.AppendOutline(queue.outline[:0], path)
		queue.rasteriser.Fill(pixels, queue.outline, NonZero, image.NewUniform(colour))
	})
}

// target returns the pixels for a command to work on. There is always at least one.
func (c *Canvas) target() *image.RGBA {
	if c.pixels == nil {
		c.pixels = image.NewRGBA(image.Rect(0, 0, max(c.size.X, 1), max(c.size.Y, 1)))
	}
	return c.pixels
}

// ReadPixels waits for the drawing so far, and then copies into dst the pixels within its bounds.
func (c *Canvas) ReadPixels(dst *image.NRGBA) {
	c.queue.Flush()
	c.queue.wait()
	draw.Draw(dst, dst.Rect, c.target(), dst.Rect.Min, draw.Src)
}

// WritePixels replaces the pixels within the bounds of source, which the caller must not change afterwards.
func (c *Canvas) WritePixels(source *image.NRGBA) {
	pixels := c.target()
	c.queue.draw(func() { draw.Draw(pixels, source.Rect, source, source.Rect.Min, draw.Src) })
}

// Snapshot calls deliver, on the queue's goroutine, with a copy of the picture as it is now.
// The queue may drop it in favour of a later snapshot of the same name, which must not be "".
func (c *Canvas) Snapshot(name string, deliver func(*image.NRGBA)) {
	pixels := c.target()
	c.queue.snapshot(name, func() { deliver(unpremultiplied(pixels)) })
}

// unpremultiplied copies pixels with straight alpha. It is many times faster than draw.Draw.
func unpremultiplied(source *image.RGBA) *image.NRGBA {
	pix := slices.Clone(source.Pix)
	for pixel := range slices.Chunk(pix, 4) {
		if a := uint(pixel[3]); a != 0 && a != 255 {
			for i := range 3 {
				pixel[i] = uint8(min((uint(pixel[i])*255+a/2)/a, 255))
			}
		}
	}
	return &image.NRGBA{Pix: pix, Stride: source.Stride, Rect: source.Rect}
}
