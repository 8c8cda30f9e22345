package graphtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"pgregory.net/rapid"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

// Document generates a document of Catalog's effects that an artist could have made. It may have branches, feedback,
// groups, notes, drivers and unconnected nodes. Every wire in it is one that graph.Connect allows.
func Document(t *rapid.T) *graph.Document {
	doc := graph.New()
	apply := func(e graph.Edit) {
		if next, err := e.Apply(doc); err == nil {
			doc = next
		}
	}
	for range rapid.IntRange(1, 14).Draw(t, "nodes") {
		add := addNode(t, doc)
		recent := doc.Output
		apply(add)
		def, _ := Catalog().Lookup(add.Effect)
		for _, port := range def.Ports() {
			if port.Name == effects.MainPort && rapid.Bool().Draw(t, "goes on") {
				apply(graph.Connect{Catalog: Catalog(), To: add.ID, Port: port.Name, Wire: graph.Wire{From: recent}})
			} else {
				apply(connect(t, doc, add.ID, port.Name))
			}
		}
		apply(graph.SetOutput{Node: add.ID})
	}
	for range rapid.IntRange(0, 16).Draw(t, "edits") {
		apply(Edit(t, doc))
	}
	return doc
}

// Edit generates an edit of doc. Applying the edit may fail.
func Edit(t *rapid.T, doc *graph.Document) graph.Edit {
	if len(doc.Nodes) == 0 {
		return addNode(t, doc)
	}
	id, other := pick(t, doc), pick(t, doc)
	some := []graph.NodeID{id, other}
	port := effects.MainPort
	def, _ := Catalog().Lookup(doc.Nodes[id].Effect)
	if ports := def.Ports(); len(ports) > 0 {
		port = rapid.SampledFrom(ports).Draw(t, "port").Name
	}
	settings := slices.DeleteFunc(slices.Clone(def.Params), func(p effects.Param) bool { return p.IsPort() })
	kind := rapid.IntRange(0, 31).Draw(t, "edit")
	switch {
	case kind < 6 && len(settings) > 0:
		p := rapid.SampledFrom(settings).Draw(t, "parameter")
		if kind < 2 && p.Default.Kind == effects.NumberKind {
			return graph.SetDriver{Node: id, Target: graph.Whole(p.Name), Driver: driver(t, 1)}
		}
		return graph.SetValue{Node: id, Param: p.Name, Value: value(t, &p)}
	case kind < 11:
		return connect(t, doc, id, port)
	default:
		return []graph.Edit{
			graph.Disconnect{To: id, Port: port},
			graph.SetWire{Catalog: Catalog(), To: id, Port: port, Delay: true},
			graph.Insert{Catalog: Catalog(), Node: other, To: id, Port: port},
			graph.DeleteNodes{Nodes: some[:1]},
			graph.SetBypass{Nodes: some[:1], Bypass: true},
			graph.Rename{Node: id, Name: text(t)},
			graph.GroupNodes{Nodes: some, Name: text(t)},
			graph.Ungroup{Nodes: some},
			graph.SetOutput{Node: id},
			graph.MoveNodes{To: map[graph.NodeID]graph.Point{id: {X: rapid.Float32Range(-1e4, 1e4).Draw(t, "x")}}},
			graph.Paste{Fragment: doc.Fragment(some)},
			graph.Tidy{Catalog: Catalog()},
			graph.Batch{Name: "Settings", Edits: []graph.Edit{
				graph.SetSize{Width: 64, Height: 48},
				graph.SetLoop{Seconds: 2.5},
				graph.SetToneCurve{Name: "filmic"},
				graph.SetExposure{Stops: -1.5},
			}},
			addNode(t, doc),
			graph.SetNote{ID: graph.Namer{}.Note(doc), Note: graph.Note{Text: text(t), Pos: doc.Nodes[id].Pos}},
			graph.DeleteNote{ID: "note1"},
			newScene(t, doc),
			graph.RecallScene{ID: "scene1"},
			graph.DeleteScene{ID: "scene2"},
			graph.SetAudio{Path: filepath.Join(os.TempDir(), "a \"字\".wav")},
			graph.SetFont{New: filepath.Join(os.TempDir(), "caf\xe9.ttf")},
			newScene(t, doc),
		}[kind-11]
	}
}

func newScene(t *rapid.T, doc *graph.Document) graph.Edit {
	id := graph.Namer{}.Scene(doc)
	s := graph.Scene{
		Name:    text(t),
		Key:     text(t),
		Morph:   rapid.Float64Range(0, 9).Draw(t, "morph"),
		Channel: rapid.IntRange(0, 16).Draw(t, "channel"),
		Note:    rapid.IntRange(0, 127).Draw(t, "note"),
	}
	edits := []graph.Edit{graph.SetScene{ID: id, Scene: s}, graph.StoreScene{ID: id}}
	return graph.Batch{Name: "Add scene", Edits: edits}
}

