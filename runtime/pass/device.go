package pass

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// Device is one pass's view of the GPU. It owns what is made through it, until the pass is unregistered.
type Device struct {
	Adapter     gpu.Adapter
	Format      string // the format of the frame's colour
	DepthFormat string // the format of the frame's depth, which holds 1 for near and 0 for far
	Samples     int    // the samples in each pixel; always 1, because Weft antialiases with Context.Jitter

	// ClipCorrection, multiplied by an OpenGL-style projection (y up, z from -1 near to 1 far), gives the projection
	// that the frame needs. In the frame, row 0 is the bottom of the picture, and depth is reversed.
	ClipCorrection Matrix
	// DepthCorrection only reverses depth. It is for a shader that negates y itself, as effects do.
	DepthCorrection Matrix

	renderer  *Renderer
	buffers   []*Buffer
	textures  []*Texture
	pipelines []*Pipeline
	err       error // the first mistake of the running callback
	closed    bool
}

func newDevice(r *Renderer) *Device {
	depth := Matrix{0: 1, 5: 1, 10: -0.5, 14: 0.5, 15: 1}
	return &Device{
		Adapter:         r.gpu.Adapter,
		Format:          effects.DefaultFormat,
		DepthFormat:     reversedDepth,
		Samples:         1,
		ClipCorrection:  Matrix{0: 1, 5: -1, 10: 1, 15: 1}.Times(depth),
		DepthCorrection: depth,
		renderer:        r,
	}
}

// SceneSize returns the size at which frames are now drawn.
func (d *Device) SceneSize() image.Point { return d.renderer.size }

var errReleased = errors.New("it uses something that is nil or has been released")

// fail records the first error of the running callback, which the renderer reports when the callback returns.
// It does nothing if err is nil.
func (d *Device) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// call runs a callback, and returns its first mistake or its panic.
func (d *Device) call(run func()) (err error) {
	defer func() {
		if p := recover(); p != nil {
			d.fail(fmt.Errorf("it panicked: %v", p))
		}
		err = d.err
		d.err = nil
	}()
	run()
	return nil
}

func (d *Device) release() {
	for _, p := range d.pipelines {
		p.release()
	}
	for len(d.buffers) > 0 {
		d.buffers[0].Release()
	}
	for len(d.textures) > 0 {
		d.textures[0].Release()
	}
	d.pipelines = nil
	d.closed = true
}

// Buffer is GPU memory for storage, uniforms, vertices or indices. It starts as zeros.
type Buffer struct {
	owner  *Device
	memory *gpu.Buffer
}

// NewBuffer makes a buffer of a size in bytes, which is a multiple of 4.
func (d *Device) NewBuffer(size int) (*Buffer, error) {
	if d.closed {
		return nil, errReleased
	}
	if size < 4 || size%4 != 0 || size > plan.MaxBufferSize {
		const message = "a buffer cannot have %d bytes: its size is a multiple of 4, from 4 to %d"
		return nil, fmt.Errorf(message, size, plan.MaxBufferSize)
	}
	memory, err := d.renderer.gpu.NewStorageBuffer(size)
	if err != nil {
		return nil, err
	}
	b := &Buffer{d, memory}
	d.buffers = append(d.buffers, b)
	return b, nil
}

// Bytes returns the memory of a slice of numbers, or of structs of them, without copying it.
func Bytes[T any](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(*new(T))))
}

// checkRange returns an error unless the buffer exists and the range is a whole number of 4-byte words inside it.
func (b *Buffer) checkRange(offset, size int) error {
	if b == nil || b.memory == nil {
		return errReleased
	}
	if offset < 0 || offset%4 != 0 || size%4 != 0 || offset > b.memory.Size-size {
		const message = "%d bytes at offset %d are not whole words of a buffer of %d bytes"
		return fmt.Errorf(message, size, offset, b.memory.Size)
	}
	return nil
}

