package inspector

import (
	"fmt"
	"image"
	"regexp"
	"strconv"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// This file shows and edits formulas, which the interface calls expressions. A link is a formula too.

// linkWidgets holds the widgets of a parameter's formula.
type linkWidgets struct {
	field    widget.FormulaField
	bar      widget.Area
	remove   widget.Button
	from, to widget.Slider
}

// evaluate works out a parameter's value at the playhead without the player. Inside a component, that is its value in
// the use that is open.
func (f nodeView) evaluate(p *effects.Param) effects.Value {
	return f.sampler.Get(f.st).Value(graph.PathID(f.st.Scope, f.n.ID), p.Name, f.st.Seconds())
}

// formula returns the formula of a control. Its text is empty if there is none.
func (f nodeView) formula(k *control) expr.Formula {
	formula, _ := f.driver(k).(expr.Formula)
	return formula
}

// overridden reports whether a control has a formula that ignores the control's own value and keyframes.
func (f nodeView) overridden(k *control) bool {
	formula := f.formula(k)
	return formula.Text != "" && !formula.ReadsOwnValue()
}

// reference returns the text with which a formula reads a control.
func (f nodeView) reference(k *control) string {
	text := expr.Spell(string(f.n.ID), k.target.Param)
	if i, ok := k.target.Index(); ok {
		text += "[" + strconv.Itoa(i) + "]"
	}
	return text
}

// holdsDefaults reports whether the node holds the defaults of a component's exposed parameters. Those take no driver,
// because each use has its own.
func (f nodeView) holdsDefaults() bool { return f.n.ID == graph.ControlsID && f.st.Doc.Within != "" }

func (f nodeView) takesFormula(p *effects.Param) bool {
	return p.Type != effects.TypeFile && !f.holdsDefaults()
}

// offerFormula lays out a control's widgets over r, and lets the user begin a formula in them. An equals sign that is
// typed in one number of a vector begins the formula of that number. In free text it is only text.
func (f form) offerFormula(r image.Rectangle, k *control, widgets func()) {
	isFreeText := k.param.Type == effects.TypeString && len(k.param.Choices) == 0
	if !f.takesFormula(k.param) || isFreeText || k.param.Type.IsCompound() {
		widgets()
		return
	}
	k.link.field.Offer(f.c, r, f.formula(k).Text, widgets)
}

// setFormula gives a control of every node a formula, or removes it if the text is empty.
func (f form) setFormula(k *control, text string, phase widget.Phase) {
	var edits []graph.Edit
	for _, each := range f.forms() {
		edits = append(edits, graph.SetFormula{Catalog: f.st.Catalog, Node: each.n.ID, Target: k.target, Text: text})
	}
	f.st.Do(ui.Edit{Edit: batchOf(edits), Continues: phase == widget.Continued})
}

// linkTo makes a control follow a source, in every node but the source's own.
func (f form) linkTo(k *control, source graph.NodeTarget) {
	var edits []graph.Edit
	for _, each := range f.forms() {
		if to := each.nodeTarget(k); to != source {
			edits = append(edits, graph.Link{Catalog: f.st.Catalog, From: source, To: to})
		}
	}
	if edits != nil {
		f.st.Edit(batchOf(edits))
	}
}

// acceptLink links a control to a value that is dropped on r.
func (f form) acceptLink(r image.Rectangle, k *control) {
	r = r.Intersect(f.area)
	if !f.takesFormula(k.param) {
		return
	}
	if text, _, ok := f.c.Dragged.Over(r); ok && text != f.reference(k) {
		f.c.Outline(r, f.c.Dp(1), theme.Driven)
	}
	text, _, ok := f.c.Dragged.Take(r)
	if !ok || len(ui.FormulaSources(text)) != 1 || text == f.reference(k) {
		return
	}
	source := ui.FormulaSources(text)[0]
	if control, ok := f.st.Doc.Control(source.Param); ok && text == expr.Spell(string(graph.ControlsID), control.Name) {
		f.attach(k, control)
	} else {
		f.linkTo(k, source)
	}
}

func (f form) language(k *control) widget.Language {
	doc, cat := f.st.Doc, f.st.Catalog
	return widget.Language{
		Check: func(text string) *widget.FormulaFault {
			for _, each := range f.forms() {
				if fault := doc.CheckFormula(cat, each.nodeTarget(k), text); fault != nil {
					return &widget.FormulaFault{Message: explain(fault), Start: fault.Start, End: fault.End}
				}
			}
			return nil
		},
		Complete: func(text string, caret int) (all []widget.Completion) {
			for _, found := range doc.Complete(cat, f.nodeTarget(k), text, caret) {
				all = append(all, widget.Completion{
					Start: found.Start, End: found.End, Text: found.Text, Label: found.Label, Detail: found.Detail,
				})
			}
			return all
		},
	}
}

func explain(fault *expr.Error) string {
	if fault.Hint == "" {
		return fault.Message
	}
	return fault.Message + "; " + fault.Hint
}

// formulaRows lays out what a formula needs under its control: the field while it is edited, its bar if it is stacked
// on the control's own value, and the ends of its range.
func (f form) formulaRows(rest *image.Rectangle, k *control) {
	c := f.c
	formula := f.formula(k)
	if k.link.field.IsOpen() {
		column := c.Inset(*rest, keyGutter, 0)
		text, ok := k.link.field.Layout(c, &column, f.language(k))
		rest.Min.Y = column.Min.Y
		if ok && (text != formula.Text || f.mixed(k)) {
			f.setFormula(k, text, widget.Began)
		}
		return
	}
	if formula.Text != "" && formula.ReadsOwnValue() {
		label, field := row(c, rest, 1)
		c.Left(&label, theme.Margin)
		f.formulaBar(label.Union(field), k)
		c.Ring.Skip(func() { f.unlinkButton(besideField(c, field), k) })
	}
	f.linkRange(rest, k, formula.Text)
}

// formulaBar shows a formula and its present value. A click edits it.
func (f form) formulaBar(r image.Rectangle, k *control) {
	c := f.c
	text := f.formula(k).Text
	if k.link.bar.Clicked(c, r) {
		k.link.field.Edit(text)
	}
	c.Name(r, k.target.String()+" expression")
	k.link.bar.Tip(c, r, "= "+text)
	v := f.liveValue(k)
	f.levelBar(r, k, v)
	r = c.Inset(r, theme.Pad-2, 0)
	switch {
	case r.Dx() < c.Dp(narrowBar):
	case isColour(k.param):
		c.Round(c.Inset(c.Right(&r, theme.Row+theme.Gap), 0, theme.Gap), c.Dp(2), widget.Opaque(v.Vec))
	default:
		value := r
		widget.CutRight(&r, c.TextRight(widget.CutRight(&value, r.Dx()/2), summarise(k.param, v), theme.Body))
	}
	c.Right(&r, theme.Gap)
	c.Text(r, f.formulaCaption(text), theme.Body.In(theme.Driven))
}

// formulaCaption returns what a bar says of a formula. For a link through a range, it is just the source.
func (f nodeView) formulaCaption(text string) string {
	all := ui.FormulaSources(text)
	if len(all) != 1 || findRange(text) == nil && text != all[0].String() {
		return "=" + text
	}
	if control, ok := f.st.Doc.Control(all[0].Param); ok && all[0].Node == graph.ControlsID {
		return "← " + ui.SentenceCase(control.UI.Label)
	}
	if p, ok := f.def.Param(all[0].Param); ok && all[0].Node == f.n.ID && all[0].Target == graph.Whole(p.Name) {
		return "← " + ui.SentenceCase(p.UI.Label)
	}
	return "← " + all[0].String()
}

// summarise gives a value in a few characters whose width stays steady while it moves.
func summarise(p *effects.Param, v effects.Value) string {
	for _, choice := range p.Choices {
		if choice.Value.Equal(v) {
			return ui.ChoiceLabel(choice)
		}
	}
	switch {
	case v.Kind == effects.BoolKind && v.Num != 0:
		return "on"
	case v.Kind == effects.BoolKind:
		return "off"
	case v.Kind == effects.NumberKind && p.Type != effects.TypeInt:
		return strconv.FormatFloat(v.Num, 'f', 2, 64)
	case v.Kind == effects.VectorKind && len(v.Vec) == 2:
		return fmt.Sprintf("%.2f, %.2f", v.Vec[0], v.Vec[1])
	}
	return describe(v)
}

func (f form) unlinkButton(r image.Rectangle, k *control) {
	face := widget.Face{Icon: assets.CloseIcon, Tip: "Remove the expression of " + k.param.Name}
	if k.link.remove.Layout(f.c, r, face) {
		f.setFormula(k, "", widget.Began)
	}
}

// rangeForms match the formulas that spread one source over a range. Their groups are the two ends of that range.
var rangeForms = func() []*regexp.Regexp {
	const number, source = `-?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?`, `\w+\.\w+`
	const ends = `(` + number + `), (` + number + `)`
	return []*regexp.Regexp{
		regexp.MustCompile(`^mix\(` + ends + `, ` + source + `\)$`),
		regexp.MustCompile(`^remap\(` + source + `, ` + number + `, ` + number + `, ` + ends + `\)$`),
	}
}()

// findRange returns the offsets at which the two ends of a formula's range start and end, or nil if it has none.
func findRange(text string) []int {
	for _, form := range rangeForms {
		if found := form.FindStringSubmatchIndex(text); found != nil {
			return found[2:]
		}
	}
	return nil
}

func formatLiteral(n float64) string { return strconv.FormatFloat(n, 'g', 12, 64) }

// linkRange lays out sliders for the ends of a formula's range, if it has one.
func (f form) linkRange(rest *image.Rectangle, k *control, text string) {
	offsets := findRange(text)
	if offsets == nil {
		return
	}
	label, field := row(f.c, rest, 1)
	f.c.Left(&label, theme.Margin)
	f.c.Text(label, "Range", settingStyle)
	cells := [2]image.Rectangle{widget.CutLeft(&field, (field.Dx()-f.c.Dp(2))/2), field}
	f.c.Left(&cells[1], 2)
	for i, slider := range [...]*widget.Slider{&k.link.from, &k.link.to} {
		start, end := offsets[2*i], offsets[2*i+1]
		v, _ := strconv.ParseFloat(text[start:end], 64) // The pattern admits only numbers.
		f.c.Name(cells[i], k.param.Name+[...]string{" From", " To"}[i])
		if v, phase := slider.Layout(f.c, cells[i], v, ui.ScaleOf(k.param, 0)); phase != widget.Unchanged {
			f.setFormula(k, text[:start]+formatLiteral(v)+text[end:], phase)
		}
	}
}
