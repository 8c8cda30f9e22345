package store

import (
	"errors"
	"io"
	"math"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

// Unmarshal reads the contents of a project file. Diagnostics name path as the file, and relative paths start from
// its folder. The document is nil if there is an error.
//
// Fields that this version does not know are kept in Extra. A wire from a node that does not exist is kept, and
// a cycle that has no delay is given one. Both get a warning.
func Unmarshal(path string, data []byte) (*graph.Document, diag.List) {
	return unmarshal(path, graph.FolderOf(path), data)
}

// unmarshal is Unmarshal for a file whose relative paths start from the folder given.
func unmarshal(path string, folder graph.Folder, data []byte) (*graph.Document, diag.List) {
	if len(data) > maxBytes {
		fault := diag.Errorf(diag.Span{File: path}, codeLimit, "the project is larger than %d MiB", maxBytes>>20)
		return nil, diag.List{fault}
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text := string(data)
	if diags := checkVersion(newReader(path, text)); diags != nil {
		return nil, diags
	}
	d := decoder{reader: newReader(path, text), doc: graph.New(), folder: folder}
	d.document()
	if !d.broken {
		at := d.nextSpan()
		if _, err := d.dec.ReadToken(); !errors.Is(err, io.EOF) {
			d.add(diag.Errorf(at, codeJSON, "there is more text after the end of the project"))
		}
	}
	if !d.failed {
		d.checkComponents()
	}
	if d.failed {
		return nil, d.diags
	}
	if d.format == 1 {
		upgradeSwitches(d.doc)
	}
	d.confineLibraries()
	d.finishGraph()
	d.diags.Sort()
	return d.doc, d.diags
}

// checkVersion finds and checks the version field. That must be done first, because the rest of a file in a newer
// format cannot be checked.
func checkVersion(r *reader) diag.List {
	const notAProject = `this is not a Weft project: one begins with { and has a "weft" version field`
	foreign := diag.List{diag.Errorf(r.nextSpan(), codeFormat, notAProject)}
	if r.dec.PeekKind() != '{' {
		foreign[0].Hint = diag.JSONHint(r.text, 0)
		return foreign
	}
	r.token() // This is the opening brace.
	for !r.broken && r.dec.PeekKind() != '}' {
		if key, ok := r.token(); !ok || key.String() != "weft" {
			r.raw() // Skip the value.
			continue
		}
		at := r.nextSpan()
		v := r.number(64, 0)
		switch {
		case r.failed:
		case v > version:
			fault := diag.Errorf(at, codeVersion,
				"this project is in format %v, and this Weft reads only up to format %d", v, version)
			r.add(fault.WithHint("open it with a newer Weft"))
		case v < 1 || v != math.Trunc(v):
			r.add(diag.Errorf(at, codeVersion, "there is no format %v", v))
		}
		return r.diags
	}
	if r.broken {
		return r.diags
	}
	return foreign
}

type decoder struct {
	*reader
	doc      *graph.Document
	folder   graph.Folder
	format   int                 // the value of the "weft" field
	output   diag.Span           // the position of the "output" field's value
	origins  map[string][]string // by library, as the file records them
	unplaced []graph.NodeID      // the nodes that have no "position" field
}

func (d *decoder) document() {
	doc := d.doc
	d.object(func(key string) {
		at := d.nextSpan()
		switch key {
		case "weft":
			d.format = d.integer(version)
		case "width":
			d.apply(at, graph.SetSize{Width: d.integer(doc.Width), Height: doc.Height})
		case "height":
			d.apply(at, graph.SetSize{Width: doc.Width, Height: d.integer(doc.Height)})
		case "loop":
			d.apply(at, graph.SetLoop{Seconds: d.number(64, doc.Loop)})
		case "timeline":
			d.timeline()
		case "toneCurve":
			d.apply(at, graph.SetToneCurve{Name: d.string()})
		case "exposure":
			d.apply(at, graph.SetExposure{Stops: d.number(64, 0)})
		case "libraries":
			doc.Libraries = graph.UserLibraries(d.paths()...)
		case "libraryOrigins":
			d.object(d.libraryOrigins)
		case "fonts":
			doc.Fonts = d.paths()
		case "audio":
			doc.Audio = d.path(d.string())
		case "scenes":
			d.object(d.scene)
		case "components":
			d.object(d.component)
		default:
			d.graphField(key)
		}
	})
}

// graphField reads a field that both a project and the body of a component have, or else an unknown one.
func (d *decoder) graphField(key string) {
	switch key {
	case "output":
		d.output = d.nextSpan()
		d.doc.Output = graph.NodeID(d.string())
	case "controls":
		d.object(d.control)
	case "groups":
		d.object(d.group)
	case "notes":
		d.object(d.note)
	case "nodes":
		d.object(d.node)
	default:
		keepExtra(&d.doc.Extra, d.raw(), key)
	}
}

// finishGraph checks and completes a project or a body whose fields have all been read.
func (d *decoder) finishGraph() {
	d.finishControls()
	d.checkWires()
	d.doc = d.doc.PlaceNodes(d.unplaced)
}

// apply sets a field of the document by applying an edit, so that the edit checks the value.
func (d *decoder) apply(at diag.Span, e graph.Edit) {
	if next, err := e.Apply(d.doc); err != nil {
		d.add(diag.Errorf(at, codeFormat, "%v", err))
	} else {
		*d.doc = *next
	}
}

func (d *decoder) integer(fallback int) int {
	at := d.nextSpan()
	n := d.number(64, float64(fallback))
	if n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		d.add(diag.Errorf(at, codeFormat, "%v is not a whole number of a usable size", n))
		return fallback
	}
	return int(n)
}

func (d *decoder) group(id string) {
	var g graph.Group
	d.object(func(key string) {
		if key == "name" {
			g.Name = d.string()
		} else {
			keepExtra(&d.doc.Extra, d.raw(), "groups", id, key)
		}
	})
	nilmap.Put(&d.doc.Groups, graph.GroupID(id), g)
}

func (d *decoder) note(id string) {
	var n graph.Note
	d.object(func(key string) {
		switch key {
		case "text":
			n.Text = d.string()
		case "position":
			n.Pos = d.position()
		default:
			keepExtra(&d.doc.Extra, d.raw(), "notes", id, key)
		}
	})
	nilmap.Put(&d.doc.Notes, graph.NoteID(id), n)
}

func (d *decoder) node(id string) {
	n := &graph.Node{ID: graph.NodeID(id), Span: d.nextSpan()}
	placed := false
	d.object(func(key string) {
		switch key {
		case "effect":
			n.Effect = effects.ID(d.string())
		case "name":
			n.Name = d.string()
		case "group":
			n.Group = graph.GroupID(d.string())
		case "span":
			d.span(n)
		case "resolution":
			n.Resolution = d.resolution()
		case "bypass":
			n.Bypass = d.bool()
		case "position":
			n.Pos = d.position()
			placed = true
		case "values":
			d.object(func(name string) { d.value(n, &n.Values, name, "values") })
		case "scenes":
			d.object(func(scene string) { d.sceneValues(n, scene) })
		case "drivers":
			d.object(func(name string) { d.driver(n, name) })
		case "inputs":
			d.object(func(port string) { d.wire(n, port) })
		default:
			keepExtra(&n.Extra, d.raw(), key)
		}
	})
	if !d.broken && (id == "" || n.Effect == "") {
		d.add(diag.Errorf(n.Span, codeFormat, `the node %q needs an ID and an "effect"`, id))
	}
	d.doc.Nodes[n.ID] = n
	if !placed {
		d.unplaced = append(d.unplaced, n.ID)
	}
}

func (d *decoder) position() graph.Point {
	at := d.nextSpan()
	var xy []float32
	d.array(func() { xy = append(xy, float32(d.number(32, 0))) })
	if len(xy) == 2 {
		return graph.Point{X: xy[0], Y: xy[1]}
	}
	if len(xy) > 0 && !d.broken {
		d.add(diag.Errorf(at, codeFormat, "a position is two numbers"))
	}
	return graph.Point{}
}

// value reads the value of the parameter name into values. keys is the path from the node to the object that holds it.
func (d *decoder) value(n *graph.Node, values *map[string]effects.Value, name string, keys ...string) {
	at := d.nextSpan()
	raw := d.raw()
	var v effects.Value
	if err := v.UnmarshalJSON(raw); err != nil && !d.broken {
		d.add(diag.Warningf(at, codeFormat, "this Weft cannot use the value of %s.%s, but keeps it", n.ID, name))
		keepExtra(&n.Extra, raw, append(keys, name)...)
	} else if v.Kind == effects.FileKind {
		nilmap.Put(values, name, effects.File(d.path(v.Text)))
	} else if v.IsSet() {
		nilmap.Put(values, name, v)
	}
}

func (d *decoder) driver(n *graph.Node, name string) {
	at := d.nextSpan()
	raw := d.raw()
	if d.broken || raw.Kind() == 'n' {
		return
	}
	driver, unknown := decodeDriver(string(raw))
	if driver == nil {
		d.add(diag.Warningf(at, codeFormat, "this Weft cannot use the driver of %s.%s, but keeps it", n.ID, name))
		keepExtra(&n.Extra, raw, "drivers", name)
		return
	}
	nilmap.Put(&n.Drivers, graph.ParseTarget(name), driver)
	for key, v := range unknown {
		keepExtra(&n.Extra, v, "drivers", name, key)
	}
}

func (d *decoder) wire(n *graph.Node, port string) {
	at := d.nextSpan()
	var w graph.Wire
	d.object(func(key string) {
		switch key {
		case "from":
			w.From = graph.NodeID(d.string())
		case "port":
			w.Port = d.string()
		case "delay":
			w.Delay = d.bool()
		case "newChain":
			w.NewChain = d.bool()
		default:
			keepExtra(&n.Extra, d.raw(), "inputs", port, key)
		}
	})
	if w.From != "" {
		nilmap.Put(&n.Inputs, port, w)
	} else if !d.broken {
		d.add(diag.Errorf(at, codeFormat, `input %q of %s has no "from"`, port, n.ID))
	}
}

func (d *decoder) checkWires() {
	doc := d.doc
	if doc.Output != "" && doc.Nodes[doc.Output] == nil {
		d.add(diag.Warningf(d.output, codeWire, "the output is %q, but there is no such node", doc.Output))
	}
	for _, id := range doc.IDs() {
		n := doc.Nodes[id]
		if _, listed := doc.Groups[n.Group]; n.Group != "" && !listed {
			nilmap.Put(&doc.Groups, n.Group, graph.Group{})
		}
		for _, port := range n.Ports() {
			if from := n.Inputs[port].From; doc.Nodes[from] == nil {
				d.add(nodeWarning(n, codeWire,
					"input %q of %s is wired to %q, but there is no such node", port, id, from))
			}
		}
	}
	for _, c := range doc.Cycles() {
		n := doc.Nodes[c.Node]
		w := n.Inputs[c.Port]
		w.Delay = true
		n.Inputs[c.Port] = w
		d.add(nodeWarning(n, codeWire, "%v", &c).WithHint("that input now has one"))
	}
}

// nodeWarning returns a warning about a node.
func nodeWarning(n *graph.Node, code, format string, args ...any) diag.Diagnostic {
	d := diag.Warningf(n.Span, code, format, args...)
	d.Node = string(n.ID)
	return d
}
