package plan

import (
	"math"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
)

// A speed is integrated by the midpoint rule, on a grid that depends on neither the frame rate nor the first frame.
const (
	fineCells   = 600 // in a second. All the usual frame rates divide it, so keys on frames lie between cells.
	fineSeconds = 600 // Beyond this time the grid is coarse, so that an edit late in a long project stays quick.
	coarseCells = 30
	// cachedSeconds is how many seconds keep the sums of their cells.
	cachedSeconds = 8
)

// rewindSeconds is how far time must go back for a running total to start again.
const rewindSeconds = 0.5

// isLive reports whether the slot's drivers depend on more than the time.
func (s *Slot) isLive() bool { return s.reads().Has(^expr.OnTime) }

// integrate returns the integral of the speed in a slot between two times of the slot's own clock. The zero slot has a
// speed of 1.
func (v *Values) integrate(id SlotID, from, to, fps float64) float64 {
	s := &v.slots[id]
	if !s.driven() {
		return usable(s.Value, 1) * (to - from)
	}
	speed := func(seconds float64) float64 { return v.numberAt(id, momentAt(s.Timebase, seconds, fps), 1) }
	if s.isLive() {
		return v.accumulate(id, from, to, speed(to))
	}
	sums := v.timing.integrals[id]
	if sums == nil || sums.fps != fps {
		sums = &integral{speed: speed, fps: fps, after: []float64{0}, before: []float64{0}}
		nilmap.Put(&v.timing.integrals, id, sums)
	}
	return sums.upTo(to) - sums.upTo(from)
}

// accumulate brings the running total of a slot to a time, at the speed that it has now.
func (v *Values) accumulate(id SlotID, from, to, speed float64) float64 {
	key := StateKey{Name: v.slots[id].Name}
	if i := slices.IndexFunc(v.plan.Nodes, func(n Node) bool { return slices.Contains(n.Params, id) }); i >= 0 {
		key.Node = v.plan.Nodes[i].Path
	}
	running, ok := v.timing.totals[key]
	if !ok || to < running.seconds-rewindSeconds {
		running = runningTotal{seconds: from}
	}
	running = runningTotal{seconds: to, total: running.total + speed*(to-running.seconds)}
	nilmap.Put(&v.timing.totals, key, running)
	return running.total
}

// integral holds sums of a speed from time 0. They are always added in the same order, so the result for a time does
// not depend on which times were asked for before.
type integral struct {
	speed         func(seconds float64) float64
	fps           float64
	after, before []float64         // the integrals up to 0, 1, 2... seconds, and up to 0, -1, -2... seconds
	cells         map[int][]float64 // for some seconds, the integral from its start to the start of each of its cells
}

// upTo returns the integral from 0 to a time. Past the longest duration of a project, the speed starts again.
func (in *integral) upTo(seconds float64) float64 {
	if math.Abs(seconds) > graph.MaxDuration {
		days := math.Trunc(seconds / graph.MaxDuration)
		return days*in.upToSecond(graph.MaxDuration) + in.upTo(math.Mod(seconds, graph.MaxDuration))
	}
	second := int(math.Floor(seconds))
	total := in.upToSecond(second)
	sums := in.cellsOf(second)
	cells := float64(len(sums) - 1)
	cell := int((seconds - float64(second)) * cells)
	start := float64(second) + float64(cell)/cells
	return total + sums[cell] + in.speed((start+seconds)/2)*(seconds-start)
}

func (in *integral) upToSecond(second int) float64 {
	whole := func(second int) float64 {
		sums := in.cellsOf(second)
		return sums[len(sums)-1]
	}
	for last := len(in.after) - 1; last < second; last++ {
		in.after = append(in.after, in.after[last]+whole(last))
	}
	for last := len(in.before) - 1; last < -second; last++ {
		in.before = append(in.before, in.before[last]-whole(-last-1))
	}
	if second < 0 {
		return in.before[-second]
	}
	return in.after[second]
}

func (in *integral) cellsOf(second int) []float64 {
	if sums, ok := in.cells[second]; ok {
		return sums
	}
	cells := fineCells
	if max(second, -second) >= fineSeconds {
		cells = coarseCells
	}
	sums := make([]float64, cells+1)
	for i := range cells {
		sums[i+1] = sums[i] + in.speed(float64(second)+(float64(i)+0.5)/float64(cells))/float64(cells)
	}
	if len(in.cells) == cachedSeconds {
		clear(in.cells)
	}
	nilmap.Put(&in.cells, second, sums)
	return sums
}
