package validate

import (
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/effects/tree"
)

// limits reads a parameter's hard limits, which are two numbers of which either may be null. A built-in effect runs
// on no other host, so the DSL need not clamp its numbers as those do.
func (c *checker) limits(f field, p *effects.Param) {
	switch {
	case !f.given():
		if c.job.Builtin {
			soften(p)
		}
		return
	case !f.is(tree.Array) || len(f.Children) != 2:
		c.mismatch(f, "the least and the greatest value, with null for no limit, such as [0, null]")
		return
	}
	var ends []effects.Value
	for item := range c.items(f) {
		ends = append(ends, c.bound(item, p))
	}
	p.Soft = true
	p.LimitMin, p.LimitMax = ends[0], ends[1]
	c.ordered(f, p.LimitMin, p.LimitMax)
	for i := range max(p.Type.Components(), 1) {
		least, most := p.Limits(i)
		if p.Min.Component(i, least) < least || p.Max.Component(i, most) > most {
			c.warn(f, "bad-value", "widen the limits, or narrow min and max", "do not reach to min and max")
			return
		}
	}
}

// soften makes a parameter Soft without changing its limits.
func soften(p *effects.Param) {
	if least, most := p.Limits(0); !math.IsInf(least, 0) || !math.IsInf(most, 0) {
		p.LimitMin, p.LimitMax = p.Min, p.Max
	}
	p.Soft = true
}

// limitSizes makes the range of a parameter its hard limits if it sizes a texture or a buffer, or counts repeats,
// vertices or threads. Limits that the definition declares stay.
func (c *checker) limitSizes(globals field) {
	for pass, name := range chain.Controls(&c.def) {
		if pass != nil {
			if mapped, ok := effects.Lookup(pass.Uniforms, name); ok {
				name = chain.UniformFor(&c.def, mapped)
			}
		}
		if p := c.paramForUniform(name); p != nil && !globals.get(p.Name).has("limits") {
			p.LimitMin, p.LimitMax = p.Min, p.Max
		}
	}
}
