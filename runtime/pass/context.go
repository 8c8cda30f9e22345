package pass

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// Moment is what a frame tells every pass.
type Moment struct {
	Frame           int
	Time, DeltaTime float64 // in loops, as for effects
	// Again is set when a frame is drawn once more, while paused or for another sample.
	// A pass that has state must not advance it then.
	Again bool
	// Jitter is where this sample lies, in pixels from each pixel's centre. It is zero unless a render has several
	// samples.
	Jitter [2]float64
}

// Context gives a pass access to the frame. It is valid only in the callback that receives it.
type Context struct {
	Moment
	*Device
	Size image.Point // the size of the target that the pass draws into

	// OutputTransform is the tone curve that the pass must apply itself, with gradePixel of the <tone> include.
	// If the project's tone is applied later, at the end of the frame, it is NoCurve and OutputExposure is 1.
	OutputTransform effects.Curve
	OutputExposure  float64 // the factor on light

	// The snapshots, each nil unless the pass declares it.
	SceneColor, SceneDepth *Texture

	dest   *Destination
	phase  phase
	target Target
	box    struct{ viewport, scissor image.Rectangle }

	// These fields are scratch space, so that a frame allocates nothing.
	vector        [4]float64
	attachment    [1]gpu.Attachment
	vertexBuffers []gpu.Range
}

// Target is where draws go. Either texture may be nil.
type Target struct {
	Color, Depth *Texture
	Clear        bool // clears the colour to transparent black, and the depth to far
}

// Call is one draw. The zero Call is one triangle, which covers the target if the shader has no vertex stage.
type Call struct {
	Vertices      int // 0 draws 3
	Instances     int // 0 draws 1
	VertexBuffers []*Buffer
	Indices       *Buffer // holds u32 indices; if it is set, Vertices is the number of indices
}

// Value returns a parameter of the node, or one of time, deltaTime, frame, resolution, width, height,
// aspect, outputTransform and outputExposure. A vector is valid until the next call.
func (c *Context) Value(name string) effects.Value {
	if v, ok := c.dest.Values[name]; ok {
		return v
	}
	width, height := float64(c.Size.X), float64(c.Size.Y)
	switch name {
	case "time":
		return effects.Number(c.Time)
	case "deltaTime":
		return effects.Number(c.DeltaTime)
	case "frame":
		return effects.Number(float64(c.Frame))
	case "width":
		return effects.Number(width)
	case "height":
		return effects.Number(height)
	case "aspect":
		return effects.Number(width / height)
	case "outputTransform":
		return effects.Number(float64(c.OutputTransform))
	case "outputExposure":
		return effects.Number(c.OutputExposure)
	case "resolution":
		return effects.Vector(append(c.vector[:0], width, height)...)
	case shaders.JitterUniform:
		return effects.Vector(append(c.vector[:0], c.Jitter[0], c.Jitter[1], c.Jitter[0]/width, c.Jitter[1]/height)...)
	}
	return effects.Value{}
}

// Input returns the picture on one of the node's ports, or nil if it has no such port.
func (c *Context) Input(port string) *Texture {
	if c.dest.Inputs[port] == nil {
		return nil
	}
	return c.renderer.lend(port, c.dest.Inputs[port])
}

// defaultTexture returns the texture that a shader's variable reads when nothing is bound to it, or nil.
func (c *Context) defaultTexture(name string) *Texture {
	switch name {
	case "sceneColor":
		return c.SceneColor
	case "sceneDepth":
		return c.SceneDepth
	}
	return c.Input(name)
}

// JitterClip returns a corrected projection, moved by the frame's jitter.
func (c *Context) JitterClip(projection Matrix) Matrix {
	x, y := -2*c.Jitter[0]/float64(c.Size.X), 2*c.Jitter[1]/float64(c.Size.Y)
	return Matrix{0: 1, 5: 1, 10: 1, 12: x, 13: y, 15: 1}.Times(projection)
}

// Fail stops the pass, and makes the frame fail with err. It does nothing if err is nil.
func (c *Context) Fail(err error) { c.fail(err) }

// ready reports whether commands may be recorded.
func (c *Context) ready() bool { return c.phase != idle && c.err == nil }

var errInvalidTarget = errors.New(
	"a target is a colour texture, a depth texture or both, which the pass has made and not released")

// Into sends the draws that follow to textures of the pass's own. It is for Prepare.
func (c *Context) Into(t Target) {
	usable := func(t *Texture, depth bool) bool {
		return t == nil || t.memory != nil && t.owner != nil && (t.memory.Format == reversedDepth) == depth
	}
	switch {
	case !c.ready():
	case c.phase != preparing:
		c.fail(errors.New("only Prepare can choose what it draws into"))
	case t.Color == nil && t.Depth == nil || !usable(t.Color, false) || !usable(t.Depth, true):
		c.fail(errInvalidTarget)
	default:
		c.fail(c.open(t))
	}
}

func (c *Context) open(t Target) error {
	c.target = t
	c.Size = cmp.Or(t.Color, t.Depth).Size()
	c.SetViewport(image.Rectangle{Max: c.Size})
	c.SetScissor(image.Rectangle{Max: c.Size})
	if !t.Clear {
		return nil
	}
	return c.renderer.encoder.Draw(c.attach(t.Depth, true))
}

