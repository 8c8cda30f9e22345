package code

import (
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var tokenColors = [classCount]color.NRGBA{
	plain:     theme.Ink,
	comment:   theme.Mix(theme.Faint, theme.Muted, 0.5),
	keyword:   theme.Driven,
	typeName:  theme.Signal(effects.Geometry),
	call:      theme.Accent,
	number:    theme.Signal(effects.Picture),
	literal:   theme.Signal(effects.MeshSignal),
	attribute: theme.Signal(effects.Particles),
}

func (e *editor) draw(c *widget.Context, gutter image.Rectangle) {
	if c.Aging() {
		lineCache.Age()
	}
	first := max(e.scroll.Y/e.lineHeight-1, 0)
	last := min((e.scroll.Y+e.body.Dy())/e.lineHeight, e.lines()-1)
	caretLine := e.lineOf(e.caret)
	focused := c.Focused(e)
	for i := first; i <= last; i++ {
		row := image.Rect(gutter.Min.X, e.y(i), e.body.Max.X, e.y(i+1))
		ink := theme.Faint
		if m := e.markerOn(i); m != nil {
			_, ink = theme.Severity(m.Severity)
			c.Fill(row, theme.Mix(theme.Canvas, ink, 0.14))
		} else if i == caretLine && focused {
			ink = theme.Muted
			c.Fill(row, theme.Panel)
		}
		row.Min.X = -unbounded
		row.Max.X = gutter.Max.X - c.Dp(theme.Margin)
		c.TextRight(row, " "+strconv.Itoa(i+1), theme.Code.In(ink))
	}
	defer c.Clip(image.Rect(e.body.Min.X-c.Dp(theme.Gap), gutter.Min.Y, e.body.Max.X, e.body.Max.Y)).Pop()
	for i := first; i <= last; i++ {
		e.drawLine(c, i, focused)
	}
	for _, s := range e.selections() {
		if focused {
			corner := e.pointAt(s.caret).Sub(image.Pt(c.Dp(1), 0))
			c.Fill(widget.At(corner, image.Pt(c.Dp(2), e.lineHeight)), theme.Accent)
		}
	}
}

// markerOn returns the most serious marker on a line, or nil.
func (e *editor) markerOn(line int) *marker {
	start, text := e.line(line)
	onLine := func(m marker) bool { return start <= m.offset && m.offset <= start+len(text) }
	if i := slices.IndexFunc(e.markers, onLine); i >= 0 {
		return &e.markers[i]
	}
	return nil
}

// rangeRect returns the rectangle on screen of the part of a byte range that lies on a line. The newline takes one
// cell.
func (e *editor) rangeRect(line, from, to int) image.Rectangle {
	start, text := e.line(line)
	if to <= start || from > start+len(text) || from == to {
		return image.Rectangle{}
	}
	left, right := cellsOf(text[:max(from-start, 0)]), cellsOf(text[:min(to-start, len(text))])
	if to > start+len(text) {
		right++
	}
	return image.Rect(e.x(left), e.y(line), e.x(right), e.y(line+1))
}

func (e *editor) drawSelection(c *widget.Context, line int, s selection, focused bool) {
	from, to := s.bounds()
	if selected := e.rangeRect(line, from, to); !selected.Empty() && (focused || e.find.open) {
		c.Fill(selected, theme.Selected)
	} else if !selected.Empty() {
		c.Fill(selected, theme.Control)
	}
}

func (e *editor) drawLine(c *widget.Context, i int, focused bool) {
	start, text := e.line(i)
	for _, match := range e.matchesIn(start, start+len(text)) {
		c.Fill(e.rangeRect(i, match[0], match[1]), theme.Mix(theme.Canvas, theme.Caution, 0.25))
	}
	e.drawSelection(c, i, e.selection, focused)
	for _, s := range e.others {
		e.drawSelection(c, i, s, focused)
	}
	left := int(float32(e.scroll.X)/e.cell) / chunkCells * chunkCells
	right := left + (int(float32(e.body.Dx())/e.cell)/chunkCells+2)*chunkCells
	key := lineKey{e.language, strings.Clone(text), e.stateAt(i), left, right}
	line := lineCache.Get(key, key.layout)
	e.widest = max(e.widest, line.cells)
	row := func(cell int) image.Rectangle { return image.Rect(e.x(cell), e.y(i), unbounded, e.y(i+1)) }
	for _, r := range line.runs {
		c.Text(row(r.cell), r.text, theme.Code.In(tokenColors[r.ink]))
	}
	if m := e.markerOn(i); m != nil {
		_, ink := theme.Severity(m.Severity)
		under := e.rangeRect(i, m.offset, max(e.wordAt(m.offset).caret, m.offset+1))
		c.Fill(c.Bottom(&under, 2), ink)
		note := row(line.cells + 3)
		note.Max.X = e.body.Max.X - c.Dp(theme.Margin)
		c.Text(note, firstLine(m.Diagnostic), theme.Caption.In(ink))
	}
}

func firstLine(d diag.Diagnostic) string {
	line, _, _ := strings.Cut(d.Message, "\n")
	return line
}
