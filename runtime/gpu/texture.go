package gpu

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// Texture is an image on the GPU. It starts as transparent black.
type Texture struct {
	plan.TextureDesc
	owner  *Device
	handle *wgpu.Texture
	whole  *wgpu.TextureView
	views  map[viewKey]*wgpu.TextureView // the other views that have been used

	revision Revision
}

// formats holds the binding's uncompressed formats by their WebGPU names.
var formats = sync.OnceValue(func() map[string]wgpu.TextureFormat {
	byName := map[string]wgpu.TextureFormat{}
	for f := wgpu.TextureFormatR8Unorm; f <= wgpu.TextureFormatDepth32FloatStencil8; f++ {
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
	dimension := wgpu.TextureDimension2D
	if desc.Depth > 0 {
		dimension = wgpu.TextureDimension3D
	}
	if desc.Depth > 0 || !effects.CanDrawTo(desc.Format) {
		usage &^= wgpu.TextureUsageRenderAttachment
	}
	if desc.Storage {
		usage |= wgpu.TextureUsageStorageBinding
	}
	t := &Texture{TextureDesc: desc, owner: d}
	t.handle, err = d.device.CreateTexture(&wgpu.TextureDescriptor{
		Usage: usage, Dimension: dimension, Size: t.extent(0), Format: format,
		MipLevelCount: uint32(desc.Levels), SampleCount: uint32(max(desc.Samples, 1)),
	})
	if err != nil && strings.Contains(err.Error(), "RENDER_ATTACHMENT") {
		return nil, fmt.Errorf("%s cannot draw to the format %s", d.Adapter, desc.Format)
	}
	if err != nil {
		return nil, wrapError(err)
	}
	d.stats.Created++
	d.stats.Textures++
	d.stats.TextureBytes += desc.Bytes()
	t.whole, err = t.handle.CreateView(nil)
	if err != nil {
		t.Release()
		return nil, wrapError(err)
	}
	return t, nil
}

func (t *Texture) extent(level int) wgpu.Extent3D { return extent3D(t.Extent(level)) }

func extent3D(size [3]int) wgpu.Extent3D {
	return wgpu.Extent3D{Width: uint32(size[0]), Height: uint32(size[1]), DepthOrArrayLayers: uint32(size[2])}
}

// viewKey identifies one view of a texture.
type viewKey struct {
	part      effects.View
	dimension wgpu.TextureViewDimension
	aspect    wgpu.TextureAspect
}

// attachment returns the view through which a pass draws to one level of one layer.
func (t *Texture) attachment(level, layer int) (*wgpu.TextureView, error) {
	part := effects.View{Level: level, Levels: 1, Layer: layer, Layers: 1}
	return t.view(viewKey{part, wgpu.TextureViewDimension2D, wgpu.TextureAspectAll})
}

// viewFor returns the view through which a shader's variable sees a part of the texture.
func (t *Texture) viewFor(r shaders.Resource, part effects.View) (*wgpu.TextureView, error) {
	key := viewKey{t.Clamp(part), viewDimension(r), wgpu.TextureAspectAll}
	if effects.HasDepth(t.Format) && effects.HasStencil(t.Format) {
		key.aspect = wgpu.TextureAspectDepthOnly
		if part.Stencil {
			key.aspect = wgpu.TextureAspectStencilOnly
		}
	}
	return t.view(key)
}

func viewDimension(r shaders.Resource) wgpu.TextureViewDimension {
	switch {
	case r.Volume:
		return wgpu.TextureViewDimension3D
	case r.Cube && r.Arrayed:
		return wgpu.TextureViewDimensionCubeArray
	case r.Cube:
		return wgpu.TextureViewDimensionCube
	case r.Arrayed:
		return wgpu.TextureViewDimension2DArray
	}
	return wgpu.TextureViewDimension2D
}

func (t *Texture) view(key viewKey) (*wgpu.TextureView, error) {
	isPlain := key.dimension == wgpu.TextureViewDimension2D || key.dimension == wgpu.TextureViewDimension3D
	if isPlain && t.Layers == 0 && key.part.Levels == t.Levels && key.aspect == wgpu.TextureAspectAll {
		return t.whole, nil
	}
	if view := t.views[key]; view != nil {
		return view, nil
	}
	view, err := t.handle.CreateView(&wgpu.TextureViewDescriptor{
		Dimension: key.dimension, Aspect: key.aspect,
		BaseMipLevel: uint32(key.part.Level), MipLevelCount: uint32(key.part.Levels),
		BaseArrayLayer: uint32(key.part.Layer), ArrayLayerCount: uint32(key.part.Layers),
	})
	if err != nil {
		return nil, wrapError(err)
	}
	if t.views == nil {
		t.views = map[viewKey]*wgpu.TextureView{}
	}
	t.views[key] = view
	return view, nil
}

// Write replaces level 0 with whole rows of texels, from row 0. Rows beyond them stay as they are.
func (t *Texture) Write(texels []byte) error { return t.WriteLevel(0, texels) }

// WriteLevel is Write for any mip level.
func (t *Texture) WriteLevel(level int, texels []byte) error {
	width := t.Extent(level)[0]
	stride := width * plan.TexelBytes(t.Format)
	size := wgpu.Extent3D{Width: uint32(width), Height: uint32(len(texels) / stride), DepthOrArrayLayers: 1}
	t.owner.stats.Uploads++
	t.revise()
	layout := wgpu.TextureDataLayout{BytesPerRow: uint32(stride), RowsPerImage: size.Height}
	to := t.handle.AsImageCopy()
	to.MipLevel = uint32(level)
	return wrapError(t.owner.queue.WriteTexture(to, texels, &layout, &size))
}

// Release frees the texture once the GPU is done with it. It is never destroyed outright, because
// submitting work that uses a destroyed texture aborts the process.
func (t *Texture) Release() {
	for _, view := range append(slices.Collect(maps.Values(t.views)), t.whole) {
		if view != nil {
			view.Release()
		}
	}
	t.handle.Release()
	t.owner.stats.Textures--
	t.owner.stats.TextureBytes -= t.Bytes()
}
