package editor

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	counter = "-%04d" // goes into the name of a sequence that has none
	// progressPace is how often the status line follows an export.
	progressPace = 200 * time.Millisecond
)

// rendering is the export dialog, and the export that is under way.
type rendering struct {
	form     dialog.Export
	name     string             // of the file being written
	stop     context.CancelFunc // nil between exports
	progress atomic.Pointer[export.Progress]
	cancel   widget.Button
	outcome  string // of the last export, which stays in the status line for someone who has looked away
}

func (e *editor) canRender() bool { return e.rendering.stop == nil && e.Doc.Output != "" }

func (e *editor) askRender() {
	e.keepKnobs()
	form := &e.rendering.form
	form.Doc, form.Seconds, form.Then = e.Doc, float64(e.Status.Frame)/player.FPS, e.askRenderFile
	form.Lacking, form.Remark = map[string]error{}, e.unlikeTheViewer()
	for _, f := range export.Formats() {
		form.Lacking[f.Name] = f.Available()
	}
	e.c.Pointed()
	e.ask(form)
}

// unlikeTheViewer tells how an export would differ from what the viewer shows, if it would.
func (e *editor) unlikeTheViewer() string {
	if e.Viewed != "" && e.Viewed != e.Doc.Output {
		return "This exports the output, and not " + e.Title(e.Doc.Nodes[e.Viewed]) + ", which the viewer shows."
	}
	for _, n := range e.Doc.Nodes {
		for _, d := range n.Drivers {
			if d.Source == graph.MIDI || d.Source == graph.Audio && e.Live.Listen {
				return "An export hears no MIDI notes and no live sound, only the project's audio file."
			}
		}
	}
	return ""
}

func (e *editor) askRenderFile(job export.Job, format export.Format, sequence bool) {
	job.Catalog, job.Source = e.Catalog, e.file.path
	name := e.file.nameAs(format.Extensions[0])
	if sequence {
		name = e.file.nameAs(counter + format.Extensions[0])
	}
	e.askFile(&dialog.File{Title: "Export as " + format.Title, Verb: "Export", Purpose: dialog.SaveFile, Extensions: format.Extensions, Name: name,
		Then: func(path string) {
			if job.Output = path; sequence {
				e.renderSequence(job)
			} else {
				e.render(job)
			}
		}})
}

// renderSequence asks before it replaces frames, which the file dialog cannot see by the name.
func (e *editor) renderSequence(job export.Job) {
	e.tasks.start(func() func() {
		if ext := filepath.Ext(job.Output); !numbered.IsPattern(job.Output) {
			job.Output = strings.TrimSuffix(job.Output, ext) + counter + ext
		}
		start := func() { e.render(job) }
		existing, err := numbered.Files(job.Output)
		if err != nil {
			return start
		}
		return func() {
			e.ask(&dialog.Prompt{Title: "Replace the frames of " + filepath.Base(job.Output) + "?",
				Text:    "The folder has " + diag.Count(len(existing), "file") + " of that name.",
				Answers: []dialog.Answer{{Label: "Cancel"}, {Label: "Replace", Then: start}}})
		}
	})
}

// render exports the document as it now is, in an engine of its own, while editing goes on.
func (e *editor) render(job export.Job) {
	r, name := &e.rendering, filepath.Base(job.Output)
	ctx, stop := context.WithCancel(context.Background())
	r.name, r.stop, r.outcome = name, stop, ""
	r.progress.Store(&export.Progress{})
	var notes diag.List
	job.Warn = func(found diag.List) { notes.Add(found...) }
	job.Progress = func(p export.Progress) { r.progress.Store(&p) }
	e.tasks.start(func() func() {
		defer stop()
		err := export.Run(ctx, job)
		cancelled := err != nil && errors.Is(ctx.Err(), context.Canceled)
		return func() {
			switch r.stop = nil; {
			case cancelled:
				e.toast.tell("Stopped exporting " + name)
			case err != nil:
				e.fail("Cannot export "+name, err)
			default:
				r.outcome = "Finished " + name + " at " + time.Now().Format("15:04")
				e.toast.tell("Exported " + name)
				e.tell("Exported "+name, "There were warnings:", notes)
			}
		}
	})
}

func (r *rendering) abandon() {
	if r.stop != nil {
		r.stop()
	}
}

// keepRender runs then unless the user would rather let an export finish.
func (e *editor) keepRender(then func()) {
	if e.rendering.stop == nil {
		then()
		return
	}
	e.ask(&dialog.Prompt{Title: "Stop exporting " + e.rendering.name + "?", Text: "Quitting ends the export.",
		Answers: []dialog.Answer{{Label: "Keep exporting"}, {Label: "Quit", Then: then}}})
}

// layout shows over line, in the status line, how far the export has come.
func (r *rendering) layout(c *widget.Context, line image.Rectangle) {
	c.RedrawAt(c.Now.Add(progressPace))
	p, text := r.progress.Load(), "Exporting "+r.name
	track := widget.Centered(c.Left(&line, 120), c.Size(120, 6))
	c.Box(track, theme.Control)
	if p.Total > 0 {
		c.Box(widget.CutLeft(&track, int(float64(track.Dx())*float64(p.Done)/float64(p.Total))), theme.Accent)
		text += fmt.Sprintf("  ·  %d of %d", p.Done, p.Total)
	}
	if p.Left > 0 {
		text += "  ·  " + max(p.Left.Round(time.Second), time.Second).String() + " left"
	}
	stop := c.Left(&line, 60)
	if r.cancel.Layout(c, c.Inset(stop, theme.Gap, 2), widget.Face{Tip: "Cancel the export"}) {
		r.abandon()
	}
	c.TextCenter(stop, "Cancel", theme.Caption.In(theme.Accent))
	c.Text(line, text, theme.Caption.In(theme.Ink))
}
