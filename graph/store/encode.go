package store

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// Marshal returns the contents of a project file at path. The paths of libraries and files are relative to its folder,
// or absolute if path is "". Equal documents give equal bytes. It fails on what Unmarshal would refuse: a number
// that is not finite, a project that is too large, or a library with too many origins.
func Marshal(path string, doc *graph.Document) ([]byte, error) {
	e := encoder{from: graph.FolderOf(path), version: 1}
	data := append(e.document(doc).append(nil, "\n"), '\n')
	if len(data) > maxBytes {
		return nil, fmt.Errorf("the project is larger than %d MiB", maxBytes>>20)
	}
	if e.err != nil {
		return nil, e.err
	}
	return data, nil
}

type encoder struct {
	from    graph.Folder
	err     error
	version int // the lowest format that can hold what has been encoded
}

// needVersion2 records that the file holds something which a reader of format 1 would misread.
func (e *encoder) needVersion2() { e.version = max(e.version, 2) }

func (e *encoder) document(doc *graph.Document) *object {
	o := &object{}
	o.set("weft", "") // The version is known only at the end.
	o.set("width", strconv.Itoa(doc.Width))
	o.set("height", strconv.Itoa(doc.Height))
	o.set("loop", e.number(doc.Loop, 64))
	e.timeline(o, doc.Timeline)
	o.setIf(doc.Tone.Curve != effects.NoCurve, "toneCurve", quote(doc.Tone.Curve.String()))
	o.setIf(doc.Tone.Exposure != 0, "exposure", e.number(doc.Tone.Exposure, 64))
	o.setIf(doc.Audio != "", "audio", e.path(doc.Audio))
	if len(doc.Fonts) > 0 {
		e.needVersion2()
		o.set("fonts", e.paths(doc.Fonts))
	}
	o.setIf(len(doc.Libraries) > 0, "libraries", e.paths(doc.Libraries.Dirs()))
	e.libraryOrigins(o.section("libraryOrigins", true), doc.Libraries)
	e.graphHeader(o, doc)
	e.scenes(o.section("scenes", true), doc)
	e.components(o.section("components", true), doc)
	e.nodes(o, doc)
	o.members[0].text = strconv.Itoa(e.version)
	return o
}

// graphHeader writes the fields, apart from the nodes, that both a project and the body of a component have.
func (e *encoder) graphHeader(o *object, doc *graph.Document) {
	e.controls(o, doc)
	o.setIf(doc.Output != "", "output", quote(string(doc.Output)))
	groups := o.section("groups", true)
	for _, id := range slices.Sorted(maps.Keys(doc.Groups)) {
		name := doc.Groups[id].Name
		group := &object{inline: true}
		group.setIf(name != "", "name", quote(name))
		groups.entry(string(id), group)
	}
	notes := o.section("notes", true)
	for _, id := range doc.NoteIDs() {
		note := &object{}
		note.set("text", quote(doc.Notes[id].Text))
		note.set("position", e.position(doc.Notes[id].Pos))
		notes.entry(string(id), note)
	}
}

// nodes writes the last fields of a project or a body, which are its nodes and its unknown fields.
func (e *encoder) nodes(o *object, doc *graph.Document) {
	nodes := &object{closed: true}
	o.entry("nodes", nodes)
	o.restore(doc.Extra)
	for _, id := range doc.IDs() {
		n := doc.Nodes[id]
		if doc.Components[n.Effect] != nil || !fitsFormat1(n) {
			e.needVersion2()
		}
		nodes.entry(string(id), e.node(n))
	}
}

func (e *encoder) node(n *graph.Node) *object {
	o := &object{members: make([]member, 0, 8)}
	o.set("effect", quote(string(n.Effect)))
	o.setIf(n.Name != "", "name", quote(n.Name))
	o.setIf(n.Group != "", "group", quote(string(n.Group)))
	o.setIf(n.Bypass, "bypass", "true")
	e.span(o, n)
	e.resolution(o, n.Resolution)
	inputs := o.section("inputs", true)
	for _, port := range n.Ports() {
		w := n.Inputs[port]
		wire := &object{inline: true}
		wire.set("from", quote(string(w.From)))
		wire.setIf(w.Port != "", "port", quote(w.Port))
		if w.Port != "" {
			e.needVersion2()
		}
		wire.setIf(w.Delay, "delay", "true")
		wire.setIf(w.NewChain, "newChain", "true")
		inputs.entry(port, wire)
	}
	e.values(o.section("values", false), n.Values)
	drivers := o.section("drivers", false)
	for _, target := range n.Targets() {
		drivers.entry(target.String(), e.driver(n.Drivers[target]))
	}
	e.sceneValues(o.section("scenes", true), n)
	// The position is always the last field, so that adding another field changes no comma on a neighbouring line.
	o.set("position", e.position(n.Pos))
	o.restore(n.Extra)
	return o
}

func (e *encoder) values(o *object, values map[string]effects.Value) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		o.set(name, e.value(values[name]))
	}
}

func (e *encoder) position(p graph.Point) string {
	return list([]string{e.number(float64(p.X), 32), e.number(float64(p.Y), 32)})
}

func (e *encoder) value(v effects.Value) string {
	switch v.Kind {
	case effects.NumberKind:
		return e.number(v.Num, 64)
	case effects.BoolKind:
		return strconv.FormatBool(v.Num != 0)
	case effects.TextKind:
		return quote(v.Text)
	case effects.FileKind:
		return `{"file": ` + e.path(v.Text) + "}"
	case effects.CurveKind, effects.GradientKind, effects.PathKind:
		e.needVersion2()
		if err := v.CheckCompound(); err != nil {
			e.err = err
			return ""
		}
		data, _ := v.MarshalJSON() // It cannot fail on a valid value.
		return strings.NewReplacer(",", ", ", ":", ": ").Replace(string(data))
	case effects.VectorKind:
		numbers := make([]string, len(v.Vec))
		for i, n := range v.Vec {
			numbers[i] = e.number(n, 64)
		}
		return list(numbers)
	}
	return ""
}

func (e *encoder) number(n float64, bits int) string {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		e.err = fmt.Errorf("a project cannot hold the number %v", n)
	}
	return string(jsontext.AppendFloat(nil, n, bits))
}

func list(items []string) string { return "[" + strings.Join(items, ", ") + "]" }
