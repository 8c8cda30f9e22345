package store

import (
	"cmp"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

func (e *encoder) components(o *object, doc *graph.Document) {
	for _, id := range doc.ComponentIDs() {
		c := doc.Components[id]
		tags := make([]string, len(c.Tags))
		for i, tag := range c.Tags {
			tags[i] = quote(tag)
		}
		component := &object{}
		component.setIf(c.Name != "", "name", quote(c.Name))
		component.setIf(c.Description != "", "description", quote(c.Description))
		component.setIf(len(tags) > 0, "tags", list(tags))
		component.setIf(c.Linked, "linked", "true")
		component.setIf(c.Gives != effects.Picture, "gives", quote(c.Gives.String()))
		e.graphHeader(component, c.Body)
		e.nodes(component, c.Body)
		o.entry(string(id), component)
	}
}

func (d *decoder) component(key string) {
	at := d.nextSpan()
	body := decoder{reader: d.reader, doc: graph.New(), folder: d.folder}
	c := &graph.Subgraph{Body: body.doc}
	d.object(func(key string) {
		switch key {
		case "name":
			c.Name = d.string()
		case "description":
			c.Description = d.string()
		case "tags":
			d.array(func() { c.Tags = append(c.Tags, d.string()) })
		case "linked":
			c.Linked = d.bool()
		case "gives":
			c.Gives = d.signal()
		default:
			body.graphField(key)
		}
	})
	if d.failed {
		return
	}
	id := effects.ID(key)
	if err := cmp.Or(graph.CheckComponentID(id), c.Body.CheckPorts()); err != nil {
		d.add(diag.Errorf(at, codeFormat, "%v", err))
	}
	body.finishGraph()
	c.Body = body.doc
	nilmap.Put(&d.doc.Components, id, c)
}

func (d *decoder) signal() effects.Signal {
	at := d.nextSpan()
	name := d.string()
	signal, ok := graph.ParseSignal(name)
	if !ok && !d.broken {
		d.add(diag.Errorf(at, codeFormat, "there is no signal %.40q", name).WithHint(graph.SignalsHint))
	}
	return signal
}

// checkComponents refuses components that contain themselves, or that expand past the limits.
func (d *decoder) checkComponents() {
	if len(d.doc.Components) > 0 {
		if err := d.doc.CheckComponents(effects.NewCatalog(nil, nil)); err != nil {
			d.add(graph.DiagnosticOf(err))
		}
	}
}
