package graph

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph/expr"
)

// Target is what a driver moves in a node: a whole parameter, or one component of a vector, a colour or a matrix.
type Target struct {
	Param string
	place int // the component's index plus one, so that the zero value stands for the whole parameter
}

// Whole returns the target for a whole parameter.
func Whole(param string) Target { return Target{Param: param} }

// Component returns the target for one component of a parameter, counted from 0.
func Component(param string, i int) Target { return Target{param, i + 1} }

// Index returns the target's component. It reports false for a whole parameter.
func (t Target) Index() (int, bool) { return t.place - 1, t.place > 0 }

// String spells the target as files and the DSL do, such as "radius" or "tint[0]".
func (t Target) String() string {
	if i, ok := t.Index(); ok {
		return t.Param + "[" + strconv.Itoa(i) + "]"
	}
	return t.Param
}

// ParseTarget undoes Target.String. Any text that does not end in an index names a whole parameter.
func ParseTarget(text string) Target {
	param, index, _ := strings.Cut(text, "[")
	i, err := strconv.Atoi(strings.TrimSuffix(index, "]"))
	if t := Component(param, i); err == nil && i >= 0 && t.String() == text {
		return t
	}
	return Whole(text)
}

// Compare orders targets as their spellings are ordered.
func (t Target) Compare(other Target) int { return cmp.Compare(t.String(), other.String()) }

// Targets lists what the node's drivers move, in a stable order.
func (n *Node) Targets() []Target { return slices.SortedFunc(maps.Keys(n.Drivers), Target.Compare) }

// Keyframes returns the keyframes of a target, which are none if it has another driver or no driver.
func (n *Node) Keyframes(t Target) expr.Keyframes {
	keys, _ := expr.Base(n.Drivers[t]).(expr.Keyframes)
	return keys
}

// Reads returns all that the document's drivers and value nodes depend on, also inside its own components.
func (d *Document) Reads() expr.Dependencies {
	all := d.readsOfNodes()
	for _, c := range d.Components {
		all |= c.Body.readsOfNodes()
	}
	return all
}

func (d *Document) readsOfNodes() (all expr.Dependencies) {
	for _, n := range d.Nodes {
		for _, driver := range n.Drivers {
			all |= driver.Reads()
		}
		if def, ok := valuenode.Lookup(n.Effect); ok {
			for _, output := range def.Values {
				all |= expr.Formula{Text: output.Formula}.Reads()
			}
		}
	}
	return all
}

// Lookup returns the parameter that a target stands for in an effect.
// For a component, it returns the description that Describe makes.
func (t Target) Lookup(def *effects.Definition) (*effects.Param, bool) {
	p, ok := def.Param(t.Param)
	if i, isComponent := t.Index(); !ok || isComponent && (i >= len(p.Default.Vec) || p.Type.IsCompound()) {
		return nil, false
	}
	return t.Describe(p), true
}

// Describe returns p if the target is all of it, and otherwise describes the component as a parameter of its own.
func (t Target) Describe(p *effects.Param) *effects.Param {
	i, isComponent := t.Index()
	if !isComponent {
		return p
	}
	part := func(v effects.Value) effects.Value {
		if i < len(v.Vec) {
			return effects.Number(v.Vec[i])
		}
		return v
	}
	c := &effects.Param{
		Name:    t.String(),
		Type:    effects.TypeFloat,
		Define:  p.Define,
		Default: part(p.Default),
		Min:     part(p.Min),
		Max:     part(p.Max),
		Step:    part(p.Step),
		UI: effects.UI{
			Label:     p.UI.Label + " " + ComponentLabel(p, i),
			Control:   effects.SliderControl,
			EnabledBy: p.UI.EnabledBy,
		},
	}
	c.Soft = true
	if least, most := p.Limits(i); !math.IsInf(least, 0) || !math.IsInf(most, 0) {
		c.LimitMin, c.LimitMax = effects.Number(least), effects.Number(most)
	}
	if p.Type == effects.TypeColor {
		c.Min, c.Max = effects.Number(0), effects.Number(1)
	}
	return c
}

// ComponentLabel names one component of p to the user.
func ComponentLabel(p *effects.Param, i int) string {
	switch {
	case len(p.Default.Vec) > 4:
		return "row " + strconv.Itoa(i%3+1) + ", column " + strconv.Itoa(i/3+1)
	case p.Type == effects.TypeColor || p.UI.Control == effects.ColorControl:
		return [...]string{"red", "green", "blue", "opacity"}[i]
	}
	return "xyzw"[i : i+1]
}

// Range returns the values between which a driver moves the target, which is p or a component of it.
func (t Target) Range(p *effects.Param) expr.Range {
	if _, isComponent := t.Index(); isComponent {
		// Directions and offsets seldom declare a range, so they get one that is centred on zero.
		c := t.Describe(p)
		reach := max(2*math.Abs(c.Default.Num), 1)
		return expr.Range{Lo: c.Min.Or(-reach), Hi: c.Max.Or(reach)}
	}
	r := expr.Range{Lo: p.Min.Or(0), Hi: p.Max.Or(100), Whole: p.Type == effects.TypeInt}
	if len(p.Choices) > 0 {
		r.Lo, r.Hi = 0, 1
	}
	return r
}

// NodeTarget names a target in a document.
type NodeTarget struct {
	Node NodeID
	Target
}

// Compare orders by node, and then by target.
func (t NodeTarget) Compare(other NodeTarget) int {
	return cmp.Or(cmp.Compare(t.Node, other.Node), t.Target.Compare(other.Target))
}
