// Package gpu is the only part of Weft that touches WebGPU. It offers the few operations that plans
// need, in forms that avoid the ways in which the library aborts the process.
//
// A Device and all that it makes belong to one goroutine at a time: the binding's error scopes are
// per device, so concurrent calls would receive each other's errors. Precompile alone may run beside them.
package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

// Adapter describes the GPU in use.
type Adapter struct {
	Name     string
	Backend  string
	Software bool // it runs on the CPU
}

func (a Adapter) String() string {
	if a.Software {
		return fmt.Sprintf("%s, %s, on the CPU", a.Name, a.Backend)
	}
	return a.Name + ", " + a.Backend
}

// Stats counts what a device has really done.
type Stats struct {
	Created      int // objects of every kind, but for the encoder that each submit needs
	Pipelines    int // of those, the pipelines
	Textures     int // now alive
	TextureBytes int64
	Uploads      int
	Submits      int
	Passes       int // draws and dispatches recorded
}

// Device is an open GPU.
type Device struct {
	Adapter Adapter
	// CanCompute is set if the adapter has a compute stage.
	CanCompute bool
	// Slow, if set, is called when a wait for the GPU has lasted a second. Its result is called when the wait ends.
	Slow func() (done func())

	stats     Stats
	pipelines atomic.Int64 // apart from stats, because Precompile adds to it
	proving   *wgpu.Device // a second device, on which Precompile's mistakes are harmless
	request   wgpu.DeviceDescriptor

	instance *wgpu.Instance
	adapter  *wgpu.Adapter
	device   *wgpu.Device
	queue    *wgpu.Queue
	filter32 bool // 32-bit float textures can be filtered
	veiled   bool // see veil.go

	nearest, linear *wgpu.Sampler
}

// Open opens the best adapter that works: a discrete GPU, then an integrated one, then the CPU.
func Open() (*Device, error) {
	wgpu.SetLogLevel(wgpu.LogLevelOff)
	d := &Device{instance: newInstance()}
	if d.instance == nil {
		return nil, noAdapter()
	}
	adapters := d.instance.EnumerateAdapters(nil)
	slices.SortStableFunc(adapters, func(a, b *wgpu.Adapter) int { return cmp.Compare(rank(a.GetInfo()), rank(b.GetInfo())) })
	var failures []error
	for _, adapter := range adapters {
		if d.device == nil {
			err := d.open(adapter)
			if err == nil {
				continue
			}
			failures = append(failures, fmt.Errorf("cannot use %s: %w", d.Adapter, err))
		}
		adapter.Release()
	}
	if d.device == nil {
		d.instance.Release()
		return nil, errors.Join(append(failures, noAdapter())...)
	}
	return d, nil
}

func noAdapter() error {
	advice := "install the driver for your graphics card"
	if runtime.GOOS == "linux" {
		advice = "install your graphics card's Vulkan driver, or Mesa's for the CPU (mesa-vulkan-drivers on Debian and Ubuntu)"
	}
	return errors.New("no graphics adapter found; " + advice)
}

// rank orders adapters from the best.
func rank(info wgpu.AdapterInfo) int {
	return slices.Index([]wgpu.AdapterType{
		wgpu.AdapterTypeDiscreteGPU, wgpu.AdapterTypeIntegratedGPU, wgpu.AdapterTypeUnknown, wgpu.AdapterTypeCPU,
	}, info.AdapterType)
}

func (d *Device) open(adapter *wgpu.Adapter) error {
	info := adapter.GetInfo()
	d.Adapter = Adapter{
		Name:     info.DriverDescription, // the binding's Name is a number
		Backend:  backendNames[info.BackendType],
		Software: info.AdapterType == wgpu.AdapterTypeCPU,
	}
	limits := adapter.GetLimits().Limits
	limits.MaxPushConstantSize = 0 // the binding leaves it uninitialised
	features := slices.DeleteFunc([]wgpu.FeatureName{
		wgpu.FeatureNameFloat32Filterable, wgpu.FeatureNameTimestampQuery, wgpu.NativeFeatureTextureAdapterSpecificFormatFeatures,
	}, func(f wgpu.FeatureName) bool { return !adapter.HasFeature(f) })
	if d.veiled = recompilesEachDraw(adapter); d.veiled {
		features, limits.MaxPushConstantSize = append(features, wgpu.NativeFeaturePushConstants), veilBytes
	}
	d.request = wgpu.DeviceDescriptor{RequiredFeatures: features, RequiredLimits: &wgpu.RequiredLimits{Limits: limits}}
	device, err := adapter.RequestDevice(&d.request)
	if err != nil {
		return err
	}
	if d.nearest, err = newSampler(device, wgpu.FilterModeNearest, wgpu.MipmapFilterModeNearest); err == nil {
		d.linear, err = newSampler(device, wgpu.FilterModeLinear, wgpu.MipmapFilterModeLinear)
	}
	if err != nil {
		device.Release()
		return err
	}
	d.adapter, d.device, d.queue = adapter, device, device.GetQueue()
	d.CanCompute = limits.MaxComputeWorkgroupsPerDimension > 0
	d.filter32 = slices.Contains(features, wgpu.FeatureNameFloat32Filterable)
	return nil
}

var backendNames = map[wgpu.BackendType]string{
	wgpu.BackendTypeVulkan: "Vulkan", wgpu.BackendTypeMetal: "Metal", wgpu.BackendTypeD3D12: "Direct3D 12",
}

func newSampler(device *wgpu.Device, filter wgpu.FilterMode, levels wgpu.MipmapFilterMode) (*wgpu.Sampler, error) {
	const clamp = wgpu.AddressModeClampToEdge
	return device.CreateSampler(&wgpu.SamplerDescriptor{
		AddressModeU: clamp, AddressModeV: clamp, AddressModeW: clamp,
		MagFilter: filter, MinFilter: filter, MipmapFilter: levels, LodMaxClamp: 32, MaxAnisotropy: 1,
	})
}

// Stats returns what the device has done so far.
func (d *Device) Stats() Stats {
	stats := d.stats
	stats.Pipelines = int(d.pipelines.Load())
	stats.Created += stats.Pipelines
	return stats
}

// Wait returns when the GPU has done all that was submitted, however long that takes.
func (d *Device) Wait() {
	d.pollUntil(func(idle bool) bool { return idle })
}

// pollUntil polls without blocking, because the library's blocking poll gives up after five seconds
// and then treats unfinished work as done. Naps grow with the wait, so they add about 3% to it.
func (d *Device) pollUntil(done func(idle bool) bool) {
	var ended func()
	for start := time.Now(); !done(d.device.Poll(false, nil)); {
		waited := time.Since(start)
		if waited > time.Second && ended == nil && d.Slow != nil {
			ended = d.Slow()
		}
		nap(min(max(waited/32, 20*time.Microsecond), 2*time.Millisecond))
	}
	if ended != nil {
		ended()
	}
}

// Close releases the device. What it made must be released first.
func (d *Device) Close() {
	d.Wait()
	d.nearest.Release()
	d.linear.Release()
	d.queue.Release()
	d.device.Release()
	if d.proving != nil {
		d.proving.Release()
	}
	d.adapter.Release()
	d.instance.Release()
}
