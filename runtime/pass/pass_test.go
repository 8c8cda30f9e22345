package pass_test

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/pass/passtest"
	"github.com/weft/weft/shaders"
)

const (
	flat = `@group(0) @binding(0) var<uniform> tint: vec4f;
@fragment fn main() -> @location(0) vec4f { return tint; }`
	sampling = `@group(0) @binding(0) var sceneColor: texture_2d<f32>;
@fragment fn main() -> @location(0) vec4f { return textureLoad(sceneColor, vec2i(0), 0); }`
	meshed = `@vertex fn place(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }
@fragment fn main() -> @location(0) vec4f { return vec4f(1); }`
	adding = `@group(0) @binding(0) var<storage, read_write> words: array<u32>;
@group(0) @binding(1) var<uniform> step: u32;
@compute @workgroup_size(1) fn main() { words[1] = words[1] * 10u + words[0] + step; }`
)

// kit holds one of each kind of object that a pass can make.
type kit struct {
	flat, deep, sampling, meshed, adding *pass.Pipeline
	buffer                               *pass.Buffer
	color, depth                         *pass.Texture
}

func (k *kit) init(d *pass.Device) error {
	var errs [8]error
	k.flat, errs[0] = d.NewPipeline(pass.PipelineDesc{WGSL: flat})
	k.deep, errs[1] = d.NewPipeline(pass.PipelineDesc{WGSL: flat, DepthTest: true})
	k.sampling, errs[2] = d.NewPipeline(pass.PipelineDesc{WGSL: sampling})
	k.meshed, errs[3] = d.NewPipeline(pass.PipelineDesc{WGSL: meshed, VertexBuffers: make([]shaders.VertexLayout, 1)})
	k.adding, errs[4] = d.NewPipeline(pass.PipelineDesc{WGSL: adding})
	k.buffer, errs[5] = d.NewBuffer(16)
	k.color, errs[6] = d.NewTexture(pass.TextureDesc{})
	k.depth, errs[7] = d.NewTexture(pass.TextureDesc{Size: image.Pt(3, 3), Format: d.DepthFormat})
	return errors.Join(errs[:]...)
}

func mentions(err error, text string) bool { return err != nil && strings.Contains(err.Error(), text) }

func TestMistakesAreErrors(t *testing.T) {
	r := passtest.New(t)
	var k kit
	into := func(c *pass.Context) { c.Into(pass.Target{Color: k.color}) }
	draw := func(c *pass.Context, p *pass.Pipeline, call pass.Call) {
		into(c)
		c.Draw(p, call)
	}
	for want, prepare := range map[string]func(*pass.Context){
		"no target":                func(c *pass.Context) { c.Draw(k.flat, pass.Call{}) },
		"nil or has been released": func(c *pass.Context) { draw(c, nil, pass.Call{}) },
		"a pipeline that computes": func(c *pass.Context) { draw(c, k.adding, pass.Call{}) },
		"a pipeline that draws":    func(c *pass.Context) { c.Dispatch(k.flat, 1, 1, 1) },
		"from 0 to 65535":          func(c *pass.Context) { c.Dispatch(k.adding, 70000, 1, 1) },
		"-1 vertices":              func(c *pass.Context) { draw(c, k.flat, pass.Call{Vertices: -1}) },
		`bound to "words"`:         func(c *pass.Context) { c.Dispatch(k.adding, 1, 1, 1) },
		"or it was released": func(c *pass.Context) {
			k.adding.Bind("words", k.buffer)
			k.buffer.Release()
			c.Dispatch(k.adding, 1, 1, 1)
		},
		"cannot be a *pass.Texture": func(c *pass.Context) {
			k.adding.Bind("words", k.color)
			c.Dispatch(k.adding, 1, 1, 1)
		},
		"Reads does not declare": func(c *pass.Context) { draw(c, k.sampling, pass.Call{}) },
		`nothing named "tnit"`:   func(*pass.Context) { k.flat.Set("tnit", 1) },
		"conflicting usages": func(c *pass.Context) {
			k.sampling.Bind("sceneColor", k.color)
			draw(c, k.sampling, pass.Call{})
		},
		"gives 0 vertex buffers": func(c *pass.Context) { draw(c, k.meshed, pass.Call{}) },
		"extends beyond limit": func(c *pass.Context) {
			draw(c, k.meshed, pass.Call{VertexBuffers: []*pass.Buffer{k.buffer}})
		},
		"400 bytes": func(c *pass.Context) {
			draw(c, k.flat, pass.Call{Vertices: 100, Indices: k.buffer})
		},
		"needs a target with it": func(c *pass.Context) { draw(c, k.deep, pass.Call{}) },
		"differing sizes": func(c *pass.Context) {
			c.Into(pass.Target{Color: k.color, Depth: k.depth, Clear: true})
		},
		"a target is a colour": func(c *pass.Context) { c.Into(pass.Target{Color: k.depth}) },
		"not a part of": func(c *pass.Context) {
			into(c)
			c.SetViewport(image.Rect(-1, 0, 4, 4))
		},
		"not whole words":  func(c *pass.Context) { c.Fail(k.buffer.Write(16, make([]byte, 4))) },
		"while a frame":    func(c *pass.Context) { c.Fail(k.buffer.Read(make([]byte, 4))) },
		"takes 2048 bytes": func(c *pass.Context) { c.Fail(k.color.Write(make([]byte, 4))) },
		"it panicked: no":  func(*pass.Context) { panic("no") },
	} {
		h := r.Add(pass.Definition{Label: "faulty", Init: k.init, Prepare: prepare})[0]
		if err := r.Frame(h); !mentions(err, want) || !mentions(err, `pass "faulty"`) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		if err := errors.Join(r.Unregister(h), r.Frame(h)); err != nil {
			t.Errorf("after %q: %v", want, err)
		}
	}
}

