package code

import (
	"image"
	"strings"
	"time"
	"unicode/utf8"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/op"

	service "github.com/weft/weft/library/language"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	// listRows is how many completions are in view at once.
	listRows = 8
	// hoverDelay is how long the pointer must rest on a name before it is described.
	hoverDelay = 500 * time.Millisecond
)

// assistant is what an editor shows of the language service.
type assistant struct {
	// document opens the editor's present text in the service. It is nil unless that is a shader.
	document func() *service.Document

	completions []service.Completion // nil while the list is closed
	chosen      int
	first       int  // the first one in view
	deliberate  bool // The user has asked for the list or moved in it, so Enter takes the chosen one as Tab does.
	list        widget.Area

	signature string // of the call that is being typed, or ""
	// Both of those belong to this version of the text and this place of the caret.
	version, caret int

	hovered    bool // The pointer is over the text.
	restingAt  image.Point
	restingIn  int // the version of the text
	describeAt time.Time
	about      *service.About // of the name under the resting pointer; nil until it has been asked for

	link int // one more than the offset of a name whose definition is to be shown, or 0
}

// suggest offers completions and a signature for what has just been typed.
func (a *assistant) suggest(e *editor, deliberate bool) {
	if a.document == nil || e.readOnly || len(e.others) > 0 {
		return
	}
	d := a.document()
	a.completions = nil
	a.chosen = 0
	a.first = 0
	a.deliberate = deliberate
	a.version = e.version
	a.caret = e.caret
	last, _ := utf8.DecodeLastRuneInString(e.text[:e.caret])
	if deliberate || inWord(last) || last == '.' || last == '@' || strings.HasSuffix(e.text[:e.caret], "#include <") {
		a.completions = d.Complete(e.caret)
	}
	if all := a.completions; len(all) == 0 || len(all) == 1 && !deliberate && e.adds(all[0]) == "" {
		a.completions = nil
	}
	a.signature = ""
	if s, ok := d.Signature(e.caret); ok {
		a.signature = s.Declaration
		if params := s.ParamRanges(); s.Active < len(params) {
			at := params[s.Active]
			a.signature = a.signature[:at.Start] + "‹" + a.signature[at.Start:at.End] + "›" + a.signature[at.End:]
		}
	}
}

// adds returns the text that a completion would put in, or "" if the editor already has all of it.
func (b *buffer) adds(c service.Completion) string {
	if b.text[c.Edit.Start:c.Edit.End] == c.Edit.Text {
		return c.Import.Text
	}
	return c.Import.Text + c.Edit.Text
}

// dropStaleHelp closes the list and the signature once the text or the caret has changed without them.
func (a *assistant) dropStaleHelp(e *editor) {
	if a.version != e.version || a.caret != e.caret {
		a.completions = nil
		a.signature = ""
	}
}

// pressInList carries out a key that the list or the signature takes. It reports false for any other.
func (a *assistant) pressInList(e *editor, ev key.Event) bool {
	a.dropStaleHelp(e)
	isEnter := ev.Name == key.NameReturn || ev.Name == key.NameEnter
	switch count := len(a.completions); {
	case ev.Name == key.NameEscape && (count > 0 || a.signature != ""):
		a.completions = nil
		a.signature = ""
	case count == 0 || ev.Modifiers != 0:
		return false
	case ev.Name == key.NameDownArrow:
		a.choose((a.chosen + 1) % count)
	case ev.Name == key.NameUpArrow:
		a.choose((a.chosen + count - 1) % count)
	case ev.Name == key.NameTab || isEnter && a.deliberate:
		a.complete(e, a.completions[a.chosen])
	default:
		return false
	}
	return true
}

func (a *assistant) choose(i int) {
	a.chosen = i
	a.first = min(max(a.first, i-listRows+1), i)
	a.deliberate = true
}

func (a *assistant) complete(e *editor, item service.Completion) {
	e.applyEdits([]service.Edit{item.Import, item.Edit})
	e.selection = at(len(item.Import.Text) + item.Edit.Start + len(item.Edit.Text))
	a.completions = nil
}

// applyEdits carries out edits that are in the order of the text, as one undo step. The caret stays where it is.
func (b *buffer) applyEdits(edits []service.Edit) {
	was := b.selection
	b.together(false, func() {
		for i := range edits {
			edit := edits[len(edits)-1-i]
			grown := len(edit.Text) - (edit.End - edit.Start)
			b.replace(edit.Start, edit.End, edit.Text)
			was = was.moved(edit.Start, edit.End, grown)
		}
	})
	b.setSelection(was)
}

