package dsl

import (
	"maps"
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// scene reads a @scene annotation, and adds the scene to the document.
func (im *importer) scene(a *call) {
	args := im.bindLenient(a, "id", "name", "key", "channel", "note", "morph", "beats", "quantise")
	e := graph.SetScene{ID: graph.SceneID(im.stringArgument(args["id"])), Scene: graph.Scene{
		Name:    im.stringArgument(args["name"]),
		Key:     im.stringArgument(args["key"]),
		Morph:   im.numberArgument(args["morph"]),
		Channel: im.intArgument(args["channel"]),
		Note:    im.intArgument(args["note"]),
	}}
	if beats := args["beats"]; beats.value != nil {
		e.Scene.Morph = im.numberArgument(beats)
		e.Scene.InBeats = true
	}
	if quantum := args["quantise"]; quantum.value != nil {
		e.Scene.Quantum = graph.Quantum(slices.Index(graph.QuantumNames, im.stringArgument(quantum)))
	}
	// The edit is checked on an empty document. On the real one, it would copy all the earlier scenes each time.
	if _, err := e.Apply(&graph.Document{}); err != nil {
		im.errorf(a.at, codeAnnotation, "", "%v", err)
	}
	nilmap.Put(&im.doc.Scenes, e.ID, e.Scene)
}

func sceneArguments(id graph.SceneID, s graph.Scene) []string {
	length := "morph: "
	if s.InBeats {
		length = "beats: "
	}
	args := []string{"id: " + quoteLine(string(id)), "name: " + quoteLine(s.Name), length + formatNumber(s.Morph)}
	if s.Quantum != graph.AtOnce {
		args = append(args, "quantise: "+quoteLine(graph.QuantumNames[s.Quantum]))
	}
	if s.Key != "" {
		args = append(args, "key: "+quoteLine(s.Key))
	}
	if s.Channel != 0 || s.Note != 0 {
		args = append(args, "channel: "+strconv.Itoa(s.Channel), "note: "+strconv.Itoa(s.Note))
	}
	return args
}

// sceneValues reads a @stored annotation, which has the values of a node in the scene that its first argument names.
func (im *importer) sceneValues(n *pendingNode, a *call) {
	if len(a.args) == 0 || slices.ContainsFunc(a.args[1:], func(arg argument) bool { return !arg.keyed }) {
		const hint = `write @stored(scene: "scene1", name: value)`
		im.errorf(a.at, codeAnnotation, hint, "%s needs a scene, and a name for each value", a.name)
		return
	}
	var values map[string]effects.Value
	for _, arg := range a.args[1:] {
		if v := im.rawValue(im.resolve(arg.value)); v.IsSet() {
			nilmap.Put(&values, arg.key, v)
		}
	}
	nilmap.Put(&n.Scenes, graph.SceneID(im.stringArgument(a.args[0])), values)
}

// sceneValues prints a @stored annotation for each scene in which n has values.
func (p *printer) sceneValues(n *graph.Node) {
	for _, id := range slices.Sorted(maps.Keys(n.Scenes)) {
		args := argumentList{raw: []string{"scene: " + quoteLine(string(id))}}
		for _, name := range slices.Sorted(maps.Keys(n.Scenes[id])) {
			args.add(false, name, formatRaw(n.Scenes[id][name]))
		}
		p.annotate(storedAnnotation, args.raw...)
	}
}
