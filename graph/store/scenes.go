package store

import (
	"maps"
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

func (e *encoder) scenes(o *object, doc *graph.Document) {
	for _, id := range doc.SceneIDs() {
		s := doc.Scenes[id]
		scene := &object{inline: true}
		scene.setIf(s.Name != "", "name", quote(s.Name))
		scene.setIf(s.Key != "", "key", quote(s.Key))
		scene.setIf(s.Channel != 0, "channel", strconv.Itoa(s.Channel))
		scene.setIf(s.Channel != 0 || s.Note != 0, "note", strconv.Itoa(s.Note))
		scene.setIf(s.Morph != 0, "morph", e.number(s.Morph, 64))
		scene.setIf(s.InBeats, "inBeats", "true")
		scene.setIf(s.Quantum != graph.AtOnce, "quantise", quote(graph.QuantumNames[s.Quantum]))
		if s.InBeats || s.Quantum != graph.AtOnce {
			e.needVersion2()
		}
		o.entry(string(id), scene)
	}
}

// sceneValues writes the values that a node holds for each scene.
func (e *encoder) sceneValues(o *object, n *graph.Node) {
	for _, id := range slices.Sorted(maps.Keys(n.Scenes)) {
		values := &object{inline: true}
		e.values(values, n.Scenes[id])
		if n.Scenes[id][graph.OmitKey].IsSet() {
			e.needVersion2()
		}
		o.entry(string(id), values)
	}
}

func (d *decoder) scene(id string) {
	at := d.nextSpan()
	var s graph.Scene
	d.object(func(key string) {
		switch key {
		case "name":
			s.Name = d.string()
		case "key":
			s.Key = d.string()
		case "channel":
			s.Channel = d.integer(0)
		case "note":
			s.Note = d.integer(0)
		case "morph":
			s.Morph = d.number(64, 0)
		case "inBeats":
			s.InBeats = d.bool()
		case "quantise":
			s.Quantum = graph.Quantum(slices.Index(graph.QuantumNames, d.string()))
		default:
			keepExtra(&d.doc.Extra, d.raw(), "scenes", id, key)
		}
	})
	// The scene is checked on an empty document, because the edit would copy all the scenes of the real one each time.
	if _, err := (graph.SetScene{ID: graph.SceneID(id), Scene: s}).Apply(&graph.Document{}); err != nil {
		d.add(diag.Errorf(at, codeFormat, "%v", err))
	}
	nilmap.Put(&d.doc.Scenes, graph.SceneID(id), s)
}

func (d *decoder) sceneValues(n *graph.Node, id string) {
	var values map[string]effects.Value
	d.object(func(name string) { d.value(n, &values, name, "scenes", id) })
	nilmap.Put(&n.Scenes, graph.SceneID(id), values)
}
