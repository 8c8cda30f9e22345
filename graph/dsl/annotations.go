package dsl

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// The annotations. All but the first eight follow the step that they are about.
const (
	sizeAnnotation  = "@size"  // (width, height)
	loopAnnotation  = "@loop"  // (seconds)
	noteAnnotation  = "@note"  // (text): a note on the canvas
	toneAnnotation  = "@tone"  // (curve, exposure)
	audioAnnotation = "@audio" // (path)
	fontAnnotation  = "@font"  // (path): a font file that the document brings
	sceneAnnotation = "@scene" // (id, name, key, channel, note, morph)
	extraAnnotation = "@extra" // (pointer, json): an entry of the document's or the node's Extra

	continuesAnnotation = "@continues" // the read stays in the chain that wrote the surface
	unwiredAnnotation   = "@unwired"   // the read stands for no wire
	relayAnnotation     = "@relay"     // a step of its own: a graph.Relay node

	nameAnnotation    = "@name"    // (text)
	groupAnnotation   = "@group"   // (name, id), where a subchain cannot stand
	setAnnotation     = "@set"     // (key: value, …): values, drivers and wires, taken as they are
	fileAnnotation    = "@file"    // (path, parameter): a file that the call cannot name; the parameter is "file" unless given
	storedAnnotation  = "@stored"  // (scene: id, key: value, …): the node's values in a scene
	missingAnnotation = "@missing" // (effect): the node is kept even if that effect is unknown
	forkAnnotation    = "@fork"    // (label): chains that are the same up to one label share those nodes
)

const fileParameter = "file"

func (im *importer) annotateDocument(a *call) {
	var edit graph.Edit
	switch a.name {
	case sizeAnnotation:
		args := im.bindLoosely(a, "width", "height")
		edit = graph.SetSize{Width: im.whole(args["width"]), Height: im.whole(args["height"])}
	case loopAnnotation:
		edit = graph.SetLoop{Seconds: im.plainNumber(im.bindLoosely(a, "seconds")["seconds"])}
	case noteAnnotation:
		id := graph.NoteID("note" + strconv.Itoa(len(im.doc.Notes)+1))
		nilmap.Put(&im.doc.Notes, id, graph.Note{Text: im.text(im.bindLoosely(a, "text")["text"])})
		return
	case audioAnnotation:
		edit = graph.SetAudio{Path: im.folder.Absolute(im.text(im.bindLoosely(a, "path")["path"]))}
	case fontAnnotation:
		edit = graph.SetFont{New: im.folder.Absolute(im.text(im.bindLoosely(a, "path")["path"]))}
	case sceneAnnotation:
		im.scene(a)
		return
	case toneAnnotation:
		args := im.bindLoosely(a, "curve", "exposure")
		edit = graph.Batch{Edits: []graph.Edit{
			graph.SetToneCurve{Name: cmp.Or(im.text(args["curve"]), effects.NoCurve.String())}, graph.SetExposure{Stops: im.plainNumber(args["exposure"])},
		}}
	case extraAnnotation:
		im.extra(&im.doc.Extra, a)
		return
	default:
		im.warnf(a.at, codeAnnotation, "it may be from a newer Weft", "%s means nothing here, so it is ignored", a.name)
		return
	}
	if doc, err := edit.Apply(im.doc); err != nil {
		im.errorf(a.at, codeAnnotation, "", "%v", err)
	} else {
		im.doc = doc
	}
}

// plainNumber returns an argument that must be a finite number; 0 if it is absent.
func (im *importer) plainNumber(arg argument) float64 {
	if arg.value == nil {
		return 0
	}
	e := im.resolve(arg.value)
	if e.kind == numberExpr && isFinite(e.num) {
		return e.num
	}
	if e.kind != badExpr {
		im.errorf(arg.value.at, codeAnnotation, "", "expected a finite number, found %s", e)
	}
	return 0
}

// whole is plainNumber for a whole number.
func (im *importer) whole(arg argument) int {
	n := im.plainNumber(arg)
	if n != math.Trunc(n) {
		im.errorf(arg.value.at, codeAnnotation, "round it", "expected a whole number, found %v", n)
	}
	return int(min(max(n, math.MinInt32), math.MaxInt32))
}

func isFinite(n float64) bool { return !math.IsNaN(n) && !math.IsInf(n, 0) }

