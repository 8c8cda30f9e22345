package engine

import (
	_ "embed" // for go:embed
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// Encoding is the layout of the RGBA pixels that a file's writer takes.
type Encoding uint8

// The encodings.
const (
	Straight8  Encoding = iota // sRGB with straight alpha
	Straight16                 // the same in 16 bits, with the high byte first
	LinearHalf                 // premultiplied and unclipped half floats, with the low byte first
)

var encodings = [...]struct{ format, texel string }{
	Straight8:  {"rgba8unorm", "vec4f"},
	Straight16: {"rgba16uint", "vec4u"},
	LinearHalf: {"rgba16float", "vec4f"},
}

// PixelBytes returns the size of a pixel.
func (enc Encoding) PixelBytes() int { return plan.TexelBytes(encodings[enc].format) }

//go:embed wgsl/capture.wgsl
var captureSource string

// Capture reads the document's picture back for a file. It takes bands of rows, so that a huge picture
// needs no second copy, and it lets the GPU go on to the next frame while the last is collected.
// It belongs to its engine's goroutine, and must be released before the engine is closed.
type Capture struct {
	engine   *Engine
	encoding Encoding
	opaque   bool
	program  *shaders.Program // It is built on first use, because the tone is known only once a frame has been drawn.
	spare    []band           // bands that are free for reuse
	taken    []band           // bands that wait for Collect, with the oldest first
}

// band is a target for some rows of the picture, with the buffer that reads it back.
type band struct {
	target   *gpu.Texture
	readback *gpu.Readback
}

// NewCapture prepares to capture the current plan, whose tone must not change. An opaque picture is laid over black.
func (e *Engine) NewCapture(enc Encoding, opaque bool) *Capture {
	return &Capture{engine: e, encoding: enc, opaque: opaque}
}

func (c *Capture) format() string { return encodings[c.encoding].format }

func (c *Capture) build(size image.Point, graded bool) *shaders.Program {
	return plan.BuildUtility("capture", captureSource+"alias Texel = "+encodings[c.encoding].texel+";\n",
		shaders.Define{Name: "ENCODING", Type: shaders.I32, Value: float64(c.encoding)},
		shaders.Define{Name: "OPAQUE", Type: shaders.Bool, Value: effects.Bool(c.opaque).Num},
		shaders.Define{Name: "GRADED", Type: shaders.Bool, Value: effects.Bool(graded).Num},
		shaders.Define{Name: "WIDTH", Type: shaders.I32, Value: float64(size.X)},
		shaders.Define{Name: "HEIGHT", Type: shaders.I32, Value: float64(size.Y)})
}

// Preserve returns f, changed if necessary so that its picture can still be taken after the frame has been drawn.
func (c *Capture) Preserve(f Frame) Frame {
	if p := c.engine.current.plan; p.MainOutput().Picture.At < len(p.Passes) {
		// Later passes may reuse the picture's texture. The engine copies the picture whenever Frame.Passes is not
		// empty, so the zero handle, which draws nothing, is enough to get a copy.
		var none pass.Handle
		f.Passes = append(slices.Clip(f.Passes), none)
	}
	return f
}

// Take starts to read back some rows of the frame last drawn, counting from the top. It does not wait.
func (c *Capture) Take(top, rows int) error {
	e := c.engine
	b, err := c.freeBand(image.Pt(e.current.plan.MainOutput().Size.X, rows))
	if err != nil {
		return err
	}
	if err := e.recordAndSubmit(func() error { return c.record(b, top) }); err != nil {
		c.spare = append(c.spare, b)
		return err
	}
	b.readback.Start()
	c.taken = append(c.taken, b)
	return nil
}

// freeBand returns a spare band of that size, or else a new one.
func (c *Capture) freeBand(size image.Point) (b band, err error) {
	desc := plan.TextureDesc{Width: size.X, Height: size.Y, Format: c.format(), Levels: 1}
	if i := slices.IndexFunc(c.spare, func(b band) bool { return b.target.TextureDesc == desc }); i >= 0 {
		b = c.spare[i]
		c.spare = slices.Delete(c.spare, i, i+1)
		return b, nil
	}
	if b.target, err = c.engine.device.NewTexture(desc); err != nil {
		return b, err
	}
	if b.readback, err = c.engine.device.NewReadback(b.target); err != nil {
		b.target.Release()
	}
	return b, err
}

func (c *Capture) record(b band, top int) error {
	e := c.engine
	l := e.current
	picture, tone, err := e.post.source(l, viewJob{View: View{Watchpoint: l.plan.MainOutput().Picture}})
	if err != nil {
		return err
	}
	if c.program == nil {
		c.program = c.build(l.plan.MainOutput().Size, tone != effects.Tone{})
	}
	draw := utilityDraw{
		program:   c.program,
		resources: []gpu.Resource{{Texture: picture, Level: plan.AllLevels}},
		values:    toneValues(tone, map[string]effects.Value{"top": effects.Number(float64(top))}),
	}
	if err := e.drawUtility(draw, b.target, 0); err != nil {
		return err
	}
	return e.encoder.Fetch(b.readback)
}

// Collect waits for the oldest rows that were taken, and copies them to dst.
func (c *Capture) Collect(dst []byte) error {
	b := c.taken[0]
	c.taken = slices.Delete(c.taken, 0, 1)
	c.spare = append(c.spare, b)
	c.engine.inFlight = len(c.taken) // When these rows are ready, all earlier submits have finished too.
	return b.readback.Read(dst)
}

// Release frees the capture, with any rows that were not collected.
func (c *Capture) Release() {
	c.engine.Wait()
	for _, b := range append(c.spare, c.taken...) {
		b.readback.Release()
		b.target.Release()
	}
}
