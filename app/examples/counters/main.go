// Counters renders a project in its own process with two compute passes. One clears a buffer of counters in
// every frame, and the next counts into it how many pixels have each lightness.
//
//	go run ./app/examples/counters [FILE]
package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"os"

	"github.com/weft/weft/app/render"
	"github.com/weft/weft/runtime/pass"
)

const shader = `
#include <color>
@group(0) @binding(0) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(1) var sceneColor: texture_2d<f32>;

@compute @workgroup_size(64)
fn clear(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&counts) {
        atomicStore(&counts[id.x], 0u);
    }
}

@compute @workgroup_size(8, 8)
fn count(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(sceneColor)) {
        let bins = arrayLength(&counts);
        atomicAdd(&counts[min(u32(luma(textureLoad(sceneColor, id.xy, 0).rgb) * f32(bins)), bins - 1u)], 1u);
    }
}`

const bins = 8

type counters struct{ buffer *pass.Buffer }

func (k *counters) clear() pass.Compute {
	var pipeline *pass.Pipeline
	return pass.Compute{
		Label: "clear counters",
		Init: func(d *pass.Device) (err error) {
			k.buffer, err = d.NewBuffer(4 * bins)
			if err != nil {
				return err
			}
			pipeline, err = d.NewPipeline(pass.PipelineDesc{WGSL: shader, EntryPoint: "clear"})
			return err
		},
		Dispatch: func(c *pass.Context) {
			pipeline.Bind("counts", k.buffer)
			c.Dispatch(pipeline, (bins+63)/64, 1, 1)
		},
	}
}

func (k *counters) count() pass.Compute {
	var pipeline *pass.Pipeline
	return pass.Compute{
		Label: "count", Reads: pass.ColorSnapshot,
		Init: func(d *pass.Device) (err error) {
			pipeline, err = d.NewPipeline(pass.PipelineDesc{WGSL: shader, EntryPoint: "count"})
			return err
		},
		Dispatch: func(c *pass.Context) {
			pipeline.Bind("counts", k.buffer)
			c.Dispatch(pipeline, (c.Size.X+7)/8, (c.Size.Y+7)/8, 1)
		},
	}
}

func run(path string, out io.Writer) error {
	project, err := render.Open(path, render.Options{Size: image.Pt(160, 90)})
	if err != nil {
		return err
	}
	defer project.Close()
	var k counters
	clearing, clearErr := project.Passes().Register(k.clear())
	counting, countErr := project.Passes().Register(k.count())
	if err := errors.Join(clearErr, countErr); err != nil {
		return err
	}
	counts := make([]uint32, bins)
	for frame := range 3 {
		if _, err := project.Frame(frame, clearing, counting); err != nil {
			return err
		}
		if err := k.buffer.Read(pass.Bytes(counts)); err != nil {
			return err
		}
		fmt.Fprintln(out, "frame", frame, counts)
	}
	return nil
}

func main() {
	path := "" // the built-in example
	if len(os.Args) > 1 {
		path = os.Args[1]
	}
	if err := run(path, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