func (im *importer) extra(extra *graph.Extra, a *call) {
	args := im.bindLoosely(a, "pointer", "json")
	pointer, value := im.text(args["pointer"]), json.RawMessage(im.text(args["json"]))
	if !strings.HasPrefix(pointer, "/") || !json.Valid(value) {
		im.errorf(a.at, codeAnnotation, `write @extra("/field", "JSON")`, "%s needs a JSON Pointer and a JSON value", a.name)
	}
	nilmap.Put(extra, pointer, value)
}

// annotate applies the annotations that follow c, which is the last step of ch.
func (im *importer) annotate(ch *chainDraft, c *call) {
	for _, a := range c.annotations {
		im.annotateStep(ch, a)
	}
}

func (im *importer) annotateStep(ch *chainDraft, a *call) {
	switch n := ch.last; {
	case a.name == continuesAnnotation && n == nil:
		ch.picture.continues, ch.stages.unknown = true, true
	case a.name == unwiredAnnotation && n == nil:
		ch.picture.at, ch.stages.unknown = place{}, true
	case a.name == missingAnnotation:
	case n == nil && im.failed: // its step was refused
	case n == nil:
		im.annotateDocument(a)
	default:
		im.annotateNode(n, a)
	}
}

func (im *importer) annotateNode(n *draft, a *call) {
	switch a.name {
	case nameAnnotation:
		n.Name = im.text(im.bindLoosely(a, "name")["name"])
	case groupAnnotation:
		n.group = im.group(a)
	case setAnnotation:
		im.setRaw(n, a.args)
	case fileAnnotation:
		args := im.bindLoosely(a, "path", "parameter")
		n.set(cmp.Or(im.text(args["parameter"]), fileParameter), setting{value: im.fileValue(im.text(args["path"]))})
	case storedAnnotation:
		im.stored(n, a)
	case forkAnnotation:
		n.fork = formatNumber(im.plainNumber(im.bindLoosely(a, "label")["label"]))
	case extraAnnotation:
		im.extra(&n.Extra, a)
	default:
		im.annotateDocument(a)
	}
}

// missing returns the effect that c's annotation names, if that is indeed not in the catalog.
func (im *importer) missing(c *call) (effects.ID, bool) {
	for _, a := range c.annotations {
		if a.name != missingAnnotation {
			continue
		}
		id := effects.ID(im.text(im.bindLoosely(a, "effect")["effect"]))
		if _, ok := im.cat.Lookup(id); !ok && id != "" {
			im.warnf(c.at, codeUnknown, libraryHint, "the effect %s is missing", id)
			return id, true
		}
	}
	return "", false
}

// setRaw stores arguments without asking the effect what it takes.
func (im *importer) setRaw(n *draft, args []argument) {
	for _, arg := range args {
		e := im.resolve(arg.value)
		c := e.single()
		if c != nil && isRead(c) && len(c.args) == 1 {
			e = im.resolve(c.args[0].value)
		}
		switch {
		case !arg.keyed:
			im.errorf(arg.at, codeAnnotation, "write name: value", "this argument has no name")
		case arg.key == skipKeyword && e.kind == boolExpr:
			n.Bypass = e.num != 0
		case e.kind == surfaceExpr:
			f := im.readSurface(e)
			f.continues = arg.key == effects.MainPort && c == nil
			nilmap.Put(&n.inputs, arg.key, f)
		case isNone(e) && arg.key == effects.SelfTex:
			n.self = nil
		case c != nil && isOwnCall(c.name):
			n.set(arg.key, setting{driver: im.ownDriver(c)})
		case c != nil && driverFields[c.name] != nil:
			n.set(arg.key, setting{driver: im.driver(c, true)})
		default:
			n.set(arg.key, setting{value: im.rawValue(e)})
		}
	}
}

func (im *importer) rawValue(e *expression) effects.Value {
	switch {
	case e.kind == numberExpr && isFinite(e.num):
		return effects.Number(e.num)
	case e.kind == boolExpr:
		return effects.Bool(e.num != 0)
	case e.kind == stringExpr:
		return effects.Text(e.text)
	case e.kind == colorExpr:
		return effects.Vector(parseColor(e.text)...)
	case e.kind == arrayExpr:
		return im.numbers(e.items)
	case e.kind != badExpr:
		im.errorf(e.at, codeAnnotation, "write a number, a boolean, a string or an array", "%s means nothing without the effect's definition", e)
	}
	return effects.Value{}
}
