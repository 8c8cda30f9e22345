package plan

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// This file follows 3D scenes through the graph. A scene exists only while planning, as a list of objects whose
// attributes are the plan's own textures and slots. So the later stages and the engine see only ordinary passes.

// The limits of a 3D scene. A node that would pass one hands on its input unchanged.
const (
	MaxObjects       = 4096
	MaxObjectTexels  = effects.ObjectRow * MaxTextureSize // in one list of an object
	MaxDrawnVertices = 1 << 30                            // of one object, with all its copies
)

// object is one member of a 3D scene. It is never changed once a node has handed it on, so branches can share it.
type object struct {
	textures map[string]TextureID
	values   map[string]SlotID
	spans    []SlotID // the object is in the scene only while all these switches are on
}

func newObject() *object {
	return &object{textures: map[string]TextureID{}, values: map[string]SlotID{}}
}

func (o *object) clone() *object {
	return &object{textures: maps.Clone(o.textures), values: maps.Clone(o.values), spans: slices.Clip(o.spans)}
}

// passes reports whether an object passes the terms of an effects.ObjectFilter.
func (c *compiler) passes(o *object, terms []string) bool {
	has := func(name string) bool {
		if id, ok := o.values[name]; ok {
			slot := &c.plan.Slots[id]
			return slot.Kind != ConstantSlot || slot.Value.Or(1) != 0
		}
		return o.textures[name] != noTexture
	}
	for _, term := range terms {
		names, negated := strings.CutPrefix(term, "!")
		if slices.ContainsFunc(strings.Split(names, "|"), has) == negated {
			return false
		}
	}
	return true
}

// selectObjects returns the objects that pass a filter. They come from among, unless the filter names a port.
func (n *node) selectObjects(filter effects.ObjectFilter, among []*object) []*object {
	port, terms := filter.Split()
	if port != "" {
		among = n.objectsAt(port)
	}
	return slices.DeleteFunc(slices.Clone(among), func(o *object) bool { return !n.compiler.passes(o, terms) })
}

// objectsAt returns the 3D scene at one of the node's inputs.
func (n *node) objectsAt(port string) []*object {
	input, wired := n.Input(port)
	if !wired || input.Delay {
		return nil
	}
	return n.compiler.byPath[input.From.Node].out.objects
}

// incomingObjects returns the objects of the main input, if the node takes them, and of the ports that it joins.
func (n *node) incomingObjects() (all []*object) {
	if n.Def.Objects.Takes {
		all = slices.Clone(n.in.objects)
	}
	for _, port := range n.Def.Objects.Joins {
		all = append(all, n.objectsAt(port)...)
	}
	return all
}

// declareTotals sets the uniforms that count objects, and those derived from them. The sizes of the node's textures may
// depend on them.
func (n *node) declareTotals() {
	if n.Def.Objects == nil {
		return
	}
	incoming := n.incomingObjects()
	for _, total := range n.Def.Objects.Totals {
		count := len(n.selectObjects(effects.ObjectFilter(total.Value), incoming))
		n.scope.setConstant(total.Key, effects.Number(float64(count)))
	}
	for _, derived := range n.Def.Objects.Derived {
		n.scope.setConstant(derived.Key, effects.Number(n.evaluate(effects.Formula(derived.Value), newObject())))
	}
}

// declareObjects settles the 3D scene that the node hands on.
func (n *node) declareObjects() {
	spec := n.Def.Objects
	if spec == nil {
		return
	}
	n.mipmapped = map[TextureID]TextureID{}
	n.useWholeFiles()
	n.countLayers()
	objects := n.incomingObjects()
	first := 0
	if spec.Adds != "" {
		first = len(objects)
		objects = append(objects, n.addedObjects()...)
	}
	var err error
	if len(objects) > MaxObjects {
		err = fmt.Errorf("would hold %d objects, and the limit is %d", len(objects), MaxObjects)
	}
	_, terms := spec.Changes.Split()
	changes := len(spec.Counts)+len(spec.Textures)+len(spec.Sets) > 0
	for i := first; i < len(objects) && changes && err == nil; i++ {
		if n.compiler.passes(objects[i], terms) {
			objects[i], err = n.changeObject(objects[i])
		}
	}
	if err != nil {
		n.report(diag.Errorf(n.Span, "limit", "the 3D scene of %s %v", n.Path, err))
		n.changed = nil
		objects = n.in.objects
	}
	n.out.objects = n.confineObjects(objects)
}

// countLayers gives the depth textures the layers that the node's 3D scene needs.
func (n *node) countLayers() {
	for _, entry := range n.Def.Objects.Layers {
		if id := n.textures[entry.Key]; id != noTexture {
			t := &n.compiler.textures[id]
			t.Layers = int(max(min(n.evaluate(effects.Formula(entry.Value), newObject()), float64(t.Layers)), 1))
		}
	}
}

