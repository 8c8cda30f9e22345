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

// Encoding is how a file wants its RGBA pixels.
type Encoding uint8

// The encodings.
const (
	Straight8  Encoding = iota // sRGB with straight alpha
	Straight16                 // likewise, with the high byte first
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
	program  *shaders.Program // nil until a frame has been drawn, and so has a tone
	spare    []band
	taken    []band // oldest first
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

// Keeping returns a frame whose picture is still there to take once it has been drawn.
func (c *Capture) Keeping(f Frame) Frame {
	if p := c.engine.current.plan; p.MainOutput().Picture.At < len(p.Passes) {
		// Later passes may reuse the picture's texture. Any pass over the picture, even none, gets a copy.
		var none pass.Handle
		f.Passes = append(slices.Clip(f.Passes), none)
	}
	return f
}

// Take starts to read back some rows of the frame last drawn, counting from the top. It does not wait.
func (c *Capture) Take(top, rows int) error {
	e := c.engine
	p, err := c.band(image.Pt(e.current.plan.MainOutput().Size.X, rows))
	if err != nil {
		return err
	}
	if err := e.record(func() error { return c.encode(p, top) }); err != nil {
		c.spare = append(c.spare, p)
		return err
	}
	p.readback.Start()
	c.taken = append(c.taken, p)
	return nil
}

func (c *Capture) band(size image.Point) (p band, err error) {
	desc := plan.TextureDesc{Width: size.X, Height: size.Y, Format: c.format(), Levels: 1}
	if i := slices.IndexFunc(c.spare, func(p band) bool { return p.target.TextureDesc == desc }); i >= 0 {
		p = c.spare[i]
		c.spare = slices.Delete(c.spare, i, i+1)
		return p, nil
	}
	if p.target, err = c.engine.device.NewTexture(desc); err != nil {
		return p, err
	}
	if p.readback, err = c.engine.device.NewReadback(p.target); err != nil {
		p.target.Release()
	}
	return p, err
}

func (c *Capture) encode(p band, top int) error {
	e, l := c.engine, c.engine.current
	picture, tone, err := e.post.source(l, viewJob{View: View{Watchpoint: l.plan.MainOutput().Picture}})
	if err != nil {
		return err
	}
	if c.program == nil {
		c.program = c.build(l.plan.MainOutput().Size, tone != effects.Tone{})
	}
	if err := e.drawUtility(utilityDraw{
		program:   c.program,
		resources: []gpu.Resource{{Texture: picture, Level: plan.AllLevels}},
		values:    toneValues(tone, map[string]effects.Value{"top": effects.Number(float64(top))}),
	}, p.target, 0); err != nil {
		return err
	}
	return e.encoder.Fetch(p.readback)
}

// Collect waits for the oldest rows that were taken, and copies them to dst.
func (c *Capture) Collect(dst []byte) error {
	p := c.taken[0]
	c.taken, c.spare = slices.Delete(c.taken, 0, 1), append(c.spare, p)
	c.engine.inFlight = len(c.taken) // all that came before these rows is done with them
	return p.readback.Read(dst)
}

// Release frees the capture, with any rows that were not collected.
func (c *Capture) Release() {
	c.engine.Wait()
	for _, p := range append(c.spare, c.taken...) {
		p.readback.Release()
		p.target.Release()
	}
}
