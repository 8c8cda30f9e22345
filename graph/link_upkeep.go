package graph

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph/expr"
)

// WithoutLinksTo returns a document in which no formula outside some nodes reads them. Each reference to one of them
// is replaced by its value at a time. Call it before those nodes are deleted. If cat is nil, the values cannot be
// known, so such a formula is removed.
func (d *Document) WithoutLinksTo(cat *effects.Catalog, ids []NodeID, seconds float64) *Document {
	isGone := make(map[NodeID]bool, len(ids))
	for _, id := range ids {
		isGone[id] = true
	}
	gone := func(r expr.Reference) bool { return isGone[NodeID(r.Node)] }
	return d.withoutReferences(cat, seconds, gone, isGone)
}

// withoutReferences replaces the references for which gone is true, except in the formulas of some nodes.
func (d *Document) withoutReferences(
	cat *effects.Catalog, seconds float64, gone func(expr.Reference) bool, except map[NodeID]bool,
) *Document {
	var readers []NodeID
	for id, n := range d.Nodes {
		for _, driver := range n.Drivers {
			if !except[id] && slices.ContainsFunc(expr.References(driver), gone) {
				readers = append(readers, id)
				break
			}
		}
	}
	if readers == nil {
		return d
	}
	f := freezer{doc: d, seconds: seconds, gone: gone}
	f.sampler = d.Sampler(cmp.Or(cat, effects.NewCatalog(valuenode.All(), nil)))
	for _, id := range readers {
		f.prepare(d.Nodes[id])
	}
	next, _ := d.change(func(n *Node) bool { // All the nodes exist.
		for _, target := range n.Targets() {
			f.freeze(n, target)
		}
		return true
	}, readers...)
	return next
}

// freezer replaces references by the values that they have at one time.
type freezer struct {
	doc     *Document
	sampler *Sampler
	seconds float64
	gone    func(expr.Reference) bool
}

// prepare compiles all that freezing a node's formulas will ask for, so that one program serves them all.
func (f *freezer) prepare(n *Node) {
	for target, driver := range n.Drivers {
		for _, r := range expr.References(driver) {
			f.sampler.Reads(NodeID(r.Node), r.Name)
			f.sampler.Reads(n.ID, target.Param)
		}
	}
}

// freeze changes the formula of a target in n, which must not be shared yet. A formula that is left with nothing
// that can change becomes a plain value. So does one whose source has no literal. It reports whether n has changed.
func (f *freezer) freeze(n *Node, target Target) bool {
	formula, _ := n.Drivers[target].(expr.Formula)
	if !slices.ContainsFunc(expr.References(formula), f.gone) {
		return false
	}
	usable := true
	frozen := formula.Rewrite(func(r expr.Reference) string {
		if !f.gone(r) {
			return ""
		}
		literal := f.sampler.literal(NodeID(r.Node), r.Name, f.seconds)
		// A choice that is compared with its name would no longer have that name.
		byName := f.isChoice(r) && strings.ContainsAny(formula.Text, "\"'`")
		usable = usable && literal != "" && !byName
		return literal
	})
	if usable && frozen.Check() == nil && (frozen.Reads() != 0 || expr.References(frozen) != nil) {
		n.Drivers = with(n.Drivers, target, expr.Expr(frozen))
		return true
	}
	if formula.Over != nil {
		n.Drivers = with(n.Drivers, target, formula.Over)
		return true
	}
	n.Drivers = without(n.Drivers, target)
	f.storeValue(n, target)
	return true
}

func (f *freezer) isChoice(r expr.Reference) bool {
	source := f.doc.Nodes[NodeID(r.Node)]
	if source == nil {
		return false
	}
	p, ok := f.doc.paramOf(f.sampler.linker.cat, source, r.Name)
	return ok && len(p.Choices) > 0
}

// storeValue makes the present value of a target the one that n holds, which must not be shared yet.
func (f *freezer) storeValue(n *Node, target Target) {
	p, ok := f.doc.paramOf(f.sampler.linker.cat, n, target.Param)
	if !ok {
		return
	}
	last := f.sampler.Value(n.ID, p.Name, f.seconds)
	if i, isComponent := target.Index(); isComponent {
		components := slices.Clone(n.usableValue(p).Vec)
		if i >= len(components) {
			return
		}
		components[i] = last.Component(i, 0)
		last = effects.Vector(components...)
	}
	n.Values = with(n.Values, p.Name, last)
}

// RewriteFormulas returns a copy of the node in whose formulas each reference is replaced by the text that replace
// returns for it. An empty text leaves the reference alone. It returns n itself if nothing changes.
func (n *Node) RewriteFormulas(replace func(expr.Reference) string) *Node {
	next := n
	for _, target := range n.Targets() { // The order is fixed, because replace may add controls as it goes.
		formula, ok := n.Drivers[target].(expr.Formula)
		if !ok {
			continue
		}
		if rewritten := formula.Rewrite(replace); rewritten != formula {
			if next == n {
				next = new(*n)
				next.Drivers = maps.Clone(n.Drivers)
			}
			next.Drivers[target] = rewritten
		}
	}
	return next
}

// Relinked returns the node as it must be when other nodes get new IDs. A formula follows each node that is among ids.
// It keeps a name that is not, unless exists is false for it. The formula is then dropped, and leaves what is under
// it. exists may be nil. Relinked returns n itself if nothing changes.
func (n *Node) Relinked(ids map[NodeID]NodeID, exists func(NodeID) bool) *Node {
	isLost := func(r expr.Reference) bool { return ids[NodeID(r.Node)] == "" && !exists(NodeID(r.Node)) }
	for target, driver := range n.Drivers {
		if exists == nil || !slices.ContainsFunc(expr.References(driver), isLost) {
			continue
		}
		n = new(*n)
		if base := expr.Base(driver); base != nil {
			n.Drivers = with(n.Drivers, target, base)
		} else {
			n.Drivers = without(n.Drivers, target)
		}
	}
	return n.RewriteFormulas(func(r expr.Reference) string { return respell(r, ids[NodeID(r.Node)]) })
}

// WithLastValues returns a document in which each of some nodes holds, under each formula that reads a node outside
// them, what that formula gives at a time. Call it before copying those nodes. If they are pasted where the source is
// missing, the formula is dropped and that value remains.
func (d *Document) WithLastValues(cat *effects.Catalog, ids []NodeID, seconds float64) *Document {
	ids = slices.Sorted(slices.Values(ids))
	outside := func(r expr.Reference) bool {
		_, inside := slices.BinarySearch(ids, NodeID(r.Node))
		return !inside
	}
	f := freezer{doc: d, sampler: d.Sampler(cat), seconds: seconds}
	for _, id := range ids {
		if n := d.Nodes[id]; n != nil {
			f.prepare(n)
		}
	}
	next, err := d.change(func(n *Node) (changed bool) {
		for _, target := range n.Targets() {
			formula, _ := n.Drivers[target].(expr.Formula)
			if slices.ContainsFunc(expr.References(formula), outside) && !formula.ReadsOwnValue() {
				f.storeValue(n, target)
				changed = true
			}
		}
		return changed
	}, ids...)
	if err != nil {
		return d
	}
	return next
}