func TestMistakesInInit(t *testing.T) {
	r := passtest.New(t)
	errorOf := func(_ any, err error) error { return err }
	for want, init := range map[string]func(*pass.Device) error{
		"wash.wgsl:2:52": func(d *pass.Device) error {
			misspelt := strings.Replace(flat, "return tint", "return tnit", 1)
			return errorOf(d.NewPipeline(pass.PipelineDesc{WGSL: misspelt, File: "wash.wgsl"}))
		},
		"no entry point": func(d *pass.Device) error { return errorOf(d.NewPipeline(pass.PipelineDesc{})) },
		"cannot have 0":  func(d *pass.Device) error { return errorOf(d.NewBuffer(0)) },
		"no texture format": func(d *pass.Device) error {
			return errorOf(d.NewTexture(pass.TextureDesc{Format: "rgb"}))
		},
		"cannot be 0x4": func(d *pass.Device) error {
			return errorOf(d.NewTexture(pass.TextureDesc{Size: image.Pt(0, 4)}))
		},
		"only with Covers": func(d *pass.Device) error {
			multiply := effects.Blend{Src: "dst", Dst: "zero"}
			return errorOf(d.NewPipeline(pass.PipelineDesc{WGSL: flat, ColorFactors: multiply}))
		},
	} {
		if h, err := r.Register(pass.Definition{Init: init}); h != 0 || !mentions(err, want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestComputeIsRefusedInWords(t *testing.T) {
	r := pass.NewRenderer(&gpu.Device{Adapter: gpu.Adapter{Name: "Old", Backend: "Vulkan"}}, nil, image.Pt(1, 1))
	_, err := r.Register(pass.Compute{Label: "sort"})
	if r.ComputeSupported() || !mentions(err, "has no compute stage") {
		t.Errorf("got %v", err)
	}
}

func TestLifeOfAPass(t *testing.T) {
	r := passtest.New(t)
	var calls []string
	logged := func(name string) pass.Definition {
		return pass.Definition{
			Init: func(*pass.Device) error {
				calls = append(calls, "init "+name)
				return nil
			},
			Prepare: func(*pass.Context) { calls = append(calls, "prepare "+name) },
			Draw:    func(*pass.Context) { calls = append(calls, "draw "+name) },
			Dispose: func(*pass.Device) { calls = append(calls, "dispose "+name) },
		}
	}
	a := r.Add(logged("a"))[0]
	err := errors.Join(r.Frame(a, a), r.Unregister(a), r.Unregister(a))
	b := r.Add(logged("b"))[0]
	err = errors.Join(err, r.Frame(a, 0), r.Unregister(a), r.Frame(b))
	const want = "init a, prepare a, draw a, draw a, dispose a, init b, prepare b, draw b"
	if got := strings.Join(calls, ", "); got != want || err != nil {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestWritesAndUniformsTakeEffectInOrder(t *testing.T) {
	r := passtest.New(t)
	var k kit
	word := make([]uint32, 1)
	handles := r.Add(pass.Compute{Init: k.init, Dispatch: func(c *pass.Context) {
		k.adding.Bind("words", k.buffer)
		for i := range 3 {
			word[0] = uint32(i + 1)
			c.Fail(k.buffer.Write(0, pass.Bytes(word)))
			k.adding.Set("step", float64(2*i))
			c.Dispatch(k.adding, 1, 1, 1)
		}
	}})
	got := make([]uint32, 2)
	if err := errors.Join(r.Frame(handles...), k.buffer.Read(pass.Bytes(got))); err != nil {
		t.Fatal(err)
	}
	passtest.Match(t, got, []uint32{3, 147}, 0)
	r.Steady(handles...)
}

// errorRecorder is a testing.TB that records errors instead of failing the test.
type errorRecorder struct {
	testing.TB
	text string
}

func (r *errorRecorder) Errorf(format string, args ...any) { r.text += fmt.Sprintf(format, args...) }

func TestPasstestReportsFailures(t *testing.T) {
	var kept []byte
	for want, draw := range map[string]func(*pass.Context){
		"allocate 1 times": func(c *pass.Context) { kept = make([]byte, 64+len(kept)%2+c.Frame) },
		"GPU objects in 8 frames": func(c *pass.Context) {
			b, err := c.NewBuffer(4)
			c.Fail(err)
			b.Release()
		},
	} {
		test := &errorRecorder{TB: t}
		r := passtest.New(test)
		r.Steady(r.Add(pass.Definition{Draw: draw})...)
		if !strings.Contains(test.text, want) {
			t.Errorf("Steady said %q, want %q", test.text, want)
		}
	}
	test := &errorRecorder{TB: t}
	passtest.Match(test, []float32{1, 2, 3}, []float32{1.05, 2.5, 4}, 0.1)
	if !strings.Contains(test.text, "2 of 3 numbers differ from the reference; the first, at 1") {
		t.Errorf("Match said %q", test.text)
	}
}
