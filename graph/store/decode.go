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

// Unmarshal reads the contents of the project file at path, which diagnostics name and relative
// paths start from. The document is nil if there is an error.
//
// What this version does not know goes in Extra. A wire from no node is kept, and a loop with no
// delay is given one; both get a warning.
func Unmarshal(path string, data []byte) (*graph.Document, diag.List) {
	if len(data) > maxBytes {
		return nil, diag.List{diag.Errorf(diag.Span{File: path}, codeLimit, "the project is larger than %d MiB", maxBytes>>20)}
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text := string(data)
	if diags := checkVersion(newReader(path, text)); diags != nil {
		return nil, diags
	}
	d := decoder{reader: newReader(path, text), doc: graph.New(), folder: graph.FolderOf(path)}
	d.document()
	if at := d.here(); !d.broken {
		if _, err := d.dec.ReadToken(); !errors.Is(err, io.EOF) {
			d.add(diag.Errorf(at, codeJSON, "there is more text after the end of the project"))
		}
	}
	if d.failed {
		return nil, d.diags
	}
	d.confineLibraries()
	d.checkWires()
	d.diags.Sort()
	return d.doc, d.diags
}

// checkVersion looks for the version first, since nothing else in a newer file can be judged.
func checkVersion(r *reader) diag.List {
	foreign := diag.List{diag.Errorf(r.here(), codeFormat, `this is not a Weft project: one begins with { and has a "weft" version field`)}
	if r.dec.PeekKind() != '{' {
		foreign[0].Hint = diag.JSONHint(r.text, 0)
		return foreign
	}
	for r.token(); !r.broken && r.dec.PeekKind() != '}'; r.raw() {
		if key, ok := r.token(); !ok || key.String() != "weft" {
			continue
		}
		at := r.here()
		switch v := r.number(64, 0); {
		case r.failed:
		case v > version:
			r.add(diag.Errorf(at, codeVersion, "this project is in format %v, and this Weft reads only up to format %d", v, version).WithHint("open it with a newer Weft"))
		case v != version:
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
	doc     *graph.Document
	folder  graph.Folder
	output  diag.Span
	origins map[string][]string // by library, as the file records them
}

func (d *decoder) document() {
	doc := d.doc
	d.object(func(key string) {
		switch at := d.here(); key {
		case "weft":
			d.raw()
		case "width":
			d.apply(at, graph.SetSize{Width: d.whole(doc.Width), Height: doc.Height})
		case "height":
			d.apply(at, graph.SetSize{Width: doc.Width, Height: d.whole(doc.Height)})
		case "loop":
			d.apply(at, graph.SetLoop{Seconds: d.number(64, doc.Loop)})
		case "toneCurve":
			d.apply(at, graph.SetToneCurve{Name: d.string()})
		case "exposure":
			d.apply(at, graph.SetExposure{Stops: d.number(64, 0)})
		case "libraries":
			doc.Libraries = graph.Chosen(d.paths()...)
		case "libraryOrigins":
			d.object(d.libraryOrigins)
		case "fonts":
			doc.Fonts = d.paths()
		case "output":
			doc.Output, d.output = graph.NodeID(d.string()), at
		case "groups":
			d.object(d.group)
		case "notes":
			d.object(d.note)
		case "audio":
			doc.Audio = d.path(d.string())
		case "scenes":
			d.object(d.scene)
		case "nodes":
			d.object(d.node)
		default:
			keep(&doc.Extra, d.raw(), key)
		}
	})
}

// apply makes an edit for the sake of its checks.
func (d *decoder) apply(at diag.Span, e graph.Edit) {
	if next, err := e.Apply(d.doc); err != nil {
		d.add(diag.Errorf(at, codeFormat, "%v", err))
	} else {
		*d.doc = *next
	}
}

func (d *decoder) whole(fallback int) int {
	at := d.here()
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
			keep(&d.doc.Extra, d.raw(), "groups", id, key)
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
			keep(&d.doc.Extra, d.raw(), "notes", id, key)
		}
	})
	nilmap.Put(&d.doc.Notes, graph.NoteID(id), n)
}

func (d *decoder) node(id string) {
	n := &graph.Node{ID: graph.NodeID(id), Span: d.here()}
	d.object(func(key string) {
		switch key {
		case "effect":
			n.Effect = effects.ID(d.string())
		case "name":
			n.Name = d.string()
		case "group":
			n.Group = graph.GroupID(d.string())
		case "bypass":
			n.Bypass = d.bool()
		case "position":
			n.Pos = d.position()
		case "values":
			d.object(func(name string) { d.value(n, &n.Values, name, "values") })
		case "scenes":
			d.object(func(scene string) { d.stored(n, scene) })
		case "drivers":
			d.object(func(name string) { d.driver(n, name) })
		case "inputs":
			d.object(func(port string) { d.wire(n, port) })
		default:
			keep(&n.Extra, d.raw(), key)
		}
	})
	if !d.broken && (id == "" || n.Effect == "") {
		d.add(diag.Errorf(n.Span, codeFormat, `the node %q needs an ID and an "effect"`, id))
	}
	d.doc.Nodes[n.ID] = n
}

func (d *decoder) position() graph.Point {
	at := d.here()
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

// value reads one of the values that the keys lead to from a node.
func (d *decoder) value(n *graph.Node, values *map[string]effects.Value, name string, keys ...string) {
	at, raw := d.here(), d.raw()
	var v effects.Value
	if err := v.UnmarshalJSON(raw); err != nil && !d.broken {
		d.add(diag.Warningf(at, codeFormat, "this Weft cannot use the value of %s.%s, but keeps it", n.ID, name))
		keep(&n.Extra, raw, append(keys, name)...)
	} else if v.Kind == effects.FileKind {
		nilmap.Put(values, name, effects.File(d.path(v.Text)))
	} else if v.IsSet() {
		nilmap.Put(values, name, v)
	}
}

func (d *decoder) driver(n *graph.Node, name string) {
	at, raw := d.here(), d.raw()
	if d.broken || raw.Kind() == 'n' {
		return
	}
	driver, unknown := decodeDriver(string(raw))
	if driver == nil {
		d.add(diag.Warningf(at, codeFormat, "this Weft cannot use the driver of %s.%s, but keeps it", n.ID, name))
		keep(&n.Extra, raw, "drivers", name)
		return
	}
	nilmap.Put(&n.Drivers, graph.ParseTarget(name), driver)
	for key, v := range unknown {
		keep(&n.Extra, v, "drivers", name, key)
	}
}

func (d *decoder) wire(n *graph.Node, port string) {
	at := d.here()
	var w graph.Wire
	d.object(func(key string) {
		switch key {
		case "from":
			w.From = graph.NodeID(d.string())
		case "delay":
			w.Delay = d.bool()
		case "newChain":
			w.NewChain = d.bool()
		default:
			keep(&n.Extra, d.raw(), "inputs", port, key)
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
				d.add(about(n, codeWire, "input %q of %s is wired to %q, but there is no such node", port, id, from))
			}
		}
	}
	for _, c := range doc.Cycles() {
		n := doc.Nodes[c.Node]
		w := n.Inputs[c.Port]
		w.Delay = true
		n.Inputs[c.Port] = w
		d.add(about(n, codeWire, "%v", &c).WithHint("that input now has one"))
	}
}

// about returns a warning about a node.
func about(n *graph.Node, code, format string, args ...any) diag.Diagnostic {
	d := diag.Warningf(n.Span, code, format, args...)
	d.Node = string(n.ID)
	return d
}
