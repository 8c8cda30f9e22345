package inspector

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// The tests that the form offers for enabling a control, with their names.
var (
	tests     = []effects.Operator{effects.Eq, effects.Neq, effects.Gt, effects.Gte, effects.Lt, effects.Lte}
	testNames = []string{"is", "is not", "is above", "is at least", "is below", "is at most"}
)

// declarationForm edits how one control is declared: its name, label, range, default, category and condition.
type declarationForm struct {
	under     string     // the parameter under which the form is shown
	name      string     // of the control
	component effects.ID // the component that has the control; "" for the open document

	close                            widget.Button
	nameField, label, category, hint widget.Field
	least, most, step                widget.Slider
	enabler, test                    widget.Dropdown
	initial, operand                 control // These lend their widgets to the default and to the condition's value.
	height                           int     // as last laid out
}

// declaring is a declarationForm during one call of layout.
type declaring struct {
	*declarationForm
	f    form
	rest *image.Rectangle
	doc  *graph.Document // the document that has the control
	p    effects.Param   // a copy of the control, which the rows change
}

// layout lays the form out at the top of rest. It reports false once the form has closed, or its control has gone.
func (d *declarationForm) layout(f form, rest *image.Rectangle) (open bool) {
	c := f.c
	doc := f.st.Doc
	if component, ok := f.st.Project.Component(f.st.Catalog, d.component); ok {
		doc = component.Body
	}
	p, ok := doc.Control(d.name)
	if !ok {
		return false
	}
	top := rest.Min.Y
	card := c.Inset(image.Rect(rest.Min.X, top, rest.Max.X, top+d.height), theme.Margin, 0)
	c.Bordered(card, c.Dp(theme.Radius), theme.Canvas, theme.Raised)
	c.Top(rest, theme.Gap)
	title, field := row(c, rest, 1)
	c.Text(title.Union(field), ui.SentenceCase(p.UI.Label), theme.Strong)
	open = !d.close.Right(c, &field, widget.Face{Icon: assets.CheckIcon, Tip: "Done"})
	s := declaring{d, f, rest, doc, *p}
	s.texts()
	s.numbers()
	s.condition()
	s.followers()
	c.Top(rest, theme.Gap)
	if height := rest.Min.Y - top; height != d.height {
		d.height = height
		c.Redraw()
	}
	c.Top(rest, theme.Pad)
	return open
}

func (s *declaring) apply(edit graph.Edit, phase widget.Phase) {
	if s.component != "" {
		edit = graph.Inside{Catalog: s.f.st.Catalog, Component: s.component, Edit: edit}
	}
	s.f.st.Do(ui.Edit{Edit: edit, Continues: phase == widget.Continued, Project: s.component != ""})
}

// store makes the control follow the copy, if that has changed.
func (s *declaring) store(phase widget.Phase) {
	if phase != widget.Unchanged {
		s.apply(graph.SetControl{Control: s.p}, phase)
	}
}

// row draws the label of the next setting, and returns the place for its widget.
func (s *declaring) row(name string) image.Rectangle {
	label, r := row(s.f.c, s.rest, 1)
	s.f.c.Text(label, name, theme.Label)
	s.f.c.Name(r, "Control "+strings.ToLower(name))
	return r
}

func (s *declaring) texts() {
	text := func(name string, field *widget.Field, held *string) {
		if typed, ok := field.Layout(s.f.c, s.row(name), *held, theme.Body); ok {
			*held = strings.TrimSpace(typed)
			s.store(widget.Began)
		}
	}
	text("Label", &s.label, &s.p.UI.Label)
	if typed, ok := s.nameField.Layout(s.f.c, s.row("Name"), s.name, theme.Code); ok {
		s.rename(strings.TrimSpace(typed))
	}
	text("Category", &s.category, &s.p.UI.Category)
	text("Hint", &s.hint, &s.p.UI.Hint)
}

func (s *declaring) rename(name string) {
	edit := graph.RenameControl{From: s.name, To: name}
	if _, err := edit.Apply(s.doc); err != nil {
		s.f.st.Do(ui.Refuse{Reason: err})
		return
	}
	s.apply(edit, widget.Began)
	if s.component != "" || s.f.n.ID == graph.ControlsID {
		s.under = name
	}
	s.name = name
	s.p.Name = name
}

