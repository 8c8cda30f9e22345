// Package gpu is the only part of Weft that touches WebGPU. It offers the few operations that plans
// need, in forms that avoid the ways in which the library aborts the process.
//
// A Device and all that it makes belong to one goroutine at a time: the binding's error scopes are
// per device, so concurrent calls would receive each other's errors. Only Precompile may run at the same time.
package gpu

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/effects"
)

// Stats counts what a device has really done.
type Stats struct {
	Created      int // objects of every kind, except the encoder that each submit needs
	Pipelines    int // how many of those objects are pipelines
	Textures     int // those that exist now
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
	// Slow, if set, is called when a wait for the GPU has lasted a second.
	// The function that it returns is called when the wait ends.
	Slow func() (done func())

	stats     Stats
	pipelines atomic.Int64 // kept apart from stats, because Precompile adds to it
	validator *wgpu.Device // a second device, on which a failed Precompile cannot disturb the frames
	request   deviceRequest

	lastRevision Revision

	instance        *wgpu.Instance
	adapter         *wgpu.Adapter
	device          *wgpu.Device
	queue           *wgpu.Queue
	filter32        bool // 32-bit float textures can be filtered
	indexesUniforms bool // the driver needs the workaround in indexed_uniforms.go

	samplers map[effects.SamplerState]*wgpu.Sampler
}

// Open opens the adapter that AdapterVariable names, and fails if it cannot. Without that variable it opens
// the adapter given to Prefer, or else the first of Adapters that works.
func Open() (*Device, error) {
	d := &Device{instance: newInstance()}
	if d.instance == nil {
		return nil, noAdapter()
	}
	handles, adapters := enumerate(d.instance)
	err := d.openFirst(handles, adapters)
	for _, handle := range handles {
		if handle != d.adapter {
			handle.Release()
		}
	}
	if err != nil {
		d.instance.Release()
		return nil, err
	}
	return d, nil
}

// openFirst opens the first adapter that the user allows and that works.
func (d *Device) openFirst(handles []*wgpu.Adapter, adapters []Adapter) error {
	if len(adapters) == 0 {
		return noAdapter()
	}
	numbers, err := candidates(adapters)
	if err != nil {
		return err
	}
	var failures []error
	for _, i := range numbers {
		d.Adapter = adapters[i]
		err := d.open(handles[i])
		if err == nil {
			return nil
		}
		failures = append(failures, fmt.Errorf("cannot use %s: %w", d.Adapter, err))
	}
	if !AdapterIsForced() {
		failures = append(failures, noAdapter())
	}
	return errors.Join(failures...)
}

// optionalFeatures are requested from every adapter that has them.
var optionalFeatures = []wgpu.FeatureName{
	wgpu.FeatureNameFloat32Filterable,
	wgpu.FeatureNameTimestampQuery,
	wgpu.FeatureNameDepth32FloatStencil8,
	wgpu.FeatureNameIndirectFirstInstance,
	wgpu.FeatureNameRG11B10UfloatRenderable,
	wgpu.NativeFeatureTextureAdapterSpecificFormatFeatures,
}

func (d *Device) open(adapter *wgpu.Adapter) error {
	missing := func(f wgpu.FeatureName) bool { return !adapter.HasFeature(f) }
	d.request = deviceRequest{features: slices.DeleteFunc(slices.Clone(optionalFeatures), missing)}
	d.indexesUniforms = recompilesEachDraw(d.Adapter.Name, adapter)
	if d.indexesUniforms {
		d.request.features = append(d.request.features, wgpu.NativeFeaturePushConstants)
		d.request.pushConstantBytes = uniformIndexBytes
	}
	device, err := requestDevice(adapter, d.request)
	if err != nil {
		return err
	}
	d.samplers = map[effects.SamplerState]*wgpu.Sampler{}
	d.adapter = adapter
	d.device = device
	d.queue = device.GetQueue()
	d.CanCompute = limitsOf(device).workgroups > 0
	d.filter32 = slices.Contains(d.request.features, wgpu.FeatureNameFloat32Filterable)
	return nil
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
// and then treats unfinished work as done. The pauses grow with the wait, so they add about 3% to it.
func (d *Device) pollUntil(done func(idle bool) bool) { d.pollEvery(20*time.Microsecond, done) }

// pollEvery is pollUntil with a shortest pause.
func (d *Device) pollEvery(shortest time.Duration, done func(idle bool) bool) {
	var ended func()
	for start := time.Now(); !done(d.device.Poll(false, nil)); {
		waited := time.Since(start)
		if waited > time.Second && ended == nil && d.Slow != nil {
			ended = d.Slow()
		}
		shortSleep(min(max(waited/32, shortest), 2*time.Millisecond))
	}
	if ended != nil {
		ended()
	}
}

// Close releases the device. What it made must be released first.
func (d *Device) Close() {
	d.Wait()
	for _, sampler := range d.samplers {
		sampler.Release()
	}
	d.queue.Release()
	d.device.Release()
	if d.validator != nil {
		d.validator.Release()
	}
	d.adapter.Release()
	d.instance.Release()
}
