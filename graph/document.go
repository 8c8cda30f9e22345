// Package graph is the document that an artist edits: nodes, their values and the wires between them.
//
// A Document and its Nodes are immutable once shared. An edit returns a new Document that shares the
// nodes it did not touch, so comparing pointers tells what changed.
package graph

import (
	"encoding/json"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
)

// These are the settings of a new document.
const (
	DefaultWidth  = 1280
	DefaultHeight = 720
	DefaultLoop   = 10 // seconds
)

// The largest picture and the longest loop that a document may ask for.
const (
	MaxSize = 16384        // in pixels, on each side
	MaxLoop = 24 * 60 * 60 // seconds
)

// Relay is the effect of a node that only passes on its main input, as a bypassed node does. It has no definition.
// It is used where a wire needs a node of its own, for example between two delays.
const Relay effects.ID = "io.relay"

// NodeID identifies a node, and never changes. It is the effect's function name and a number, such as "glow1".
type NodeID string

// Document is a whole project.
type Document struct {
	Nodes         map[NodeID]*Node
	Output        NodeID // the node whose picture is rendered; "" for none
	Width, Height int
	Loop          float64 // seconds
	Timeline      Timeline
	Tone          effects.Tone
	Libraries     Libraries
	Fonts         []string // absolute paths of font files, which text prefers to the computer's own
	Groups        map[GroupID]Group
	Notes         map[NoteID]Note
	Scenes        map[SceneID]Scene
	Controls      []effects.Param // the document's own parameters; the node ControlsID holds their values
	Audio         string          // absolute path of the sound that starts at frame 0; "" for none
	Extra         Extra

	// Components holds the project's own components, and its copies of those from libraries.
	Components map[effects.ID]*Subgraph
	// Within names the component whose nodes the document shows, if it comes from Open. It is not saved.
	Within effects.ID
	// Expanded is set if the document comes from Expand. It is not saved.
	Expanded bool
}

// GroupID identifies a group, such as "group1". It never changes.
type GroupID string

// Group is a label on some nodes, which the DSL calls a subchain. It has no effect on the picture.
type Group struct{ Name string }

// Extra holds the fields of a project file that this version does not know, so that saving keeps them.
// A key is the field's JSON Pointer from the object that holds the Extra, such as "/markers".
type Extra map[string]json.RawMessage

// New returns an empty document.
func New() *Document {
	return &Document{Nodes: map[NodeID]*Node{}, Width: DefaultWidth, Height: DefaultHeight, Loop: DefaultLoop}
}

// Point is a place on the canvas, in device-independent pixels at zoom 1.
type Point struct{ X, Y float32 }

// Node is one use of an effect.
type Node struct {
	ID      NodeID
	Effect  effects.ID
	Pos     Point                    // the position of its top left corner
	Values  map[string]effects.Value // by parameter name; a parameter that is not here has its default
	Drivers map[Target]expr.Expr     // A target that has a driver follows it instead of its value.
	Inputs  map[string]Wire          // by port name, or effects.InputGeo or effects.SelfTex (see Wire)
	Bypass  bool                     // A bypassed node passes on its main input unchanged.
	Span    diag.Span                // where it was read from, for diagnostics; this is not saved
	Name    string                   // the name to show instead of the effect's; "" for none
	Group   GroupID                  // "" for none
	Extra   Extra

	// Scope is set only in a document that comes from Expand. It names the use whose body the node comes from.
	Scope NodeID

	// Active is the node's span. Outside it, the node passes on its main input. The zero Interval means always.
	Active Interval
	// Resolution is the size at which the node draws.
	Resolution Resolution

	// Scenes holds the Values that the node had when each scene was stored.
	// It lacks the scenes that were last stored before the node was added.
	Scenes map[SceneID]map[string]effects.Value
}

// Wire says where an input comes from.
//
// Besides its ports, a node has two inputs that need no wire. effects.InputGeo, if wired, replaces
// the geometry that comes with the main input. effects.SelfTex, if not wired, is the last frame of
// the node that ends the chain (see ChainEnds).
type Wire struct {
	From NodeID
	// Port names an output of a component. It is empty for the source's main output.
	Port string
	// Delay makes the wire carry the source's previous frame. Every cycle must pass through such a wire.
	// On a main input it also starts a new chain.
	Delay bool
	// NewChain starts a new chain at a main input, as the DSL's read does. The wire carries the picture, the volume,
	// the geometry and the 3D scene, but no inherited uniform, shared texture or particle stream.
	NewChain bool
}

// Continues reports whether a main input with this wire is in its source's chain.
func (w Wire) Continues() bool { return !w.Delay && !w.NewChain }

// Value returns what the node holds for p, ignoring any driver.
func (n *Node) Value(p *effects.Param) effects.Value {
	if v, ok := n.Values[p.Name]; ok {
		return v
	}
	return p.Default
}