// numbers lays out the range and the default. An end of the range that passes the other one takes it along.
func (s *declaring) numbers() {
	c := s.f.c
	p := &s.p
	if isNumeric(p) && !isColour(p) {
		scale := widget.Scale{Min: -1e9, Max: 1e9, Loose: true, Whole: p.Type == effects.TypeInt}
		least, most := p.Min.Component(0, 0), p.Max.Component(0, 1)
		if v, phase := s.least.Layout(c, s.row("Minimum"), least, scale); phase != widget.Unchanged {
			s.setRange(v, max(v, most), phase)
		}
		if v, phase := s.most.Layout(c, s.row("Maximum"), most, scale); phase != widget.Unchanged {
			s.setRange(min(v, least), v, phase)
		}
		scale.Min = 0
		if v, phase := s.step.Layout(c, s.row("Step"), p.Step.Or(0), scale); phase != widget.Unchanged {
			p.Step = effects.Value{}
			if v > 0 {
				p.Step = effects.Number(v)
			}
			s.store(phase)
		}
	}
	if !hasPlainWidget(p) {
		return
	}
	if v, phase := s.value(s.row("Default"), &s.initial, p, p.Default); phase != widget.Unchanged {
		p.Default = v
		s.store(phase)
	}
}

func (s *declaring) setRange(least, most float64, phase widget.Phase) {
	s.p.Min, s.p.Max = effects.Number(s.p.Limited(0, least)), effects.Number(s.p.Limited(0, most))
	s.store(phase)
}

// hasPlainWidget reports whether a value of p can be edited in one row, apart from any node.
func hasPlainWidget(p *effects.Param) bool {
	return ui.CanKey(p) && !p.Type.IsCompound() && rowCount(p) == 1
}

// value lays out the widget that edits a value of p. k holds its state.
func (s *declaring) value(
	r image.Rectangle, k *control, p *effects.Param, v effects.Value,
) (effects.Value, widget.Phase) {
	k.describe(new(*p))
	if !isColour(p) {
		return s.f.edit(r, k, v)
	}
	k.color.NoDropper = true
	rgba, phase := k.color.Layout(s.f.c, r, v.Vec)
	return effects.Vector(rgba...), phase
}

// condition lays out the test that enables the control. A test with several terms is kept until another is chosen.
func (s *declaring) condition() {
	c := s.f.c
	enabledBy := &s.p.UI.EnabledBy
	names := []string{"Always"}
	others := []*effects.Param{nil}
	for i := range s.doc.Controls {
		if other := &s.doc.Controls[i]; other.Name != s.name && other.Default.IsScalar() && hasPlainWidget(other) {
			names = append(names, ui.SentenceCase(other.UI.Label))
			others = append(others, other)
		}
	}
	chosen := slices.IndexFunc(others, func(p *effects.Param) bool {
		return p == nil && enabledBy.Op == effects.Always || p != nil && p.Name == enabledBy.Param
	})
	if i, ok := s.enabler.Pick(c, s.row("Enabled by"), names, chosen); ok && i != chosen {
		*enabledBy = firstTest(others[i])
		s.store(widget.Began)
		return
	}
	if chosen <= 0 {
		return
	}
	other := others[chosen]
	if enabledBy.Op == effects.Truthy || len(enabledBy.Operands) == 0 {
		*enabledBy = firstTest(other)
	}
	label, field := row(c, s.rest, 1)
	c.Name(label, "Control test")
	c.Name(field, "Control operand")
	offered := len(tests)
	if other.Type == effects.TypeBoolean || len(other.Choices) > 0 {
		offered = 2
	}
	if i, ok := s.test.Pick(c, label, testNames[:offered], slices.Index(tests, enabledBy.Op)); ok {
		enabledBy.Op = tests[i]
		enabledBy.Operands = enabledBy.Operands[:1]
		s.store(widget.Began)
	}
	if v, phase := s.value(field, &s.operand, other, enabledBy.Operands[0]); phase != widget.Unchanged {
		enabledBy.Operands = []effects.Value{v}
		s.store(phase)
	}
}

// firstTest returns the test that a control gets when it is first enabled by another, which may be nil.
func firstTest(other *effects.Param) effects.Condition {
	if other == nil {
		return effects.Condition{}
	}
	test := effects.Condition{Op: effects.Eq, Param: other.Name, Operands: []effects.Value{other.Default}}
	if other.Type == effects.TypeBoolean {
		test.Operands[0] = effects.Bool(true)
	} else if len(other.Choices) == 0 {
		test.Op = effects.Gt
		test.Operands[0] = effects.Number(other.Min.Or(0))
	}
	return test
}

// followers lists the parameters that read the control.
func (s *declaring) followers() {
	var names []string
	readsControl := func(r expr.Reference) bool { return graph.NodeID(r.Node) == graph.ControlsID && r.Name == s.name }
	for id, n := range s.doc.Nodes {
		for target, driver := range n.Drivers {
			if slices.ContainsFunc(expr.References(driver), readsControl) {
				names = append(names, graph.NodeTarget{Node: id, Target: target}.String())
			}
		}
	}
	slices.Sort(names)
	text := "It drives " + cmp.Or(strings.Join(names, ", "), "nothing yet. Drag its label onto a parameter") + "."
	c := s.f.c
	widget.CutTop(s.rest, c.Paragraph(c.Inset(*s.rest, keyGutter, 0), text, theme.Caption)+c.Dp(theme.Gap))
}
