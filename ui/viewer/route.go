package viewer

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui"
)

// route is the way from one node's picture to the picture in the viewer. It is found in the project with its
// components expanded, so it leads into and out of them.
type route struct {
	expander graph.Expander
	doc      *graph.Document // after expansion
	catalog  *effects.Catalog
	sampler  *graph.Sampler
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
	to := cmp.Or(st.Shown, doc.Output)
	if r.doc != doc || r.catalog != st.Catalog || r.from != from || r.to != to {
		r.doc = doc
		r.catalog = st.Catalog
		r.sampler = doc.Sampler(st.Project.Catalog(st.Catalog))
		r.from = from
		r.to = to
		r.through, r.found = mainInputsBetween(doc, pictureOf(doc, from), to)
	}
	return r.found && r.start() != nil
}

// pictureOf returns the node on whose picture a node's handles stand. For a value node, that is its input.
func pictureOf(doc *graph.Document, id graph.NodeID) graph.NodeID {
	if n := doc.Nodes[id]; n != nil && n.Effect.Namespace() == valuenode.Namespace {
		return cmp.Or(n.Inputs[effects.MainPort].From, id)
	}
	return id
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
	warp := r.placement(st, r.from)
	for _, n := range r.through {
		if def, ok := st.Catalog.Lookup(n.Effect); ok && !n.Bypass && len(def.Handles) > 0 {
			placed := r.placement(st, n.ID)
			into, _ := placed.Inverse()
			warp = warp.Then(into).Then(r.nodeAt(st, n, def, st.Seconds()).Warp()).Then(placed)
		}
	}
	return warp
}

// frameOf returns the layout of the frame in which a node's parameters are measured. A node that has its file's size
// still places that file in the project's frame.
func frameOf(st *ui.State, id graph.NodeID) plan.Layout {
	layout, ok := st.Status.Layouts[id]
	if !ok || layout.PlacedBy.Original().Canvas() == id {
		return plan.Layout{Size: image.Pt(st.Project.Width, st.Project.Height)}
	}
	return layout.Layout
}

// placement returns the matrix from the picture space of a node's parameters to the project's, at the playhead.
func (r *route) placement(st *ui.State, id graph.NodeID) handles.Matrix {
	frame := frameOf(st, id)
	if placer := r.doc.Nodes[frame.PlacedBy.Original().Canvas()]; placer != nil {
		if def, ok := st.Catalog.Lookup(placer.Effect); ok {
			return r.nodeAt(st, placer, def, st.Seconds()).Placement(frame.Size)
		}
	}
	if frame.Covers {
		return handles.Cover(frame.Size, image.Pt(st.Project.Width, st.Project.Height))
	}
	return handles.Identity()
}

// start returns the node from which the route leads, as it is in the expanded project.
func (r *route) start() *graph.Node { return r.doc.Nodes[r.from] }

// nodeAt describes a node of the expanded project as it is at some time.
func (r *route) nodeAt(st *ui.State, n *graph.Node, def *effects.Definition, seconds float64) handles.Node {
	value := func(p *effects.Param) effects.Value {
		if n.Drivers == nil {
			return n.Value(p)
		}
		// Only the player knows what live input does to a value. It names the nodes of the open graph.
		if n.Scope == r.start().Scope && r.sampler.Reads(n.ID, p.Name).Has(expr.OnInputs) {
			local := strings.TrimPrefix(string(n.ID), string(n.Scope)+graph.PathSeparator)
			if v, ok := st.Status.Moving[player.Param{Node: graph.NodeID(local), Name: p.Name}]; ok {
				return v
			}
		}
		return r.sampler.Value(n.ID, p.Name, seconds)
	}
	_, loop := math.Modf(seconds / st.Project.Loop)
	node := handles.Node{Def: def, Value: value, Size: frameOf(st, n.ID).Size, Loop: loop}
	node.Content = node.ContentFor(st.Status.Layouts[n.ID].File)
	return node
}
