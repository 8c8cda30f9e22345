package passtest

import (
	"image"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/shaders"
)

// Kernel is one dispatch of a compute shader. Everything is given by its name in the shader.
type Kernel struct {
	WGSL       string
	EntryPoint string
	Defines    []shaders.Define
	Uniforms   map[string][]float64
	// Buffers give each buffer its contents, and receive what the kernel leaves there: see pass.Bytes.
	Buffers    map[string][]byte
	Textures   map[string]Picture
	Workgroups [3]int // a 0 counts as 1
}

// Picture is the contents of an rgba32float texture, row 0 first.
type Picture struct {
	Size   image.Point
	Texels [][4]float32
}

// Compute runs a kernel, and copies its buffers back.
func (r *Rig) Compute(k Kernel) {
	r.t.Helper()
	run := kernelRun{Kernel: k, buffers: map[string]*pass.Buffer{}}
	dispatch := func(c *pass.Context) {
		c.Dispatch(run.pipeline, max(k.Workgroups[0], 1), max(k.Workgroups[1], 1), max(k.Workgroups[2], 1))
	}
	h := r.Add(pass.Compute{Label: "kernel " + k.EntryPoint, Init: run.init, Dispatch: dispatch})[0]
	r.must(r.Frame(h))
	for name, b := range run.buffers {
		r.must(b.Read(k.Buffers[name]))
	}
	r.must(r.Unregister(h))
}

type kernelRun struct {
	Kernel
	pipeline *pass.Pipeline
	buffers  map[string]*pass.Buffer
}

func (k *kernelRun) init(d *pass.Device) (err error) {
	k.pipeline, err = d.NewPipeline(pass.PipelineDesc{
		WGSL:           k.WGSL,
		EntryPoint:     k.EntryPoint,
		Defines:        k.Defines,
		UniformBuffers: slices.Collect(maps.Keys(k.Buffers)),
	})
	if err != nil {
		return err
	}
	for name, components := range k.Uniforms {
		k.pipeline.Set(name, components...)
	}
	for name, data := range k.Buffers {
		b, err := d.NewBuffer(len(data))
		if err != nil {
			return err
		}
		if err := b.Write(0, data); err != nil {
			return err
		}
		k.buffers[name] = b
		k.pipeline.Bind(name, b)
	}
	for name, picture := range k.Textures {
		t, err := d.NewTexture(pass.TextureDesc{Size: picture.Size, Format: "rgba32float"})
		if err != nil {
			return err
		}
		if err := t.Write(pass.Bytes(picture.Texels)); err != nil {
			return err
		}
		k.pipeline.Bind(name, t)
	}
	return nil
}

// Match fails the test unless each number in got is within tolerance of the one in want. NaN matches nothing.
func Match[T float32 | int32 | uint32](t testing.TB, got, want []T, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Errorf("there are %d numbers, want %d", len(got), len(want))
		return
	}
	first, wrong := 0, 0
	for i := range slices.Backward(got) {
		if !(math.Abs(float64(got[i])-float64(want[i])) <= tolerance) {
			first = i
			wrong++
		}
	}
	if wrong > 0 {
		const message = "%d of %d numbers differ from the reference; the first, at %d, is %v, want %v"
		t.Errorf(message, wrong, len(got), first, got[first], want[first])
	}
}
