package pass

import (
	_ "embed" // for go:embed
	"image"

	"github.com/weft/weft/runtime/gpu"
)

//go:embed wgsl/copies.wgsl
var copiesSource string

// copies holds the snapshots of the frame, and what is needed to draw them. Each part is made when a pass first
// needs it.
type copies struct {
	device    *Device
	context   Context // separate from the passes' context, because a copy may be needed in the middle of a Draw
	pipelines map[string]*Pipeline

	color, depth, depthBuffer *Texture
	depthOf                   depthKey // what depth currently holds
}

// depthKey identifies the geometry that a depth snapshot was taken from.
type depthKey struct{ frame, geometry int }

// copy stretches the texture from over a target, with one of the entry points of copies.wgsl. If from is nil, it
// clears the target.
func (r *Renderer) copy(dest *Destination, entry string, to Target, from *gpu.Texture) (err error) {
	c := &r.copies.context
	c.begin(r.copies.device, dest, preparing)
	to.Clear = from == nil
	if err := c.open(to); err != nil || from == nil {
		return err
	}
	p := r.copies.pipelines[entry]
	if p == nil {
		p, err = c.NewPipeline(PipelineDesc{WGSL: copiesSource, EntryPoint: entry, DepthWrite: to.Depth != nil})
		if err != nil {
			return err
		}
		if r.copies.pipelines == nil {
			r.copies.pipelines = map[string]*Pipeline{}
		}
		r.copies.pipelines[entry] = p
	}
	p.Bind("source", r.lend(":source", from))
	// This is set here because the node may have a parameter of the same name.
	p.Set("resolution", float64(c.Size.X), float64(c.Size.Y))
	return c.draw(p, Call{})
}

// ensureTexture creates or resizes *t, so that it is a texture of that format with the size of the destination.
func (r *Renderer) ensureTexture(t **Texture, format string, dest *Destination) (err error) {
	size := image.Pt(dest.Target.Width, dest.Target.Height)
	if *t == nil {
		*t, err = r.copies.device.NewTexture(TextureDesc{Size: size, Format: format})
		return err
	}
	return (*t).resize(size)
}

// fillTarget gives the destination its first contents.
func (r *Renderer) fillTarget(dest *Destination) error {
	picture := dest.Picture
	if dest.Measured {
		picture = nil
	}
	return r.copy(dest, "color", Target{Color: r.lend(":target", dest.Target)}, picture)
}

// snapshots brings up to date the copies that a pass declares.
func (r *Renderer) snapshots(dest *Destination, reads Reads) (color, depth *Texture, err error) {
	if reads&ColorSnapshot != 0 {
		color, err = r.colorSnapshot(dest)
		if err != nil {
			return nil, nil, err
		}
	}
	if reads&DepthSnapshot != 0 {
		depth, err = r.depthSnapshot(dest)
	}
	return color, depth, err
}

func (r *Renderer) colorSnapshot(dest *Destination) (*Texture, error) {
	picture := dest.Picture.TextureDesc
	picture.Storage = dest.Target.Storage // Whether a texture allows storage makes no difference to a reader.
	if dest.Measured || !dest.drawn && picture == dest.Target.TextureDesc {
		return r.lend(":color", dest.Picture), nil
	}
	c := &r.copies
	if err := r.ensureTexture(&c.color, c.device.Format, dest); err != nil {
		return nil, err
	}
	return r.lend(":color", c.color.memory), r.copy(dest, "color", Target{Color: c.color}, dest.Target)
}

func (r *Renderer) depthSnapshot(dest *Destination) (_ *Texture, err error) {
	c := &r.copies
	if key := (depthKey{r.frame, dest.GeometryID}); c.depthOf != key {
		if err := r.ensureTexture(&c.depth, "r32float", dest); err != nil {
			return nil, err
		}
		c.depthOf = key
		err = r.copy(dest, "depthSnapshot", Target{Color: c.depth}, dest.Geometry)
	}
	return r.lend(":depth", c.depth.memory), err
}

// depthBuffer returns the destination's depth buffer. It starts with the depth of its geometry, so that passes can
// draw behind that geometry.
func (r *Renderer) depthBuffer(dest *Destination) (*Texture, error) {
	c := &r.copies
	if dest.hasDepth {
		return c.depthBuffer, nil
	}
	if err := r.ensureTexture(&c.depthBuffer, c.device.DepthFormat, dest); err != nil {
		return nil, err
	}
	dest.hasDepth = true
	return c.depthBuffer, r.copy(dest, "depthBuffer", Target{Depth: c.depthBuffer}, dest.Geometry)
}
