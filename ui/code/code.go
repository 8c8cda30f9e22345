// Package code edits text: Pane shows the graph as DSL and turns edited text back into it, and
// EffectPane edits the files of an effect.
package code

import (
	"cmp"
	"image"
	"slices"

	"gioui.org/io/key"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/problems"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Pane follows the graph's text until the user types in it, and then keeps what was typed until that
// is applied or reverted.
type Pane struct {
	editor editor
	synced string // the graph's text when the pane last took it
	shown  string // the pane's text at that time
	edited bool

	// What the user last applied, with its comments and names, stands for the graph's text of that moment.
	applied, appliedAs string
	landing            bool // the graph has yet to give that text

	faults                diag.List
	list                  problems.List
	apply, revert, recall widget.Button
}

// Draft returns what was typed and not applied, if anything was.
func (p *Pane) Draft() (text string, ok bool) {
	if !p.edited {
		return "", false
	}
	return p.editor.text, true
}

// Restore brings back what Draft returned, as an undo step. program is the graph's text.
func (p *Pane) Restore(program, typed string) {
	p.editor.language = dsl
	p.follow(program)
	p.editor.become(typed)
	p.edited = typed != p.shown
}

// Report shows what came of applying the text. Unless there is an error, the pane follows the graph
// again, and keeps the text as it was typed until the graph changes.
func (p *Pane) Report(faults diag.List) {
	p.editor.mark(nil) // the same faults may now lie elsewhere
	if p.faults = faults; !faults.HasErrors() {
		p.edited, p.faults, p.applied, p.landing = false, nil, p.editor.text, true
		return
	}
	slices.SortStableFunc(faults, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	p.editor.mark(slices.DeleteFunc(slices.Clone(faults), func(d diag.Diagnostic) bool { return d.Span.File != "" })) // those are an effect's
	if faults[0].Span.File == "" {
		p.editor.goTo(faults[0].Span)
	}
}

// Layout draws the pane over r. program is the graph's text.
func (p *Pane) Layout(c *widget.Context, r image.Rectangle, st *ui.State, program string) {
	c.Fill(r, theme.Canvas)
	e := &p.editor
	if p.landing {
		p.landing, p.appliedAs = false, program
		p.follow(program)
	}
	if e.language = dsl; !p.edited {
		// With no typing to undo, the key belongs to the graph.
		for ev := range c.Events(key.Filter{Focus: e, Name: "Z", Required: key.ModShortcut}) {
			if ev.(key.Event).State == key.Press {
				st.Do(ui.Undo{})
			}
		}
	}
	did := e.update(c)
	if did.changed {
		if p.edited = e.text != p.shown; !p.edited {
			p.faults = nil
			e.mark(nil)
		}
	}
	if did.submitted && p.edited {
		st.Do(ui.ApplyDSL{Text: e.text})
	} else if !p.edited && program != p.synced {
		p.follow(program)
	}
	p.toolbar(c, c.Bottom(&r, theme.Bar), st, program)
	if fault, ok := listFaults(c, &r, &p.list, p.faults); ok && fault.Span.File == "" {
		e.goTo(fault.Span)
	}
	e.layout(c, r, "DSL text")
}

// follow takes the graph's text, and scrolls to the start of the first line that differs.
func (p *Pane) follow(program string) {
	if p.synced, p.shown = program, program; program == p.appliedAs {
		p.shown = p.applied
	}
	if e := &p.editor; e.text != p.shown {
		start, _ := e.line(e.lineOf(e.become(p.shown)))
		e.choose(at(start))
		e.reveal = centered
	}
	p.editor.forget()
}

// listFaults cuts a list, if there is anything to list, off the bottom of r, and returns the fault clicked.
func listFaults(c *widget.Context, r *image.Rectangle, list *problems.List, faults diag.List) (diag.Diagnostic, bool) {
	if len(faults) == 0 {
		return diag.Diagnostic{}, false
	}
	place := widget.CutBottom(r, min(problems.Height(c, faults, r.Dx()), r.Dy()/3))
	c.Fill(place, theme.Panel)
	return list.Layout(c, place, faults)
}

func (p *Pane) toolbar(c *widget.Context, r image.Rectangle, st *ui.State, program string) {
	r = c.Toolbar(r, theme.Panel)
	if !p.edited {
		recall := widget.Face{Label: "My text", Tip: "Bring back the text that you last applied, with its comments"}
		if p.applied != p.appliedAs && p.applied != p.shown && p.recall.Right(c, &r, recall) {
			p.Restore(program, p.applied)
		}
		c.Text(r, "In step with the graph", theme.Caption)
		return
	}
	if p.apply.Right(c, &r, widget.Face{Label: "Apply", Tip: "Replace the graph with this text (Ctrl+Enter)", Look: widget.Primary}) {
		st.Do(ui.ApplyDSL{Text: p.editor.text})
	}
	c.Right(&r, theme.Gap)
	if p.revert.Right(c, &r, widget.Face{Label: "Revert", Tip: "Show the graph's text again"}) {
		p.edited, p.faults = false, nil
		p.editor.mark(nil)
		p.follow(program)
	}
	if program != p.synced {
		c.Text(r, "The graph has changed too", theme.Caption.In(theme.Caution))
	} else {
		c.Text(r, "Ctrl+Enter applies", theme.Caption)
	}
}