// Write replaces bytes of the buffer. In a frame it takes effect in order, after the draws and dispatches before it
// and before those after it.
func (b *Buffer) Write(offset int, data []byte) error {
	if err := b.checkRange(offset, len(data)); err != nil || len(data) == 0 {
		return err
	}
	r := b.owner.renderer
	if r.context.phase == idle {
		return b.memory.WriteAt(offset, data)
	}
	staged, at, err := r.encoder.Stage(data)
	if err != nil {
		return err
	}
	return r.encoder.CopyRange(b.memory, offset, staged, at, len(data))
}

// Read waits for the frames so far, and fills dst from the start of the buffer. It cannot be called in a frame.
func (b *Buffer) Read(dst []byte) error {
	if err := b.checkRange(0, len(dst)); err != nil || len(dst) == 0 {
		return err
	}
	if b.owner.renderer.context.phase != idle {
		return errors.New("a buffer cannot be read while a frame is being recorded")
	}
	return b.memory.Read(dst)
}

// Release frees the buffer before its pass is unregistered.
func (b *Buffer) Release() {
	if b != nil && b.memory != nil {
		b.memory.Release()
		b.memory = nil
		b.owner.buffers = without(b.owner.buffers, b)
		b.owner.renderer.ReleaseBindGroups()
	}
}

// TextureDesc describes a texture.
type TextureDesc struct {
	// Size is in pixels. If it is zero, the texture has the scene's size, and starts empty whenever that changes.
	Size    image.Point
	Format  string // as WebGPU spells it; "" is Device.Format, and Device.DepthFormat makes a depth buffer
	Storage bool   // a shader writes it as a storage texture
}

// Texture is a 2D image on the GPU. A colour texture starts as transparent black, and a depth texture as far.
type Texture struct {
	owner      *Device // nil for one that the frame lends
	memory     *gpu.Texture
	sceneSized bool // it has the scene's size
}

// NewTexture makes a texture that can be drawn to and read.
func (d *Device) NewTexture(desc TextureDesc) (*Texture, error) {
	size := cmp.Or(desc.Size, d.SceneSize())
	if d.closed {
		return nil, errReleased
	}
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > plan.MaxTextureSize {
		const message = "a texture cannot be %dx%d: each side is from 1 to %d"
		return nil, fmt.Errorf(message, size.X, size.Y, plan.MaxTextureSize)
	}
	memory, err := d.renderer.gpu.NewTexture(plan.TextureDesc{
		Width: size.X, Height: size.Y, Format: cmp.Or(desc.Format, d.Format), Levels: 1, Storage: desc.Storage,
	})
	if err != nil {
		return nil, err
	}
	t := &Texture{d, memory, desc.Size == image.Point{}}
	d.textures = append(d.textures, t)
	return t, nil
}

// Size returns the texture's size in pixels. It is zero once the texture has been released.
func (t *Texture) Size() image.Point {
	if t == nil || t.memory == nil {
		return image.Point{}
	}
	return image.Pt(t.memory.Width, t.memory.Height)
}

// resize gives the texture new, empty memory if it has another size.
func (t *Texture) resize(size image.Point) error {
	if t.Size() == size {
		return nil
	}
	desc := t.memory.TextureDesc
	desc.Width, desc.Height = size.X, size.Y
	memory, err := t.owner.renderer.gpu.NewTexture(desc)
	if err == nil {
		t.memory.Release()
		t.memory = memory
		t.owner.renderer.ReleaseBindGroups()
	}
	return err
}

// Write replaces all the texels, row 0 first. In a frame it takes effect before that frame's draws.
func (t *Texture) Write(texels []byte) error {
	if t == nil || t.memory == nil || t.owner == nil {
		return errReleased
	}
	if want := t.memory.Bytes(); int64(len(texels)) != want {
		return fmt.Errorf("the texture takes %d bytes, and not %d", want, len(texels))
	}
	return t.memory.Write(texels)
}

// Release frees the texture before its pass is unregistered.
func (t *Texture) Release() {
	if t != nil && t.memory != nil && t.owner != nil {
		t.memory.Release()
		t.memory = nil
		t.owner.textures = without(t.owner.textures, t)
		t.owner.renderer.ReleaseBindGroups()
	}
}

func without[T comparable](items []T, item T) []T {
	return slices.DeleteFunc(items, func(other T) bool { return other == item })
}