func pick(t *rapid.T, doc *graph.Document) graph.NodeID {
	return rapid.SampledFrom(doc.IDs()).Draw(t, "node")
}

func addNode(t *rapid.T, doc *graph.Document) graph.AddNode {
	all := Catalog().All()
	// rapid favours small numbers, and the modulus spreads those over the catalog.
	id := all[rapid.IntRange(0, 999).Draw(t, "effect")*7%len(all)].ID
	if rapid.IntRange(0, 3).Draw(t, "mixer") == 3 {
		id = "mixer.blend"
	}
	return graph.AddNode{ID: doc.FreshID(id), Effect: id}
}

func connect(t *rapid.T, doc *graph.Document, to graph.NodeID, port string) graph.Edit {
	kind := rapid.IntRange(0, 9).Draw(t, "wire")
	wire := graph.Wire{From: pick(t, doc), Delay: kind == 5, NewChain: kind == 6}
	e := graph.Connect{Catalog: Catalog(), To: to, Port: port, Wire: wire}
	if e.Check(doc) != nil && kind > 2 {
		e.Wire.Delay = true
	}
	return e
}

func text(t *rapid.T) string {
	return rapid.StringOfN(rapid.RuneFrom([]rune("ab \"\"\"'\\\n\r\t/*é字🎨")), 0, 8, -1).Draw(t, "text")
}

func value(t *rapid.T, p *effects.Param) effects.Value {
	switch {
	case len(p.Choices) > 0:
		return rapid.SampledFrom(p.Choices).Draw(t, "choice").Value
	case p.Type == effects.TypeBoolean:
		return effects.Bool(rapid.Bool().Draw(t, "boolean"))
	case p.Type == effects.TypeString:
		return effects.Text(text(t))
	case p.Type == effects.TypeInt:
		return effects.Number(float64(rapid.IntRange(int(p.Min.Num), int(p.Max.Num)).Draw(t, "whole")))
	case p.Default.IsScalar():
		return effects.Number(rapid.Float64Range(p.Min.Num, p.Max.Num).Draw(t, "number"))
	}
	component := rapid.Float64Range(-2, 2)
	if rapid.Bool().Draw(t, "bytes") {
		component = rapid.Map(rapid.IntRange(0, 255), func(b int) float64 { return float64(b) / 255 })
	}
	return effects.Vector(rapid.SliceOfN(component, len(p.Default.Vec), len(p.Default.Vec)).Draw(t, "vector")...)
}

// driver generates a driver. The maximum of a mapping may be up to reach times the range of its parameter.
func driver(t *rapid.T, reach float64) expr.Expr {
	fraction := rapid.Float64Range(0, 1)
	mode := rapid.IntRange(0, 3).Draw(t, "mode")
	channel := rapid.IntRange(1, expr.MIDIChannels)
	m := expr.Mapping{Min: fraction.Draw(t, "min"), Max: reach * fraction.Draw(t, "max")}
	switch rapid.IntRange(0, 7).Draw(t, "kind") {
	case 0:
		speed := rapid.Float64Range(-4, 4).Draw(t, "speed")
		offset := fraction.Draw(t, "offset")
		m.Modulator = expr.Oscillator{Shape: expr.Shape(mode), Speed: speed, Offset: offset, Seed: 3}
	case 1:
		sensitivity := fraction.Draw(t, "sensitivity")
		number := channel.Draw(t, "channel")
		m.Modulator = expr.Notes{Channel: number, Mode: expr.NoteMode(mode), Sensitivity: sensitivity}
	case 2:
		m.Modulator = expr.Band(mode)
	case 3:
		knob := expr.Knob{Channel: channel.Draw(t, "channel"), Control: rapid.IntRange(0, 127).Draw(t, "control")}
		if knob.Control < expr.FineControls {
			knob.Mode = expr.KnobMode(knob.Control % len(expr.KnobModeNames))
			knob.Takeover = knob.Control%2 == 1
		}
		m.Modulator = knob
	case 4:
		m.Modulator = expr.Address("/" + text(t))
	case 5:
		gesture := expr.Notes{Channel: channel.Draw(t, "channel"), Sensitivity: 1}
		gesture.Mode = expr.NoteMode(rapid.IntRange(int(expr.Control), int(expr.KeyPressure)).Draw(t, "gesture"))
		gesture.Number = rapid.IntRange(0, gesture.Mode.MostNumber()).Draw(t, "number")
		m.Modulator = gesture
	case 6:
		m.Modulator = expr.Oscillator{Shape: expr.Noise2D, Speed: 1, Seed: 1}
		signal := expr.ChannelBand{Band: expr.Signal, Channel: 2}
		m.By[expr.OffsetSetting] = expr.Mapping{Modulator: signal, Max: fraction.Draw(t, "depth")}
	default:
		var keys expr.Keyframes
		for range rapid.IntRange(1, 4).Draw(t, "keyframes") {
			keys = keys.With(expr.Keyframe{
				At:     fraction.Draw(t, "at"),
				Value:  rapid.Float64Range(-50, 50).Draw(t, "value"),
				Easing: expr.Easing(rapid.IntRange(0, len(expr.EasingNames)-1).Draw(t, "easing")),
			})
		}
		return keys
	}
	return m
}

