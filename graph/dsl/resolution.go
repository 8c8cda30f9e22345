package dsl

import (
	"cmp"
	"strconv"

	"github.com/weft/weft/graph"
)

// resolutionAnnotation follows a step. It has a width and a height, a fraction of the project's size, or a word.
const resolutionAnnotation = "@resolution"

func (im *importer) annotateResolution(n *pendingNode, a *call) {
	args := im.bindLenient(a, "width", "height")
	first := args["width"]
	var r graph.Resolution
	var err error
	switch {
	case first.value == nil || args["height"].value != nil:
		r = graph.Resolution{Mode: graph.OwnSize, Width: im.intArgument(first), Height: im.intArgument(args["height"])}
	case im.resolve(first.value).kind == stringExpr:
		r, err = graph.ResolutionNamed(im.stringArgument(first))
	default:
		r = graph.Resolution{Mode: graph.FractionSize, Fraction: im.numberArgument(first)}
	}
	if err = cmp.Or(err, r.Check()); err != nil {
		const hint = `write @resolution(640, 360), @resolution(0.5) or @resolution("input")`
		im.errorf(a.at, codeAnnotation, hint, "%v", err)
		return
	}
	n.Resolution = r
}

// resolution prints a node's size, unless that is automatic.
func (p *printer) resolution(r graph.Resolution) {
	switch r.Mode {
	case graph.AutomaticSize:
		return
	case graph.FractionSize:
		p.annotate(resolutionAnnotation, formatNumber(r.Fraction))
	case graph.OwnSize:
		p.annotate(resolutionAnnotation, strconv.Itoa(r.Width), strconv.Itoa(r.Height))
	default:
		p.annotate(resolutionAnnotation, quoteLine(r.Word()))
	}
	p.addToSummary(settingSummary, "resolutions of nodes")
}
