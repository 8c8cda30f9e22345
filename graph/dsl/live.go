package dsl

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
)

// isOwnCall reports whether a function makes a driver that only Weft has.
func isOwnCall(name string) bool {
	return name == keyframesCall || name == knobCall || name == addressCall
}

// isOwnDriver reports whether there is a driver, and only Weft has its kind.
func isOwnDriver(driver expr.Expr) bool {
	_, standard := callOf(driver)
	return driver != nil && !standard
}

// ownDriver reads keys(at, value, easing, …), knob(channel, control, min, max) or oscAddress(address, min, max).
func (im *importer) ownDriver(c *call) expr.Expr {
	var driver expr.Expr
	switch c.name {
	case keyframesCall:
		driver = im.keyframes(c)
	case knobCall:
		args := im.bindLoosely(c, "channel", "control", "min", "max")
		driver = im.mapping(expr.Knob{Channel: im.whole(args["channel"]), Control: im.whole(args["control"])}, args)
	default:
		args := im.bindLoosely(c, "address", "min", "max")
		driver = im.mapping(expr.Address(im.text(args["address"])), args)
	}
	if err := driver.Check(); err != nil {
		im.errorf(c.at, codeAnnotation, "", "%v", err)
	}
	return driver
}

func (im *importer) mapping(signal expr.Signal, args map[string]argument) expr.Mapping {
	m := expr.Full(signal)
	m.Min = im.plainNumber(args["min"])
	if args["max"].value != nil {
		m.Max = im.plainNumber(args["max"])
	}
	return m
}

func (im *importer) keyframes(c *call) expr.Keyframes {
	var keys []expr.Keyframe
	for args := range slices.Chunk(c.args, 3) {
		easing := -1
		if len(args) == 3 {
			easing = slices.Index(expr.EasingNames, im.text(args[2]))
		}
		if easing < 0 {
			im.errorf(args[0].at, codeAnnotation, "the easings are "+strings.Join(expr.EasingNames, ", "), `a keyframe is a place, a value and an easing, as in 0.5, 10, "smooth"`)
			return expr.NewKeyframes(expr.Keyframe{})
		}
		keys = append(keys, expr.Keyframe{At: im.plainNumber(args[0]), Value: im.plainNumber(args[1]), Easing: expr.Easing(easing)})
	}
	return expr.NewKeyframes(keys...)
}

func formatOwnDriver(driver expr.Expr) string {
	format := func(name string, args ...string) string { return name + "(" + strings.Join(args, ", ") + ")" }
	if keys, ok := driver.(expr.Keyframes); ok {
		var args []string
		for _, key := range keys.All() {
			args = append(args, formatPlace(key.At), formatNumber(key.Value), quoteLine(expr.EasingNames[key.Easing]))
		}
		return format(keyframesCall, args...)
	}
	m, _ := driver.(expr.Mapping)
	limits := "min: " + formatNumber(m.Min) + ", max: " + formatNumber(m.Max)
	switch s := m.Signal.(type) {
	case expr.Knob:
		return format(knobCall, "channel: "+strconv.Itoa(s.Channel), "control: "+strconv.Itoa(s.Control), limits)
	case expr.Address:
		return format(addressCall, "address: "+quoteLine(string(s)), limits)
	}
	return ""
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
