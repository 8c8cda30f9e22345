package graph

import (
	"fmt"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// These built-in effects do the work of layers and of masks that have become nodes.
const (
	blendEffect     effects.ID = "mixer.blend"
	maskEffect      effects.ID = "mixer.mask"
	transformEffect effects.ID = "filter.transform"
)

// LayerCount returns the number of the highest layer that has a wire. It is 0 unless the effect is effects.LayersID.
func (n *Node) LayerCount() (count int) {
	for port := range n.Inputs {
		if n.Effect == effects.LayersID {
			count = max(count, effects.LayerOf(port))
		}
	}
	return count
}

// layerPorts lists the ports of the node's layers that the canvas shows. Each layer has one for its picture, and one
// for its mask if that is wired. A spare one comes last.
func (n *Node) layerPorts() (ports []effects.Port) {
	for layer := 1; layer <= min(n.LayerCount()+1, effects.MaxLayers); layer++ {
		for _, p := range effects.LayerParams(layer) {
			if _, wired := n.Inputs[p.Name]; wired || p.Name == effects.LayerPicture.Of(layer) {
				ports = append(ports, effects.Port{Name: p.Name, Label: p.UI.Label})
			}
		}
	}
	if n.LayerCount() < effects.MaxLayers {
		ports[len(ports)-1].Label = "new layer"
	}
	return ports
}

// InputPorts lists all the inputs that can be offered for a wire, given the node's effect.
func (n *Node) InputPorts(def *effects.Definition) []effects.Port {
	ports := def.Ports()
	if n.Effect == effects.LayersID {
		ports = append(ports, n.layerPorts()...)
	}
	ports = append(ports, n.switchPorts()...)
	if def.TakesMask() {
		ports = append(ports, effects.Port{Name: effects.MaskPort, Label: "mask"})
	}
	return ports
}

// PlacementOf returns the ID after expansion of the node that places one of the layers of a node.
func PlacementOf(layers NodeID, layer int) NodeID {
	return layers.inner(layerNode(transformEffect, layer))
}

func layerNode(effect effects.ID, layer int) NodeID {
	return NodeID(effect.Func() + strconv.Itoa(layer))
}

// bodyOf returns the graph that takes a node's place in expansion. That is the body of its component, or its layers.
func (d *Document) bodyOf(cat *effects.Catalog, n *Node) (*Subgraph, bool) {
	if c, ok := d.Component(cat, n.Effect); ok || n.Effect != effects.LayersID {
		return c, ok
	}
	b := layersBuilder{New()}
	b.Output = b.input(effects.MainPort)
	for layer := 1; layer <= n.LayerCount(); layer++ {
		if _, wired := n.Inputs[effects.LayerPicture.Of(layer)]; wired {
			_, masked := n.Inputs[effects.LayerMask.Of(layer)]
			b.addLayer(layer, masked)
		}
	}
	return &Subgraph{Body: b.Document}, true
}

// hasBody reports whether bodyOf gives a graph for a node.
func (d *Document) hasBody(cat *effects.Catalog, n *Node) bool {
	_, isUse := d.Component(cat, n.Effect)
	return isUse || n.Effect == effects.LayersID
}

// layersBuilder makes the body of a node of layers. The body depends only on the node's wires.
type layersBuilder struct{ *Document }

func (b layersBuilder) input(port string) NodeID {
	n := &Node{ID: NodeID(port + "Port"), Effect: Input}
	n.Values = map[string]effects.Value{PortNameParam: effects.Text(port)}
	b.Nodes[n.ID] = n
	return n.ID
}

// add adds a node for a layer. fields gives the field of the layer that each of the node's parameters follows.
func (b layersBuilder) add(effect effects.ID, layer int, main Wire, fields map[string]effects.LayerField) *Node {
	n := &Node{ID: layerNode(effect, layer), Effect: effect, Inputs: map[string]Wire{effects.MainPort: main}}
	n.Drivers = make(map[Target]expr.Expr, len(fields))
	for param, field := range fields {
		n.Drivers[Whole(param)] = expr.Formula{Text: spellField(field, layer)}
	}
	b.Nodes[n.ID] = n
	return n
}

func spellField(field effects.LayerField, layer int) string {
	return expr.Spell(string(ControlsID), field.Of(layer))
}

func (b layersBuilder) addLayer(layer int, masked bool) {
	picture := Wire{From: b.input(effects.LayerPicture.Of(layer)), NewChain: true}
	if masked {
		mask := b.add(maskEffect, layer, picture, map[string]effects.LayerField{
			"channel": effects.LayerMaskChannel,
			"invert":  effects.LayerMaskInvert,
		})
		mask.Resolution.Mode = InputSize // What lies outside the frame is kept for the transform.
		mask.Inputs["tex"] = Wire{From: b.input(effects.LayerMask.Of(layer))}
		picture = Wire{From: mask.ID}
	}
	// The transform is there even while it does nothing, so that the first drag of a layer needs no new plan.
	placed := b.add(transformEffect, layer, picture, map[string]effects.LayerField{
		"moveX":   effects.LayerMoveX,
		"moveY":   effects.LayerMoveY,
		"zoom":    effects.LayerZoom,
		"angle":   effects.LayerAngle,
		"stretch": effects.LayerStretch,
	})
	blend := b.add(blendEffect, layer, Wire{From: b.Output}, map[string]effects.LayerField{"mode": effects.LayerMode})
	blend.Inputs["tex"] = Wire{From: placed.ID}
	opacity := spellField(effects.LayerVisible, layer) + " ? " + spellField(effects.LayerOpacity, layer) + " : 0"
	blend.Drivers[Whole("opacity")] = expr.Formula{Text: opacity}
	b.Output = blend.ID
}

// MoveLayer gives a layer another number, and renumbers the layers between to close the gap. A layer keeps its wires,
// its values and its drivers, and the formulas that read it follow it.
type MoveLayer struct {
	Node     NodeID
	From, To int
}

// Label implements Edit.
func (MoveLayer) Label() string { return "Move layer" }

// Apply implements Edit.
func (e MoveLayer) Apply(doc *Document) (*Document, error) {
	if err := doc.hasLayers(e.Node, e.From, e.To); err != nil {
		return nil, err
	}
	if e.From == e.To {
		return doc, nil
	}
	numbers := map[int]int{e.From: e.To}
	for layer := e.From + 1; layer <= e.To; layer++ {
		numbers[layer] = layer - 1
	}
	for layer := e.To; layer < e.From; layer++ {
		numbers[layer] = layer + 1
	}
	return doc.renumberLayers(e.Node, numbers), nil
}

// DeleteLayer removes a layer, and moves the layers above it down.
type DeleteLayer struct {
	Node  NodeID
	Layer int
}

// Label implements Edit.
func (DeleteLayer) Label() string { return "Delete layer" }

// Apply implements Edit.
func (e DeleteLayer) Apply(doc *Document) (*Document, error) {
	if err := doc.hasLayers(e.Node, e.Layer); err != nil {
		return nil, err
	}
	numbers := map[int]int{e.Layer: 0}
	for layer := e.Layer + 1; layer <= doc.Nodes[e.Node].LayerCount(); layer++ {
		numbers[layer] = layer - 1
	}
	return doc.renumberLayers(e.Node, numbers), nil
}

// hasLayers returns an error unless a node has all the layers.
func (d *Document) hasLayers(id NodeID, layers ...int) error {
	if err := d.has(id); err != nil {
		return err
	}
	for _, layer := range layers {
		if layer < 1 || layer > d.Nodes[id].LayerCount() {
			return fmt.Errorf("%s has no layer %d", id, layer)
		}
	}
	return nil
}

// renumberLayers gives some layers of a node new numbers. A layer whose new number is 0 is removed.
func (d *Document) renumberLayers(id NodeID, numbers map[int]int) *Document {
	var params []effects.Param
	names := renames{}
	for from, to := range numbers {
		params = append(params, effects.LayerParams(from)...)
		for i, p := range effects.LayerParams(from) {
			names[p.Name] = ""
			if to > 0 {
				names[p.Name] = effects.LayerParams(to)[i].Name
			}
		}
	}
	next := d.followControls(func(node NodeID) bool { return node == id }, params, names)
	next.Nodes[id] = next.Nodes[id].withRenamed(names, names)
	return next
}
