// Package code is the pane that shows the graph as DSL text, and turns edited text back into it.
package code

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"gioui.org/io/key"
	giowidget "gioui.org/widget"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/problems"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Pane follows the graph's text until the user types in it, and then keeps what was typed until that
// is applied or reverted.
type Pane struct {
	input  widget.Input
	synced string // the graph's text when the pane last took it
	edited bool

	faults        diag.List
	marks         [][2]int // the runes of each fault's line
	list          problems.List
	apply, revert widget.Button
	regions       []giowidget.Region
}

// Draft returns what was typed and not applied, if anything was.
func (p *Pane) Draft() (text string, ok bool) {
	if !p.edited {
		return "", false
	}
	return p.input.Text(), true
}

// Report shows what came of applying the text. Unless there is an error, the pane follows the graph again.
func (p *Pane) Report(faults diag.List) {
	text := p.input.Text()
	p.faults, p.marks = faults, nil
	if !faults.HasErrors() {
		p.edited, p.synced, p.faults = false, text, nil
		return
	}
	slices.SortStableFunc(faults, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	p.goTo(faults[0].Span)
	for _, fault := range faults {
		if start, end := lineAt(text, fault.Span.Line); fault.Span.Line > 0 && fault.Severity == diag.Error {
			p.marks = append(p.marks, [2]int{start, end})
		}
	}
}

// goTo puts the caret at a place, if that is known.
func (p *Pane) goTo(at diag.Span) {
	if at.Line > 0 {
		start, _ := lineAt(p.input.Text(), at.Line)
		caret := start + max(at.Col-1, 0)
		p.input.SetCaret(caret, caret)
		p.input.Focus()
	}
}

// lineAt returns the runes of a line, counted from 1.
func lineAt(text string, line int) (start, end int) {
	for s := range strings.Lines(text) {
		start, end = end, end+utf8.RuneCountInString(s)
		if line--; line == 0 {
			return start, start + utf8.RuneCountInString(strings.TrimSuffix(s, "\n"))
		}
	}
	return start, end
}

// Layout draws the pane over r. program is the graph's text.
func (p *Pane) Layout(c *widget.Context, r image.Rectangle, st *ui.State, program string) {
	c.Fill(r, theme.Canvas)
	if !p.edited {
		// With no typing to undo, the key belongs to the graph.
		for e := range c.Events(key.Filter{Focus: &p.input.Editor, Name: "Z", Required: key.ModShortcut}) {
			if e.(key.Event).State == key.Press {
				st.Do(ui.Undo{})
			}
		}
	}
	if p.input.Update(c).Changed {
		p.edited, p.marks = p.input.Text() != p.synced, nil
		if !p.edited {
			p.faults = nil
		}
	}
	if p.input.Focused(c) {
		if c.Pressed(key.NameEscape) > 0 {
			c.Blur()
		}
		if c.Pressed(key.NameTab) > 0 {
			p.input.Insert("  ")
		}
	}
	if !p.edited && program != p.synced {
		p.follow(program)
	}
	p.toolbar(c, c.Bottom(&r, theme.Bar), st, program)
	if len(p.faults) > 0 {
		place := widget.CutBottom(&r, min(problems.Height(c, p.faults, r.Dx()), r.Dy()/2))
		c.Fill(place, theme.Panel)
		if fault, ok := p.list.Layout(c, place, p.faults); ok {
			p.goTo(fault.Span)
		}
	}
	c.Name(r, "DSL text")
	defer c.Clip(r).Pop()
	text := c.Inset(r, theme.Margin, theme.Pad)
	p.markLines(c, r, text.Min.Y)
	p.input.Draw(c, text, theme.Code)
}

// follow replaces only the part of the text that differs, which scrolls to it.
func (p *Pane) follow(program string) {
	p.synced = program
	old, next := []rune(p.input.Text()), []rune(program)
	same := 0
	for same < min(len(old), len(next)) && old[same] == next[same] {
		same++
	}
	for len(old) > same && len(next) > same && old[len(old)-1] == next[len(next)-1] {
		old, next = old[:len(old)-1], next[:len(next)-1]
	}
	p.input.SetCaret(same, len(old))
	p.input.Insert(string(next[same:]))
	p.input.SetCaret(same, same)
}

func (p *Pane) markLines(c *widget.Context, r image.Rectangle, top int) {
	for _, mark := range p.marks {
		p.regions = p.input.Regions(mark[0], mark[1], p.regions)
		for _, region := range p.regions {
			c.Fill(image.Rect(r.Min.X, top+region.Bounds.Min.Y, r.Max.X, top+region.Bounds.Max.Y), theme.Mix(theme.Canvas, theme.Danger, 0.2))
		}
	}
}

func (p *Pane) toolbar(c *widget.Context, r image.Rectangle, st *ui.State, program string) {
	c.Fill(r, theme.Panel)
	r = c.Inset(r, theme.Margin, (theme.Bar-theme.Row)/2)
	widget.CutLeft(&r, c.Text(r, "DSL", theme.Strong)+c.Dp(theme.Pad))
	if !p.edited {
		c.Text(r, "In step with the graph", theme.Caption)
		return
	}
	if p.apply.Right(c, &r, widget.Face{Label: "Apply", Tip: "Replace the graph with this text (Ctrl+Enter)", Look: widget.Primary}) {
		st.Do(ui.ApplyDSL{Text: p.input.Text()})
	}
	c.Right(&r, theme.Gap)
	if p.revert.Right(c, &r, widget.Face{Label: "Revert", Tip: "Show the graph's text again"}) {
		p.Report(nil)
	}
	if program != p.synced {
		c.Text(r, "The graph has changed too", theme.Caption.In(theme.Caution))
	} else {
		c.Text(r, "Ctrl+Enter applies", theme.Caption)
	}
}
