package plan

import (
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/optimise"
)

// tabulate gives moving passes small ones that draw their tables, and reports whether it added any.
func (t *tuner) tabulate() (bool, error) {
	indices, splits, err := rework(t, &t.cache.tabulated, optimise.Tabulate, func(pass *Pass) bool {
		// What a repeated pass reads may change from one run to the next.
		runsOnce := pass.Repeat == 1 && pass.RepeatBy == 0
		return runsOnce && t.isSplittable(pass) && t.analysisOf(pass).Cost >= optimise.MinTabulatedCost
	})
	if err != nil {
		return false, err
	}
	before := map[int][]Pass{}
	for i, split := range splits {
		if pass := &t.plan.Passes[indices[i]]; split != nil {
			before[indices[i]] = t.split(pass, split, "table", pass.Bindings)
		}
	}
	t.insertPasses(before)
	return len(before) > 0, nil
}

// unroll writes out the loops of the moving passes.
func (t *tuner) unroll() error {
	indices, programs, err := rework(t, &t.cache.unrolled, optimise.Unroll, func(pass *Pass) bool {
		return t.runsEveryFrame(pass) && t.analysisOf(pass).Unrollable && !t.known(pass).Exact
	})
	if err != nil {
		return err
	}
	for i, program := range programs {
		t.useProgram(&t.plan.Passes[indices[i]], program)
	}
	return nil
}

// rework applies a step of the optimiser to the programs of the chosen passes. It returns the indices of those passes,
// and the results.
func rework[T any](
	t *tuner, cache *memo[T], step func(*shaders.Program, optimise.Known) (T, error), chosen func(*Pass) bool,
) ([]int, []T, error) {
	var indices []int
	var jobs []job[T]
	for i := range t.plan.Passes {
		pass := &t.plan.Passes[i]
		if !chosen(pass) {
			continue
		}
		v := variant{t.plan.Programs[pass.Program], t.known(pass)}
		indices = append(indices, i)
		jobs = append(jobs, variantJob(v, "", step))
	}
	results, err := cache.all(jobs)
	return indices, results, err
}