// format tidies the layout of a shader. The caret stays between the same two characters that are not blank.
func (a *assistant) format(e *editor) {
	if a.document == nil {
		return
	}
	before := len(strings.Join(strings.Fields(e.text[:e.caret]), ""))
	e.setText(a.document().Format(e.indentUnit()))
	caret := 0
	for word := range strings.FieldsSeq(e.text) {
		if before == 0 {
			break
		}
		caret += strings.Index(e.text[caret:], word) + min(len(word), before)
		before -= min(len(word), before)
	}
	e.setSelection(at(caret))
}

// layoutHelp draws the list, the signature and the description of the name under the pointer, over all else.
func (a *assistant) layoutHelp(c *widget.Context, e *editor) {
	if a.document == nil {
		return
	}
	a.dropStaleHelp(e)
	caret := widget.At(e.pointAt(e.caret), image.Pt(1, e.lineHeight))
	typing := caret.Min.In(e.body) && (c.Focused(e) || a.list.Held)
	macro := op.Record(c.Ops)
	if typing && a.signature != "" {
		size := image.Pt(c.TextWidth(a.signature, theme.Code)+c.Dp(2*theme.Pad+2), c.Dp(theme.Row))
		r := widget.Within(widget.At(caret.Min.Sub(image.Pt(0, size.Y)), size), c.Window)
		c.Bordered(r, c.Dp(theme.Radius), theme.Sunken, theme.Border)
		c.Name(r, a.signature)
		c.Text(c.Inset(r, theme.Pad, 0), a.signature, theme.Code)
	}
	if typing && a.completions != nil {
		a.layoutList(c, e)
	}
	op.Defer(c.Ops, macro.Stop())
	if a.completions == nil {
		a.layoutHover(c, e)
	}
}

func (a *assistant) layoutList(c *widget.Context, e *editor) {
	chosen := a.completions[a.chosen]
	shown := a.completions[a.first:min(a.first+listRows, len(a.completions))]
	width := c.Dp(420)
	inner := width - c.Dp(2*theme.Pad)
	help := 0
	if chosen.Help != "" {
		help = c.ParagraphSize(chosen.Help, theme.Caption, inner).Y + c.Dp(2*theme.Gap)
	}
	word := widget.At(e.pointAt(chosen.Edit.Start).Sub(image.Pt(c.Dp(theme.Pad), 0)), image.Pt(1, e.lineHeight))
	r := c.Beside(word, image.Pt(width, len(shown)*e.lineHeight+help+c.Dp(2*theme.Gap)))
	c.Bordered(r, c.Dp(theme.Radius), theme.Sunken, theme.Border)
	c.Top(&r, theme.Gap)
	rows := widget.CutTop(&r, len(shown)*e.lineHeight)
	for ev := range a.list.Events(c, rows, pointer.CursorDefault) {
		if i := (ev.Position.Round().Y - rows.Min.Y) / e.lineHeight; ev.Kind == pointer.Press && i < len(shown) {
			a.complete(e, shown[i])
			e.wantFocus = true
			c.Redraw()
			return
		}
	}
	for i, item := range shown {
		row := widget.CutTop(&rows, e.lineHeight)
		c.Highlight(row, a.first+i == a.chosen, false)
		c.Name(row, item.Label)
		row = c.Inset(row, theme.Pad, 0)
		widget.CutLeft(&row, c.Text(row, item.Label, theme.Code)+c.Dp(theme.Margin))
		if item.Detail != item.Label {
			c.Text(row, item.Detail, theme.Code.In(theme.Muted))
		}
	}
	c.Paragraph(c.Inset(r, theme.Pad, theme.Gap), chosen.Help, theme.Caption)
}

func (a *assistant) layoutHover(c *widget.Context, e *editor) {
	if !a.hovered || e.dragging || e.scrub != nil {
		return
	}
	if spot := e.pointer.Add(e.scroll); spot != a.restingAt || a.restingIn != e.version {
		a.restingIn = e.version
		a.restingAt = spot
		a.describeAt = c.Now.Add(hoverDelay)
		a.about = nil
	}
	if c.Now.Before(a.describeAt) {
		c.RedrawAt(a.describeAt)
		return
	}
	if a.about == nil {
		about, _ := a.document().Hover(e.offsetAt(e.pointer))
		a.about = &about
	}
	name := e.rangeRect(e.lineOf(a.about.Start), a.about.Start, a.about.End)
	if e.pointer.In(name) {
		c.Name(name, a.about.Declaration)
		c.Tooltip(name, strings.TrimSpace(a.about.Declaration+"\n"+a.about.Help), theme.Body)
	}
}
