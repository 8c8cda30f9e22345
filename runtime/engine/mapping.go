package engine

import (
	_ "embed" // for go:embed
	"encoding/binary"
	"errors"
	"reflect"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/shaders"
)

//go:embed wgsl/mapping.wgsl
var mappingSource string

var mappingProgram = sync.OnceValue(func() *shaders.Program { return plan.BuildUtility("mapping", mappingSource) })

// mapper draws a mapped view in two passes. The first is an ordinary view of the node at its own size, and the second
// draws all the slices and masks from that. A change of the mapping only fills some buffers again.
type mapper struct {
	picture viewTarget

	uploaded                 mappingInputs // what the buffers were last filled for
	vertices, masks, indices *gpu.Buffer
	indexCount               int
	bindings                 *gpu.Bindings
}

// record records the two passes of a job.
func (m *mapper) record(l *loadedPlan, job viewJob) error {
	e := l.engine
	size := view.PictureSize(l.plan, job.Watchpoint)
	if err := e.ensureTexture(&m.picture.texture, size, effects.DefaultFormat); err != nil {
		return err
	}
	plain := viewJob{View: View{Watchpoint: job.Watchpoint, Size: size, Backdrop: Black}, target: &m.picture}
	if err := plain.draw(l); err != nil {
		return err
	}
	// Each frame that comes from another process has a new copy of the mapping, so pointers cannot be compared.
	if want := (mappingInputs{job.Mapping, job.Pattern, size, job.Size}); !reflect.DeepEqual(want, m.uploaded) {
		if err := m.upload(e.device, newMappingGeometry(want)); err != nil {
			return err
		}
	}
	if m.bindings == nil {
		if err := m.bind(e, job.target.texture.Format); err != nil {
			return err
		}
	}
	l.attachments = append(l.attachments[:0], gpu.Attachment{Texture: job.target.texture, Overwrites: true})
	return e.encoder.Draw(gpu.Draw{
		Bindings: m.bindings, Targets: l.attachments, Indices: gpu.Range{Buffer: m.indices}, Vertices: m.indexCount,
	})
}

func (m *mapper) upload(device *gpu.Device, g *mappingGeometry) error {
	m.dropBindings()
	m.uploaded = mappingInputs{}
	m.indexCount = len(g.indices)
	err := errors.Join(
		fillBuffer(device, &m.vertices, g.vertices),
		fillBuffer(device, &m.masks, g.masks),
		fillBuffer(device, &m.indices, g.indices),
	)
	if err == nil {
		m.uploaded = g.mappingInputs
	}
	return err
}

// fillBuffer writes numbers to *b, which it first replaces if it is missing or too small.
func fillBuffer[T float32 | uint32](device *gpu.Device, b **gpu.Buffer, numbers []T) error {
	data, err := binary.Append(nil, binary.LittleEndian, numbers)
	if err != nil {
		return err
	}
	if *b == nil || (*b).Size < len(data) {
		larger, err := device.NewStorageBuffer(len(data))
		if err != nil {
			return err
		}
		if *b != nil {
			(*b).Release()
		}
		*b = larger
	}
	return (*b).Write(data)
}

func (m *mapper) bind(e *Engine, format string) error {
	resources := []gpu.Resource{
		{Texture: m.picture.texture, Level: plan.AllLevels}, {Linear: true}, {Buffer: m.vertices}, {Buffer: m.masks},
	}
	desc := gpu.PipelineDesc{Program: mappingProgram(), Inputs: gpu.InputsOf(resources), Targets: []string{format}}
	desc.Colors = []gpu.ColorState{{Blend: effects.Blend{Src: "one", Dst: "one-minus-src-alpha"}}}
	p, err := e.pipelines.get(desc, e.device.NewPipeline)
	if err == nil {
		m.bindings, err = p.Bind(resources, nil, 0)
	}
	return err
}

func (m *mapper) dropBindings() {
	m.picture.dropBindings()
	if m.bindings != nil {
		m.bindings.Release()
		m.bindings = nil
	}
}

func (m *mapper) release() {
	m.dropBindings()
	m.picture.release()
	if m.picture.texture != nil {
		m.picture.texture.Release()
	}
	for _, b := range []*gpu.Buffer{m.vertices, m.masks, m.indices} {
		if b != nil {
			b.Release()
		}
	}
}
