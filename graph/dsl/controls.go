package dsl

import (
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// controlAnnotation declares one of the document's controls. It takes (name, type), and then the fields of a control
// under the names that a project file gives them. The values of the controls are the arguments of a statement of their
// own, from(io, controls(…)).
const controlAnnotation = "@control"

// control reads a controlAnnotation.
func (im *importer) control(a *call) {
	var p effects.Param
	names := []string{"name", "type"}
	for _, field := range graph.ControlValues(&p) {
		names = append(names, field.Name)
	}
	for _, field := range graph.ControlTexts(&p) {
		names = append(names, field.Name)
	}
	args := im.bindLenient(a, append(names, "multiline", "choices", "accept", "enabledBy")...)
	p.Name = im.stringArgument(args["name"])
	p.Type = effects.TypeFloat
	if arg, ok := args["type"]; ok {
		p.Type = effects.Type(im.stringArgument(arg))
	}
	for _, field := range graph.ControlValues(&p) {
		if arg, ok := args[field.Name]; ok {
			*field.Value = im.rawValue(im.resolve(arg.value))
		}
	}
	if p.Type == effects.TypeFile && p.Default.Text != "" {
		p.Default = im.fileValue(p.Default.Text)
	}
	for _, field := range graph.ControlTexts(&p) {
		*field.Text = im.stringArgument(args[field.Name])
	}
	if arg, ok := args["multiline"]; ok {
		p.UI.Multiline = arg.value.num != 0
	}
	for _, item := range im.items(args["choices"].value) {
		p.Choices = append(p.Choices, im.declaredChoice(item, len(p.Choices)))
	}
	for _, item := range im.items(args["accept"].value) {
		p.File.Accept = append(p.File.Accept, effects.Media(im.stringArgument(argument{value: item})))
	}
	p.UI.EnabledBy = im.condition(args["enabledBy"].value)

	doc, err := graph.SetControl{Control: p}.Apply(im.doc)
	if err != nil {
		im.errorf(a.at, codeAnnotation, "", "%v", err)
		return
	}
	im.doc = doc
	im.cat = doc.Catalog(im.cat)
}

// items returns the items of an array, which may be nil. Variables are not looked up, so that their cost is bounded.
func (im *importer) items(e *expression) []*expression {
	if e == nil || e.kind == badExpr {
		return nil
	}
	if e.kind != arrayExpr {
		im.errorf(e.at, codeAnnotation, "", "an array is needed here, not %s", e)
	}
	return e.items
}

// declaredChoice reads [name, value], a heading as [name], or a name alone, whose value is its index.
func (im *importer) declaredChoice(e *expression, index int) (choice effects.Choice) {
	if e.kind == stringExpr {
		return effects.Choice{Name: e.text, Value: effects.Number(float64(index))}
	}
	for i, item := range im.items(e) {
		if i == 0 {
			choice.Name = im.stringArgument(argument{value: item})
		} else {
			choice.Value = im.rawValue(item)
		}
	}
	return choice
}

// condition reads [operator, parameter, operands…] or [operator, terms…].
func (im *importer) condition(e *expression) (c effects.Condition) {
	for i, item := range im.items(e) {
		switch {
		case i == 0:
			c.Op = effects.Operator(im.stringArgument(argument{value: item}))
		case graph.HasTerms(c.Op):
			c.Terms = append(c.Terms, im.condition(item))
		case i == 1:
			c.Param = im.stringArgument(argument{value: item})
		default:
			c.Operands = append(c.Operands, im.rawValue(item))
		}
	}
	return c
}

// controls prints a controlAnnotation for each of the document's controls.
func (p *printer) controls(setting func(name string, args ...string)) {
	for _, control := range p.doc.Controls {
		if control.Default.Kind == effects.FileKind {
			control.Default = effects.Text(p.folder.Relative(control.Default.Text))
		}
		setting(controlAnnotation, controlArguments(&control)...)
		p.addToSummary(settingSummary, "controls")
	}
}

func controlArguments(p *effects.Param) []string {
	args := []string{"name: " + quoteLine(p.Name), "type: " + quoteLine(string(p.Type))}
	add := func(wanted bool, key string, text func() string) {
		if wanted {
			args = append(args, key+": "+text())
		}
	}
	for _, field := range graph.ControlValues(p) {
		add(field.Value.IsSet(), field.Name, func() string { return formatRaw(*field.Value) })
	}
	for _, field := range graph.UnusualControlTexts(p) {
		args = append(args, field.Name+": "+quoteLine(*field.Text))
	}
	add(p.UI.Multiline, "multiline", func() string { return "true" })
	add(len(p.Choices) > 0, "choices", func() string { return formatArray(p.Choices, formatChoice) })
	add(len(p.File.Accept) > 0, "accept", func() string {
		return formatArray(p.File.Accept, func(m effects.Media) string { return quoteLine(string(m)) })
	})
	add(p.UI.EnabledBy.Op != effects.Always, "enabledBy", func() string { return formatCondition(p.UI.EnabledBy) })
	return args
}

func formatArray[T any](items []T, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func formatChoice(choice effects.Choice) string {
	if !choice.Value.IsSet() {
		return "[" + quoteLine(choice.Name) + "]"
	}
	return "[" + quoteLine(choice.Name) + ", " + formatRaw(choice.Value) + "]"
}

func formatCondition(c effects.Condition) string {
	parts := []string{quoteLine(string(c.Op))}
	for _, term := range c.Terms {
		parts = append(parts, formatCondition(term))
	}
	if !graph.HasTerms(c.Op) {
		parts = append(parts, quoteLine(c.Param))
	}
	for _, operand := range c.Operands {
		parts = append(parts, formatRaw(operand))
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
