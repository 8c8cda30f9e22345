package pass

import (
	"errors"
	"fmt"
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
)

// Encoder records the GPU commands of a Renderer. A *gpu.Encoder implements it.
type Encoder interface {
	Draw(gpu.Draw) error
	Dispatch(*gpu.Bindings, [3]int) error
	CopyRange(to *gpu.Buffer, at int, from *gpu.Buffer, offset, size int) error
	Stage([]byte) (*gpu.Buffer, int, error)
}

// Renderer holds the passes of one engine, and belongs to that engine's goroutine. A program uses
// Register, Unregister and ComputeSupported. The other methods are for the engine, which draws the frames.
type Renderer struct {
	gpu     *gpu.Device
	encoder Encoder
	size    image.Point
	passes  map[Handle]*registered
	last    Handle
	frame   int // counts frames, from 1

	context Context
	lent    map[string]*Texture // the wrappers that lend returns; they hold memory only while Run runs
	copies  copies
}

type registered struct {
	Definition
	phase    phase // the phase in which its Draw runs
	device   *Device
	prepared int // the last frame in which its Prepare ran
}

// Destination is a place in a frame where passes draw.
type Destination struct {
	Moment
	Target  *gpu.Texture
	Picture *gpu.Texture // the first contents of Target
	// Measured is set for passes that show a measurement of Picture, such as a histogram. Picture is then only their
	// colour snapshot, and Target starts transparent.
	Measured bool
	Tone     effects.Tone // what the passes must apply themselves

	Geometry   *gpu.Texture // its alpha holds the depth; nil if everything is at the far plane
	GeometryID int          // within a frame, destinations with the same geometry have the same ID

	Values map[string]effects.Value
	Inputs map[string]*gpu.Texture

	drawn    bool // a pass has drawn, so Target no longer equals Picture
	hasDepth bool // the renderer's depth buffer has been filled for this destination
}

// NewRenderer returns a renderer with no passes, for frames of that size.
func NewRenderer(device *gpu.Device, encoder Encoder, size image.Point) *Renderer {
	r := &Renderer{
		gpu:     device,
		encoder: encoder,
		size:    size,
		frame:   1,
		passes:  map[Handle]*registered{},
		lent:    map[string]*Texture{},
	}
	r.copies.device = newDevice(r)
	return r
}

// ComputeSupported reports whether the adapter runs compute shaders.
func (r *Renderer) ComputeSupported() bool { return r.gpu.CanCompute }

// Register runs a pass's Init, and returns the handle by which frames ask for it.
func (r *Renderer) Register(step Step) (Handle, error) {
	p := &registered{device: newDevice(r)}
	p.Definition, p.phase = step.callbacks()
	if p.phase == dispatching && !r.ComputeSupported() {
		return 0, fmt.Errorf("pass %q computes, and the adapter (%s) has no compute stage", p.Label, r.gpu.Adapter)
	}
	if p.Init != nil {
		if err := p.device.call(func() { p.device.fail(p.Init(p.device)) }); err != nil {
			p.device.release()
			return 0, p.wrapError("start", err)
		}
	}
	r.last++
	r.passes[r.last] = p
	return r.last, nil
}

// wrapError wraps an error with the name of the pass and what it was doing. It returns nil for nil.
func (p *registered) wrapError(verb string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("pass %q cannot %s: %w", p.Label, verb, err)
}

// Unregister runs a pass's Dispose and releases all that it made. It does nothing for a stale handle.
func (r *Renderer) Unregister(h Handle) error {
	p := r.passes[h]
	if p == nil {
		return nil
	}
	delete(r.passes, h)
	defer p.device.release()
	if p.Dispose == nil {
		return nil
	}
	return p.wrapError("end", p.device.call(func() { p.Dispose(p.device) }))
}

// Resize sets the scene's size. Textures that have the scene's size are resized when their pass next runs.
func (r *Renderer) Resize(size image.Point) { r.size = size }

// NextFrame begins a frame.
func (r *Renderer) NextFrame() { r.frame++ }

// ReleaseBindGroups releases the bind groups of all passes. Call it after releasing a texture or a buffer that a pass
// may have been bound to, because a bind group keeps its resources alive.
func (r *Renderer) ReleaseBindGroups() {
	for _, p := range r.copies.device.pipelines {
		p.forget()
	}
	for _, pass := range r.passes {
		for _, p := range pass.device.pipelines {
			p.forget()
		}
	}
}

// Close unregisters every pass.
func (r *Renderer) Close() (err error) {
	for h := range r.passes {
		err = errors.Join(err, r.Unregister(h))
	}
	r.copies.device.release()
	return err
}

// Run fills a destination's target with its picture, and records passes over it in order.
func (r *Renderer) Run(dest *Destination, handles []Handle) error {
	defer r.takeBack()
	dest.drawn = false
	dest.hasDepth = false
	if err := r.fillTarget(dest); err != nil {
		return err
	}
	for _, h := range handles {
		if p := r.passes[h]; p != nil {
			if err := r.run(dest, p); err != nil {
				return p.wrapError("run", err)
			}
		}
	}
	return nil
}

func (r *Renderer) run(dest *Destination, p *registered) error {
	for _, t := range p.device.textures {
		if t.sceneSized {
			if err := t.resize(r.size); err != nil {
				return err
			}
		}
	}
	color, depth, err := r.snapshots(dest, p.Reads)
	if err != nil {
		return err
	}
	call := func(callback func(*Context), phase phase) error {
		if callback == nil {
			return nil
		}
		c := &r.context
		c.begin(p.device, dest, phase)
		c.SceneColor, c.SceneDepth = color, depth
		defer func() { c.phase = idle }()
		return p.device.call(func() { callback(c) })
	}
	if p.prepared != r.frame {
		p.prepared = r.frame
		if err := call(p.Prepare, preparing); err != nil {
			return err
		}
	}
	dest.drawn = dest.drawn || p.phase == drawing
	return call(p.Draw, p.phase)
}

// begin resets the context for a callback, so that no state remains from the previous callback.
func (c *Context) begin(d *Device, dest *Destination, phase phase) {
	*c = Context{
		Moment:          dest.Moment,
		Device:          d,
		Size:            image.Pt(dest.Target.Width, dest.Target.Height),
		OutputTransform: dest.Tone.Curve,
		OutputExposure:  dest.Tone.Gain(),
		dest:            dest,
		phase:           phase,
		vertexBuffers:   c.vertexBuffers,
	}
	if phase == drawing {
		c.fail(c.open(Target{Color: d.renderer.lend(":target", dest.Target)}))
	}
}

// lend wraps one of the frame's textures for a pass. The wrapper is emptied when Run returns, so it does no harm if
// the pass keeps it. The name is that of a port, or starts with a colon, which the name of a port cannot.
func (r *Renderer) lend(name string, memory *gpu.Texture) *Texture {
	if r.lent[name] == nil {
		r.lent[name] = &Texture{}
	}
	r.lent[name].memory = memory
	return r.lent[name]
}

// takeBack empties every wrapper that lend has returned.
func (r *Renderer) takeBack() {
	for _, t := range r.lent {
		t.memory = nil
	}
}
