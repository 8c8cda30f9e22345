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
	calls := newRandomCalls(cat, nodes)
	var text strings.Builder
	text.WriteString(largeHeader)
	for chain := range nodes / 10 {
		text.WriteString(calls.chain(8))
		if chain == 0 {
			text.WriteString(".negative().write(o0)\n")
		} else {
			text.WriteString(".blend(tex: read(o0), opacity: 0.5).write(o0)\n")
		}
	}
	return text.String() + "render(o0)\n"
}

// LongProgram is like LargeProgram, but all its nodes are in one chain.
func LongProgram(cat *effects.Catalog, nodes int) string {
	return largeHeader + newRandomCalls(cat, nodes).chain(nodes-1) + ".write(o0)\nrender(o0)\n"
}

// TreeProgram is like LargeProgram, but its 128 chains are blended in pairs, and so are the results of those blends.
func TreeProgram(cat *effects.Catalog, nodes int) string {
	const depth = 7
	calls := newRandomCalls(cat, nodes)
	var tree func(level int) string // It leaves its last chain open, and uses only the surfaces above its level.
	tree = func(level int) string {
		if level == depth {
			return calls.chain(max(nodes>>depth-1, 0))
		}
		const format = "%s.write(o%d)\n%s.blend(tex: read(o%[2]d), opacity: 0.5)"
		return fmt.Sprintf(format, tree(level+1), level, tree(level+1))
	}
	return largeHeader + tree(0) + ".write(o0)\nrender(o0)\n"
}

const largeHeader = "search synth, filter, mixer\n"

// randomCalls writes calls of built-in effects, with values near their defaults.
type randomCalls struct {
	catalog *effects.Catalog
	random  *rand.Rand
}

func newRandomCalls(cat *effects.Catalog, seed int) randomCalls {
	return randomCalls{cat, rand.New(rand.NewPCG(1, uint64(seed)))}
}

// chain returns a generator that is followed by a number of filters.
func (c randomCalls) chain(filters int) string {
	calls := []string{c.call("synth", "fractalNoise", "plasma", "checker", "stripes", "dots")}
	for range filters {
		calls = append(calls, c.call("filter", "exposure", "hueSaturation", "levels", "liftGammaGain",
			"whiteBalance", "twirl", "ripple", "colorFringe", "crispen", "posterTones"))
	}
	return strings.Join(calls, ".")
}

// call returns a call of one of some effects.
func (c randomCalls) call(namespace string, names ...string) string {
	name := names[c.random.IntN(len(names))]
	def, _ := c.catalog.Lookup(effects.ID(namespace + "." + name))
	var arguments []string
	for _, p := range def.Params {
		if p.Type == effects.TypeFloat && c.random.IntN(2) == 0 {
			far := p.Min.Num + c.random.Float64()*(p.Max.Num-p.Min.Num)
			arguments = append(arguments, fmt.Sprintf("%s: %.3f", p.Name, 0.8*p.Default.Num+0.2*far))
		}
	}
	return name + "(" + strings.Join(arguments, ", ") + ")"
}
