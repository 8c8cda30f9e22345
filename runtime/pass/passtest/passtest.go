// Package passtest runs passes and compute kernels on a real device, in the test's own process.
// Tests that use it fail if there is no adapter. On a machine with no GPU, install Mesa's CPU driver.
package passtest

import (
	"image"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// Side is the width and height of a Rig's scene.
const Side = 16

// Rig is a device with a small, transparent scene.
type Rig struct {
	*pass.Renderer
	// Values stand for a node's parameters.
	Values map[string]effects.Value

	t       testing.TB
	device  *gpu.Device
	encoder encoder
	dest    pass.Destination
}

// encoder is a gpu.Encoder that records nothing during a dry run. The WebGPU binding allocates in every call, which
// would hide the allocations of a pass.
type encoder struct {
	gpu.Encoder
	dryRun bool
}

func (e *encoder) Draw(draw gpu.Draw) error {
	if e.dryRun {
		return nil
	}
	return e.Encoder.Draw(draw)
}

func (e *encoder) Dispatch(b *gpu.Bindings, workgroups [3]int) error {
	if e.dryRun {
		return nil
	}
	return e.Encoder.Dispatch(b, workgroups)
}

func (e *encoder) CopyRange(to *gpu.Buffer, at int, from *gpu.Buffer, offset, size int) error {
	if e.dryRun {
		return nil
	}
	return e.Encoder.CopyRange(to, at, from, offset, size)
}

// New opens a device that closes with the test.
func New(t testing.TB) *Rig {
	t.Helper()
	r := &Rig{t: t, Values: map[string]effects.Value{}}
	var err error
	r.device, err = gpu.Open()
	r.must(err)
	r.Renderer = pass.NewRenderer(r.device, &r.encoder, image.Pt(Side, Side))
	desc := plan.TextureDesc{Width: Side, Height: Side, Format: effects.DefaultFormat, Levels: 1}
	for _, texture := range []**gpu.Texture{&r.dest.Target, &r.dest.Picture} {
		*texture, err = r.device.NewTexture(desc)
		r.must(err)
	}
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
		r.dest.Target.Release()
		r.dest.Picture.Release()
		r.encoder.Release()
		r.device.Close()
	})
	return r
}

func (r *Rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Add registers passes, and fails the test if one cannot start.
func (r *Rig) Add(steps ...pass.Step) (handles []pass.Handle) {
	r.t.Helper()
	for _, step := range steps {
		h, err := r.Register(step)
		r.must(err)
		handles = append(handles, h)
	}
	return handles
}

// Frame runs passes as the next frame, and returns the error of the first pass that fails.
func (r *Rig) Frame(handles ...pass.Handle) error {
	if err := r.device.Begin(&r.encoder.Encoder); err != nil {
		return err
	}
	defer r.encoder.Discard()
	if err := r.record(handles); err != nil {
		return err
	}
	return r.encoder.Submit()
}

func (r *Rig) record(handles []pass.Handle) error {
	r.NextFrame()
	r.dest.Values = r.Values
	err := r.Run(&r.dest, handles)
	r.dest.Frame++
	return err
}

// warmUpFrames is how many frames passes may take to reach their steady state. Steady then measures as many again.
const warmUpFrames = 8

// Steady fails the test if passes still allocate memory or make GPU objects after their first few frames.
func (r *Rig) Steady(handles ...pass.Handle) {
	r.t.Helper()
	var before int
	for frame := range 2 * warmUpFrames {
		if frame == warmUpFrames {
			before = r.device.Stats().Created
		}
		r.must(r.Frame(handles...))
	}
	if made := r.device.Stats().Created - before; made > 0 {
		r.t.Errorf("the passes made %d GPU objects in %d frames; make them in Init", made, warmUpFrames)
	}
	r.encoder.dryRun = true
	defer func() { r.encoder.dryRun = false }()
	var err error
	allocations := testing.AllocsPerRun(warmUpFrames, func() {
		err = r.record(handles)
		r.encoder.Discard()
	})
	r.must(err)
	if allocations > 0 {
		r.t.Errorf("the passes allocate %v times in a frame", allocations)
	}
}
