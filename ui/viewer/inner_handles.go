package viewer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// innerHandles holds the nodes inside the selected node that have handles. The selected node is the use of a
// component, or a node of layers.
type innerHandles struct {
	sampler *graph.Sampler // It is another one after any edit.
	layer   int
	nodes   []innerNode
}

// innerNode is a node whose handles are shown in place of those of the use that holds it.
type innerNode struct {
	route  route
	def    *effects.Definition
	params map[string]*effects.Param // the use's parameter for each of the node's that is exposed unchanged
	motion motionPaths
}

// update lays out the handles of a node that has a body in the tool. They are in the viewer's picture space, because
// each inner node has its own way there.
func (h *innerHandles) update(t *handleTool, c *widget.Context, st *ui.State, port *viewport) {
	n, def := st.Active()
	t.route.follow(st, n.ID) // Wires lead past a use, so only the inner nodes have ways to the viewer.
	t.toScreen = port.toScreen()
	if _, ok := t.toScreen.Inverse(); !ok || t.route.doc == nil || t.route.start() == nil {
		return
	}
	h.find(st, &t.route, n, def)
	origin, _ := t.toScreen.Apply(handles.Point{})
	right, _ := t.toScreen.Apply(handles.Point{X: 1})
	t.pixel = float64(c.Metric.PxPerDp) / right.Sub(origin).Length()
	t.area = c.Inset(port.area, paneMargin, paneMargin)
	t.overlay = handles.Overlay{}
	t.motion = motionPaths{}
	for i := range h.nodes {
		inner := &h.nodes[i]
		overlay := inner.overlay(st, armLength*t.pixel)
		inner.motion.update(st, &inner.route, n, inner.def, overlay.Grips)
		t.overlay.Lines = append(t.overlay.Lines, overlay.Lines...)
		t.overlay.Grips = append(t.overlay.Grips, overlay.Grips...)
		t.motion.paths = append(t.motion.paths, inner.motion.paths...)
	}
	slices.SortStableFunc(t.overlay.Grips, func(a, b handles.Grip) int { return cmp.Compare(a.Look, b.Look) })
	if len(t.overlay.Grips) > 0 {
		t.node = n
	}
}

// find lists the inner nodes of the use at the start of a route, unless they are known. Of layers, it takes only the
// placement of the chosen one.
func (h *innerHandles) find(st *ui.State, outer *route, use *graph.Node, def *effects.Definition) {
	layer := st.ChosenLayer(use)
	if h.sampler == outer.sampler && h.layer == layer {
		return
	}
	*h = innerHandles{sampler: outer.sampler, layer: layer}
	var ids []graph.NodeID
	for id, n := range outer.doc.Nodes {
		isWanted := layer == 0 || id == graph.PlacementOf(outer.from, layer)
		if isWanted && !n.Bypass && strings.HasPrefix(string(id), string(outer.from)+graph.PathSeparator) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	for _, id := range ids {
		inner := innerNode{route: *outer}
		inner.def, _ = st.Catalog.Lookup(outer.doc.Nodes[id].Effect)
		if inner.def == nil || len(inner.def.Handles) == 0 {
			continue
		}
		inner.params = exposedParams(outer, outer.doc.Nodes[id], inner.def, def)
		if len(inner.params) == 0 {
			continue
		}
		inner.route.from = id
		inner.route.through, inner.route.found = mainInputsBetween(outer.doc, id, outer.to)
		if inner.route.found {
			h.nodes = append(h.nodes, inner)
		}
	}
}

// exposedParams maps each parameter of an inner node that is exposed unchanged to the parameter of the use.
func exposedParams(outer *route, n *graph.Node, def, useDef *effects.Definition) map[string]*effects.Param {
	params := map[string]*effects.Param{}
	for i := range def.Params {
		p := &def.Params[i]
		name, exposed := outer.doc.ExposedAs(n, p.Name, outer.from)
		if control, ok := useDef.Param(name); exposed && ok && graph.ValueFits(control, p.Default) {
			params[p.Name] = control
		}
	}
	return params
}

// overlay returns the handles of the node that have a grip which changes only exposed parameters. They are in the
// viewer's picture space, and name the parameters of the use.
func (n *innerNode) overlay(st *ui.State, arm float64) (all handles.Overlay) {
	warp := n.route.warp(st)
	inverse, ok := warp.Inverse()
	if !ok {
		return all
	}
	node := n.route.nodeAt(st, n.route.start(), n.def, st.Seconds())
	isHidden := func(name string) bool { return n.params[name] == nil }
	for i := range n.def.Handles {
		one := *n.def
		one.Handles = n.def.Handles[i : i+1]
		node.Def = &one
		overlay := node.Overlay(arm)
		count := len(all.Grips)
		for _, g := range overlay.Grips {
			if !slices.ContainsFunc(g.Params, isHidden) {
				all.Grips = append(all.Grips, n.exposed(g, warp, inverse))
			}
		}
		if len(all.Grips) > count {
			all.Lines = append(all.Lines, warpLines(warp, overlay.Lines)...)
		}
	}
	return all
}

// exposed returns a grip of the node as the use has it.
func (n *innerNode) exposed(inner handles.Grip, warp, inverse handles.Matrix) handles.Grip {
	g := inner
	g.At, _ = warp.Apply(inner.At)
	g.Area = warpLines(warp, [][]handles.Point{inner.Area})[0]
	g.Params = nil
	for _, name := range inner.Params {
		g.Params = append(g.Params, n.params[name].Name)
	}
	g.Drag = func(d handles.Drag) handles.Result {
		d.From, _ = inverse.Apply(d.From)
		d.To, _ = inverse.Apply(d.To)
		result := inner.Drag(d)
		result.Guides = warpLines(warp, result.Guides)
		result.Changes = slices.DeleteFunc(result.Changes, func(c handles.Change) bool {
			return n.params[c.Param.Name] == nil
		})
		for i, change := range result.Changes {
			result.Changes[i].Param = n.params[change.Param.Name]
		}
		return result
	}
	if inner.Locate != nil {
		g.Locate = func(node handles.Node) handles.Point {
			at, _ := warp.Apply(inner.Locate(node))
			return at
		}
	}
	return g
}

func warpLines(warp handles.Matrix, lines [][]handles.Point) [][]handles.Point {
	warped := make([][]handles.Point, len(lines))
	for i, line := range lines {
		for _, p := range line {
			at, _ := warp.Apply(p)
			warped[i] = append(warped[i], at)
		}
	}
	return warped
}
