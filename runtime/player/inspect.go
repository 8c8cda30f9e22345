package player

import (
	"cmp"
	"image"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/shaders"
)

// minTextureSide is the fewest pixels that a side of a texture's picture has, so that a thin texture can be seen.
const minTextureSide = 8

// addPasses asks for the textures, buffers, uniforms and time of each pass of the node in the passes pane.
func (f *frameViews) addPasses(pane view.Passes) {
	var indices []int
	for i := range f.plan.Passes {
		id := f.plan.Nodes[f.plan.Passes[i].Node].Path.Canvas()
		if id == pane.Node || strings.HasPrefix(string(id), string(pane.Node)+graph.PathSeparator) {
			indices = append(indices, i)
		}
	}
	reports := make([]PassReport, len(indices))
	for i, index := range indices {
		f.addPass(&reports[i], i, index, pane)
		f.addBuffers(&reports[i], index, pane)
	}
	f.receivers = append(f.receivers, func(*engine.Result) { f.status.Inspected = reports })
}

// addPass asks for the time, the uniforms and the textures of a pass, which has a number among the passes of its node
// and an index in the plan.
func (f *frameViews) addPass(report *PassReport, number, index int, pane view.Passes) {
	pass := &f.plan.Passes[index]
	program := f.plan.Programs[pass.Program]
	report.Name = pass.Name
	f.receivers = append(f.receivers, func(r *engine.Result) {
		if index < len(r.Times) {
			report.Time = r.Times[index]
		}
	})

	report.Uniforms = make([]UniformReport, len(pass.Uniforms))
	for i, slot := range pass.Uniforms {
		report.Uniforms[i].Name = program.Uniforms.Fields[i].Name
		f.addValue(slot, func(v effects.Value) { report.Uniforms[i].Value = v })
	}

	path := f.plan.Nodes[pass.Node].Path
	read := func(name string, id plan.TextureID) {
		size := pane.SizeOf(view.PassTexture{Pass: number, Index: len(report.Inputs)})
		before := plan.Watchpoint{Node: path, Texture: id, At: index, Optional: pass.Optional}
		f.addTexture(&report.Inputs, name, before, size, pane.Probe)
	}
	written := func(name string, id plan.TextureID) {
		size := pane.SizeOf(view.PassTexture{Pass: number, Written: true, Index: len(report.Outputs)})
		after := plan.Watchpoint{Node: path, Texture: id, At: index + 1, Optional: pass.Optional}
		f.addTexture(&report.Outputs, name, after, size, pane.Probe)
	}
	for i, resource := range program.Resources {
		switch resource.Kind {
		case shaders.Texture:
			read(resource.Name, pass.Bindings[i].Texture)
		case shaders.StorageTexture:
			written(resource.Name, pass.Bindings[i].Texture)
		}
	}
	for step := range pass.Steps() {
		for _, target := range step.Targets() {
			if target.Level == 0 {
				written(cmp.Or(target.Name, step.Name), target.Texture)
			}
		}
	}
}

// addTexture appends the texture at a watchpoint to a list, and asks for its picture.
func (f *frameViews) addTexture(
	list *[]TextureReport, name string, watchpoint plan.Watchpoint, box image.Point, probe view.Probe,
) {
	t := f.plan.Textures[watchpoint.Texture]
	i := len(*list)
	*list = append(*list, TextureReport{Name: name, Width: t.Width, Height: t.Height, Format: t.Format})
	if t.Depth > 0 || strings.HasSuffix(t.Format, "int") {
		return
	}
	region := view.Fit(image.Pt(t.Width, t.Height), box)
	width := max(int(float64(box.X)/region.Width), min(box.X, minTextureSide))
	height := max(int(float64(box.Y)/region.Height), min(box.Y, minTextureSide))
	picture := view.View{
		Watchpoint: watchpoint,
		Size:       image.Pt(width, height),
		Backdrop:   view.Checkerboard,
		Look:       view.Look{MarkInvalid: true},
		Ungraded:   true,
	}
	f.add(picture, func(p engine.Picture) { (*list)[i].Picture = p.RGBA() })
	if probe.On {
		f.add(picture.Texel(probe), func(p engine.Picture) { (*list)[i].Texel = new(p.Floats(0, 0)) })
	}
}
