package code

import (
	"cmp"
	"image"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/transfer"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui/widget"
)

const textType = "application/text"

// editor edits one text. Its cost in a frame depends on the lines in view, and not on how many there are.
type editor struct {
	buffer
	view
	language *language
	readOnly bool
	find     findBar
	assist   assistant
	scrub    *scrub // nil unless a number is being dragged
	scrubbed bool   // A drag has changed the text, which is to be saved.

	goalCell        int // the cell that the up and down keys aim for, plus 1; 0 after any other move
	wantFocus       bool
	changedInLayout bool
	filters         []event.Filter
	lastInputState  inputState // what the input method was last told
	markerSource    diag.List  // the diagnostics from which the markers were made
}

// inputState is what the system's input method knows: the caret's line, and where in it typing goes.
type inputState struct {
	line  string
	col   int
	caret image.Point
	known bool
}

// outcome is what the user did in one frame.
type outcome struct {
	changed   bool
	submitted bool // Ctrl+Enter was pressed.
	refused   bool // The user tried to edit read-only text.
	rename    bool // F2 was pressed.
}

// setMarkers shows diagnostics at their lines, until it is called with others.
func (e *editor) setMarkers(findings diag.List) {
	if slices.Equal(findings, e.markerSource) {
		return
	}
	e.markerSource = slices.Clone(findings)
	e.markers = nil
	for _, d := range findings {
		if d.Span.Line > 0 {
			e.markers = append(e.markers, marker{d, e.offsetOf(d.Span)})
		}
	}
	slices.SortStableFunc(e.markers, func(a, b marker) int { return cmp.Compare(a.Severity, b.Severity) })
}

// goTo takes the keyboard focus and puts the caret at a span. It does nothing if the span has no line.
func (e *editor) goTo(span diag.Span) {
	if span.Line > 0 {
		e.setSelection(at(e.offsetOf(span)))
		e.reveal = revealCentred
		e.wantFocus = true
	}
}

// update handles the keys and the text that have arrived.
func (e *editor) update(c *widget.Context) (result outcome) {
	if e.filters == nil {
		e.filters = keyFilters(e)
	}
	version := e.version
	for ev := range c.Events(e.filters...) {
		switch ev := ev.(type) {
		case key.FocusEvent:
			e.lastInputState.known = false
			continue
		case key.EditEvent:
			e.edit(&result, func() { e.typed(ev) })
			e.assist.suggest(e, false)
		case transfer.DataEvent:
			e.edit(&result, func() { e.paste(ev) })
		case key.Event:
			if ev.State != key.Press {
				continue
			}
			e.press(c, ev, &result)
		default:
			continue
		}
		e.assist.hovered = false
		e.reveal = max(e.reveal, revealNearest)
		c.Redraw()
	}
	if e.wantFocus { // The focus is requested after the events are handled, for the reason given in widget.Input.
		e.wantFocus = false
		c.Execute(key.FocusCmd{Tag: e})
		c.Redraw()
	}
	// A click on a completion, a drag of a number and the search bar change the text while it is being laid out.
	result.changed = e.version != version || e.changedInLayout
	e.changedInLayout = false
	return result
}

func (e *editor) edit(result *outcome, change func()) {
	e.goalCell = 0
	if e.readOnly {
		result.refused = true
	} else {
		change()
	}
}

// typed inserts text from the system. The system is told only of a caret and never of a selection, so a range
// that is not empty means that an input method is revising what it has composed on this line.
func (e *editor) typed(ev key.EditEvent) {
	if ev.Range.Start == ev.Range.End {
		e.atEachCaret(func() { e.insert(normaliseText(ev.Text)) })
		return
	}
	start, line := e.line(e.lineOf(e.caret))
	from, to := selection{runeOffset(line, ev.Range.Start), runeOffset(line, ev.Range.End)}.bounds()
	e.typeOver(start+from, start+to, normaliseText(ev.Text))
}

func normaliseText(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(text, "\ufffd"))
}

func (e *editor) paste(ev transfer.DataEvent) {
	data := ev.Open()
	defer data.Close()
	pasted, err := io.ReadAll(data)
	if err != nil || len(pasted) == 0 {
		return
	}
	// With as many lines as carets, each caret gets one of them.
	text := normaliseText(string(pasted))
	lines := strings.Split(text, "\n")
	e.atEachCaret(func() {
		from, to := e.bounds()
		if len(lines) != len(e.waiting)+1 {
			e.replace(from, to, text)
			return
		}
		isLater := func(s selection) bool { return s.caret > e.caret }
		e.replace(from, to, lines[len(slices.DeleteFunc(slices.Clone(e.waiting), isLater))])
	})
}

// copied returns the range that copying takes: the selection, or the caret's line if nothing is selected.
func (b *buffer) copied(s selection) (from, to int) {
	if !s.empty() {
		return s.bounds()
	}
	start, line := b.line(b.lineOf(s.caret))
	return start, min(start+len(line)+1, len(b.text))
}

// copy puts the text of each caret on the clipboard, on a line of its own.
func (e *editor) copy(c *widget.Context) {
	text := ""
	for i, s := range e.selections() {
		if i > 0 && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		from, to := e.copied(s)
		text += e.text[from:to]
	}
	c.Copy(text)
}

// updateInputMethod tells the system where the caret is, so that accents and other scripts can be composed there.
func (e *editor) updateInputMethod(c *widget.Context) {
	from, _ := e.bounds()
	start, line := e.line(e.lineOf(from))
	now := inputState{line, utf8.RuneCountInString(e.text[start:from]), e.pointAt(from), true}
	if now == e.lastInputState {
		return
	}
	e.lastInputState = now
	snippet := key.Snippet{Range: key.Range{End: utf8.RuneCountInString(line)}, Text: line}
	c.Execute(key.SnippetCmd{Tag: e, Snippet: snippet})
	caret := key.Caret{Descent: float32(e.lineHeight)}
	caret.Pos.X, caret.Pos.Y = float32(now.caret.X), float32(now.caret.Y)
	c.Execute(key.SelectionCmd{Tag: e, Range: key.Range{Start: now.col, End: now.col}, Caret: caret})
}
