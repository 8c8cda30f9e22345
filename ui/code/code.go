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

	// applied is the text that the user last applied, with its comments and names. The pane shows it in place of
	// appliedAs, which is the text that the graph gave for it.
	applied, appliedAs string
	justApplied        bool // The text has been applied, but appliedAs is not known until the next Layout.

	faults                diag.List
	list                  problems.List
	apply, revert, recall widget.Button
}

// Draft returns the text that was typed and not applied, if there is any.
func (p *Pane) Draft() (text string, ok bool) {
	if !p.edited {
		return "", false
	}
	return p.editor.text, true
}

// Restore brings back what Draft returned, as an undo step. program is the graph's text.
func (p *Pane) Restore(program, typed string) {
	p.editor.language = dsl
	p.showProgram(program)
	p.editor.setText(typed)
	p.edited = typed != p.shown
}

// Retype changes the text that was typed, as an undo step.
func (p *Pane) Retype(text string) { p.editor.setText(text) }

// Report shows the result of applying the text. Unless there is an error, the pane follows the graph
// again, and keeps the text as it was typed until the graph changes.
func (p *Pane) Report(faults diag.List) {
	p.editor.setMarkers(nil) // The same faults may now be at other offsets.
	p.faults = faults
	if !faults.HasErrors() {
		p.edited = false
		p.faults = nil
		p.applied = p.editor.text
		p.justApplied = true
		return
	}
	slices.SortStableFunc(faults, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	inEffect := func(d diag.Diagnostic) bool { return d.Span.File != "" }
	p.editor.setMarkers(slices.DeleteFunc(slices.Clone(faults), inEffect))
	if faults[0].Span.File == "" {
		p.editor.goTo(faults[0].Span)
	}
}

// Layout draws the pane over r. program is the graph's text.
func (p *Pane) Layout(c *widget.Context, r image.Rectangle, st *ui.State, program string) {
	c.Fill(r, theme.Canvas)
	e := &p.editor
	if p.justApplied {
		p.justApplied = false
		p.appliedAs = program
		p.showProgram(program)
	}
	e.language = dsl
	if !p.edited {
		// There is no typing to undo, so Ctrl+Z undoes the last edit of the graph.
		for ev := range c.Events(key.Filter{Focus: e, Name: "Z", Required: key.ModShortcut}) {
			if ev.(key.Event).State == key.Press {
				st.Do(ui.Undo{})
			}
		}
	}
	result := e.update(c)
	if result.changed {
		p.edited = e.text != p.shown
		if !p.edited {
			p.faults = nil
			e.setMarkers(nil)
		}
	}
	if result.submitted && p.edited {
		st.Do(ui.ApplyDSL{Text: e.text})
	} else if !p.edited && program != p.synced {
		p.showProgram(program)
	}
	p.toolbar(c, c.Bottom(&r, theme.Bar), st, program)
	if fault, ok := listFaults(c, &r, &p.list, p.faults); ok && fault.Span.File == "" {
		e.goTo(fault.Span)
	}
	e.layout(c, r, "DSL text")
}

// showProgram shows the graph's text, and scrolls to the start of the first line that differs.
func (p *Pane) showProgram(program string) {
	p.synced = program
	p.shown = program
	if program == p.appliedAs {
		p.shown = p.applied
	}
	if e := &p.editor; e.text != p.shown {
		start, _ := e.line(e.lineOf(e.setText(p.shown)))
		e.setSelection(at(start))
		e.reveal = revealCentred
	}
	p.editor.clearHistory()
}

// listFaults draws any faults in a list that it cuts off the bottom of r, and returns the one that was clicked.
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
	apply := widget.Face{Label: "Apply", Tip: "Replace the graph with this text (Ctrl+Enter)", Look: widget.Primary}
	if p.apply.Right(c, &r, apply) {
		st.Do(ui.ApplyDSL{Text: p.editor.text})
	}
	c.Right(&r, theme.Gap)
	if p.revert.Right(c, &r, widget.Face{Label: "Revert", Tip: "Show the graph's text again"}) {
		p.edited = false
		p.faults = nil
		p.editor.setMarkers(nil)
		p.showProgram(program)
	}
	if program != p.synced {
		c.Text(r, "The graph has changed too", theme.Caption.In(theme.Caution))
	} else {
		c.Text(r, "Ctrl+Enter applies", theme.Caption)
	}
}
