package dsl

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// These annotations describe the document, and may stand anywhere. Each comment begins with the arguments.
const (
	sizeAnnotation  = "@size"  // (width, height)
	loopAnnotation  = "@loop"  // (seconds)
	noteAnnotation  = "@note"  // (text): a note on the canvas
	toneAnnotation  = "@tone"  // (curve, exposure)
	audioAnnotation = "@audio" // (path)
	fontAnnotation  = "@font"  // (path): a font file that the document brings
	sceneAnnotation = "@scene" // (id, name, key, channel, note, morph)
	extraAnnotation = "@extra" // (pointer, json): an entry of the document's Extra, or after a node, of the node's
)

// These annotations stand in a chain. The first two follow the read that they describe.
const (
	continuesAnnotation = "@continues" // the statement continues the chain that wrote the surface
	unwiredAnnotation   = "@unwired"   // the main input of the first node has no wire
	relayAnnotation     = "@relay"     // the annotation is itself a step, which makes a graph.Relay node
)

// These annotations follow the step whose node they describe. Each comment begins with the arguments.
const (
	nameAnnotation    = "@name"    // (text)
	groupAnnotation   = "@group"   // (name, id): the node's group, where a subchain is not allowed
	setAnnotation     = "@set"     // (key: value, …): values, drivers and wires, which are stored without checks
	fileAnnotation    = "@file"    // (path, parameter): a file that the call cannot name
	storedAnnotation  = "@stored"  // (scene: id, key: value, …): the node's values in a scene
	missingAnnotation = "@missing" // (effect): the node is kept even if that effect is unknown
	forkAnnotation    = "@fork"    // (label): chains that are the same up to one label share those nodes
)

// fileParameter is the parameter that @file sets if it names no other.
const fileParameter = "file"

func (im *importer) annotateDocument(a *call) {
	if im.annotateTimeline(a) {
		return
	}
	var edit graph.Edit
	switch a.name {
	case sizeAnnotation:
		args := im.bindLenient(a, "width", "height")
		edit = graph.SetSize{Width: im.intArgument(args["width"]), Height: im.intArgument(args["height"])}
	case loopAnnotation:
		edit = graph.SetLoop{Seconds: im.numberArgument(im.bindLenient(a, "seconds")["seconds"])}
	case noteAnnotation:
		id := graph.NoteID("note" + strconv.Itoa(len(im.doc.Notes)+1))
		nilmap.Put(&im.doc.Notes, id, graph.Note{Text: im.stringArgument(im.bindLenient(a, "text")["text"])})
		return
	case audioAnnotation:
		edit = graph.SetAudio{Path: im.folder.Absolute(im.stringArgument(im.bindLenient(a, "path")["path"]))}
	case fontAnnotation:
		edit = graph.SetFont{New: im.folder.Absolute(im.stringArgument(im.bindLenient(a, "path")["path"]))}
	case controlAnnotation:
		im.control(a)
		return
	case sceneAnnotation:
		im.scene(a)
		return
	case toneAnnotation:
		args := im.bindLenient(a, "curve", "exposure")
		edit = graph.Batch{Edits: []graph.Edit{
			graph.SetToneCurve{Name: cmp.Or(im.stringArgument(args["curve"]), effects.NoCurve.String())},
			graph.SetExposure{Stops: im.numberArgument(args["exposure"])},
		}}
	case extraAnnotation:
		im.extra(&im.doc.Extra, a)
		return
	default:
		im.warnf(a.at, codeAnnotation, "it may be from a newer Weft", "%s means nothing here, so it is ignored", a.name)
		return
	}
	im.apply(a, edit)
}

// apply carries out the edit that an annotation stands for, so that the edit checks its arguments.
func (im *importer) apply(a *call, edit graph.Edit) {
	doc, err := edit.Apply(im.doc)
	if err != nil {
		im.errorf(a.at, codeAnnotation, "", "%v", err)
		return
	}
	im.doc = doc
}

