package text

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Unit is the part of a text that is animated as one.
type Unit uint8

// The units.
const (
	Whole Unit = iota
	Letter
	Word
	Line
)

// Order is the order in which units are animated.
type Order uint8

// The orders. Forwards is the order of reading, in any script.
const (
	Forwards Order = iota
	Backwards
	FromMiddle
	FromEnds
	Shuffled
)

// Units says how a text is divided for animation.
type Units struct {
	Unit  Unit
	Order Order
	Seed  int64 // It decides the Shuffled order, and each unit's random numbers.
}

// unitKey identifies a unit. Keys sort in the order of reading.
type unitKey struct{ major, minor int }

func (u Unit) of(l letter) unitKey {
	switch u {
	case Letter:
		return unitKey{l.line, l.start}
	case Word:
		return unitKey{major: l.word}
	case Line:
		return unitKey{major: l.line}
	}
	return unitKey{}
}

func compareUnits(a, b unitKey) int {
	return cmp.Or(cmp.Compare(a.major, b.major), cmp.Compare(a.minor, b.minor))
}

// keys returns the units that have one of the letters, in the order of reading.
func (u Unit) keys(keys []unitKey, letters []letter) []unitKey {
	for _, l := range letters {
		keys = append(keys, u.of(l))
	}
	slices.SortFunc(keys, compareUnits)
	return slices.Compact(keys)
}

// turn is what the animation knows of one unit.
type turn struct {
	rank   int        // its place in the order, from 0; two units may share one
	random [2]float64 // each from 0 to 1
}

// turns returns a turn for each of count units in the order of reading, and the highest rank.
func (u Units) turns(turns []turn, count int) (_ []turn, last int) {
	random := rand.New(rand.NewPCG(uint64(u.Seed), 0))
	for i := range count {
		t := turn{rank: i, random: [2]float64{random.Float64(), random.Float64()}}
		fromEnd := min(i, count-1-i)
		switch u.Order {
		case Backwards:
			t.rank = count - 1 - i
		case FromMiddle:
			t.rank = (count-1)/2 - fromEnd
		case FromEnds:
			t.rank = fromEnd
		}
		turns = append(turns, t)
		last = max(last, t.rank)
	}
	if u.Order == Shuffled {
		random.Shuffle(count, func(i, j int) { turns[i].rank, turns[j].rank = turns[j].rank, turns[i].rank })
	}
	return turns, last
}
