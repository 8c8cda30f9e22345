package plan

import (
	"fmt"
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// buildGroups gives each group that is left its one program. The passes inside it then write what nothing reads.
func (t *tuner) buildGroups() error {
	var groups [][]*Pass
	for i, g := range t.groups {
		var passes []*Pass
		for _, part := range slices.Compact(slices.Sorted(slices.Values(g.parts))) {
			passes = append(passes, &t.plan.Passes[part])
		}
		for step := range t.plan.Passes[i].Steps() {
			if !g.into && !t.leftAlone(step) {
				groups = append(groups, append(passes[:len(passes)-1:len(passes)-1], step))
			}
			passes = passes[len(passes)-1:] // a step that completes the pass is alone
		}
	}
	jobs := make([]job[*optimise.Fused], len(groups))
	for i, passes := range groups {
		jobs[i] = t.fusion(passes)
	}
	results, err := t.cache.fused.all(jobs)
	for i := 0; i < len(groups) && err == nil; i++ {
		t.replace(groups[i], results[i])
	}
	return err
}

func (t *tuner) fusion(passes []*Pass) job[*optimise.Fused] {
	var j job[*optimise.Fused]
	parts := make([]optimise.Part, len(passes))
	for i, pass := range passes {
		part := optimise.Part{Program: t.plan.Programs[pass.Program]}
		if len(pass.Targets) > 0 {
			target := t.drawnTo(pass.Targets[0])
			part.Width, part.Height, part.Format = target.Width, target.Height, target.Format
		}
		for k, r := range part.Program.Resources {
			in := t.input(passes, r, pass.Bindings[k])
			in.KeepSampler = t.keepsSampler(pass, pass.Bindings[k])
			part.Inputs = append(part.Inputs, in)
		}
		parts[i], j.keep = part, append(j.keep, part.Program)
		j.key += fmt.Sprintf("%p %v %d %d %s;", part.Program, part.Inputs, part.Width, part.Height, part.Format)
	}
	formats := t.kernelFormats(passes[len(passes)-1])
	opts := optimise.Options{KernelFormats: formats, Truncates: t.opts.Traits.Truncates}
	j.key += fmt.Sprint(opts)
	j.run = func() (*optimise.Fused, error) { return optimise.Fuse(parts, opts) }
	return j
}

func (t *tuner) input(passes []*Pass, r shaders.Resource, b Binding) optimise.Input {
	var in optimise.Input
	if texture := &t.textures[b.Texture]; r.Kind == shaders.Texture && texture.Depth == 0 && texture.Levels == 1 {
		in.Width, in.Height = texture.Width, texture.Height
		if writers := t.writers[b.Texture]; len(writers) == 1 && t.groups[writers[0]].into {
			in.Fused, in.Part = true, slices.Index(passes, &t.plan.Passes[writers[0]])
		}
	}
	return in
}

// kernelFormats returns the formats of a pass's targets if it is to run as compute, and otherwise nil.
func (t *tuner) kernelFormats(pass *Pass) (formats []string) {
	if !t.opts.Traits.Compute || pass.Glimpse || t.factsOf(pass).Obstacle != "" || !t.coversOnce(pass) || len(pass.Targets) > 4 {
		return nil
	}
	for _, target := range pass.Targets {
		desc, first := t.drawnTo(target), t.drawnTo(pass.Targets[0])
		if !canStore(desc.Format) || desc.Width != first.Width || desc.Height != first.Height {
			return nil
		}
		formats = append(formats, desc.Format)
	}
	return formats
}

// drawnTo describes the one level of a texture that a target is.
func (t *tuner) drawnTo(target Target) TextureDesc {
	desc := t.textures[target.Texture].TextureDesc
	desc.Width, desc.Height = max(desc.Width>>target.Level, 1), max(desc.Height>>target.Level, 1)
	return desc
}

// canStore reports whether every adapter lets a compute pass store to that format.
func canStore(format string) bool {
	return optimise.CanEmulate(format) || format == "r32float" || format == "rg32float"
}

// replace puts a fused program in place of that of the last of its passes.
func (t *tuner) replace(passes []*Pass, fused *optimise.Fused) {
	pass := passes[len(passes)-1]
	from := func(o optimise.Origin) *Pass { return passes[o.Part] }
	var bindings []Binding
	for _, o := range fused.ResourceFrom {
		if o.Part == optimise.StoredTarget {
			target := pass.Targets[o.Index]
			bindings = append(bindings, Binding{Texture: target.Texture, Level: target.Level, Overwrites: true})
		} else {
			bindings = append(bindings, from(o).Bindings[o.Index])
		}
	}
	var uniforms []SlotID
	for _, o := range fused.FieldFrom {
		uniforms = append(uniforms, from(o).Uniforms[o.Index])
	}
	total := 0.0
	for _, part := range passes {
		total += t.factsOf(part).Cost + 1
	}
	for _, part := range passes {
		pass.Shares = append(pass.Shares, Share{part.Node, (t.factsOf(part).Cost + 1) / total})
	}
	if fused.Compute != "" && len(pass.Targets) > 0 {
		target, group := t.drawnTo(pass.Targets[0]), fused.Workgroup
		pass.Workgroups = [3]int{(target.Width + group[0] - 1) / group[0], (target.Height + group[1] - 1) / group[1], 1}
		pass.Targets, pass.Vertices = nil, 0
	}
	pass.Program, pass.Bindings, pass.Uniforms = t.program(fused.Program), bindings, uniforms
}
