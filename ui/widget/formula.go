package widget

import (
	"image"
	"strings"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/op"

	"github.com/weft/weft/ui/theme"
)

const (
	formulaKey     = "="
	completionRows = 8
)

// formulaOffer lets the controls that are being laid out ask for a formula in place of their value.
type formulaOffer struct {
	open      bool
	asked     bool
	input     *Input // the text in which "=" was typed; nil if it was pressed on a control that has no text
	submitted bool   // Enter has been pressed in that text.
}

// takes reports whether the user has begun a formula in a field's text, which the field must then give up.
// The text keeps the keyboard focus, so that no keystroke is lost.
func (o *formulaOffer) takes(in *Input, shown string, submitted bool) bool {
	if !o.open || in.Text() == shown || !strings.HasPrefix(strings.TrimSpace(in.Text()), formulaKey) {
		return false
	}
	*o = formulaOffer{asked: true, input: in, submitted: submitted}
	return true
}

// FormulaFault is what is wrong with a formula. Start and End count characters.
type FormulaFault struct {
	Message    string
	Start, End int
}

// Completion is a name that may be typed in a formula.
type Completion struct {
	Start, End    int // the characters of the formula that it replaces
	Text          string
	Label, Detail string // what the list shows
}

// Language tells a FormulaField about the formulas that it edits.
type Language struct {
	// Check returns what is wrong with a formula, or nil.
	Check func(formula string) *FormulaFault
	// Complete returns the ways to finish the name at the caret, which counts characters.
	Complete func(formula string, caret int) []Completion
}

// FormulaField edits a formula, with completion and a located error. Enter, or leaving the field, commits a formula
// that has no error. One that has an error stays in the field until it is corrected or Escape drops it.
type FormulaField struct {
	input     *Input // nil while the field is closed
	submitted bool   // Enter was pressed before the field had the text.
	offered   string // the text given to Edit, until it has changed
	takenOver bool   // The text came from another field, where it was being typed.
	focused   bool   // as of the last frame
	hovered   bool

	checked     string // the text that fault and completions were found for
	caret       int    // likewise, in characters
	fault       *FormulaFault
	completions []Completion
	list        List
}

// IsOpen reports whether a formula is being edited.
func (f *FormulaField) IsOpen() bool { return f.input != nil }

// Edit opens the field on a formula, and takes the keyboard focus.
func (f *FormulaField) Edit(formula string) {
	*f = FormulaField{input: new(Input), offered: formulaKey + formula, hovered: f.hovered}
	f.input.Set(f.offered)
	f.input.Focus()
}

// Offer calls controls, which lays out controls over r. It opens the field if the user types "=" in one of them, or
// presses that key while one has the focus ring or the pointer. present is the formula to start from in that case.
func (f *FormulaField) Offer(c *Context, r image.Rectangle, present string, controls func()) {
	outer := c.formula
	c.formula = formulaOffer{open: true}
	controls()
	offer := c.formula
	c.formula = outer

	pass := pointer.PassOp{}.Push(c.Ops)
	area := c.Clip(r)
	event.Op(c.Ops, f)
	area.Pop()
	pass.Pop()
	for e := range c.Events(pointer.Filter{Target: f, Kinds: pointer.Enter | pointer.Leave | pointer.Cancel}) {
		f.hovered = e.(pointer.Event).Kind == pointer.Enter
	}
	switch {
	case offer.input != nil:
		*f = FormulaField{input: offer.input, submitted: offer.submitted, takenOver: true, hovered: f.hovered}
		c.Redraw()
	case offer.asked, c.Ring.current.formula && c.Ring.rect.Overlaps(r),
		f.hovered && c.Focused(Home) && !c.PopupOpen() && !c.Ring.Active() && c.Pressed(formulaKey) > 0:
		c.Ring.current.formula = false
		f.Edit(present)
	}
}

// OffersFormula reports whether the controls that are being laid out are within a call of FormulaField.Offer.
func OffersFormula(c *Context) bool { return c.formula.open }

// formula returns the text after the equals sign, and the offset at which it starts.
func (f *FormulaField) formula() (text string, offset int) {
	text = strings.TrimLeft(f.input.Text(), formulaKey+" ")
	return text, len(f.input.Text()) - len(text)
}

