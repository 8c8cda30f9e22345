// Package flat lowers a document to a flat graph, which is all that the planner sees.
//
// A document has things that serve the artist: bypasses, relays, wires that are implied, and settings that hold for
// every node. In a flat graph these are resolved. Every node has its effect, its size and its timebase, and every
// input names the node and the port that it comes from.
package flat

import (
	"image"
	"net/url"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
)

// Graph is a document that is ready to be planned.
type Graph struct {
	// Nodes has each node after the sources of its undelayed inputs. All that the outputs need come first.
	Nodes   []*Node
	Outputs []Output
	// Watched lists the nodes, beside those of the outputs, whose signals may be looked at.
	Watched []Path

	Tone  effects.Tone
	Fonts []string // absolute paths of the project's font files

	// Omitted lists the nodes of the document that are not among Nodes, because nothing needs them.
	Omitted []Path
	// Visited lists the nodes of the document that lowering has read. Edits to any other node change nothing.
	Visited []graph.NodeID
}

// Path identifies a node of a flat graph for life. Its segments are node IDs, of which the first is that of a node
// on the canvas. Make one only with PathOf, because the segments are escaped.
type Path string

// PathOf returns the path with these segments. The path of the empty ID is empty, and names no node.
func PathOf(canvas graph.NodeID, inner ...graph.NodeID) Path {
	path := url.PathEscape(string(canvas))
	for _, id := range inner {
		path += "/" + url.PathEscape(string(id))
	}
	return Path(path)
}

// Canvas returns the node of the expanded document that the path leads back to. For a node inside a component, that
// is an ID from graph.PathID.
func (p Path) Canvas() graph.NodeID {
	first, _, _ := strings.Cut(string(p), "/")
	return graph.NodeID(Path(first).String())
}

// String returns the path as messages show it: the IDs, with slashes between them.
func (p Path) String() string {
	text, _ := url.PathUnescape(string(p)) // PathOf writes only valid escapes.
	return text
}

// Node is one use of an effect.
type Node struct {
	Path   Path
	Effect effects.ID
	Span   diag.Span // where the node was read from
	// Def is nil for an identity node, which hands its input on unchanged. A node that is bypassed, is a relay or has
	// no effect is left as an identity node only where skipping it would change a picture, or where it is watched.
	Def *effects.Definition
	// Placeholder is set if the node is to read a placeholder, and not its file or its camera.
	Placeholder bool
	// Optional is set if no output needs the node, and only a watched node does.
	Optional bool
	// Part is set for some of the nodes that lowering adds for a Switch.
	Part SwitchPart

	Size     image.Point // in pixels
	Timebase Timebase
	Active   graph.Interval // Outside it, the node passes on its main input.
	// Resolution says which size the planner is to give the node in place of Size, which is the project's.
	Resolution graph.Resolution
	Params
	// Inputs lists the wired inputs, in order of name. A node that reads effects.SelfTex always has that input.
	Inputs []Input

	// Faults says why the node's effect, or the latest version of it, cannot be used.
	Faults diag.List
}

// Input returns the input with that name, if it is wired.
func (n *Node) Input(name string) (Input, bool) {
	if i := n.inputIndex(name); i >= 0 {
		return n.Inputs[i], true
	}
	return Input{}, false
}

func (n *Node) inputIndex(name string) int {
	return slices.IndexFunc(n.Inputs, func(input Input) bool { return input.Name == name })
}

// Params holds the values and the drivers of one node.
type Params struct {
	Values  map[string]effects.Value // by parameter name; a parameter that is absent has its default
	Drivers map[graph.Target]expr.Expr
}

// ParamsOf returns the values and the drivers of a node on the canvas.
func ParamsOf(n *graph.Node) Params { return Params{Values: n.Values, Drivers: n.Drivers} }

// Value returns what the node holds for a parameter, ignoring any driver.
func (p Params) Value(param *effects.Param) effects.Value {
	if v, ok := p.Values[param.Name]; ok {
		return v
	}
	return param.Default
}

// Port names an output of a node.
type Port string

// The ports that every node has.
const (
	// ChainPort gives all that the node's chain holds. Only a main input and a port for a 3D scene take it.
	ChainPort    Port = "chain"
	PicturePort  Port = "picture"
	VolumePort   Port = "volume"
	GeometryPort Port = "geometry"
)

// SignalPorts lists the ports that give one texture each, by the signal that they carry.
var SignalPorts = [chain.TextureSignals]Port{
	effects.Picture:  PicturePort,
	effects.Volume:   VolumePort,
	effects.Geometry: GeometryPort,
}

// Signal returns what a port carries. For ChainPort, that is the picture.
func (p Port) Signal() effects.Signal {
	for signal, port := range SignalPorts {
		if port == p {
			return effects.Signal(signal)
		}
	}
	return effects.Picture
}

// Outlet is one output port of one node.
type Outlet struct {
	Node Path
	Port Port
}

// Input says where an input of a node comes from.
type Input struct {
	Name  string // effects.MainPort, effects.InputGeo, effects.SelfTex or the name of a parameter
	From  Outlet
	Delay bool // it gives the source's previous frame
	// Continues is set for a main input that is on its source's chain, so that it inherits uniforms and shared
	// textures. Any other input gets only textures.
	Continues bool
	Volume    VolumeFit
}

// VolumeFit says what an input does with a volume that is not the size of the DSL's volume surfaces.
type VolumeFit uint8

// The ways to fit a volume. A picture or geometry is always stretched.
const (
	// Stretch treats the atlas of slices as a picture, as Noisemaker does. That mixes up the slices.
	Stretch VolumeFit = iota
	// Resample gives the same solid at the size of a surface.
	Resample
	// KeepSize leaves the volume as it is.
	KeepSize
)

// Output is a picture that is rendered.
type Output struct {
	From     Outlet // if this names no node, the picture is blank
	Size     image.Point
	Timebase Timebase
}
