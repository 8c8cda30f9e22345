package gpu

import (
	"github.com/cogentcore/webgpu/wgpu"

	"github.com/weft/weft/shaders"
)

// tables is the bind group that holds a program's Tables. Its fields are nil if the program has none.
type tables struct {
	layout *wgpu.BindGroupLayout
	buffer *Buffer
	group  *wgpu.BindGroup
}

func newTables(device *wgpu.Device, program *shaders.Program) (t tables, err error) {
	if program.Tables == "" {
		return t, nil
	}
	size := uint64(len(program.Tables))
	entries := []wgpu.BindGroupLayoutEntry{{
		Visibility: stagesOf(program),
		Buffer:     wgpu.BufferBindingLayout{Type: wgpu.BufferBindingTypeUniform, MinBindingSize: size},
	}}
	t.layout, err = device.CreateBindGroupLayout(&wgpu.BindGroupLayoutDescriptor{Entries: entries})
	return t, wrapError(err)
}

// upload fills the bind group, unless that has been done. It waits for a pipeline's first use, because a pipeline may
// be compiled on a goroutine that must not write to the queue.
func (t *tables) upload(d *Device, contents string) (err error) {
	if contents == "" || t.group != nil {
		return nil
	}
	if t.buffer == nil {
		if t.buffer, err = d.NewUniformBuffer(len(contents)); err != nil {
			return err
		}
	}
	if err := t.buffer.Write([]byte(contents)); err != nil {
		return err
	}
	entries := []wgpu.BindGroupEntry{{Buffer: t.buffer.handle, Size: uint64(len(contents))}}
	t.group, err = d.device.CreateBindGroup(&wgpu.BindGroupDescriptor{Layout: t.layout, Entries: entries})
	return wrapError(err)
}

func (t *tables) release() {
	if t.group != nil {
		t.group.Release()
	}
	if t.buffer != nil {
		t.buffer.Release()
	}
	if t.layout != nil {
		t.layout.Release()
	}
}

// groupSetter is the encoder of a render pass or of a compute pass.
type groupSetter interface {
	SetBindGroup(index uint32, group *wgpu.BindGroup, dynamicOffsets []uint32)
}

// setGroups gives a pass all the bind groups that the pipeline needs.
func (b *Bindings) setGroups(pass groupSetter) {
	pass.SetBindGroup(0, b.group, nil)
	if group := b.pipeline.tables.group; group != nil {
		pass.SetBindGroup(shaders.TableGroup, group, nil)
	}
}
