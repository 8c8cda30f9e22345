package code

import (
	"cmp"
	"image"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"gioui.org/io/clipboard"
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
	find     finder

	goal      int // the cell that the up and down keys aim for, plus 1; 0 after any other move
	wantFocus bool
	filters   []event.Filter
	told      inputState
	marked    diag.List // what marks were made of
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
	submitted bool // Ctrl+Enter
	refused   bool // an edit of read-only text
}

// mark shows findings at their lines, until it is given others.
func (e *editor) mark(findings diag.List) {
	if slices.Equal(findings, e.marked) {
		return
	}
	e.marked, e.marks = slices.Clone(findings), nil
	for _, d := range findings {
		if d.Span.Line > 0 {
			e.marks = append(e.marks, mark{d, e.offsetOf(d.Span)})
		}
	}
	slices.SortStableFunc(e.marks, func(a, b mark) int { return cmp.Compare(a.Severity, b.Severity) })
}

// goTo takes the keyboard and puts the caret at a place, if that is known.
func (e *editor) goTo(span diag.Span) {
	if span.Line > 0 {
		e.choose(at(e.offsetOf(span)))
		e.reveal, e.wantFocus = centered, true
	}
}

// update handles the keys and the text that have arrived.
func (e *editor) update(c *widget.Context) (did outcome) {
	if e.filters == nil {
		e.filters = keyFilters(e)
	}
	version := e.version
	for ev := range c.Events(e.filters...) {
		switch ev := ev.(type) {
		case key.FocusEvent:
			e.told.known = false
			continue
		case key.EditEvent:
			e.edit(&did, func() { e.typed(ev) })
		case transfer.DataEvent:
			e.edit(&did, func() { e.paste(ev) })
		case key.Event:
			if ev.State != key.Press {
				continue
			}
			e.press(c, ev, &did)
		default:
			continue
		}
		e.reveal = max(e.reveal, nearby)
		c.Redraw()
	}
	if e.wantFocus { // after the events, as in widget.Input
		e.wantFocus = false
		c.Execute(key.FocusCmd{Tag: e})
		c.Redraw()
	}
	did.changed = e.version != version
	return did
}

func (e *editor) edit(did *outcome, change func()) {
	if e.goal = 0; e.readOnly {
		did.refused = true
	} else {
		change()
	}
}

// typed takes text from the system. That knows only of a caret, so a range with anything in it is
// an input method revising what it has composed on this line.
func (e *editor) typed(ev key.EditEvent) {
	if ev.Range.Start == ev.Range.End {
		e.insert(cleaned(ev.Text))
		return
	}
	start, line := e.line(e.lineOf(e.caret))
	from, to := selection{runeOffset(line, ev.Range.Start), runeOffset(line, ev.Range.End)}.bounds()
	e.typeOver(start+from, start+to, cleaned(ev.Text))
}

func cleaned(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(text, "\ufffd"))
}

func (e *editor) paste(ev transfer.DataEvent) {
	data := ev.Open()
	defer data.Close()
	if text, err := io.ReadAll(data); err == nil && len(text) > 0 {
		from, to := e.bounds()
		e.replace(from, to, cleaned(string(text)))
	}
}

// copy puts the selection on the clipboard, or else the caret's line, and returns which bytes those were.
func (e *editor) copy(c *widget.Context) (from, to int) {
	if from, to = e.bounds(); e.empty() {
		start, line := e.line(e.lineOf(e.caret))
		from, to = start, min(start+len(line)+1, len(e.text))
	}
	c.Execute(clipboard.WriteCmd{Type: textType, Data: io.NopCloser(strings.NewReader(e.text[from:to]))})
	return from, to
}

// tellInputMethod lets accents and other scripts be composed at the caret.
func (e *editor) tellInputMethod(c *widget.Context) {
	from, _ := e.bounds()
	start, line := e.line(e.lineOf(from))
	now := inputState{line, utf8.RuneCountInString(e.text[start:from]), e.point(from), true}
	if now == e.told {
		return
	}
	e.told = now
	c.Execute(key.SnippetCmd{Tag: e, Snippet: key.Snippet{Range: key.Range{End: utf8.RuneCountInString(line)}, Text: line}})
	caret := key.Caret{Descent: float32(e.lineHeight)}
	caret.Pos.X, caret.Pos.Y = float32(now.caret.X), float32(now.caret.Y)
	c.Execute(key.SelectionCmd{Tag: e, Range: key.Range{Start: now.col, End: now.col}, Caret: caret})
}
