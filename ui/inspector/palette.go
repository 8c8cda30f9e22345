package inspector

import (
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/oklab"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui/widget"
)

const swatchWidth = 144

// The colour spaces of a palette, as its paletteMode numbers them.
const hsvMode, oklabMode = 1, 2

// swatches returns the colours of each of a parameter's choices that is one of the library's palettes.
func swatches(cat *effects.Catalog, p *effects.Param) []*image.RGBA {
	strips := make([]*image.RGBA, len(p.Choices))
	presets := p.Presets
	// A parameter that only uses the palette enum has the names but no colours. Take those from any palette parameter.
	for _, def := range cat.All() {
		for i := range def.Params {
			if presets == nil && p.Enum == effects.PaletteEnum {
				presets = def.Params[i].Presets
			}
		}
	}
	for i, choice := range p.Choices {
		waves := map[string]effects.Value{}
		for _, preset := range presets {
			if at := int(choice.Value.Num); at >= 0 && at < len(preset.Values) && preset.Values[at].IsSet() {
				waves[preset.Uniform] = preset.Values[at]
			}
		}
		if len(waves) > 0 && len(waves) == len(presets) {
			strips[i] = swatch(waves)
		}
	}
	return strips
}

// ramps returns a preview for each choice of a filter's palette, in which the filter is applied to a ramp from black
// to white. This is the only way to show palettes whose colours exist only in a shader.
func ramps(cat *effects.Catalog, def *effects.Definition, p *effects.Param) (requests []preview.Request) {
	if def.IsStarter() || !strings.EqualFold(p.UI.Label, "palette") {
		return nil
	}
	ramp := &graph.Node{ID: "ramp", Effect: "synth.colorRamp", Values: map[string]effects.Value{
		"angle":      effects.Number(0),
		"startColor": effects.Vector(0, 0, 0),
		"useMiddle":  effects.Bool(false),
		"endColor":   effects.Vector(1, 1, 1),
	}}
	for _, choice := range p.Choices {
		doc := graph.New()
		doc.Width, doc.Height = swatchWidth, 8
		doc.Output = "filter"
		doc.Nodes[ramp.ID] = ramp
		doc.Nodes[doc.Output] = &graph.Node{
			ID:     doc.Output,
			Effect: def.ID,
			Values: map[string]effects.Value{p.Name: choice.Value},
			Inputs: map[string]graph.Wire{effects.MainPort: {From: ramp.ID}},
		}
		requests = append(requests, preview.Request{Catalog: cat, Doc: doc, Size: image.Pt(doc.Width, doc.Height)})
	}
	return requests
}

// swatch draws a palette: a cosine wave for each channel.
func swatch(waves map[string]effects.Value) *image.RGBA {
	amp := waves["paletteAmp"].Vec
	freq := waves["paletteFreq"].Vec
	offset := waves["paletteOffset"].Vec
	phase := waves["palettePhase"].Vec
	strip := image.NewRGBA(image.Rect(0, 0, swatchWidth, 1))
	for x := range swatchWidth {
		var c [3]float64
		for i := range min(len(c), len(amp), len(freq), len(offset), len(phase)) {
			c[i] = min(max(offset[i]+amp[i]*math.Cos(2*math.Pi*(freq[i]*float64(x)/swatchWidth+phase[i])), 0), 1)
		}
		rgb := c[:]
		switch waves["paletteMode"].Num {
		case hsvMode:
			rgb = widget.FromHSV(c)
		case oklabMode:
			// Palettes give a and b these ranges.
			srgb := oklab.FromLab(c[0], 0.276-0.509*c[1], 0.198-0.509*c[2]).SRGB()
			rgb = srgb[:]
		}
		strip.SetRGBA(x, 0, color.RGBA(widget.Opaque(rgb)))
	}
	return strip
}
