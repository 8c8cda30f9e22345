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

// maxMatches bounds the cost of a search. Any more are not found.
const maxMatches = 10_000

// finder is an editor's search bar.
type finder struct {
	open                  bool
	input                 widget.Input
	previous, next, close widget.Button

	query   string // that matches are of
	version int    // of the text that they are in
	matches [][]int
}

// openFind shows the bar, with any short selection as the text to find.
func (e *editor) openFind() {
	f := &e.find
	if from, to := e.bounds(); from < to && e.lineOf(from) == e.lineOf(to) {
		f.input.SetText(e.text[from:to])
	}
	f.open = true
	f.input.SetCaret(f.input.Len(), 0)
	f.input.Focus()
}

// search returns where the text to find occurs. Case counts only if it has a capital.
func (e *editor) search() [][]int {
	f := &e.find
	if query := f.input.Text(); query != f.query || f.version != e.version {
		f.query, f.version, f.matches = query, e.version, nil
		pattern := regexp.QuoteMeta(query)
		if query == strings.ToLower(query) {
			pattern = "(?i)" + pattern
		}
		if re, err := regexp.Compile(pattern); err == nil && query != "" {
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
	if from, to := e.bounds(); backward {
		e.showMatch(e.matchFrom(from) - 1)
	} else {
		e.showMatch(e.matchFrom(to))
	}
}

// showMatch selects a match, going round at the ends.
func (e *editor) showMatch(i int) {
	if matches := e.search(); len(matches) > 0 {
		match := matches[(i+len(matches))%len(matches)]
		e.choose(selection{match[0], match[1]})
		e.reveal, e.goal = centered, 0
	}
}

func (e *editor) findKeys(c *widget.Context) {
	f := &e.find
	in := &f.input.Editor
	for ev := range c.Events(
		key.Filter{Focus: in, Name: key.NameReturn, Optional: key.ModShift}, key.Filter{Focus: in, Name: key.NameEnter, Optional: key.ModShift},
		key.Filter{Focus: in, Name: key.NameF3, Optional: key.ModShift}, key.Filter{Focus: in, Name: key.NameEscape},
		key.Filter{Focus: in, Name: "F", Required: key.ModShortcut},
	) {
		switch ev := ev.(key.Event); {
		case ev.State != key.Press:
		case ev.Name == key.NameEscape:
			f.open, e.wantFocus = false, true
		case ev.Name == "F":
			f.input.SetCaret(f.input.Len(), 0)
		default:
			e.findNext(ev.Modifiers.Contain(key.ModShift))
		}
		c.Redraw()
	}
	f.input.SingleLine = true
	if from, _ := e.bounds(); f.input.Update(c).Changed {
		e.showMatch(e.matchFrom(from))
	}
}

func (e *editor) layoutFind(c *widget.Context, r image.Rectangle) {
	f := &e.find
	e.findKeys(c)
	r = c.Toolbar(r, theme.Raised)
	if f.close.Right(c, &r, widget.Face{Icon: assets.CloseIcon, Tip: "Close the search (Esc)"}) {
		f.open, e.wantFocus = false, true
	}
	next := f.next.Right(c, &r, widget.Face{Label: "Next", Tip: "Enter or F3"})
	if previous := f.previous.Right(c, &r, widget.Face{Label: "Previous", Tip: "Shift+Enter or Shift+F3"}); previous || next {
		e.findNext(previous)
		f.input.Focus()
	}
	tally := c.Right(&r, 72)
	from, _ := e.bounds()
	if count := len(e.search()); count > 0 {
		c.TextCenter(tally, fmt.Sprintf("%d of %d", min(e.matchFrom(from)+1, count), count), theme.Caption)
	} else if f.query != "" {
		c.TextCenter(tally, "No match", theme.Caption.In(theme.Caution))
	}
	c.Icon(c.Left(&r, theme.Row), assets.SearchIcon, theme.Muted)
	c.Name(r, "Text to find")
	f.input.DrawBoxed(c, r, theme.Code)
}
