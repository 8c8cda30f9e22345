package plan

import (
	"fmt"
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// drawPixelBuffers turns the compute passes that only fill a buffer with their own pixels into draws, so that they need
// no buffer and can be fused.
//
// A GPU keeps them unless it runs draws as compute again. It may be one that draws far more slowly than it computes.
func (t *tuner) drawPixelBuffers() error {
	if t.opts.Traits.Samples && !t.opts.Traits.Compute || t.sharesPrograms() {
		return nil
	}
	var passes []*Pass
	var jobs []job[*optimise.Specialised]
	for i := range t.plan.Passes {
		pass := &t.plan.Passes[i]
		dispatch, ok := t.pixelDispatch(pass)
		if !ok {
			continue
		}
		v := variant{t.plan.Programs[pass.Program], t.known(pass)}
		passes = append(passes, pass)
		asDraw := func(p *shaders.Program, known optimise.Known) (*optimise.Specialised, error) {
			return optimise.AsDraw(p, known, dispatch)
		}
		jobs = append(jobs, variantJob(v, fmt.Sprint(dispatch), asDraw))
	}
	programs, err := t.cache.drawn.all(jobs)
	if err != nil {
		return err
	}
	for i, program := range programs {
		if pass := passes[i]; program != nil {
			pass.Work = pass.After[0].Work
			pass.After = pass.After[1:]
			t.useProgram(pass, program)
		}
	}
	return nil
}

// pixelDispatch describes a dispatch, if its buffer is then unpacked into a picture that it does not read.
func (t *tuner) pixelDispatch(pass *Pass) (d optimise.PixelDispatch, ok bool) {
	work, computes := pass.Work.(*Dispatch)
	if !computes || work.Indirect != nil || len(pass.After) == 0 || !t.isTunable(pass) {
		return d, false
	}
	unpack := &pass.After[0]
	if t.plan.Programs[unpack.Program] != unpackProgram() || !t.isTunable(unpack) {
		return d, false
	}
	program := t.plan.Programs[pass.Program]
	target := unpack.Targets()[0]
	size := t.levelDesc(target).Size()
	d.Size = [2]int{size.X, size.Y}
	for axis, groups := range work.Workgroups {
		d.Invocations[axis] = groups * program.Workgroup[axis]
	}
	d.Buffer = slices.IndexFunc(program.Resources, func(r shaders.Resource) bool { return r.Writes })
	if d.Buffer < 0 || pass.Bindings[d.Buffer] != unpack.Bindings[0] || size != t.plan.Nodes[pass.Node].Size {
		return d, false
	}
	fills := t.plan.boundBytes(unpack.Bindings[0]) == size.X*size.Y*pixelBytes
	return d, fills && !t.plan.readsTexture(pass, target.Texture)
}
