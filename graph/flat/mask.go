package flat

import (
	"strings"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/shaders"
)

// A filter that uses its mask is followed by one more flat node, which mixes the filter's result with its input.
// That node reads its parameters from the filter's, and everything that read the filter reads that node instead.

const maskSource = `#include <channel>

struct Uniforms {
    resolution: vec2f,
    filterMix: f32,
    filterHasMask: i32,
    filterMaskChannel: i32,
    filterMaskInvert: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var unmasked: texture_2d<f32>;
@group(0) @binding(3) var mask: texture_2d<f32>;
@group(0) @binding(4) var texSampler: sampler;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let uv = position.xy / u.resolution;
    let level = saturate(channelOf(textureSampleLevel(mask, texSampler, uv, 0.0), u.filterMaskChannel));
    let shown = select(1.0, select(level, 1.0 - level, u.filterMaskInvert != 0), u.filterHasMask != 0);
    let filtered = textureLoad(inputTex, vec2i(position.xy), 0);
    let original = textureSampleLevel(unmasked, texSampler, uv, 0.0);
    let share = shown * saturate(u.filterMix);
    return original * (1.0 - share) + filtered * share;
}
`

// maskDefinition returns the effect of the node that follows a masked filter. Its uniforms have names that no effect
// is likely to read, because later effects on the chain inherit them.
var maskDefinition = sync.OnceValue(func() *effects.Definition {
	const name = "mask"
	def := &effects.Definition{
		ID:       "io.mask",
		Name:     "Mask",
		Builtin:  true,
		Programs: map[string]effects.Program{name: {Source: shaders.Source{File: "mask.wgsl", Text: maskSource}}},
		Passes: []effects.Pass{{
			Name:    name,
			Program: name,
			Repeat:  1,
			Inputs: []effects.Binding{
				{Key: effects.InputTex, Value: effects.InputTex},
				{Key: "unmasked", Value: graph.UnmaskedPort},
				{Key: "mask", Value: effects.MaskPort},
			},
			Outputs: []effects.Binding{{Key: "color", Value: effects.OutputTex}},
		}},
	}
	for _, p := range effects.MaskParams() {
		p.Uniform = "filterM" + strings.TrimPrefix(p.Name, "_m")
		if p.IsPort() {
			unmasked := p
			unmasked.Name = graph.UnmaskedPort
			def.Params = append(def.Params, unmasked)
			p.ColorModeUniform = "filterHasMask"
		}
		def.Params = append(def.Params, p)
	}
	return def
})

func (l *lowerer) isMasked(source *graph.Node) bool {
	return source != nil && source.IsMasked(l.cat) && !l.opts.Disabled[source.ID]
}

// resultOf returns the path of the flat node that gives the result of a node of the document.
func (l *lowerer) resultOf(id graph.NodeID) Path {
	if l.isMasked(l.doc.Nodes[id]) {
		return PathOf(id) + copyMark + "mask"
	}
	return PathOf(id)
}

// maskAfter returns the node that follows n, which has been lowered from a masked node.
func (l *lowerer) maskAfter(n *Node, source *graph.Node) Node {
	mask := *n
	mask.Path = l.resultOf(source.ID)
	mask.Def = maskDefinition()
	mask.Effect = mask.Def.ID
	mask.Resolution = graph.Resolution{Mode: graph.InputSize}
	mask.Faults = nil
	mask.Placeholder = false
	mask.Inputs = []Input{{Name: effects.MainPort, From: Outlet{n.Path, ChainPort}, Continues: true}}
	original := effects.MainPort
	if def, _ := l.cat.Lookup(source.Effect); def.Interface != nil {
		original = graph.UnmaskedPort
	}
	for name, port := range map[string]string{graph.UnmaskedPort: original, effects.MaskPort: effects.MaskPort} {
		if input, ok := l.input(&mask, name, source.Inputs[port]); ok {
			mask.Inputs = append(mask.Inputs, input)
		}
	}
	sortInputs(mask.Inputs)
	return mask
}