// Layout draws the open field, and any error under it, in space that it cuts from the top of rest. It returns the
// formula that the user committed, which is empty to have none.
func (f *FormulaField) Layout(c *Context, rest *image.Rectangle, language Language) (formula string, ok bool) {
	in := f.input
	in.SingleLine = true
	in.Submit = true
	r := c.Top(rest, theme.Row)
	c.Name(r, "Expression")
	if c.Ring.stop(c, in, r).press {
		in.Focus()
	}
	cancelled := in.Focused(c) && f.keys(c)
	submitted := in.Update(c).Submitted || f.submitted
	f.submitted = false
	f.dropOpeningKey()
	f.analyse(language)
	if submitted && f.list.Current < 0 {
		f.completions = nil // This makes room for the error, if there is one.
	}
	if submitted && f.list.Current >= 0 && len(f.completions) > 0 {
		f.complete(f.list.Current)
		f.analyse(language)
		submitted = false
	}
	left := f.focused && !in.Focused(c)
	f.focused = in.Focused(c)
	c.typing = c.typing || f.focused
	if cancelled || (submitted || left) && f.fault == nil {
		formula, _ = f.formula()
		if f.focused {
			c.Blur()
		}
		f.input = nil
		c.Redraw()
		return strings.TrimSpace(formula), !cancelled
	}
	in.DrawBoxed(c, r, theme.Code)
	if f.focused && len(f.completions) > 0 {
		f.layoutCompletions(c, r)
	} else if f.fault != nil {
		f.underline(c, r)
		c.Top(rest, 2)
		CutTop(rest, c.Paragraph(*rest, f.fault.Message, theme.Caption.In(theme.Danger)))
	}
	c.Top(rest, theme.Gap)
	return "", false
}

// dropOpeningKey removes the equals sign that opened the field, if the field has received it as text too.
func (f *FormulaField) dropOpeningKey() {
	if f.offered == "" || f.input.Text() == f.offered {
		return
	}
	if typed, early := strings.CutPrefix(f.input.Text(), f.offered+formulaKey); early {
		f.input.Set(f.offered + typed)
	}
	f.offered = ""
}

// keys handles the keys of the list of completions, and reports whether Escape asked to drop the formula.
func (f *FormulaField) keys(c *Context) (cancelled bool) {
	escaped := c.Pressed(key.NameEscape) > 0
	if len(f.completions) == 0 {
		return escaped
	}
	if rows := c.Arrows(); rows != 0 {
		f.list.Show(min(max(f.list.Current+rows, 0), len(f.completions)-1))
	}
	if c.Pressed(key.NameTab) > 0 {
		f.complete(max(f.list.Current, 0))
	}
	if escaped {
		f.completions = nil
	}
	return false
}

// analyse finds the error and the completions again if the text or the caret has changed.
func (f *FormulaField) analyse(language Language) {
	text := f.input.Text()
	caret, _ := f.input.Selection()
	if text == f.checked && caret == f.caret {
		return
	}
	typed := text != f.checked && (f.checked != "" || f.takenOver)
	f.checked = text
	f.caret = caret
	formula, offset := f.formula()
	f.fault = nil
	if strings.TrimSpace(formula) != "" {
		f.fault = language.Check(formula)
	}
	f.completions = nil
	f.list.Show(-1)
	if typed || formula == "" {
		f.completions = language.Complete(formula, max(caret-offset, 0))
	}
}

// complete puts one of the completions in the text.
func (f *FormulaField) complete(i int) {
	_, offset := f.formula()
	f.input.SetCaret(offset+f.completions[i].End, offset+f.completions[i].Start)
	f.input.Insert(f.completions[i].Text)
	f.completions = nil
}

func (f *FormulaField) layoutCompletions(c *Context, anchor image.Rectangle) {
	height := min(len(f.completions), completionRows)*c.Dp(theme.Row) + 2*c.Dp(theme.Gap)
	card := c.Beside(anchor, image.Pt(anchor.Dx(), height))
	macro := op.Record(c.Ops)
	c.Block(card, &f.completions)
	c.Card(card)
	rows := c.Inset(card, theme.Gap, theme.Gap)
	choice, clicked := f.list.Layout(c, rows, len(f.completions), theme.Row, func(i int, r image.Rectangle, over bool) {
		c.Highlight(r, i == f.list.Current, over)
		r = c.Inset(r, theme.Gap, 0)
		CutLeft(&r, c.Text(r, f.completions[i].Label, theme.Code)+c.Dp(theme.Pad))
		c.TextRight(r, f.completions[i].Detail, theme.Caption)
	})
	op.Defer(c.Ops, macro.Stop())
	if clicked {
		f.complete(choice.Row)
		f.input.Focus()
		c.Redraw()
	}
}

// underline marks the part of the text that is at fault, in the field over r.
func (f *FormulaField) underline(c *Context, r image.Rectangle) {
	_, offset := f.formula()
	end := min(offset+max(f.fault.End, f.fault.Start+1), f.input.Len())
	start := min(offset+f.fault.Start, end-1)
	inner := c.Inset(r, theme.Pad-2, 0)
	for _, region := range f.input.Regions(start, end, nil) {
		mark := region.Bounds.Add(inner.Min)
		c.Fill(image.Rect(mark.Min.X, r.Max.Y-c.Dp(5), mark.Max.X, r.Max.Y-c.Dp(3)).Intersect(inner), theme.Danger)
	}
}
