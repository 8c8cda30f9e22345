package graphtest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// Editor makes random edits of every kind, for any catalog.
type Editor struct {
	Random  *rand.Rand
	Catalog *effects.Catalog
	Effects []effects.ID // those that edits add, beside the document's own components
}

// Edit returns an edit of a document, or of the body of one of its components. Applying the edit may fail.
func (e Editor) Edit(doc *graph.Document) graph.Edit {
	if ids := doc.ComponentIDs(); len(ids) > 0 && e.Random.IntN(3) == 0 {
		id := oneOf(e.Random, ids...)
		open, _ := doc.Open(e.Catalog, id) // The component exists.
		return graph.Inside{Catalog: e.Catalog, Component: id, Edit: e.editOf(open)}
	}
	return e.editOf(doc)
}

func (e Editor) editOf(doc *graph.Document) graph.Edit {
	c := chooser{r: e.Random, doc: doc, cat: doc.Catalog(e.Catalog), effects: e.Effects}
	if len(doc.Nodes) == 0 {
		return c.addition()
	}
	return oneOf(c.r, c.addition, c.addition, c.wireEdit, c.wireEdit, c.nodeEdit, c.valueEdit, c.valueEdit, c.linkEdit,
		c.linkEdit, c.controlEdit, c.componentEdit, c.componentEdit, c.layerEdit, c.sceneEdit, c.projectEdit)()
}

// chooser makes the random choices for one edit of one graph.
type chooser struct {
	r       *rand.Rand
	doc     *graph.Document
	cat     *effects.Catalog
	effects []effects.ID
}

func (c chooser) node() graph.NodeID { return oneOf(c.r, c.doc.IDs()...) }

// nodeWhere returns a node that passes a test, or else any node.
func (c chooser) nodeWhere(passes func(*graph.Node) bool) graph.NodeID {
	ids := slices.DeleteFunc(c.doc.IDs(), func(id graph.NodeID) bool { return !passes(c.doc.Nodes[id]) })
	return cmp.Or(oneOrZero(c.r, ids), c.node())
}

func (c chooser) nodes() []graph.NodeID { return slices.Compact([]graph.NodeID{c.node(), c.node()}) }

func (c chooser) definition(id graph.NodeID) *effects.Definition {
	if def, ok := c.cat.Lookup(c.doc.Nodes[id].Effect); ok {
		return def
	}
	return &effects.Definition{}
}

func (c chooser) chance(oneIn int) bool { return c.r.IntN(oneIn) == 0 }

func (c chooser) fraction() float64 { return float64(c.r.IntN(9)) / 8 }

func (c chooser) point() graph.Point {
	return graph.Point{X: float32(c.r.IntN(900)), Y: float32(c.r.IntN(300))}
}

func (c chooser) word() string {
	return oneOf(c.r, "", "in", "tex", "amount", "radius", "mix", "dusk", "Film look", `"quoted"`, "größer")
}

func (c chooser) file() string {
	return filepath.Join(os.TempDir(), "missing", oneOf(c.r, "a.png", "b c.mp4", "d.wav"))
}

func (c chooser) interval() graph.Interval {
	return graph.Interval{Start: c.fraction(), End: 4 * c.fraction()}
}

// addition adds a node, and often wires it.
func (c chooser) addition() graph.Edit {
	effect := oneOf(c.r, c.effects...)
	if c.chance(4) {
		own := c.doc.ComponentIDs()
		if c.doc.Within != "" {
			own = append(own, graph.Input, graph.Output)
		}
		effect = cmp.Or(oneOrZero(c.r, own), effect)
	}
	add := graph.AddNode{ID: c.doc.FreshID(effect), Effect: effect, Pos: c.point()}
	if len(c.doc.Nodes) == 0 {
		return add
	}
	to, port := c.wiredInput()
	follow := graph.Connect{Catalog: c.cat, To: add.ID, Port: effects.MainPort, Wire: c.wire()}
	return oneOf[graph.Edit](c.r, add,
		batch(add, follow),
		batch(add, follow, graph.SetOutput{Node: add.ID}),
		batch(add, graph.Insert{Catalog: c.cat, Node: add.ID, To: to, Port: port}),
	)
}