// useWholeFiles gives the node each picture file that is wired straight to it at the file's own size and shape. In
// a 3D scene a picture is a texture, and has nothing to do with the project's frame.
func (n *node) useWholeFiles() {
	for _, input := range n.Inputs {
		name := input.Name
		if name == effects.MainPort {
			name = effects.InputTex
		}
		from := n.compiler.byPath[input.From.Node]
		isFile := from.planned.File != image.Point{} && from.layer != nil && from.Active == graph.Interval{}
		if isFile && !input.Delay && n.textures[name] != noTexture {
			n.textures[name] = from.layer.texture
		}
	}
}

// changeObject returns an object as the node hands it on, and records what the node's passes see of it.
func (n *node) changeObject(from *object) (*object, error) {
	c := n.compiler
	spec := n.Def.Objects
	to := from.clone()
	for _, count := range spec.Counts {
		value := effects.Number(n.evaluate(effects.Formula(count.Value), from))
		to.values[count.Key] = c.newSlot(Slot{Name: count.Key, Value: value})
	}
	if err := n.checkVertices(to); err != nil {
		return nil, err
	}
	seen := to.clone()
	for _, t := range spec.Textures {
		length := max(n.evaluate(t.Length, to), 1)
		if length > MaxObjectTexels {
			return nil, fmt.Errorf("would need a list of %.0f texels, and the limit is %d", length, MaxObjectTexels)
		}
		key := n.key(fmt.Sprint(t.Name, " ", len(n.changed)))
		seen.textures[t.Name] = c.newTexture(Texture{TextureDesc: listDesc(int(length), t.Format), Key: key})
	}
	for _, set := range spec.Sets {
		p, isParam := n.Def.Param(set.Value)
		switch {
		case seen.textures[set.Value] != noTexture:
			to.textures[set.Key] = seen.textures[set.Value]
		case n.textures[set.Value] != noTexture:
			to.textures[set.Key] = n.textures[set.Value]
		case isParam && !p.IsPort():
			to.values[set.Key] = n.scope.param(p.Name)
		}
	}
	n.changed = append(n.changed, seen)
	return to, nil
}

// listDesc describes the texture that holds a list of an object.
func listDesc(length int, format string) TextureDesc {
	width := min(length, effects.ObjectRow)
	return TextureDesc{Width: width, Height: ceilDiv(length, width), Format: format, Levels: 1}
}

// evaluate works out a count for an object. The name of a texture stands for the number of its texels. A change to
// any value that the count depends on takes a new plan.
func (n *node) evaluate(formula effects.Formula, o *object) float64 {
	count := formula.Evaluate(n.Size, func(name string) effects.Value {
		if id := n.textures[name]; id != noTexture {
			t := &n.compiler.textures[id]
			return effects.Number(float64(t.Width * t.Height))
		}
		if effects.IsAttribute(name) {
			return n.compiler.structuralValue(o.values[name])
		}
		return n.scope.sizeValue(name)
	})
	if !(count > 0) {
		return 0
	}
	return math.Floor(count)
}

// checkVertices refuses an object for which one of the node's draws would have too many vertices.
func (n *node) checkVertices(o *object) error {
	count := func(name string) float64 { return n.compiler.plan.Slots[o.values[name]].Value.Or(1) }
	for i := range n.Def.Passes {
		pass := &n.Def.Passes[i]
		if drawn := count(pass.Count.Uniform) * count(pass.Instances.Uniform); drawn > MaxDrawnVertices {
			return fmt.Errorf("would draw %.0f vertices for one object, and the limit is %d", drawn, MaxDrawnVertices)
		}
	}
	return nil
}

// confineObjects returns the 3D scene of a node that may have a span. What the node has added or changed is in the
// scene inside the span, and what it has replaced is in the scene outside it.
func (n *node) confineObjects(objects []*object) []*object {
	if n.Active == (graph.Interval{}) || !n.Def.Objects.Gives {
		return objects
	}
	var all []*object
	add := func(kind TimingKind, name string, from, other []*object) {
		span := n.newTimeSlot(name, Timing{Kind: kind, Span: n.Active}, 0)
		for _, o := range from {
			if !slices.Contains(other, o) {
				o = o.clone()
				o.spans = append(o.spans, span)
				all = append(all, o)
			} else if kind == InsideSpan {
				all = append(all, o)
			}
		}
	}
	add(InsideSpan, "span", objects, n.in.objects)
	add(OutsideSpan, "bypass", n.in.objects, objects)
	return all
}
