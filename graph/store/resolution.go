package store

import (
	"cmp"
	"strconv"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// resolution adds a node's "resolution" field to its object, unless that is automatic.
func (e *encoder) resolution(node *object, r graph.Resolution) {
	switch r.Mode {
	case graph.AutomaticSize:
		return
	case graph.FractionSize:
		node.set("resolution", e.number(r.Fraction, 64))
	case graph.OwnSize:
		node.set("resolution", list([]string{strconv.Itoa(r.Width), strconv.Itoa(r.Height)}))
	default:
		node.set("resolution", quote(r.Word()))
	}
	e.needVersion2()
}

// resolution reads a node's "resolution" field, which is a word, a fraction, or a width and a height.
func (d *decoder) resolution() (r graph.Resolution) {
	at := d.nextSpan()
	var err error
	switch d.dec.PeekKind() {
	case '"':
		r, err = graph.ResolutionNamed(d.string())
	case '[':
		var sides []int
		d.array(func() { sides = append(sides, d.integer(1)) })
		if len(sides) != 2 {
			d.add(diag.Errorf(at, codeFormat, "a resolution in pixels is a width and a height"))
			return r
		}
		r = graph.Resolution{Mode: graph.OwnSize, Width: sides[0], Height: sides[1]}
	default:
		r = graph.Resolution{Mode: graph.FractionSize, Fraction: d.number(64, 1)}
	}
	if err = cmp.Or(err, r.Check()); err != nil {
		d.add(diag.Errorf(at, codeFormat, "%v", err))
	}
	return r
}
