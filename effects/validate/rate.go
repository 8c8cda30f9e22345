package validate

import "github.com/weft/weft/effects"

// rate reads rateOf, which declares that a parameter is a speed.
func (c *checker) rate(f field, p *effects.Param) {
	p.RateOf = c.name(f.get("rateOf"))
	switch {
	case p.RateOf == "":
	case p.Type != effects.TypeFloat && p.Type != effects.TypeInt || p.Define != "":
		c.fault(f.get("rateOf"), "misplaced-field", "remove it", "only a number that is a uniform can be a speed")
	case p.RateOf == p.Uniform:
		c.fault(f.get("rateOf"), "bad-value", `write rateOf: "time"`, "a speed cannot be its own time")
	}
	for i := range c.def.Params {
		if other := &c.def.Params[i]; p.RateOf != "" && other.RateOf == p.RateOf {
			const hint = "give each speed a time of its own, and map that name to time in the pass's uniforms"
			c.fault(f.get("rateOf"), "duplicate-name", hint, "%q is also a speed of %q", other.Name, p.RateOf)
		}
	}
}
