package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// maxInvariantMemory is the number of bytes that a plan may spend on the invariants of its moving passes.
const maxInvariantMemory = 256 << 20

// hoisting is a pass whose invariants could be drawn once.
type hoisting struct {
	*optimise.Split
	pass  int
	still []bool // by resource
}

// bytes returns the memory that the invariants take.
func (h hoisting) bytes() (bytes int64) {
	for _, texture := range h.Textures {
		bytes += describe(texture).Bytes()
	}
	return bytes
}

// hoist gives moving passes still ones that draw their invariants, and reports whether it added any. The list gives,
// for each texture, the passes that write it.
func (t *tuner) hoist(writers [][]int) (bool, error) {
	candidates, err := t.hoistings(writers)
	if err != nil {
		return false, err
	}
	worth := func(h hoisting) float64 { return h.Saving / float64(len(h.Textures)) }
	slices.SortStableFunc(candidates, func(a, b hoisting) int { return cmp.Compare(worth(b), worth(a)) })
	before := map[int][]Pass{}
	left := int64(maxInvariantMemory)
	for _, h := range candidates {
		if bytes := h.bytes(); bytes <= left {
			left -= bytes
			pass := &t.plan.Passes[h.pass]
			before[h.pass] = t.split(pass, h.Split, "invariants", t.stillBindings(pass, h.still))
		}
	}
	t.insertPasses(before)
	return len(before) > 0, nil
}

// hoistings lists the passes whose invariants cost more to compute than to read.
func (t *tuner) hoistings(writers [][]int) ([]hoisting, error) {
	var found []hoisting
	var jobs []job[*optimise.Split]
	for i := range t.plan.Passes {
		pass := &t.plan.Passes[i]
		if !t.isHoistable(pass) {
			continue
		}
		program := t.plan.Programs[pass.Program]
		still := make([]bool, len(program.Resources))
		for k, r := range program.Resources {
			still[k] = r.Kind != shaders.Texture || t.isStillAt(pass.Bindings[k].Texture, i, writers)
		}
		v := variant{program, t.known(pass)}
		found = append(found, hoisting{pass: i, still: still})
		hoist := func(p *shaders.Program, known optimise.Known) (*optimise.Split, error) {
			return optimise.Hoist(p, known, still)
		}
		jobs = append(jobs, variantJob(v, fmt.Sprint(still), hoist))
	}
	results, err := t.cache.hoisted.all(jobs)
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		found[i].Split = result
	}
	return slices.DeleteFunc(found, func(h hoisting) bool { return h.Split == nil }), nil
}

// isHoistable reports whether a pass is a plain draw that runs in every frame, and costs enough to have invariants.
func (t *tuner) isHoistable(pass *Pass) bool {
	return t.isSplittable(pass) && t.analysisOf(pass).Cost >= optimise.MinHoistedCost
}

// isStillAt reports whether a pass finds the same contents in a texture in every frame.
func (t *tuner) isStillAt(id TextureID, pass int, writers [][]int) bool {
	changes := func(writer int) bool { return writer >= pass || !t.plan.Passes[writer].Still }
	return !t.changesByItself(id) && !slices.ContainsFunc(writers[id], changes)
}

// stillBindings returns the bindings for the writers of a pass's invariants. A writer asks a moving texture only for
// its size, so a blank one serves as well.
func (t *tuner) stillBindings(pass *Pass, still []bool) []Binding {
	bindings := slices.Clone(pass.Bindings)
	for i := range bindings {
		if b := &bindings[i]; !still[i] {
			*b = Binding{Texture: t.blank(t.textures[b.Texture].TextureDesc), Level: b.Level}
		}
	}
	return bindings
}
