package optimise

// maxCopyCost is the largest Analysis.Cost of a program that is examined for being a copy.
const maxCopyCost = 2 * ReadCost

// isCopy reports whether a program that s has made gives each pixel its own texel of a texture, unchanged.
func (s *specialiser) isCopy(p *Specialised) bool {
	if p.Cost > maxCopyCost || p.Obstacle != "" || p.Targets != 1 || s.target.pixel == nil {
		return false
	}
	shader := *p.IR()
	shader.Main = shader.Main.Clone()
	x := newExecutor(s, &shader, 0)
	colour := x.function(shader.Main, x.fragmentInputs(shader.Main, s.target.size))
	for i, t := range colour {
		if t.op == nil || !isOwnTexelRead(t.op) || t.component != i || t.inputs[0] != colour[0].inputs[0] {
			return false
		}
	}
	return len(colour) == vec4f.Scalars
}
