package viewer

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui"
)

// route is the way from one node's picture to the picture in the viewer. It is found in the project with its
// components expanded, so it leads into and out of them.
type route struct {
	expander graph.Expander
	doc      *graph.Document // after expansion
	from, to graph.NodeID

	found bool
	// through lists, in order, the nodes on the way that take the picture as their main input.
	through []*graph.Node
}

// follow finds the way from a node of the open document to the viewer, and reports whether there is one.
func (r *route) follow(st *ui.State, id graph.NodeID) bool {
	doc, err := r.expander.Expand(st.Project, st.Catalog)
	if err != nil {
		return false
	}
	from := graph.PathID(st.Scope, id)
	to := cmp.Or(graph.PathID(st.Scope, st.Viewed), doc.Output)
	if r.doc != doc || r.from != from || r.to != to {
		r.doc = doc
		r.from = from
		r.to = to
		r.through, r.found = mainInputsBetween(doc, from, to)
	}
	return r.found
}

// mainInputsBetween finds a way along undelayed wires between two nodes, preferring main inputs. It returns the nodes
// that the way enters by their main input.
func mainInputsBetween(doc *graph.Document, from, to graph.NodeID) (through []*graph.Node, found bool) {
	seen := map[graph.NodeID]bool{}
	var search func(id graph.NodeID) bool
	search = func(id graph.NodeID) bool {
		n := doc.Nodes[id]
		if id == from || n == nil || seen[id] {
			return id == from
		}
		seen[id] = true
		if main := n.Inputs[effects.MainPort]; !main.Delay && search(main.From) {
			through = append(through, n)
			return true
		}
		return slices.ContainsFunc(slices.Sorted(maps.Keys(n.Inputs)), func(port string) bool {
			return !n.Inputs[port].Delay && search(n.Inputs[port].From)
		})
	}
	found = search(to)
	return through, found
}

// warp returns the matrix from the first node's picture space to the viewer's, at the playhead.
func (r *route) warp(st *ui.State) handles.Matrix {
	warp := handles.Identity()
	for _, n := range r.through {
		if def, ok := st.Catalog.Lookup(n.Effect); ok && !n.Bypass && len(def.Handles) > 0 {
			warp = warp.Then(nodeAt(st, n, def, st.Seconds()).Warp())
		}
	}
	return warp
}

// nodeAt describes a node as it is at some time.
func nodeAt(st *ui.State, n *graph.Node, def *effects.Definition, seconds float64) handles.Node {
	loops := seconds / st.Project.Loop
	return handles.Node{
		Def:   def,
		Value: func(p *effects.Param) effects.Value { return valueAt(st, n, p, seconds) },
		Size:  image.Pt(st.Project.Width, st.Project.Height),
		Loop:  loops - float64(int(loops)),
	}
}

func valueAt(st *ui.State, n *graph.Node, p *effects.Param, seconds float64) effects.Value {
	if keys := st.Keys(graph.NodeTarget{Node: n.ID, Target: graph.Whole(p.Name)}); keys.Curve.Len() > 0 {
		return keys.Term().At(seconds, st.Project.Loop, nil)
	}
	if v, ok := st.Status.Moving[player.Param{Node: n.ID, Name: p.Name}]; ok {
		return v
	}
	return n.Value(p)
}
