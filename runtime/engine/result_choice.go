package engine

import (
	"cmp"
	"slices"
)

const (
	// leastSpacing is the fewest passes between two milestones.
	leastSpacing = 16
	// joinFactor is how many times as readily a result becomes a milestone where branches join. Every edit of another
	// branch needs that one.
	joinFactor = 4
)

// resultChoice chooses the results that are worth keeping after a frame. There are two kinds.
//
// The frontier is the results that have not changed since the last frame, and that something changed reads. With them,
// the next step of a drag draws only what follows the dragged node.
//
// Milestones are spread evenly over the graph, so that an edit of any other node finds results near it.
type resultChoice struct {
	*loadedPlan
	cache *resultCache
	// speculates allows results that are new in this frame. While playing, most of those never come again.
	speculates bool

	chosen []*result
	hashes map[contentHash]bool // those of chosen
	size   int64
}

// chooseResults returns the results to keep, which fit in the budget. Each is in the cache, or is drawn in this frame.
func (l *loadedPlan) chooseResults(speculates bool) []*result {
	c := resultChoice{loadedPlan: l, cache: &l.engine.results, speculates: speculates, hashes: map[contentHash]bool{}}
	budget := c.cache.budget
	for i := range l.flow.results {
		if r := &l.flow.results[i]; r.restoreFrom != nil {
			c.choose(budget, r)
		}
	}
	frontier := c.frontier()
	c.choose(budget/2, frontier...)
	c.choose(budget, c.milestones(budget/2)...)
	c.choose(budget, frontier...)
	return c.chosen
}

// choose adds each of the results that can be had, if the whole choice then stays within a size.
func (c *resultChoice) choose(limit int64, results ...*result) {
	for _, r := range results {
		canBeHad := c.flow.passes[r.pass].runs || c.cache.kept[r.hash] != nil
		if canBeHad && !c.hashes[r.hash] && c.size+c.sizeOf(r) <= limit {
			c.chosen = append(c.chosen, r)
			c.hashes[r.hash] = true
			c.size += c.sizeOf(r)
		}
	}
}

func (c *resultChoice) sizeOf(r *result) int64 {
	return c.cache.sizeOf(c.plan.Textures[r.texture].TextureDesc)
}

// isWorthKeeping reports whether a copy of a result could ever save its pass.
func (c *resultChoice) isWorthKeeping(r *result) bool {
	fp := &c.flow.passes[r.pass]
	return r.hash != unknownContents && !fp.hasEffects && canCopy(c.plan.Textures[r.texture].TextureDesc)
}

func (c *resultChoice) isUnchanged(pass int) bool { return c.cache.previous[c.flow.passes[pass].hash] }

// frontier lists the unchanged results that other work reads, and then those that are only looked at. In each part,
// those that save the most passes come first.
func (c *resultChoice) frontier() []*result {
	var read, watched []*result
	isCandidate := func(r *result) bool { return c.isUnchanged(r.pass) && c.isWorthKeeping(r) }
	for i := range c.flow.passes {
		fp := &c.flow.passes[i]
		if !fp.hasEffects && c.isUnchanged(i) {
			continue
		}
		for _, input := range fp.inputs {
			if r := &c.flow.results[input]; isCandidate(r) {
				read = append(read, r)
			}
		}
	}
	for i := range c.flow.results {
		if r := &c.flow.results[i]; r.watched && isCandidate(r) {
			watched = append(watched, r)
		}
	}
	bySaving := func(a, b *result) int {
		return cmp.Compare(c.flow.passes[b.pass].upstream, c.flow.passes[a.pass].upstream)
	}
	slices.SortStableFunc(read, bySaving)
	slices.SortStableFunc(watched, bySaving)
	return append(read, watched...)
}

// milestones returns the closest milestones that fit in a size. They depend only on the graph, so that an edit leaves
// those before it where they were.
func (c *resultChoice) milestones(limit int64) []*result {
	for spacing := leastSpacing; ; spacing += spacing / 4 {
		milestones := c.milestonesEvery(spacing)
		var size int64
		for _, r := range milestones {
			size += c.sizeOf(r)
		}
		if size <= limit {
			return milestones
		}
	}
}

// milestonesEvery returns results between nodes, each of which takes about so many passes to draw from those before it.
func (c *resultChoice) milestonesEvery(spacing int) (milestones []*result) {
	flow := c.flow
	// This holds the passes that it takes to draw each pass from the milestones. Only its first reader counts them.
	costs := make([]int, len(flow.passes))
	for i := range flow.passes {
		fp := &flow.passes[i]
		least := spacing
		if c.joinsBranches(i) {
			least /= joinFactor
		}
		for _, input := range fp.inputs {
			r := &flow.results[input]
			mayLast := c.speculates || c.isUnchanged(r.pass)
			if costs[r.pass] >= least && mayLast && c.comesFromOtherNode(input, i) && c.isWorthKeeping(r) {
				milestones = append(milestones, r)
			} else {
				costs[i] += costs[r.pass]
			}
			costs[r.pass] = 0
		}
		costs[i]++
	}
	return milestones
}

func (c *resultChoice) comesFromOtherNode(input, reader int) bool {
	return c.plan.Passes[c.flow.results[input].pass].Node != c.plan.Passes[reader].Node
}

// joinsBranches reports whether a pass reads more than one result of other nodes.
func (c *resultChoice) joinsBranches(pass int) bool {
	count := 0
	for _, input := range c.flow.passes[pass].inputs {
		if c.comesFromOtherNode(input, pass) {
			count++
		}
	}
	return count > 1
}