// SetViewport maps the draws that follow onto a box within the target, in pixels from row 0.
// Like the scissor, it lasts until the target changes or the callback returns.
func (c *Context) SetViewport(box image.Rectangle) {
	c.box.viewport = box
	if c.ready() && (box.Empty() || !box.In(image.Rectangle{Max: c.Size})) {
		c.fail(fmt.Errorf("the viewport %v is not a part of the %dx%d target", box, c.Size.X, c.Size.Y))
	}
}

// SetScissor keeps the draws that follow inside a box.
func (c *Context) SetScissor(box image.Rectangle) {
	c.box.scissor = box.Intersect(image.Rectangle{Max: c.Size})
}

// attach returns a draw command that has the target's attachments, viewport and scissor, but no vertices yet.
func (c *Context) attach(depth *Texture, clearFirst bool) gpu.Draw {
	v := c.box.viewport
	draw := gpu.Draw{
		Scissor: c.box.scissor,
		Viewport: plan.Viewport{
			X: float32(v.Min.X), Y: float32(v.Min.Y),
			Width: float32(v.Dx()), Height: float32(v.Dy()),
		},
	}
	if c.target.Color != nil {
		c.attachment[0] = gpu.Attachment{Texture: c.target.Color.memory, Clear: clearFirst}
		draw.Targets = c.attachment[:]
	}
	if depth != nil {
		draw.Depth = gpu.DepthAttachment{Texture: depth.memory, Clear: clearFirst}
	}
	return draw
}

// Draw draws with a pipeline. In the Draw callback it draws into the frame, and in Prepare it draws into the target
// that was last given to Into.
func (c *Context) Draw(p *Pipeline, call Call) {
	if c.ready() {
		c.fail(c.draw(p, call))
	}
}

func (c *Context) draw(p *Pipeline, call Call) (err error) {
	switch {
	case p == nil || p.variants == nil:
		return errReleased
	case p.desc.Program.Compute != "":
		return errors.New("it draws with a pipeline that computes")
	case c.target == Target{}:
		return errors.New("it draws with no target: Prepare calls Into first, and Dispatch cannot draw")
	case min(call.Vertices, call.Instances) < 0 || max(call.Vertices, call.Instances) > plan.MaxVertices:
		const message = "it draws %d vertices of %d instances, and each must be from 0 to %d"
		return fmt.Errorf(message, call.Vertices, call.Instances, plan.MaxVertices)
	case len(call.VertexBuffers) != len(p.desc.VertexLayouts):
		const message = "it gives %d vertex buffers to a pipeline that takes %d"
		return fmt.Errorf(message, len(call.VertexBuffers), len(p.desc.VertexLayouts))
	}
	depth, err := c.depthFor(p)
	if err != nil {
		return err
	}
	draw := c.attach(depth, false)
	format := ""
	if draw.Targets != nil {
		if draw.Targets[0].Texture == nil {
			return errReleased
		}
		format = draw.Targets[0].Texture.Format
	}
	if err := c.setGeometry(&draw, call); err != nil {
		return err
	}
	draw.Bindings, err = p.bind(c, format)
	if err != nil || draw.Scissor.Empty() {
		return err
	}
	return c.renderer.encoder.Draw(draw)
}

var errDepthMismatch = errors.New(
	"a pipeline that uses depth needs a target with it, and a target with only depth such a pipeline")

// depthFor returns the depth buffer that a pipeline needs, or nil if it needs none.
func (c *Context) depthFor(p *Pipeline) (*Texture, error) {
	switch {
	case p.desc.Depth == "" && c.target.Color != nil:
		return nil, nil
	case c.phase == drawing && c.target.Depth == nil:
		return c.renderer.depthBuffer(c.dest)
	case c.target.Depth.Size() == image.Point{} || p.desc.Depth == "":
		return nil, errDepthMismatch
	}
	return c.target.Depth, nil
}

// setGeometry gives a draw command the counts, the vertex buffers and the indices of a call.
func (c *Context) setGeometry(draw *gpu.Draw, call Call) error {
	c.vertexBuffers = c.vertexBuffers[:0]
	for _, b := range call.VertexBuffers {
		if err := b.checkRange(0, 0); err != nil {
			return err
		}
		c.vertexBuffers = append(c.vertexBuffers, gpu.Range{Buffer: b.memory})
	}
	draw.Vertices = cmp.Or(call.Vertices, 3)
	draw.Instances = call.Instances
	draw.VertexBuffers = c.vertexBuffers
	if call.Indices == nil {
		return nil
	}
	draw.Indices.Buffer = call.Indices.memory
	return call.Indices.checkRange(0, 4*draw.Vertices)
}

// Dispatch runs a compute pipeline on that many workgroups.
func (c *Context) Dispatch(p *Pipeline, x, y, z int) {
	switch {
	case !c.ready():
	case p == nil || p.variants == nil:
		c.fail(errReleased)
	case p.desc.Program.Compute == "":
		c.fail(errors.New("it dispatches a pipeline that draws"))
	case min(x, y, z) < 0 || max(x, y, z) > plan.MaxWorkgroups:
		const message = "it dispatches %dx%dx%d workgroups, and each count must be from 0 to %d"
		c.fail(fmt.Errorf(message, x, y, z, plan.MaxWorkgroups))
	default:
		bindings, err := p.bind(c, "")
		if err == nil {
			err = c.renderer.encoder.Dispatch(bindings, [3]int{x, y, z})
		}
		c.fail(err)
	}
}
