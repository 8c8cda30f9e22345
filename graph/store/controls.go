package store

import (
	"encoding/json"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// maxConditionDepth is how deeply the terms of a control's condition may be nested.
const maxConditionDepth = 32

// controls writes the declarations of a document's controls, in their order.
func (e *encoder) controls(o *object, doc *graph.Document) {
	section := o.section("controls", true)
	for _, p := range doc.Controls {
		e.needVersion2()
		c := &object{}
		c.set("type", quote(string(p.Type)))
		for _, field := range graph.ControlValues(&p) {
			c.setIf(field.Value.IsSet(), field.Name, e.value(*field.Value))
		}
		for _, field := range graph.UnusualControlTexts(&p) {
			c.set(field.Name, quote(*field.Text))
		}
		c.setIf(p.UI.Multiline, "multiline", "true")
		c.setIf(len(p.Choices) > 0, "choices", e.choices(p.Choices))
		c.setIf(len(p.File.Accept) > 0, "accept", acceptedMedia(p.File.Accept))
		c.setIf(p.UI.EnabledBy.Op != effects.Always, "enabledBy", e.condition(p.UI.EnabledBy))
		section.entry(p.Name, c)
	}
}

// choices writes each choice as [name, value], and a heading as [name].
func (e *encoder) choices(choices []effects.Choice) string {
	var rows []string
	for _, choice := range choices {
		row := []string{quote(choice.Name)}
		if choice.Value.IsSet() {
			row = append(row, e.value(choice.Value))
		}
		rows = append(rows, list(row))
	}
	return list(rows)
}

func acceptedMedia(media []effects.Media) string {
	var names []string
	for _, m := range media {
		names = append(names, quote(string(m)))
	}
	return list(names)
}

// condition writes [operator, parameter, operands…] or [operator, terms…].
func (e *encoder) condition(c effects.Condition) string {
	parts := []string{quote(string(c.Op))}
	for _, term := range c.Terms {
		parts = append(parts, e.condition(term))
	}
	if !graph.HasTerms(c.Op) {
		parts = append(parts, quote(c.Param))
	}
	for _, operand := range c.Operands {
		parts = append(parts, e.value(operand))
	}
	return list(parts)
}

// control reads the declaration of one control.
func (d *decoder) control(name string) {
	at := d.nextSpan()
	p := effects.Param{Name: name}
	d.object(func(key string) { d.controlField(&p, key) })
	control, err := graph.AsControl(p)
	switch {
	case d.broken:
	case err != nil:
		d.add(diag.Errorf(at, codeFormat, "%v", err))
	case len(d.doc.Controls) == graph.MaxControls:
		d.add(diag.Errorf(at, codeLimit, "there are more than %d controls", graph.MaxControls))
	default:
		d.doc.Controls = append(d.doc.Controls, control)
	}
}

func (d *decoder) controlField(p *effects.Param, key string) {
	values := graph.ControlValues(p)
	texts := graph.ControlTexts(p)
	valueIndex := slices.IndexFunc(values, func(f graph.ControlValue) bool { return f.Name == key })
	textIndex := slices.IndexFunc(texts, func(f graph.ControlText) bool { return f.Name == key })
	switch {
	case valueIndex >= 0:
		*values[valueIndex].Value = d.plainValue()
	case textIndex >= 0:
		*texts[textIndex].Text = d.string()
	case key == "type":
		p.Type = effects.Type(d.string())
	case key == "multiline":
		p.UI.Multiline = d.bool()
	case key == "choices":
		d.array(func() { p.Choices = append(p.Choices, d.choice()) })
	case key == "accept":
		d.array(func() { p.File.Accept = append(p.File.Accept, effects.Media(d.string())) })
	case key == "enabledBy":
		p.UI.EnabledBy = d.condition(maxConditionDepth)
	default:
		keepExtra(&d.doc.Extra, d.raw(), "controls", p.Name, key)
	}
}

// plainValue reads a value, and reports anything else as an error.
func (d *decoder) plainValue() (v effects.Value) {
	at := d.nextSpan()
	if err := json.Unmarshal(d.raw(), &v); err != nil && !d.broken {
		d.add(diag.Errorf(at, codeFormat, "%v", err))
	}
	if v.Kind == effects.FileKind {
		return effects.File(d.path(v.Text))
	}
	return v
}

func (d *decoder) choice() (choice effects.Choice) {
	named := false
	d.array(func() {
		if named {
			choice.Value = d.plainValue()
		} else {
			choice.Name = d.string()
		}
		named = true
	})
	return choice
}

func (d *decoder) condition(depthLeft int) (c effects.Condition) {
	if depthLeft == 0 {
		d.add(diag.Errorf(d.nextSpan(), codeLimit, "a condition is nested more than %d deep", maxConditionDepth))
		d.raw()
		return c
	}
	place := 0
	d.array(func() {
		switch {
		case place == 0:
			c.Op = effects.Operator(d.string())
		case graph.HasTerms(c.Op):
			c.Terms = append(c.Terms, d.condition(depthLeft-1))
		case place == 1:
			c.Param = d.string()
		default:
			c.Operands = append(c.Operands, d.plainValue())
		}
		place++
	})
	return c
}

// finishControls adds the node that holds the controls' values, if the file has none.
func (d *decoder) finishControls() {
	switch holder := d.doc.Nodes[graph.ControlsID]; {
	case len(d.doc.Controls) == 0:
	case holder == nil:
		d.doc.Nodes[graph.ControlsID] = &graph.Node{ID: graph.ControlsID, Effect: graph.ControlsEffect}
	case holder.Effect != graph.ControlsEffect:
		const message = "the node %q is for the values of the controls, so its effect must be %s"
		d.add(diag.Warningf(holder.Span, codeFormat, message, graph.ControlsID, graph.ControlsEffect))
	}
}
