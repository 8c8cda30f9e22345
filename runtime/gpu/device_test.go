package gpu

import (
	"math"
	"strings"
	"testing"

	"github.com/cogentcore/webgpu/wgpu"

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
