package dsl

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// isOwnSource reports whether only Weft has such drivers, so that only @set can hold one.
func isOwnSource(s graph.Source) bool { return s == graph.Keyed || s == graph.Knob || s == graph.OSC }

// ownDriver reads keys(at, value, easing, …), knob(channel, control, min, max) or oscAddress(address, min, max).
func (im *importer) ownDriver(c *call) graph.Driver {
	d := graph.Driver{Source: graph.Source(c.name)}
	var args map[string]argument
	switch d.Source {
	case graph.Keyed:
		d.Keys = im.keyframes(c)
	case graph.Knob:
		args = im.bindLoosely(c, "channel", "control", "min", "max")
		d.Channel, d.Control = im.whole(args["channel"]), im.whole(args["control"])
	default:
		args = im.bindLoosely(c, "address", "min", "max")
		d.Address = im.text(args["address"])
	}
	if d.Min, d.Max = im.plainNumber(args["min"]), im.plainNumber(args["max"]); args["max"].value == nil && d.Source != graph.Keyed {
		d.Max = 1
	}
	if err := d.Check(); err != nil {
		im.errorf(c.at, codeAnnotation, "", "%v", err)
	}
	return d
}

func (im *importer) keyframes(c *call) graph.Keyframes {
	var keys []graph.Keyframe
	for args := range slices.Chunk(c.args, 3) {
		easing := -1
		if len(args) == 3 {
			easing = slices.Index(graph.EasingNames, im.text(args[2]))
		}
		if easing < 0 {
			im.errorf(args[0].at, codeAnnotation, "the easings are "+strings.Join(graph.EasingNames, ", "), `a keyframe is a place, a value and an easing, as in 0.5, 10, "smooth"`)
			return graph.NewKeyframes(graph.Keyframe{})
		}
		keys = append(keys, graph.Keyframe{At: im.plainNumber(args[0]), Value: im.plainNumber(args[1]), Easing: graph.Easing(easing)})
	}
	return graph.NewKeyframes(keys...)
}

func formatOwnDriver(d graph.Driver) string {
	var args []string
	limits := []string{"min: " + formatNumber(d.Min), "max: " + formatNumber(d.Max)}
	switch d.Source {
	case graph.Keyed:
		for _, key := range d.Keys.All() {
			args = append(args, formatPlace(key.At), formatNumber(key.Value), quoteLine(graph.EasingNames[key.Easing]))
		}
	case graph.Knob:
		args = append([]string{"channel: " + strconv.Itoa(d.Channel), "control: " + strconv.Itoa(d.Control)}, limits...)
	default:
		args = append([]string{"address: " + quoteLine(d.Address)}, limits...)
	}
	return string(d.Source) + "(" + strings.Join(args, ", ") + ")"
}

func (im *importer) scene(a *call) {
	args := im.bindLoosely(a, "id", "name", "key", "channel", "note", "morph")
	e := graph.SetScene{ID: graph.SceneID(im.text(args["id"])), Scene: graph.Scene{
		Name: im.text(args["name"]), Key: im.text(args["key"]), Morph: im.plainNumber(args["morph"]),
		Channel: im.whole(args["channel"]), Note: im.whole(args["note"]),
	}}
	// Checked apart from the document, whose scenes the edit would copy each time.
	if _, err := e.Apply(&graph.Document{}); err != nil {
		im.errorf(a.at, codeAnnotation, "", "%v", err)
	}
	nilmap.Put(&im.doc.Scenes, e.ID, e.Scene)
}

func sceneArguments(id graph.SceneID, s graph.Scene) []string {
	args := []string{"id: " + quoteLine(string(id)), "name: " + quoteLine(s.Name), "morph: " + formatNumber(s.Morph)}
	if s.Key != "" {
		args = append(args, "key: "+quoteLine(s.Key))
	}
	if s.Channel != 0 || s.Note != 0 {
		args = append(args, "channel: "+strconv.Itoa(s.Channel), "note: "+strconv.Itoa(s.Note))
	}
	return args
}

// stored reads what a node holds for a scene, which the first argument names.
func (im *importer) stored(n *draft, a *call) {
	if len(a.args) == 0 || slices.ContainsFunc(a.args[1:], func(arg argument) bool { return !arg.keyed }) {
		im.errorf(a.at, codeAnnotation, `write @stored(scene: "scene1", name: value)`, "%s needs a scene, and a name for each value", a.name)
		return
	}
	var values map[string]effects.Value
	for _, arg := range a.args[1:] {
		if v := im.rawValue(im.resolve(arg.value)); v.IsSet() {
			nilmap.Put(&values, arg.key, v)
		}
	}
	nilmap.Put(&n.Scenes, graph.SceneID(im.text(a.args[0])), values)
}

func (p *printer) stored(n *graph.Node) {
	for _, id := range slices.Sorted(maps.Keys(n.Scenes)) {
		args := arguments{raw: []string{"scene: " + quoteLine(string(id))}}
		for _, name := range slices.Sorted(maps.Keys(n.Scenes[id])) {
			args.add(false, name, formatRaw(n.Scenes[id][name]))
		}
		p.annotate(storedAnnotation, args.raw...)
	}
}
