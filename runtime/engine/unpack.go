package engine

import (
	_ "embed" // for go:embed
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

//go:embed wgsl/unpack.wgsl
var unpackSource string

var unpackProgram = sync.OnceValue(func() *shaders.Program { return plan.BuildUtility("unpack", unpackSource) })

// unpack uploads a packed frame as it is, and has the GPU convert it into the feed's texture.
func (f *feed) unpack(frame media.ClipFrame) error {
	e := f.engine
	if err := e.ensureTexture(&f.packed, frame.Packing.Size, "rgba8unorm"); err != nil {
		return err
	}
	if err := f.packed.Write(frame.Texels); err != nil {
		return err
	}
	to := f.texture.read()
	return e.drawWithMipmaps(to, utilityDraw{
		program:   unpackProgram(),
		resources: []gpu.Resource{{Texture: f.packed}},
		values: map[string]effects.Value{
			"size":  effects.Vector(float64(to.Width), float64(to.Height)),
			"bgr":   effects.Bool(frame.Packing.BGR),
			"alpha": effects.Bool(frame.Packing.Alpha),
		},
	})
}
