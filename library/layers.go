package library

import (
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/library/builtin"
)

// layersDefinition returns the definition of effects.LayersID. Like a component it has no passes, since package graph
// replaces each of its nodes with other built-in effects.
var layersDefinition = sync.OnceValue(func() *effects.Definition {
	help, _ := builtin.FS.ReadFile("mixer/layers/" + effects.HelpFile) // Reading an embedded file cannot fail.
	return &effects.Definition{
		ID:          effects.LayersID,
		Name:        "Layers",
		Description: "Stacks any number of pictures, each with a blend mode, an opacity, a mask and a placement",
		Tags:        []string{"blend", "transform"},
		Keywords:    []string{"stack", "composite", "merge", "over", "collage", "picture in picture"},
		Help:        string(help),
		Builtin:     true,
		Interface: &effects.Interface{
			Inputs:  []effects.Port{{Name: effects.MainPort, Label: "background"}},
			Outputs: []effects.Port{{Label: "output"}},
		},
		DefaultProgram: `search synth, mixer

colorRamp()
  .layers(
    layer1: checker(scale: 4), mode1: softLight, zoom1: 0.6, angle1: 12, moveX1: -25,
    layer2: sdfShape(), zoom2: 0.8, moveX2: 35
  )
  .write(o0)

render(o0)
`,
	}
})
