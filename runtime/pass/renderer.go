package pass

import (
	"errors"
	"fmt"
	"image"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
)

// Encoder is where a Renderer records: a *gpu.Encoder.
type Encoder interface {
	Draw(gpu.Draw) error
	Dispatch(*gpu.Bindings, [3]int) error
	CopyRange(to *gpu.Buffer, at int, from *gpu.Buffer, offset, size int) error
	Stage([]byte) (*gpu.Buffer, int, error)
}

// Renderer holds the passes of one engine, and belongs to that engine's goroutine. A program uses
// Register, Unregister and ComputeSupported. The other methods are for what draws the frames.
type Renderer struct {
	gpu     *gpu.Device
	encoder Encoder
	size    image.Point
	passes  map[Handle]*registered
	last    Handle
	frame   int // counts frames, from 1

	context Context
	lent    map[string]*Texture // the frame's textures, which hold memory only while a Scene runs
	copies  copies
}

type registered struct {
	Definition
	phase    phase // of its Draw
	device   *Device
	prepared int // the last frame in which it was
}

// Scene is a place in a frame where passes draw.
type Scene struct {
	Moment
	Target  *gpu.Texture
	Picture *gpu.Texture // what Target starts as
	// Measured is set for passes that show something about Picture. It is then only their colour snapshot,
	// and Target starts transparent.
	Measured bool
	Tone     effects.Tone // what the passes must apply themselves

	Geometry   *gpu.Texture // with depth in its alpha; nil if all is far
	GeometryID int          // the same, within a frame, for scenes that have the same geometry

	Values map[string]effects.Value
	Inputs map[string]*gpu.Texture

	drawn, hasDepth bool // Target is no longer Picture; the depth buffer is this scene's
}

// NewRenderer returns a renderer with no passes, for scenes of that size.
func NewRenderer(device *gpu.Device, encoder Encoder, size image.Point) *Renderer {
	r := &Renderer{gpu: device, encoder: encoder, size: size, frame: 1, passes: map[Handle]*registered{}, lent: map[string]*Texture{}}
	r.copies.device = newDevice(r)
	return r
}

// ComputeSupported reports whether the adapter runs compute shaders.
func (r *Renderer) ComputeSupported() bool { return r.gpu.CanCompute }

// Register runs a pass's Init, and returns the handle by which frames ask for it.
func (r *Renderer) Register(step Step) (Handle, error) {
	p := &registered{device: newDevice(r)}
	if p.Definition, p.phase = step.callbacks(); p.phase == dispatching && !r.ComputeSupported() {
		return 0, fmt.Errorf("pass %q computes, and the adapter (%s) has no compute stage", p.Label, r.gpu.Adapter)
	}
	if p.Init != nil {
		if err := p.device.call(func() { p.device.fail(p.Init(p.device)) }); err != nil {
			p.device.release()
			return 0, p.blame("start", err)
		}
	}
	r.last++
	r.passes[r.last] = p
	return r.last, nil
}

func (p *registered) blame(verb string, err error) error {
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
	return p.blame("end", p.device.call(func() { p.Dispose(p.device) }))
}

// Resize sets the scene's size. The textures that follow it do so when their pass next runs.
func (r *Renderer) Resize(size image.Point) { r.size = size }

// NextFrame begins a frame.
func (r *Renderer) NextFrame() { r.frame++ }

// Forget lets go of every texture and buffer that passes have been bound to, for when some have been released.
func (r *Renderer) Forget() {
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

// Run fills a scene's target with its picture, and records passes over it in order.
func (r *Renderer) Run(scene *Scene, handles []Handle) error {
	defer r.takeBack()
	scene.drawn, scene.hasDepth = false, false
	if err := r.start(scene); err != nil {
		return err
	}
	for _, h := range handles {
		if p := r.passes[h]; p != nil {
			if err := r.run(scene, p); err != nil {
				return p.blame("run", err)
			}
		}
	}
	return nil
}

func (r *Renderer) run(scene *Scene, p *registered) error {
	for _, t := range p.device.textures {
		if t.follows {
			if err := t.resize(r.size); err != nil {
				return err
			}
		}
	}
	color, depth, err := r.snapshots(scene, p.Reads)
	if err != nil {
		return err
	}
	call := func(callback func(*Context), phase phase) error {
		if callback == nil {
			return nil
		}
		c := &r.context
		c.begin(p.device, scene, phase)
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
	scene.drawn = scene.drawn || p.phase == drawing
	return call(p.Draw, p.phase)
}

// begin readies the context for a callback, so that nothing is left of the last.
func (c *Context) begin(d *Device, scene *Scene, phase phase) {
	*c = Context{
		Moment: scene.Moment, Device: d, Size: image.Pt(scene.Target.Width, scene.Target.Height),
		OutputTransform: scene.Tone.Curve, OutputExposure: scene.Tone.Gain(), scene: scene, phase: phase, vertexBuffers: c.vertexBuffers,
	}
	if phase == drawing {
		c.fail(c.open(Target{Color: d.renderer.lend(":target", scene.Target)}))
	}
}

// lend returns a texture of the frame's in a form that is harmless to keep. Names that start with a colon are no port's.
func (r *Renderer) lend(name string, memory *gpu.Texture) *Texture {
	if r.lent[name] == nil {
		r.lent[name] = &Texture{}
	}
	r.lent[name].memory = memory
	return r.lent[name]
}

func (r *Renderer) takeBack() {
	for _, t := range r.lent {
		t.memory = nil
	}
}
