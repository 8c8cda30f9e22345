package enginetest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/weft/weft/effects"
)

// LargeProgram returns a DSL program of built-in effects, each with values of its own. It has a chain for every ten
// nodes, and each chain is blended with those before it. Equal arguments give equal programs.
func LargeProgram(cat *effects.Catalog, nodes int) string {
	random := rand.New(rand.NewPCG(1, uint64(nodes)))
	call := func(namespace string, names ...string) string {
		name := names[random.IntN(len(names))]
		def, _ := cat.Lookup(effects.ID(namespace + "." + name))
		var arguments []string
		for _, p := range def.Params {
			if p.Type == effects.TypeFloat && random.IntN(2) == 0 {
				far := p.Min.Num + random.Float64()*(p.Max.Num-p.Min.Num)
				arguments = append(arguments, fmt.Sprintf("%s: %.3f", p.Name, 0.8*p.Default.Num+0.2*far))
			}
		}
		return name + "(" + strings.Join(arguments, ", ") + ")"
	}
	var text strings.Builder
	text.WriteString("search synth, filter, mixer\n")
	for chain := range nodes / 10 {
		text.WriteString(call("synth", "fractalNoise", "plasma", "checker", "stripes", "dots"))
		for range 8 {
			text.WriteString("." + call("filter", "exposure", "hueSaturation", "levels", "liftGammaGain",
				"whiteBalance", "twirl", "ripple", "colorFringe", "crispen", "posterTones"))
		}
		if chain == 0 {
			text.WriteString(".negative().write(o0)\n")
		} else {
			text.WriteString(".blend(tex: read(o0), opacity: 0.5).write(o0)\n")
		}
	}
	return text.String() + "render(o0)\n"
}