func (im *importer) extra(extra *graph.Extra, a *call) {
	args := im.bindLenient(a, "pointer", "json")
	pointer := im.stringArgument(args["pointer"])
	value := json.RawMessage(im.stringArgument(args["json"]))
	if !strings.HasPrefix(pointer, "/") || !json.Valid(value) {
		const hint = `write @extra("/field", "JSON")`
		im.errorf(a.at, codeAnnotation, hint, "%s needs a JSON Pointer and a JSON value", a.name)
	}
	nilmap.Put(extra, pointer, value)
}

// annotate applies the annotations that follow c, which is the last step of ch.
func (im *importer) annotate(ch *chainState, c *call) {
	for _, a := range c.annotations {
		im.annotateStep(ch, a)
	}
}

func (im *importer) annotateStep(ch *chainState, a *call) {
	switch n := ch.last; {
	case a.name == outputAnnotation:
		im.outputStep(ch, a)
	case a.name == continuesAnnotation && n == nil:
		ch.picture.continues = true
		ch.signals.unknown = true
	case a.name == unwiredAnnotation && n == nil:
		ch.picture.at = position{}
		ch.signals.unknown = true
	case a.name == missingAnnotation: // missingEffect reads it
	case n == nil && im.failed: // the step that it follows had an error, and made no node
	case n == nil:
		im.annotateDocument(a)
	default:
		im.annotateNode(n, a)
	}
}

func (im *importer) annotateNode(n *pendingNode, a *call) {
	switch a.name {
	case nameAnnotation:
		n.Name = im.stringArgument(im.bindLenient(a, "name")["name"])
	case groupAnnotation:
		n.group = im.group(a)
	case setAnnotation:
		im.setRaw(n, a.args)
	case fileAnnotation:
		args := im.bindLenient(a, "path", "parameter")
		name := cmp.Or(im.stringArgument(args["parameter"]), fileParameter)
		n.set(name, assignment{value: im.fileValue(im.stringArgument(args["path"]))})
	case storedAnnotation:
		im.sceneValues(n, a)
	case idAnnotation:
		im.nodeID(n, a)
	case resolutionAnnotation:
		im.annotateResolution(n, a)
	case spanAnnotation:
		im.annotateSpan(n, a)
	case forkAnnotation:
		n.fork = formatNumber(im.numberArgument(im.bindLenient(a, "label")["label"]))
	case extraAnnotation:
		im.extra(&n.Extra, a)
	default:
		im.annotateDocument(a)
	}
}

// missingEffect returns the effect that a @missing annotation of c names, if the catalog does not have that effect.
func (im *importer) missingEffect(c *call) (effects.ID, bool) {
	for _, a := range c.annotations {
		if a.name != missingAnnotation {
			continue
		}
		id := effects.ID(im.stringArgument(im.bindLenient(a, "effect")["effect"]))
		if _, ok := im.cat.Lookup(id); !ok && id != "" {
			im.warnf(c.at, codeUnknown, libraryHint, "the effect %s is missing", id)
			return id, true
		}
	}
	return "", false
}

// setRaw stores arguments in n as they are, without checking them against the effect's parameters.
func (im *importer) setRaw(n *pendingNode, args []argument) {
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
			ref := im.readSurface(e)
			ref.continues = arg.key == effects.MainPort && c == nil
			nilmap.Put(&n.inputs, arg.key, ref)
		case isNone(e) && arg.key == effects.SelfTex:
			n.self = nil
		case c != nil && isWeftOnlyCall(c.name):
			n.set(arg.key, assignment{driver: im.weftOnlyDriver(c)})
		case c != nil && driverFields[c.name] != nil:
			n.set(arg.key, assignment{driver: im.driver(c, true)})
		default:
			n.set(arg.key, assignment{value: im.rawValue(e)})
		}
	}
}

func (im *importer) rawValue(e *expression) effects.Value {
	switch {
	case isPath(e):
		return im.path(e)
	case stopsKind(e) != effects.Absent:
		return im.stops(stopsKind(e), e)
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
		const hint = "write a number, a boolean, a string or an array"
		im.errorf(e.at, codeAnnotation, hint, "%s means nothing without the effect's definition", e)
	}
	return effects.Value{}
}
