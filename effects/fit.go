package effects

import (
	"math/bits"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// NotCrossRef is the code of the diagnostic for a name that refers to nothing of the kind needed.
const NotCrossRef = "not_cross_ref"

// Fit checks the pass with that index against its built program, for what a definition cannot show
// alone: whether it computes, and how it uses its buffers. It returns the layouts of its vertex buffers.
func (d *Definition) Fit(index int, program *shaders.Program) ([]shaders.VertexLayout, diag.List) {
	f := fitter{def: d, pass: &d.Passes[index], writes: map[BufferRef]bool{}}
	for _, frame := range d.Frames {
		for _, step := range frame.Init {
			if step.Index == index && program.Compute == "" {
				f.faults.Add(diag.Errorf(step.Span, NotCrossRef, "frames.%s.init: %q draws, and init takes only passes that compute", frame.Name, f.pass.Name).
					WithHint("move it to perform"))
			}
		}
	}
	seeded := false
	for _, r := range program.Resources {
		if ref, ok := d.BufferFor(f.pass, r); ok && r.Kind == shaders.StorageBuffer {
			f.variable(r, ref)
			seeded = seeded || r.Binding == 0 && r.Writes
		}
	}
	if f.pass.Seeds != "" && !seeded {
		f.fault("declare it as @group(0) @binding(0) var<storage, read_write>", "its shader does not write the buffer %q", f.pass.Seeds)
	}
	return f.vertexLayouts(program), f.faults
}

type fitter struct {
	def    *Definition
	pass   *Pass
	writes map[BufferRef]bool // for each member of a pool that the pass uses
	faults diag.List
}

func (f *fitter) fault(hint, format string, args ...any) {
	d := diag.Errorf(f.pass.Span, "buffer", format, args...).WithHint(hint)
	d.Message = "pass " + f.pass.Name + ": " + d.Message
	f.faults.Add(d)
}

func (f *fitter) variable(r shaders.Resource, ref BufferRef) {
	b, _ := f.def.Buffer(ref.Buffer)
	need := StorageUsage
	if r.Uniform {
		need = UniformUsage
	}
	if name := UsageNames()[bits.TrailingZeros8(uint8(need))]; b.Usage&need == 0 {
		f.fault("add \""+name+"\" to its usage", "%s is a var<%s>, and the buffer %q is not for that", r.Name, name, b.Name)
	}
	if b.IsFixed() && b.Size < r.Size {
		f.fault("make the buffer larger", "%s takes %d bytes, and the buffer %q has %d", r.Name, r.Size, b.Name, b.Size)
	}
	f.use(ref, r.Writes)
}

func (f *fitter) use(ref BufferRef, writes bool) {
	if wrote, used := f.writes[ref]; used && (wrote || writes) {
		f.fault("give it pool: 2 and the two uses different pool offsets", "it uses the buffer %q twice, and writes it", ref.Buffer)
	}
	f.writes[ref] = writes
}

func (f *fitter) vertexLayouts(program *shaders.Program) []shaders.VertexLayout {
	var stated []shaders.VertexLayout
	for _, b := range f.pass.VertexBuffers {
		f.use(b.BufferRef, false)
		stated = append(stated, b.Layout)
	}
	if stated != nil && program.Compute != "" {
		f.fault("use buffers instead", "it computes, so it takes no vertex buffers")
		return nil
	}
	layouts, err := program.VertexLayouts(stated)
	if err != nil {
		f.fault("", "%v", err)
	}
	return layouts
}
