package player

import (
	"cmp"
	"image"
	"strings"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// inspect asks for the textures and uniforms of each of a node's passes.
func (sh *shoot) inspect(scene *Scene) {
	p, id := sh.plan, scene.Inspect
	for i := range p.Passes {
		if p.Nodes[p.Passes[i].Node].ID == id {
			sh.passes = append(sh.passes, i)
		}
	}
	sh.reports = make([]PassReport, len(sh.passes))
	for r, i := range sh.passes {
		pass, report := &p.Passes[i], &sh.reports[r]
		program := p.Programs[pass.Program]
		report.Name, report.Uniforms = pass.Name, make([]UniformReport, len(pass.Uniforms))
		for j, slot := range pass.Uniforms {
			report.Uniforms[j].Name = program.Uniforms.Fields[j].Name
			sh.frame.Inspect, sh.values = append(sh.frame.Inspect, slot), append(sh.values, &report.Uniforms[j].Value)
		}
		before, after := plan.Tap{Node: id, At: i, Optional: pass.Optional}, plan.Tap{Node: id, At: i + 1, Optional: pass.Optional}
		for j, resource := range program.Resources {
			switch resource.Kind {
			case shaders.Texture:
				sh.report(&report.Inputs, resource.Name, pass.Bindings[j].Texture, before, scene)
			case shaders.StorageTexture:
				sh.report(&report.Outputs, resource.Name, pass.Bindings[j].Texture, after, scene)
			}
		}
		for step := range pass.Steps() {
			for _, target := range step.Targets {
				if target.Level == 0 {
					sh.report(&report.Outputs, cmp.Or(target.Name, step.Name), target.Texture, after, scene)
				}
			}
		}
	}
}

// report adds a texture to a list, and asks for its picture.
func (sh *shoot) report(list *[]TextureReport, name string, id plan.TextureID, tap plan.Tap, scene *Scene) {
	t, i, fit := sh.plan.Textures[id], len(*list), scene.InspectSize
	*list = append(*list, TextureReport{Name: name, Width: t.Width, Height: t.Height, Format: t.Format})
	if t.Depth > 0 || strings.HasSuffix(t.Format, "int") {
		return
	}
	tap.Texture = id
	region := engine.Fit(image.Pt(t.Width, t.Height), fit)
	size := image.Pt(max(int(float64(fit.X)/region.Width), min(fit.X, 8)), max(int(float64(fit.Y)/region.Height), min(fit.Y, 8)))
	sh.add(engine.View{Tap: tap, Size: size, Backdrop: engine.Checkerboard, Look: engine.Look{MarkInvalid: true}, Ungraded: true},
		func(p engine.Picture) { (*list)[i].Picture = p.RGBA() })
	if scene.InspectProbing {
		sh.add(probe(tap, scene.InspectProbe), func(p engine.Picture) { (*list)[i].Texel = new(p.Floats(0, 0)) })
	}
}