// Outdated generates a Document as it might be after its libraries, or Weft itself, have changed. It may have
// missing effects, lost parameters, unsuitable values, unusual wires and unknown fields.
func Outdated(t *rapid.T) *graph.Document {
	doc := *Document(t)
	for i := range rapid.IntRange(0, 5).Draw(t, "changes") {
		if len(doc.Nodes) == 0 {
			break
		}
		n := *doc.Nodes[pick(t, &doc)]
		doc.Nodes[n.ID] = &n
		var e graph.Edit = graph.Batch{}
		switch rapid.IntRange(0, 8).Draw(t, "change") {
		case 0:
			missing := []effects.ID{"filter.gone", "render.blur", "away.noise", "no dot", graph.Relay}
			n.Effect = rapid.SampledFrom(missing).Draw(t, "missing")
		case 1:
			n.Effect = rapid.SampledFrom(Catalog().All()).Draw(t, "changed").ID
		case 2, 3:
			values := []effects.Value{
				effects.Number(1e3), effects.Bool(true), effects.Vector(), effects.Text("none"), effects.Text(text(t)),
			}
			names := []string{"lost", "two words", "radius", "height", "color", "ridges"}
			v := rapid.SampledFrom(values).Draw(t, "value")
			e = graph.SetValue{Node: n.ID, Param: rapid.SampledFrom(names).Draw(t, "name"), Value: v}
		case 4:
			name := rapid.SampledFrom([]string{"lost", "radius", "ridges"}).Draw(t, "name")
			e = graph.SetDriver{Node: n.ID, Target: graph.Whole(name), Driver: driver(t, 3)}
		case 5, 6:
			port := rapid.SampledFrom([]string{effects.SelfTex, effects.InputGeo}).Draw(t, "port")
			wire := graph.Wire{From: pick(t, &doc), Delay: rapid.Bool().Draw(t, "delay")}
			e = graph.Connect{Catalog: effects.NewCatalog(nil, nil), To: n.ID, Port: port, Wire: wire}
		case 7:
			n.Extra = graph.Extra{"/keyframes": json.RawMessage(`{"radius":[[0,1],[0.5,"a\n'\""]]}`)}
		case 8:
			doc.Extra = graph.Extra{fmt.Sprint("/later", i): json.RawMessage(`[1e400,null]`)}
		}
		if next, err := e.Apply(&doc); err == nil {
			doc = *next
		}
	}
	return &doc
}

// Large returns a document of at least that many nodes, all of which lead to its output.
// Each group of five nodes has a branch, a mixer, a driver and some values.
func Large(nodes int) *graph.Document {
	doc := graph.New()
	namer := graph.Namer{}
	add := func(effect effects.ID, main graph.NodeID) *graph.Node {
		n := &graph.Node{
			ID:     namer.Node(doc, effect),
			Effect: effect,
			Inputs: map[string]graph.Wire{},
			Pos:    graph.Point{X: float32(len(doc.Nodes))},
		}
		doc.Nodes[n.ID] = n
		if main != "" {
			n.Inputs[effects.MainPort] = graph.Wire{From: main}
		}
		return n
	}
	doc.Output = add("synth.solid", "").ID
	for len(doc.Nodes) < nodes {
		noise := add("synth.noise", "")
		scale := 1 + float64(len(doc.Nodes)%700)/8
		noise.Values = map[string]effects.Value{"scale": effects.Number(scale), "type": effects.Number(1)}
		blur := add("filter.blur", doc.Output)
		blur.Drivers = map[graph.Target]expr.Expr{
			graph.Whole("radius"): expr.Mapping{Modulator: expr.Oscillator{Speed: 2, Seed: 1}, Max: 0.5},
		}
		light := add("filter.light", doc.Output)
		light.Values = map[string]effects.Value{"direction": effects.Vector(0.25, 0.5, 1)}
		blend := add("mixer.blend", light.ID)
		blend.Inputs["tex"] = graph.Wire{From: blur.ID}
		blend.Inputs["mask"] = graph.Wire{From: noise.ID}
		doc.Output = add("studio.grain", blend.ID).ID
	}
	return doc
}
