package dsl

import (
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/nilmap"
)

// pool hands out the indices of one kind of surface.
type pool struct {
	reserved map[int]bool // the indices that must never be handed out
	next     int          // the lowest index that has not been considered yet
	free     []int        // the indices that have been released, from the highest to the lowest
}

// acquire returns the lowest free index. For a pinned surface, it returns one that has never been used.
func (p *pool) acquire(pinned bool) int {
	if last := len(p.free) - 1; last >= 0 && !pinned {
		index := p.free[last]
		p.free = p.free[:last]
		return index
	}
	for p.reserved[p.next] {
		p.next++
	}
	index := p.next
	p.next++
	return index
}

func (p *pool) release(index int) {
	at, _ := slices.BinarySearchFunc(p.free, index, func(a, b int) int { return b - a })
	p.free = slices.Insert(p.free, at, index)
}

// assignIndices gives each surface the lowest index that is free while the surface is needed. The surfaces that other
// hosts see are numbered first, so that unreachable nodes do not push them past the standard indices.
func (a *allocator) assignIndices() {
	a.reserveDefaults()
	if a.output != nil {
		a.assignIndex(a.output, true)
	}
	expiring := map[int][]*surface{}
	for _, reachable := range [...]bool{true, false} {
		for _, st := range a.statements {
			if st.last().reachable == reachable {
				a.assignWrites(st, expiring)
			}
		}
		for _, s := range a.copied {
			if s.copy.reachable == reachable {
				a.assignIndex(s.copy, reachable)
			}
		}
		for _, blank := range a.blanks {
			if blank.reachable == reachable {
				a.assignIndex(blank, reachable)
			}
		}
	}
}

// assignWrites gives indices to the surfaces that st writes. expiring lists, for each program point, the surfaces
// whose indices become free after that point.
func (a *allocator) assignWrites(st *statement, expiring map[int][]*surface) {
	for _, s := range st.steps {
		for _, written := range [...]*surface{s.volume, s.picture} {
			if written == nil || written == a.output || s.isRepeat() {
				continue
			}
			a.assignIndex(written, s.reachable)
			if !written.pinned {
				until := max(written.lastUse, s.point)
				expiring[until] = append(expiring[until], written)
			}
		}
		for _, done := range expiring[s.point] {
			a.pools[done.isVolume].release(done.index)
		}
	}
}

func (a *allocator) assignIndex(s *surface, reachable bool) {
	s.index = a.pools[s.isVolume].acquire(s.pinned)
	if s.index >= surfaceCount && reachable {
		a.addToSummary(surfaceSummary, s.name(effects.Volume))
	}
}

// reserveDefaults keeps free the surfaces that unwired ports read by default.
func (a *allocator) reserveDefaults() {
	for _, n := range a.nodes {
		if n.def == nil {
			continue
		}
		for i := range n.def.Params {
			p := &n.def.Params[i]
			if kind, digits, ok := splitSurface(p.Default.Text); ok && p.IsPort() && n.side(p.Name) == nil {
				index, _ := strconv.Atoi(digits)
				nilmap.Put(&a.pools[kind != "o"].reserved, index, true)
			}
		}
	}
}