func (c chooser) wire() graph.Wire {
	from := c.nodeWhere(func(n *graph.Node) bool { return len(c.definition(n.ID).Outputs()) > 0 })
	port := oneOrZero(c.r, c.definition(from).Outputs()).Name
	return graph.Wire{From: from, Port: port, Delay: c.chance(8), NewChain: c.chance(8)}
}

func (c chooser) wiredInput() (graph.NodeID, string) {
	to := c.nodeWhere(func(n *graph.Node) bool { return len(n.Inputs) > 0 })
	return to, oneOrZero(c.r, c.doc.Nodes[to].Ports())
}

func (c chooser) connection(to graph.NodeID) graph.Edit {
	port := oneOrZero(c.r, c.doc.Nodes[to].InputPorts(c.definition(to))).Name
	return graph.Connect{Catalog: c.cat, To: to, Port: port, Wire: c.wire()}
}

func (c chooser) wireEdit() graph.Edit {
	if c.chance(2) {
		return c.connection(c.node())
	}
	to, port := c.wiredInput()
	return oneOf[graph.Edit](c.r,
		graph.Disconnect{To: to, Port: port},
		graph.SetWire{Catalog: c.cat, To: to, Port: port, Delay: c.chance(2), NewChain: c.chance(2)},
		graph.Insert{Catalog: c.cat, Node: c.node(), To: to, Port: port},
		graph.SetOutput{Node: c.wire().From},
	)
}

func (c chooser) nodeEdit() graph.Edit {
	id := c.node()
	grouped := c.nodeWhere(func(n *graph.Node) bool { return n.Group != "" })
	return oneOf[graph.Edit](c.r,
		graph.MoveNodes{To: map[graph.NodeID]graph.Point{id: c.point()}},
		graph.SetBypass{Nodes: c.nodes(), Bypass: c.chance(2)},
		graph.Rename{Node: id, Name: c.word()},
		graph.GroupNodes{Nodes: c.nodes(), Name: c.word()},
		graph.Ungroup{Nodes: []graph.NodeID{grouped}},
		graph.RenameGroup{Group: c.doc.Nodes[grouped].Group, Name: c.word()},
		graph.Paste{Fragment: c.doc.Fragment(c.nodes()), At: c.point()},
		graph.DeleteNodes{Catalog: c.cat, Nodes: c.nodes(), Seconds: c.fraction()},
		graph.SetSpan{Node: id, Span: c.interval()},
		graph.SetResolution{Node: id, Resolution: oneOf(c.r,
			graph.Resolution{Mode: graph.SizeMode(c.r.IntN(int(graph.FractionSize)))},
			graph.Resolution{Mode: graph.FractionSize, Fraction: c.fraction()},
			graph.Resolution{Mode: graph.OwnSize, Width: c.r.IntN(99), Height: c.r.IntN(99)},
		)},
	)
}

// layerEdit returns an edit of a node that gathers pictures, which is a Layers node or a Switch.
func (c chooser) layerEdit() graph.Edit {
	id := c.nodeWhere(func(n *graph.Node) bool { return n.Effect == effects.LayersID })
	n := c.doc.Nodes[id]
	layer := func() int { return 1 + c.r.IntN(max(n.LayerCount(), 1)) }
	newLayer := graph.Connect{Catalog: c.cat, To: id, Port: effects.LayerPicture.Of(n.LayerCount() + 1), Wire: c.wire()}
	switcher := c.nodeWhere(func(n *graph.Node) bool { return n.Effect == effects.SwitchID })
	switch {
	case c.chance(3):
		cue := graph.Cue{Switch: switcher, Input: c.r.IntN(3)}
		trigger := graph.Trigger{Key: oneOf(c.r, "", "1", "2"), Channel: 1, Note: c.r.IntN(3)}
		return oneOf(c.r, c.connection(switcher), graph.Edit(graph.SetTrigger{Cue: cue, Trigger: trigger}),
			graph.Edit(graph.AddSwitch{Catalog: c.cat, ID: c.doc.FreshID(effects.SwitchID), Sources: c.nodes()}))
	case n.Effect != effects.LayersID:
		add := graph.AddNode{ID: c.doc.FreshID(effects.LayersID), Effect: effects.LayersID}
		newLayer.To = add.ID
		return batch(add, newLayer, graph.SetOutput{Node: add.ID})
	}
	return oneOf[graph.Edit](c.r, newLayer, newLayer,
		graph.Connect{Catalog: c.cat, To: id, Port: effects.LayerMask.Of(layer()), Wire: c.wire()},
		graph.MoveLayer{Node: id, From: layer(), To: layer()},
		graph.DeleteLayer{Node: id, Layer: layer()},
	)
}

