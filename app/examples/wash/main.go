// Wash is Weft with one more node, written in Go: a wash of colour over the picture.
//
//	go run ./app/examples/wash app/examples/wash/wash.dsl
//	go run ./app/examples/wash render app/examples/wash/wash.dsl -o wash.png
package main

import (
	"github.com/weft/weft/app"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/pass"
)

// The uniforms take the node's parameters by name.
const shader = `
@group(0) @binding(0) var<uniform> color: vec3f;
@group(0) @binding(1) var<uniform> opacity: f32;

@fragment
fn main() -> @location(0) vec4f {
    return vec4f(color, 1) * opacity;
}`

func wash() []pass.Step {
	var pipeline *pass.Pipeline
	return []pass.Step{pass.Definition{
		Label: "wash",
		Init: func(d *pass.Device) (err error) {
			pipeline, err = d.NewPipeline(pass.PipelineDesc{WGSL: shader, Blend: pass.Covers})
			return err
		},
		Draw: func(c *pass.Context) { c.Draw(pipeline, pass.Call{}) },
	}}
}

func init() {
	pass.Add(pass.Effect{
		ID: "user.wash", Name: "Wash", Description: "Lays a translucent colour over the picture",
		Params: []effects.Param{pass.Color("color", 0.4, 0, 0.8), pass.Slider("opacity", 0.3, 0, 1)},
		New:    wash, Stateless: true,
	})
}

func main() { app.Main() }
