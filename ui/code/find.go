package code

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"gioui.org/io/key"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// maxMatches bounds the cost of a search. Matches beyond this number are not found.
const maxMatches = 10_000

// findBar is an editor's search bar.
type findBar struct {
	open                  bool
	input                 widget.Input
	previous, next, close widget.Button

	replacing              bool // It has a second row, for replacing.
	replacement            widget.Input
	replaceOne, replaceAll widget.Button

	query   string // the text that was searched for
	version int    // the version of the buffer that was searched
	pattern *regexp.Regexp
	matches [][]int
}

// openFind shows the search bar. A selection within one line becomes the text to find.
func (e *editor) openFind(replacing bool) {
	f := &e.find
	f.replacing = replacing && !e.readOnly
	if from, to := e.bounds(); from < to && e.lineOf(from) == e.lineOf(to) {
		f.input.SetText(e.text[from:to])
	}
	f.open = true
	f.input.SetCaret(f.input.Len(), 0)
	f.input.Focus()
}

// search returns the ranges at which the query occurs. Case matters only if the query has a capital letter.
func (e *editor) search() [][]int {
	f := &e.find
	if query := f.input.Text(); query != f.query || f.version != e.version {
		f.query = query
		f.version = e.version
		f.matches = nil
		pattern := regexp.QuoteMeta(query)
		if query == strings.ToLower(query) {
			pattern = "(?i)" + pattern
		}
		if re, err := regexp.Compile(pattern); err == nil && query != "" {
			f.pattern = re
			f.matches = re.FindAllStringIndex(e.text, maxMatches)
		}
	}
	return f.matches
}

// matchFrom returns the index of the first match that starts at an offset or later.
func (e *editor) matchFrom(offset int) int {
	i, _ := slices.BinarySearchFunc(e.search(), offset, func(match []int, offset int) int { return match[0] - offset })
	return i
}

func (e *editor) matchesIn(from, to int) [][]int {
	if !e.find.open {
		return nil
	}
	return e.search()[e.matchFrom(from):e.matchFrom(to)]
}

func (e *editor) findNext(backward bool) {
	from, to := e.bounds()
	if backward {
		e.showMatch(e.matchFrom(from) - 1)
	} else {
		e.showMatch(e.matchFrom(to))
	}
}

// showMatch selects the i-th match. The index wraps around at both ends.
func (e *editor) showMatch(i int) {
	if matches := e.search(); len(matches) > 0 {
		match := matches[(i+len(matches))%len(matches)]
		e.setSelection(selection{match[0], match[1]})
		e.reveal = revealCentred
		e.goalCell = 0
	}
}

func (e *editor) findKeys(c *widget.Context) {
	f := &e.find
	in := &f.input.Editor
	for ev := range c.Events(
		key.Filter{Focus: in, Name: key.NameReturn, Optional: key.ModShift},
		key.Filter{Focus: in, Name: key.NameEnter, Optional: key.ModShift},
		key.Filter{Focus: in, Name: key.NameF3, Optional: key.ModShift},
		key.Filter{Focus: in, Name: key.NameEscape},
		key.Filter{Focus: in, Name: "F", Required: key.ModShortcut},
		key.Filter{Focus: in, Name: "H", Required: key.ModShortcut},
		key.Filter{Focus: in, Name: key.NameTab},
	) {
		ev := ev.(key.Event)
		switch {
		case ev.State != key.Press:
		case ev.Name == key.NameEscape:
			f.open = false
			e.wantFocus = true
		case ev.Name == "H" || ev.Name == key.NameTab:
			f.replacing = !e.readOnly
			f.replacement.Focus()
		case ev.Name == "F":
			f.input.SetCaret(f.input.Len(), 0)
		default:
			e.findNext(ev.Modifiers.Contain(key.ModShift))
		}
		c.Redraw()
	}
	f.input.SingleLine = true
	from, _ := e.bounds()
	if f.input.Update(c).Changed {
		e.showMatch(e.matchFrom(from))
	}
}

func (e *editor) layoutFind(c *widget.Context, r image.Rectangle) {
	f := &e.find
	e.findKeys(c)
	r = c.Toolbar(r, theme.Raised)
	if f.close.Right(c, &r, widget.Face{Icon: assets.CloseIcon, Tip: "Close the search (Esc)"}) {
		f.open = false
		e.wantFocus = true
	}
	next := f.next.Right(c, &r, widget.Face{Label: "Next", Tip: "Enter or F3"})
	previous := f.previous.Right(c, &r, widget.Face{Label: "Previous", Tip: "Shift+Enter or Shift+F3"})
	if previous || next {
		e.findNext(previous)
		f.input.Focus()
	}
	counter := c.Right(&r, 72)
	from, _ := e.bounds()
	if count := len(e.search()); count > 0 {
		c.TextCenter(counter, fmt.Sprintf("%d of %d", min(e.matchFrom(from)+1, count), count), theme.Caption)
	} else if f.query != "" {
		c.TextCenter(counter, "No match", theme.Caption.In(theme.Caution))
	}
	c.Icon(c.Left(&r, theme.Row), assets.SearchIcon, theme.Muted)
	c.Name(r, "Text to find")
	f.input.DrawBoxed(c, r, theme.Code)
}

// replaceMatch replaces the selection if that is a match, and then goes to the next match.
func (f *findBar) replaceMatch(e *editor) {
	from, to := e.bounds()
	if i := e.matchFrom(from); i < len(e.search()) && slices.Equal(e.search()[i], []int{from, to}) {
		e.replace(from, to, f.replacement.Text())
	}
	e.findNext(false)
}

// replaceMatches replaces every match, however many there are, as one undo step.
func (f *findBar) replaceMatches(e *editor) {
	if len(e.search()) > 0 {
		e.setText(f.pattern.ReplaceAllLiteralString(e.text, f.replacement.Text()))
	}
}

func (f *findBar) layoutReplace(c *widget.Context, e *editor, r image.Rectangle) {
	for range c.Events(key.Filter{Focus: &f.replacement.Editor, Name: key.NameEscape}) {
		f.open = false
		e.wantFocus = true
		c.Redraw()
	}
	f.replacement.SingleLine = true
	f.replacement.Submit = true
	r = c.Toolbar(r, theme.Raised)
	if f.replaceAll.Right(c, &r, widget.Face{Label: "Replace all"}) {
		f.replaceMatches(e)
	}
	pressed := f.replaceOne.Right(c, &r, widget.Face{Label: "Replace", Tip: "Enter"})
	if f.replacement.Update(c).Submitted || pressed {
		f.replaceMatch(e)
	}
	c.Text(c.Left(&r, theme.Row), "by", theme.Caption)
	c.Right(&r, theme.Gap)
	c.Name(r, "Replacement")
	f.replacement.DrawBoxed(c, r, theme.Code)
}