func (c chooser) componentEdit() graph.Edit {
	if c.chance(2) {
		return nestingEditOf(c.r, c.doc, c.cat)
	}
	id := oneOrZero(c.r, c.doc.ComponentIDs())
	use := c.nodeWhere(func(n *graph.Node) bool { return c.doc.Components[n.Effect] != nil })
	port := c.nodeWhere((*graph.Node).IsPort)
	edits := []graph.Edit{
		graph.Unpack{Catalog: c.cat, Node: use},
		graph.MakeUnique{Catalog: c.cat, Node: use},
		graph.RenameComponent{Catalog: c.cat, Component: id, Name: c.word()},
		graph.DescribeComponent{Catalog: c.cat, Component: id, Description: c.word(), Tags: []string{"color"}},
		graph.DeleteComponent{Catalog: c.cat, Component: id},
		graph.LinkComponent{Component: id},
	}
	if c.doc.Nodes[port].IsPort() {
		edits = append(edits, graph.SetValue{Node: port, Param: graph.PortNameParam, Value: effects.Text(c.word())})
	}
	return oneOf(c.r, edits...)
}

func (c chooser) sceneEdit() graph.Edit {
	id := oneOf[graph.SceneID](c.r, "scene1", "scene2")
	scene := graph.Scene{Name: c.word(), Morph: c.fraction(), InBeats: c.chance(2), Quantum: graph.Quantum(c.r.IntN(3))}
	add := batch(graph.SetScene{ID: id, Scene: scene}, graph.StoreScene{ID: id})
	at, _ := c.target()
	omitted := oneOf(c.r, at.Param, graph.WholeNode)
	return oneOf[graph.Edit](c.r, add, add,
		graph.RecallScene{ID: id},
		graph.DeleteScene{ID: id},
		graph.SetRecalled{Scene: id, Node: at.Node, Param: omitted, Recalled: c.chance(3)},
	)
}

func (c chooser) projectEdit() graph.Edit {
	note := graph.NoteID(fmt.Sprint("note", 1+c.r.IntN(2)))
	library := filepath.Dir(c.file())
	edits := []graph.Edit{
		graph.SetSize{Width: 32 + c.r.IntN(160), Height: 32 + c.r.IntN(90)},
		graph.SetLoop{Seconds: 8 * c.fraction()},
		graph.SetExposure{Stops: c.fraction()},
		graph.SetToneCurve{Name: oneOf(c.r, effects.CurveNames()...)},
		graph.SetFrameRate{FPS: oneOf(c.r, 24, 29.97, 60)},
		graph.SetDuration{Seconds: 8 * c.fraction()},
		graph.SetWorkRange{Range: c.interval()},
		graph.SetTempo{Tempo: graph.Tempo{BPM: 200 * c.fraction(), Offset: c.fraction(), BeatsPerBar: c.r.IntN(6)}},
		graph.SetMarkers{Markers: []graph.Marker{{Time: c.fraction(), Name: c.word()}}},
		graph.SetNote{ID: note, Note: graph.Note{Text: c.word(), Pos: c.point()}},
		graph.DeleteNote{ID: oneOrZero(c.r, c.doc.NoteIDs())},
		graph.Tidy{Catalog: c.cat},
		graph.SetAudio{Path: oneOf(c.r, "", c.file())},
		graph.SetFont{Old: oneOrZero(c.r, c.doc.Fonts), New: oneOf(c.r, "", c.file())},
		graph.AddLibrary{Dir: library},
		graph.RemoveLibrary{Dir: library},
	}
	if files := c.doc.Files(); len(files) > 0 && c.doc.Within == "" && c.chance(3) {
		return oneOf(c.r, files...).PointTo(c.file())
	}
	return oneOf(c.r, edits...)
}

// batch joins edits into one, which has the label of the first.
func batch(edits ...graph.Edit) graph.Edit { return graph.Batch{Name: edits[0].Label(), Edits: edits} }

func oneOrZero[T any](r *rand.Rand, items []T) (item T) {
	if len(items) > 0 {
		item = oneOf(r, items...)
	}
	return item
}
