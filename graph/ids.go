package graph

import (
	"cmp"
	"strconv"

	"github.com/weft/weft/effects"
)

// FreshID returns an ID for a new node of the effect: the first of "glow1", "glow2"… that is free.
func (d *Document) FreshID(effect effects.ID) NodeID { return Namer{}.Node(d, effect) }

// Namer generates many unused IDs in linear time. It remembers the last number that it gave to each name.
type Namer map[string]int

// Node returns an ID that doc lacks and that is higher than any it returned for the effect before.
func (m Namer) Node(doc *Document, effect effects.ID) NodeID {
	return fresh(m, effect.Func(), doc.Nodes)
}

// Group returns an ID for a new group.
func (m Namer) Group(doc *Document) GroupID { return fresh(m, "group", doc.Groups) }

func fresh[ID ~string, V any](m Namer, stem string, taken map[ID]V) ID {
	for {
		m[stem]++
		id := ID(stem + strconv.Itoa(m[stem]))
		if _, ok := taken[id]; !ok {
			return id
		}
	}
}

// byNumber orders the IDs of one stem by their numbers.
func byNumber[ID ~string](a, b ID) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
