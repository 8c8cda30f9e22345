// Mirror is Weft with one more node, written in Go, which reads the picture that it draws over.
package main

import (
	"github.com/weft/weft/app"
	"github.com/weft/weft/runtime/pass"
)

const shader = `
@group(0) @binding(0) var sceneColor: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let width = f32(textureDimensions(sceneColor).x);
    return textureLoad(sceneColor, vec2i(vec2f(min(position.x, width - position.x), position.y)), 0);
}`

func mirror() []pass.Step {
	var pipeline *pass.Pipeline
	return []pass.Step{pass.Definition{
		Label: "mirror",
		Reads: pass.ColorSnapshot, // Weft copies the picture to sceneColor before Draw.
		Init: func(d *pass.Device) (err error) {
			pipeline, err = d.NewPipeline(pass.PipelineDesc{WGSL: shader, Blend: pass.Replaces})
			return err
		},
		Draw: func(c *pass.Context) { c.Draw(pipeline, pass.Call{}) },
	}}
}

func main() {
	pass.Add(pass.Effect{ID: "user.mirrorLeft", Name: "Mirror left", New: mirror, Stateless: true})
	app.Main()
}
