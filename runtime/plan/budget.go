package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft/weft/shaders"
)

// Budget limits the shaders of a tuned plan, each of which takes time to compile and memory to hold. What it allows
// depends only on the graph, so a still picture has the same plan as a video.
type Budget struct {
	// Nodes is the size of the largest graph in which each pass gets a program of its own, and is fused wherever that
	// pays. In a larger graph, passes share their programs.
	Nodes int
	// Fusing is how much compiling a larger graph may spend on fused programs, in operations of shader code. It may
	// also spend a share of what its other programs take.
	Fusing int
}

var (
	// defaultBudget is for renders, in which the first frame waits for every shader.
	defaultBudget = Budget{Nodes: 100, Fusing: 2_000}
	// BackgroundBudget is for a plan that is compiled while another one plays.
	BackgroundBudget = Budget{Nodes: 250, Fusing: 12_000}
	// Unlimited tunes a graph of any size in full.
	Unlimited = Budget{Nodes: math.MaxInt}
)

const (
	// programOverhead is what compiling any program takes, in operations of shader code.
	programOverhead = 400
	// fusingShare divides what the unfused programs take to compile, to give what fusing may add.
	fusingShare = 8
)

func (t *tuner) budget() Budget { return cmp.Or(t.opts.Tune.Budget, defaultBudget) }

// sharesPrograms reports whether the graph is too large for each pass to have a program of its own.
func (t *tuner) sharesPrograms() bool { return len(t.plan.Nodes) > t.budget().Nodes }

// candidate is a fused program, with all the groups that would run it.
type candidate struct {
	groups []*group
	cost   int // of compiling it
	saved  int // the passes that it saves in each frame
}

// candidates lists the programs that the groups of several passes need, from the best value for its cost.
func (f *fuser) candidates() []*candidate {
	var all []*candidate
	byKey := map[string]*candidate{}
	for i := range f.groups {
		g := &f.groups[i]
		if g.absorbed || len(g.parts) == 1 {
			continue
		}
		key := f.fusionJob(f.partsOf(g)).key
		if byKey[key] == nil {
			byKey[key] = &candidate{cost: programOverhead + g.size}
			all = append(all, byKey[key])
		}
		c := byKey[key]
		c.groups = append(c.groups, g)
		if !f.plan.Passes[i].Still {
			c.saved += len(g.parts) - 1
		}
	}
	slices.SortStableFunc(all, func(a, b *candidate) int { return cmp.Compare(b.saved*a.cost, a.saved*b.cost) })
	return all
}

// affordableParts chooses the groups whose programs the budget pays for. It returns, by pass, whether the pass may be
// fused into its readers. A program that runs only as a part of others is never compiled, so its cost is given back.
func (f *fuser) affordableParts() []bool {
	programOf := func(pass int) *shaders.Program { return f.plan.Programs[f.plan.Passes[pass].Program] }
	costOf := func(p *shaders.Program) int { return programOverhead + f.analyses[p].Size }
	uses := map[*shaders.Program]int{} // by the passes that are in no chosen group
	for i := range f.groups {
		uses[programOf(i)]++
	}
	left := f.budget().Fusing
	for program := range uses {
		left += costOf(program) / fusingShare
	}
	affordable := make([]bool, len(f.groups))
	for _, c := range f.candidates() {
		taken := map[*shaders.Program]int{}
		for _, g := range c.groups {
			for _, part := range g.distinctParts() {
				taken[programOf(part)]++
			}
		}
		cost := c.cost
		for program, count := range taken {
			if count == uses[program] {
				cost -= costOf(program)
			}
		}
		if cost > left || cost > 0 && c.saved == 0 {
			continue
		}
		left -= cost
		for program, count := range taken {
			uses[program] -= count
		}
		for _, g := range c.groups {
			for _, part := range g.parts[1:] {
				affordable[part] = true
			}
		}
	}
	return affordable
}
