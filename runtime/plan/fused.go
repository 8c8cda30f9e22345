package plan

import (
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// maxKernelTargets is the most storage textures that every adapter lets a compute pass write.
const maxKernelTargets = 4

// buildPrograms gives one program to each group that has not been absorbed. Nothing then reads what the other passes
// of the group write, so the next cull drops them.
func (f *fuser) buildPrograms() error {
	var groups [][]*Pass
	for i, g := range f.groups {
		if g.absorbed {
			continue
		}
		pass := &f.plan.Passes[i]
		if len(g.parts) == 1 && !f.opts.Traits.Samples {
			f.replaceByCopy(pass)
		}
		if f.isSpecialisable(pass) {
			groups = append(groups, f.partsOf(&g))
		}
		for j := range pass.After {
			if step := &pass.After[j]; f.isSpecialisable(step) {
				groups = append(groups, []*Pass{step})
			}
		}
	}
	jobs := make([]job[*optimise.Fused], len(groups))
	for i, passes := range groups {
		jobs[i] = f.fusionJob(passes)
	}
	results, err := f.cache.fused.all(jobs)
	if err != nil {
		return err
	}
	for i, passes := range groups {
		f.replaceProgram(passes, results[i])
	}
	return nil
}

// replaceByCopy turns a draw that only copies a texture into a copy, which the CPU driver does several times as
// fast. The GPU that was measured did not.
func (f *fuser) replaceByCopy(pass *Pass) {
	if !f.analysis(pass).Copies || !pass.coversTargets() || len(pass.Bindings) != 1 {
		return
	}
	from := pass.Bindings[0]
	target := pass.Targets()[0]
	source, desc := f.textures[from.Texture].TextureDesc, f.textures[target.Texture].TextureDesc
	desc.Storage = source.Storage
	if source != desc || !optimise.CanEmulate(desc.Format) {
		return
	}
	from.Level = 0
	pass.Work = &TextureCopy{Size: desc.Extent(0)}
	f.setCopyEnds(pass, [2]copyEnd{
		{name: f.plan.Programs[pass.Program].Resources[0].Name, Binding: from, isTexture: true},
		{name: target.Name, Binding: Binding{Texture: target.Texture, Overwrites: true}, isTexture: true},
	})
}

// partsOf returns the passes of a group, with its own last.
func (f *fuser) partsOf(g *group) (parts []*Pass) {
	for _, part := range g.distinctParts() {
		parts = append(parts, &f.plan.Passes[part])
	}
	return parts
}

// fusionJob returns the job that makes one program of some passes. The last pass is the one that remains.
func (f *fuser) fusionJob(passes []*Pass) job[*optimise.Fused] {
	var j job[*optimise.Fused]
	parts := make([]optimise.Part, len(passes))
	for i, pass := range passes {
		part := &parts[i]
		part.Program = f.plan.Programs[pass.Program]
		if targets := pass.Targets(); len(targets) > 0 {
			target := f.levelDesc(targets[0])
			part.Width = target.Width
			part.Height = target.Height
			part.Format = target.Format
		}
		for k, r := range part.Program.Resources {
			in := f.input(passes, r, pass.Bindings[k])
			in.KeepSampler = f.keepsSampler(pass, pass.Bindings[k])
			part.Inputs = append(part.Inputs, in)
		}
		j.programs = append(j.programs, part.Program)
		j.key += fmt.Sprintf("%p %v %d %d %s;", part.Program, part.Inputs, part.Width, part.Height, part.Format)
	}
	opts := optimise.Options{KernelFormats: f.kernelFormats(passes[len(passes)-1]), Truncates: f.opts.Traits.Truncates}
	j.key += fmt.Sprint(opts)
	j.run = func() (*optimise.Fused, error) { return optimise.Fuse(parts, opts) }
	return j
}

// input describes one resource of a pass that is fused with some others.
func (f *fuser) input(passes []*Pass, r shaders.Resource, b Binding) optimise.Input {
	texture := &f.textures[b.Texture]
	if r.Kind != shaders.Texture || !texture.hasPlannedSize() || texture.Levels != 1 {
		return optimise.Input{}
	}
	in := optimise.Input{Width: texture.Width, Height: texture.Height}
	in.PrefersSamples = !f.opts.Traits.Samples && optimise.CanEmulate(texture.Format) && texture.isPicture()
	if writers := f.writers[b.Texture]; len(writers) == 1 && f.groups[writers[0]].absorbed {
		in.Fused = true
		in.Part = slices.Index(passes, &f.plan.Passes[writers[0]])
	}
	return in
}

// kernelFormats returns the formats of a draw's targets if the draw is to run as compute. Otherwise it returns nil.
func (f *fuser) kernelFormats(step *Pass) (formats []string) {
	targets := step.Targets()
	if !f.opts.Traits.Compute || step.Thumbnail || len(targets) > maxKernelTargets ||
		f.analysis(step).Obstacle != "" || !f.isPlainDraw(step) {
		return nil
	}
	for _, target := range targets {
		desc := f.levelDesc(target)
		if !canStore(desc.Format) || desc.Size() != f.levelDesc(targets[0]).Size() {
			return nil
		}
		formats = append(formats, desc.Format)
	}
	return formats
}

// canStore reports whether every adapter lets a compute pass store to that format.
func canStore(format string) bool {
	return optimise.CanEmulate(format) || format == "r32float" || format == "rg32float"
}

// replaceProgram gives the last of some passes the program that does the work of them all.
func (f *fuser) replaceProgram(passes []*Pass, fused *optimise.Fused) {
	pass := passes[len(passes)-1]
	targets := pass.Targets()
	bindings := make([]Binding, len(fused.ResourceFrom))
	for i, from := range fused.ResourceFrom {
		switch from.Part {
		case optimise.NearestSampler:
			bindings[i] = Binding{Wrap: effects.Clamp}
		case optimise.Columns:
			bindings[i] = Binding{Texture: f.ramp(image.Pt(from.Index, 1)), Level: AllLevels}
		case optimise.Rows:
			bindings[i] = Binding{Texture: f.ramp(image.Pt(1, from.Index)), Level: AllLevels}
		case optimise.StoredTarget:
			target := targets[from.Index]
			bindings[i] = Binding{Texture: target.Texture, Level: target.Level, Overwrites: true}
		default:
			bindings[i] = passes[from.Part].Bindings[from.Index]
		}
	}
	uniforms := make([]SlotID, len(fused.FieldFrom))
	for i, from := range fused.FieldFrom {
		uniforms[i] = passes[from.Part].Uniforms[from.Index]
	}
	pass.Shares = f.shares(passes)
	if fused.Compute != "" && len(targets) > 0 {
		target := f.levelDesc(targets[0])
		across := ceilDiv(target.Width, fused.Workgroup[0])
		down := ceilDiv(target.Height, fused.Workgroup[1])
		pass.Work = &Dispatch{Workgroups: [3]int{across, down, 1}}
	}
	pass.Program = f.programID(fused.Program)
	pass.Bindings = bindings
	pass.Uniforms = uniforms
}

// ramp returns a texture of one row or one column, in which each texel holds its own index.
func (f *fuser) ramp(size image.Point) TextureID {
	if id, made := f.ramps[size]; made {
		return id
	}
	indices := make([]float32, size.X*size.Y)
	for i := range indices {
		indices[i] = float32(i)
	}
	f.ramps[size] = f.newTexture(Texture{
		TextureDesc: TextureDesc{Width: size.X, Height: size.Y, Format: "r32float", Levels: 1},
		Lifetime:    Kept, Key: StateKey{Name: fmt.Sprintf("ramp %dx%d", size.X, size.Y)}, Texels: indices,
	})
	return f.ramps[size]
}

// shares divides the cost of a fused pass among its parts.
func (f *fuser) shares(parts []*Pass) []Share {
	shares := make([]Share, len(parts))
	total := 0.0
	for i, part := range parts {
		shares[i] = Share{Node: part.Node, Fraction: f.analysis(part).Cost + 1}
		total += shares[i].Fraction
	}
	for i := range shares {
		shares[i].Fraction /= total
	}
	return shares
}
