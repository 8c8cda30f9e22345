// Package console is the pane that shows what scripts print.
package console

import (
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	// pollInterval is how often the pane looks for lines that were printed while no frame was drawn.
	pollInterval = 250 * time.Millisecond
	// printedCode is the diagnostic code of a line that a definition printed while it was loaded.
	printedCode = "console"
)

// Pane lists printed lines, and keeps the newest in view unless the pointer is on the list.
type Pane struct {
	scroll        widget.Scroll
	area          widget.Area
	clear         widget.Button
	cleared, seen int // the serial numbers of the last line that was cleared, and of the last one shown
	rows          []row
}

// row is a printed line, with the number of times that it was printed in a row.
type row struct {
	source, text string
	times        int
}

// Unseen counts the lines that have been printed since the pane last showed.
func (p *Pane) Unseen(printed []player.Printed) int { return max(last(printed)-p.seen, 0) }

func last(printed []player.Printed) int {
	if len(printed) == 0 {
		return 0
	}
	return printed[len(printed)-1].Serial
}

// Layout draws the pane over r. Of the library's findings it shows those that a definition printed.
func (p *Pane) Layout(c *widget.Context, r image.Rectangle, findings diag.List, printed []player.Printed) {
	c.Fill(r, theme.Canvas)
	c.RedrawAt(c.Now.Add(pollInterval))
	bar := c.Toolbar(c.Bottom(&r, theme.Bar), theme.Panel)
	if p.clear.Right(c, &bar, widget.Face{Label: "Clear", Tip: "Forget what the nodes have printed"}) {
		p.cleared = last(printed)
	}
	status := "Point at the lines to hold them still"
	if p.area.Hovered && len(p.rows) > 0 {
		status = "Held still"
	} else {
		p.updateRows(findings, printed)
	}
	if len(p.rows) == 0 {
		c.TextCenter(r, "What a script prints with console.log shows here", theme.Label)
		return
	}
	c.Text(bar, status, theme.Caption)
	defer c.Clip(r).Pop()
	p.area.TrackHover(c, r)
	p.scroll.Layout(c, r, func(rest *image.Rectangle) {
		c.Top(rest, theme.Gap)
		for _, line := range p.rows {
			line.draw(c, rest, r)
		}
	})
}

func (p *Pane) updateRows(findings diag.List, printed []player.Printed) {
	p.rows = p.rows[:0]
	add := func(source, text string) {
		if n := len(p.rows) - 1; n >= 0 && p.rows[n].source == source && p.rows[n].text == text {
			p.rows[n].times++
		} else {
			p.rows = append(p.rows, row{source, text, 1})
		}
	}
	for _, d := range findings {
		if d.Code == printedCode {
			add(filepath.Base(filepath.Dir(d.Span.File)), d.Message)
		}
	}
	if i := slices.IndexFunc(printed, func(line player.Printed) bool { return line.Serial > p.cleared }); i >= 0 {
		for _, line := range printed[i:] {
			add(string(line.Node), line.Text)
		}
	}
	if p.Unseen(printed) > 0 {
		p.seen = last(printed)
		p.scroll.By(1 << 24)
	}
}

// draw wraps the text by counting characters, so that only the rows in view are shaped.
func (line row) draw(c *widget.Context, rest *image.Rectangle, view image.Rectangle) {
	const source, count, height = 96, 44, 18
	cells := max((rest.Dx()-c.Dp(source+count+theme.Margin))*16/max(c.TextWidth("0000000000000000", theme.Code), 1), 8)
	first := true
	for text := range strings.SplitSeq(line.text, "\n") {
		for part := range slices.Chunk([]rune(text+" "), cells) {
			if r := c.Top(rest, height); r.Overlaps(view) {
				c.Left(&r, theme.Margin)
				name := c.Left(&r, source)
				times := c.Right(&r, count)
				c.Text(r, strings.TrimRight(string(part), " "), theme.Code)
				if first {
					c.Text(name, line.source, theme.Caption)
				}
				if first && line.times > 1 {
					c.Text(times, "×"+strconv.Itoa(line.times), theme.Caption.In(theme.Accent))
				}
			}
			first = false
		}
	}
}
