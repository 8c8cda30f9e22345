package gpu

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

func openDevice(t *testing.T) *Device {
	t.Helper()
	d, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

func TestADeviceHasTheLimitsThatWereRequested(t *testing.T) {
	d := openDevice(t)
	offered := d.adapter.GetLimits().Limits
	want := limits{
		pushConstantBytes:  d.request.pushConstantBytes,
		nonSamplerBindings: 1_000_000,
		workgroups:         offered.MaxComputeWorkgroupsPerDimension,
	}
	if got := limitsOf(d.device); got != want {
		t.Errorf("the limits are %+v, want %+v", got, want)
	}
	granted := d.device.GetLimits().Limits
	granted.MaxPushConstantSize = offered.MaxPushConstantSize // the binding leaves both uninitialised
	if granted != offered {
		t.Errorf("the device has\n%+v\nand its adapter\n%+v", granted, offered)
	}
}

func TestARefusedDeviceGivesTheReason(t *testing.T) {
	d := openDevice(t)
	_, err := requestDevice(d.adapter, deviceRequest{
		features:          []wgpu.FeatureName{wgpu.NativeFeaturePushConstants},
		pushConstantBytes: math.MaxInt32,
	})
	if err == nil || !strings.Contains(err.Error(), "max_push_constant_size") {
		t.Errorf("too large a limit gives %v", err)
	}
}

func TestAProgramWithNoFragmentStageIsRefused(t *testing.T) {
	program := shaders.Program{
		Code:   "@vertex fn main() -> @builtin(position) vec4f { return vec4f(); }",
		Vertex: "main",
	}
	_, err := openDevice(t).NewPipeline(PipelineDesc{Program: &program, Targets: []string{"rgba8unorm"}})
	if err == nil || !strings.Contains(err.Error(), "fragment entry point") {
		t.Errorf("it gives %v", err)
	}
}

// flatProgram returns a program that fills its target with a colour. Its code is padded to at least that many bytes.
func flatProgram(colour string, size int) *shaders.Program {
	code := `@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
		return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 0.0, 1.0);
	}
	@fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f { return ` + colour + "; }"
	return &shaders.Program{Code: code + strings.Repeat(" ", size), Vertex: "vertex", Fragment: "fragment", Targets: 1}
}

func TestPipelinesThatCompileTogetherAreAllSoundOrAllDropped(t *testing.T) {
	d := openDevice(t)
	descs := make([]PipelineDesc, 8)
	for i := range descs {
		descs[i] = PipelineDesc{Program: flatProgram("at", i), Targets: []string{"rgba8unorm"}}
	}
	unannounced := func(int) func() { return func() {} }
	pipelines := d.NewPipelines(descs, unannounced)
	if len(pipelines) != len(descs) {
		t.Fatalf("%d sound programs give %d pipelines", len(descs), len(pipelines))
	}
	for _, p := range pipelines {
		p.Release()
	}
	for round := range 40 {
		faulty := slices.Clone(descs)
		faulty[round%len(descs)].Program = flatProgram("missing", 0)
		if d.NewPipelines(faulty, unannounced) != nil {
			t.Fatalf("round %d: a program with a fault was accepted", round)
		}
	}
}

func TestALargeShaderDrawsTheSameBytesAsASmallOne(t *testing.T) {
	d := openDevice(t)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, format := range []string{"rgba8unorm", "rgba16float", "rgba32float"} {
		target, err := d.NewTexture(plan.TextureDesc{Width: 150, Height: 70, Format: format, Levels: 1})
		must(err)
		defer target.Release()
		readback, err := d.NewReadback(target)
		must(err)
		defer readback.Release()
		// Each draw joins the one before it, and the target starts full of NaN.
		draw := func(sizes ...int) []byte {
			texels := bytes.Repeat([]byte{0xff}, int(target.Bytes()))
			must(target.Write(texels))
			var e Encoder
			must(d.Begin(&e))
			for i, size := range sizes {
				program := flatProgram("vec4f(at.xy / 97.0, -at.x, 1e6)", size)
				p, err := d.NewPipeline(PipelineDesc{Program: program, Targets: []string{format}})
				must(err)
				defer p.Release()
				bindings, err := p.Bind(nil, nil, 0)
				must(err)
				defer bindings.Release()
				targets := []Attachment{{Texture: target}}
				must(e.Draw(Draw{Bindings: bindings, Targets: targets, Vertices: 3, Joins: i < len(sizes)-1}))
			}
			must(e.Fetch(readback))
			must(e.Submit())
			readback.Start()
			must(readback.Read(texels))
			return texels
		}
		want := draw(0)
		for _, sizes := range [][]int{{largeShader}, {0, largeShader}, {largeShader, 0}} {
			if !bytes.Equal(draw(sizes...), want) {
				t.Errorf("%s: shaders padded by %v bytes draw other texels", format, sizes)
			}
		}
	}
}
