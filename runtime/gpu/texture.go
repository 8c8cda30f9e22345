package gpu

import (
	"fmt"
	"strings"
	"sync"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/runtime/plan"
)

// Texture is an image on the GPU. It starts as transparent black.
type Texture struct {
	plan.TextureDesc
	owner  *Device
	handle *wgpu.Texture
	whole  *wgpu.TextureView
	levels []*wgpu.TextureView // one for each mip level, if there are several
}

// formats holds the binding's uncompressed formats by their WebGPU names.
var formats = sync.OnceValue(func() map[string]wgpu.TextureFormat {
	byName := map[string]wgpu.TextureFormat{}
	for f := wgpu.TextureFormatR8Unorm; f <= wgpu.TextureFormatDepth32Float; f++ {
		byName[strings.ReplaceAll(f.String(), "-", "")] = f
	}
	return byName
})

func textureFormat(name string) (wgpu.TextureFormat, error) {
	if f, ok := formats()[strings.ReplaceAll(name, "-", "")]; ok {
		return f, nil
	}
	return 0, fmt.Errorf("WebGPU has no texture format %q", name)
}

// NewTexture makes a texture that can be read, drawn to (unless it is 3D) and copied.
func (d *Device) NewTexture(desc plan.TextureDesc) (*Texture, error) {
	format, err := textureFormat(desc.Format)
	if err != nil {
		return nil, err
	}
	usage := wgpu.TextureUsageTextureBinding | wgpu.TextureUsageRenderAttachment |
		wgpu.TextureUsageCopySrc | wgpu.TextureUsageCopyDst
	dimension, viewDimension := wgpu.TextureDimension2D, wgpu.TextureViewDimension2D
	switch {
	case desc.Depth > 0:
		usage &^= wgpu.TextureUsageRenderAttachment
		dimension, viewDimension = wgpu.TextureDimension3D, wgpu.TextureViewDimension3D
	case format == wgpu.TextureFormatDepth24Plus:
		usage = wgpu.TextureUsageRenderAttachment
	case format == wgpu.TextureFormatDepth32Float:
		usage = wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageTextureBinding
	}
	if desc.Storage {
		usage |= wgpu.TextureUsageStorageBinding
	}
	t := &Texture{TextureDesc: desc, owner: d}
	t.handle, err = d.device.CreateTexture(&wgpu.TextureDescriptor{
		Usage: usage, Dimension: dimension, Size: t.extent(0), Format: format,
		MipLevelCount: uint32(desc.Levels), SampleCount: 1,
	})
	if err != nil {
		return nil, wrapError(err)
	}
	d.stats.Created++
	d.stats.Textures++
	d.stats.TextureBytes += desc.Bytes()
	t.whole, err = t.handle.CreateView(nil)
	for level := 0; err == nil && desc.Levels > 1 && level < desc.Levels; level++ {
		var view *wgpu.TextureView
		view, err = t.handle.CreateView(&wgpu.TextureViewDescriptor{
			Format: format, Dimension: viewDimension, BaseMipLevel: uint32(level), MipLevelCount: 1, ArrayLayerCount: 1,
		})
		t.levels = append(t.levels, view)
	}
	if err != nil {
		t.Release()
		return nil, wrapError(err)
	}
	return t, nil
}

func (t *Texture) extent(level int) wgpu.Extent3D {
	return wgpu.Extent3D{
		Width:              uint32(max(t.Width>>level, 1)),
		Height:             uint32(max(t.Height>>level, 1)),
		DepthOrArrayLayers: uint32(max(t.Depth, 1)),
	}
}

func (t *Texture) view(level int) *wgpu.TextureView {
	if level == plan.AllLevels || t.levels == nil {
		return t.whole
	}
	return t.levels[level]
}

// Write replaces level 0 with whole rows of texels, from row 0. Rows beyond them stay as they are.
func (t *Texture) Write(texels []byte) error {
	stride := t.Width * plan.TexelBytes(t.Format)
	size := wgpu.Extent3D{Width: uint32(t.Width), Height: uint32(len(texels) / stride), DepthOrArrayLayers: 1}
	t.owner.stats.Uploads++
	layout := wgpu.TextureDataLayout{BytesPerRow: uint32(stride), RowsPerImage: size.Height}
	return wrapError(t.owner.queue.WriteTexture(t.handle.AsImageCopy(), texels, &layout, &size))
}

// Release frees the texture once the GPU is done with it. It is never destroyed outright, because
// submitting work that uses a destroyed texture aborts the process.
func (t *Texture) Release() {
	for _, view := range append(t.levels, t.whole) {
		if view != nil {
			view.Release()
		}
	}
	t.handle.Release()
	t.owner.stats.Textures--
	t.owner.stats.TextureBytes -= t.Bytes()
}
