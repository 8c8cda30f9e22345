package plan

import (
	"fmt"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// dropUnreadTargets takes from each draw the targets that nothing reads, such as geometry that no later node needs.
func (t *tuner) dropUnreadTargets() error {
	readers := t.plan.readers(len(t.textures))
	watched := t.watchedTextures()
	var passes []*Pass
	var keptTargets [][]int
	var jobs []job[*optimise.Specialised]
	for i := range t.plan.Passes {
		pass := &t.plan.Passes[i]
		program := t.plan.Programs[pass.Program]
		targets := pass.Targets()
		if len(targets) < 2 || len(targets) != program.Targets || !t.isTunable(pass) {
			continue
		}
		var kept []int
		for k, target := range targets {
			if id := target.Texture; len(readers[id]) > 0 || watched[id] || t.textures[id].Lifetime != Transient {
				kept = append(kept, k)
			}
		}
		if len(kept) == 0 || len(kept) == len(targets) {
			continue
		}
		passes = append(passes, pass)
		keptTargets = append(keptTargets, kept)
		jobs = append(jobs, job[*optimise.Specialised]{
			key:      fmt.Sprintf("%p %v", program, kept),
			programs: []*shaders.Program{program},
			run:      func() (*optimise.Specialised, error) { return optimise.KeepTargets(program, kept) },
		})
	}
	results, err := t.cache.narrowed.all(jobs)
	if err != nil {
		return err
	}
	for i, result := range results {
		if result != nil {
			draw := passes[i].Work.(*Draw)
			draw.Targets = pick(draw.Targets, keptTargets[i])
			t.useProgram(passes[i], result)
		}
	}
	return nil
}
