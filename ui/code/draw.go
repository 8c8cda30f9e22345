package code

import (
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var inks = [classes]color.NRGBA{
	plain:     theme.Ink,
	comment:   theme.Mix(theme.Faint, theme.Muted, 0.5),
	keyword:   theme.Driven,
	typeName:  theme.Signal(effects.Geometry),
	call:      theme.Accent,
	number:    theme.Signal(effects.Picture),
	literal:   theme.Signal(effects.MeshSignal),
	attribute: theme.Signal(effects.Particles),
}

// slab is the step, in cells, by which the part of a line that is set follows a sideways scroll.
const slab = 64

// run is text of one colour that starts at a cell.
type run struct {
	cell int
	text string
	ink  class
}

// setLine is part of a line, ready to draw.
type setLine struct {
	runs  []run
	cells int // of the whole line
}

type lineKey struct {
	language *language
	text     string
	state    lexState
	from, to int
}

// setLines serves every editor, all of which are drawn on the window's goroutine.
var setLines widget.Cache[lineKey, setLine]

// set lays out the cells of a line between from and to. All its ASCII of one colour makes one run, with
// spaces where the rest goes, which keeps a screenful to a few hundred shapes. Any other character may
// come from a font of another width, so it is placed alone.
func (k lineKey) set() (line setLine) {
	var layers [classes][]byte
	k.language.lex(k.text, k.state, func(text string, ink class) {
		for _, r := range text {
			cell := line.cells
			switch line.cells = advance(cell, r); {
			case cell < k.from || cell >= k.to || unicode.IsSpace(r):
			case r < utf8.RuneSelf && unicode.IsGraphic(r):
				layers[ink] = append(append(layers[ink], strings.Repeat(" ", cell-k.from-len(layers[ink]))...), byte(r))
			case line.cells == cell && len(line.runs) > 0 && line.runs[len(line.runs)-1].cell == cell-1:
				line.runs[len(line.runs)-1].text += string(r)
			case unicode.IsGraphic(r):
				line.runs = append(line.runs, run{cell, string(r), ink})
			default:
				line.runs = append(line.runs, run{cell, "·", attribute})
			}
		}
	})
	for ink, layer := range layers {
		if layer != nil {
			line.runs = append(line.runs, run{k.from, string(layer) + " ", class(ink)})
		}
	}
	return line
}

func (e *editor) draw(c *widget.Context, gutter image.Rectangle) {
	if c.Aging() {
		setLines.Age()
	}
	first := max(e.scroll.Y/e.lineHeight-1, 0)
	last := min((e.scroll.Y+e.body.Dy())/e.lineHeight, e.lines()-1)
	caretLine, focused := e.lineOf(e.caret), c.Focused(e)
	for i := first; i <= last; i++ {
		row, ink := image.Rect(gutter.Min.X, e.y(i), e.body.Max.X, e.y(i+1)), theme.Faint
		if m := e.markOn(i); m != nil {
			_, ink = theme.Severity(m.Severity)
			c.Fill(row, theme.Mix(theme.Canvas, ink, 0.14))
		} else if i == caretLine && focused {
			ink = theme.Muted
			c.Fill(row, theme.Panel)
		}
		row.Min.X, row.Max.X = -far, gutter.Max.X-c.Dp(theme.Margin)
		c.TextRight(row, " "+strconv.Itoa(i+1), theme.Code.In(ink))
	}
	defer c.Clip(image.Rect(e.body.Min.X-c.Dp(theme.Gap), gutter.Min.Y, e.body.Max.X, e.body.Max.Y)).Pop()
	for i := first; i <= last; i++ {
		e.drawLine(c, i, focused)
	}
	if focused {
		c.Fill(widget.At(e.point(e.caret).Sub(image.Pt(c.Dp(1), 0)), image.Pt(c.Dp(2), e.lineHeight)), theme.Accent)
	}
}

// markOn returns the most serious mark of a line, or nil.
func (e *editor) markOn(line int) *mark {
	start, text := e.line(line)
	if i := slices.IndexFunc(e.marks, func(m mark) bool { return start <= m.offset && m.offset <= start+len(text) }); i >= 0 {
		return &e.marks[i]
	}
	return nil
}

// span returns the place on screen of the part of some bytes that lies on a line. Its break takes a cell.
func (e *editor) span(line, from, to int) image.Rectangle {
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

func (e *editor) drawLine(c *widget.Context, i int, focused bool) {
	start, text := e.line(i)
	for _, match := range e.matchesIn(start, start+len(text)) {
		c.Fill(e.span(i, match[0], match[1]), theme.Mix(theme.Canvas, theme.Caution, 0.25))
	}
	from, to := e.bounds()
	if selected := e.span(i, from, to); !selected.Empty() && (focused || e.find.open) {
		c.Fill(selected, theme.Selected)
	} else if !selected.Empty() {
		c.Fill(selected, theme.Control)
	}
	left := int(float32(e.scroll.X)/e.cell) / slab * slab
	key := lineKey{e.language, strings.Clone(text), e.stateAt(i), left, left + (int(float32(e.body.Dx())/e.cell)/slab+2)*slab}
	line := setLines.Get(key, key.set)
	e.widest = max(e.widest, line.cells)
	row := func(cell int) image.Rectangle { return image.Rect(e.x(cell), e.y(i), far, e.y(i+1)) }
	for _, r := range line.runs {
		c.Text(row(r.cell), r.text, theme.Code.In(inks[r.ink]))
	}
	if m := e.markOn(i); m != nil {
		_, ink := theme.Severity(m.Severity)
		under := e.span(i, m.offset, max(e.wordAt(m.offset).caret, m.offset+1))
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
