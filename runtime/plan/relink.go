package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
)

// relinker expands and links the versions of a document that one plan follows.
type relinker struct {
	catalog  *effects.Catalog // with the effects of the document that was planned
	expander graph.Expander
	recent   []linkedVersion // the most recently used first
}

type linkedVersion struct {
	source *graph.Document
	graph.Links
}

// link returns the linked form of a document. The error is a *graph.ComponentError.
func (r *relinker) link(doc *graph.Document) (graph.Links, error) {
	const remembered = 4 // An edit during a morph compares this many versions.
	version := linkedVersion{source: doc}
	if i := slices.IndexFunc(r.recent, func(v linkedVersion) bool { return v.source == doc }); i >= 0 {
		version = r.recent[i]
		r.recent = slices.Delete(r.recent, i, i+1)
	} else {
		expanded, err := r.expander.Expand(doc, r.catalog)
		if err != nil {
			return graph.Links{}, err
		}
		version.Links = expanded.Link(r.catalog)
	}
	r.recent = slices.Insert(r.recent[:min(len(r.recent), remembered-1)], 0, version)
	return version.Links, nil
}

// linkBoth returns the linked forms of two versions of the plan's document, and the changes to the plan's Links.
// It reports false if the step between them takes a new plan.
func (p *Plan) linkBoth(before, after *graph.Document) (was, is *graph.Document, changes []Change, ok bool) {
	r := p.relinker
	if r == nil {
		return before, after, nil, !gainsLinks(before, after)
	}
	if after.Catalog(r.catalog) != before.Catalog(r.catalog) {
		return nil, nil, nil, false
	}
	old, errBefore := r.link(before)
	next, errAfter := r.link(after)
	if errBefore != nil || errAfter != nil || !slices.Equal(old.Faults, next.Faults) {
		return nil, nil, nil, false
	}
	if old.Program == nil || next.Program == nil {
		return old.Doc, next.Doc, nil, old.Program == next.Program
	}
	if !sameInputs(old.Program, next.Program) {
		return nil, nil, nil, false
	}
	if patch := old.Program.Diff(next.Program); patch != nil {
		changes = append(changes, Change{Patch: patch})
	}
	if readout := readoutDrivers(next.Program); p.Readout != 0 && !slices.Equal(readout, readoutDrivers(old.Program)) {
		changes = append(changes, Change{Slot: p.Readout, Drivers: readout})
	}
	return old.Doc, next.Doc, changes, true
}

// sameInputs reports whether two programs need the same devices and pictures.
func sameInputs(a, b *expr.Program) bool {
	sameName := func(s, t expr.Sample) bool { return s.Name == t.Name }
	return a.Reads&expr.OnInputs == b.Reads&expr.OnInputs && slices.Equal(a.Addresses(), b.Addresses()) &&
		slices.EqualFunc(a.Samples, b.Samples, sameName)
}

// gainsLinks reports whether an edit has given a formula or a curve to a document that had nothing to link.
func gainsLinks(before, after *graph.Document) bool {
	for id, n := range after.Nodes {
		for _, driver := range n.Drivers {
			if expr.NeedsBuilder(driver) && n != before.Nodes[id] {
				return true
			}
		}
	}
	return false
}

// readoutDrivers returns the drivers of Linking.Readout.
func readoutDrivers(program *expr.Program) []Driver {
	if len(program.Outputs) == 0 {
		return nil
	}
	all := expr.Linked{Kind: effects.VectorKind, Count: int32(len(program.Outputs)), Dependencies: program.Reads}
	return []Driver{{Term: all, Reads: all.Dependencies}}
}

// LinkedValues yields each parameter and each output of a value node that a formula or a curve moves in doc, with its
// value. doc must be the document that the plan draws, and readout what the slot Readout holds. It leaves out texts,
// curves and gradients.
func (p *Plan) LinkedValues(doc *graph.Document, readout effects.Value, yield func(graph.NodeTarget, effects.Value)) {
	links, err := p.relinker.link(doc)
	if err != nil || links.Program == nil || len(links.Program.Outputs) != len(readout.Vec) {
		return
	}
	for id, n := range links.Doc.Nodes {
		for target, driver := range n.Drivers {
			at := graph.NodeTarget{Node: id, Target: target}
			switch l, _ := driver.(expr.Linked); l.Kind {
			case effects.NumberKind, effects.BoolKind:
				yield(at, effects.Value{Kind: l.Kind, Num: readout.Vec[l.First]})
			case effects.VectorKind:
				yield(at, effects.Vector(readout.Vec[l.First:][:l.Count:l.Count]...))
			}
		}
	}
}

// linkFindings returns the faults of a document's formulas. One that cannot reach the output is only a warning.
func linkFindings(doc *graph.Document, faults diag.List) diag.List {
	if faults == nil {
		return nil
	}
	needed := doc.Needs(doc.Output)
	faults = slices.Clone(faults)
	for i := range faults {
		if _, found := slices.BinarySearch(needed, graph.NodeID(faults[i].Node)); !found {
			faults[i].Severity = diag.Warning
		}
	}
	return faults
}
