// Package exporter exports video and pictures from the editor. It asks how and where, runs the export in an engine of
// its own while editing goes on, and shows how far it has come.
package exporter

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/weft/weft/app/editor/dialogs"
	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

const (
	// counter goes into the name of a sequence that has none.
	counter = "-%04d"
	// progressInterval is how often the progress bar is drawn.
	progressInterval = 200 * time.Millisecond
)

// Controller owns the export dialog and the export that is under way. Its methods belong to the frame loop.
type Controller struct {
	State   *ui.State
	File    *session.File
	Dialogs *dialogs.Queue
	Tasks   *task.Queue

	form    dialog.Export
	running *run   // nil between exports
	outcome string // of the last export
	cancel  widget.Button
}

// run is an export that is under way.
type run struct {
	name     string // of the file being written
	stop     context.CancelFunc
	progress atomic.Pointer[export.Progress]
}

// Running reports whether an export is under way.
func (c *Controller) Running() bool { return c.running != nil }

// CanStart reports whether there is something to export, and no export under way.
func (c *Controller) CanStart() bool { return !c.Running() && c.State.Project.Output != "" }

// Outcome says that the last export has finished, for a user who looked away. It is "" once the document has changed.
func (c *Controller) Outcome() string { return c.outcome }

// DocumentChanged clears the Outcome.
func (c *Controller) DocumentChanged() { c.outcome = "" }

// ProjectOpened forgets the choices that suit only the project that they were made for.
func (c *Controller) ProjectOpened() {
	c.outcome = ""
	c.form.Forget()
}

// Ask opens the export dialog.
func (c *Controller) Ask() {
	c.form.Doc = c.State.Project
	c.form.Seconds = c.State.Project.Timeline.Seconds(c.State.Status.Frame)
	c.form.Remark = differenceFromViewer(c.State)
	c.form.Then = c.askPath
	c.form.Lacking = map[string]error{}
	for _, f := range export.Formats() {
		c.form.Lacking[f.Name] = f.Available()
	}
	c.Dialogs.Context.ClearFocus()
	c.Dialogs.Show(&c.form)
}

// differenceFromViewer says how an export would differ from what the viewer shows, or returns "".
func differenceFromViewer(st *ui.State) string {
	if st.Viewed != "" && graph.PathID(st.Scope, st.Viewed) != st.Project.Output {
		return "This exports the output, and not " + st.Title(st.Doc.Nodes[st.Viewed]) + ", which the viewer shows."
	}
	if reads := st.Project.Reads(); reads.Has(expr.OnNotes) || reads.Has(expr.OnSound) && st.Live.Listen {
		return "An export hears no MIDI notes and no live sound, only the project's audio file."
	}
	return ""
}

func (c *Controller) askPath(job export.Job, format export.Format, sequence bool) {
	job.Catalog = c.State.Project.Catalog(c.State.Catalog)
	job.Source = c.File.Path()
	name := c.File.NameWith(format.Extensions[0])
	if sequence {
		name = numbered.Escape(c.File.NameWith("")) + counter + format.Extensions[0]
	}
	c.Dialogs.ChooseFile(&dialog.File{
		Title:      "Export as " + format.Title,
		Verb:       "Export",
		Purpose:    dialog.SaveFile,
		Extensions: format.Extensions,
		Name:       name,
		Then: func(path string) {
			// A name that comes from the project's own is not meant as a pattern, whatever signs it has.
			pattern := numbered.Parse(path).HasCounter() && (sequence || filepath.Base(path) != name)
			ext := filepath.Ext(path)
			switch {
			case pattern && !format.Video:
				job.Output = path
				c.confirmFrames(job)
			case sequence:
				job.Output = numbered.Escape(strings.TrimSuffix(path, ext)) + counter + ext
				c.confirmFrames(job)
			default:
				job.Output = numbered.Escape(path)
				c.start(job, filepath.Base(path))
			}
		},
	})
}

// confirmFrames starts a job whose output has a counter. It asks first if that would replace files, because the file
// dialog cannot find those by the name.
func (c *Controller) confirmFrames(job export.Job) {
	name := filepath.Base(job.Output)
	start := func() { c.start(job, name) }
	c.Tasks.Start(func() func() {
		replaced, err := job.Replaced()
		return func() {
			switch {
			case err != nil:
				c.Dialogs.Ask(prompt.Failure("Cannot export "+name, err))
			case len(replaced) == 0:
				start()
			default:
				c.Dialogs.Ask(prompt.Question{
					Title:   "Replace the frames of " + name + "?",
					Text:    "The export would replace " + diag.Count(len(replaced), "file") + " of that name.",
					Answers: []prompt.Answer{prompt.Cancel, {Label: "Replace", Then: start}},
				})
			}
		}
	})
}

// start runs a job in the background. name is what its output is called in messages.
func (c *Controller) start(job export.Job, name string) {
	ctx, stop := context.WithCancel(context.Background())
	r := &run{name: name, stop: stop}
	r.progress.Store(&export.Progress{})
	c.running = r
	c.outcome = ""

	var notes diag.List
	job.Warn = func(found diag.List) { notes.Add(found...) }
	job.Progress = func(p export.Progress) { r.progress.Store(&p) }
	c.Tasks.Start(func() func() {
		defer stop()
		err := export.Run(ctx, job)
		cancelled := err != nil && errors.Is(ctx.Err(), context.Canceled)
		return func() {
			c.running = nil
			switch {
			case cancelled:
				c.Dialogs.Inform("Stopped exporting " + r.name)
			case err != nil:
				c.Dialogs.Ask(prompt.Failure("Cannot export "+r.name, err))
			default:
				c.outcome = "Finished " + r.name + " at " + time.Now().Format("15:04")
				c.Dialogs.Inform("Exported " + r.name)
				prompt.ShowNotes(c.Dialogs, "Exported "+r.name, "There were warnings:", notes)
			}
		}
	})
}

// Cancel stops the export that is under way, if there is one.
func (c *Controller) Cancel() {
	if c.Running() {
		c.running.stop()
	}
}

// ConfirmQuit calls then, unless the user would rather let an export finish.
func (c *Controller) ConfirmQuit(then func()) {
	if !c.Running() {
		then()
		return
	}
	c.Dialogs.Ask(prompt.Question{
		Title:   "Stop exporting " + c.running.name + "?",
		Text:    "Quitting ends the export.",
		Answers: []prompt.Answer{{Label: "Keep exporting"}, {Label: "Quit", Then: then}},
	})
}

// LayoutProgress draws a progress bar and a button to cancel, on one line. An export must be Running.
func (c *Controller) LayoutProgress(gtx *widget.Context, line image.Rectangle) {
	gtx.RedrawAt(gtx.Now.Add(progressInterval))
	p := c.running.progress.Load()
	text := "Exporting " + c.running.name
	track := widget.Centered(gtx.Left(&line, 120), gtx.Size(120, 6))
	gtx.Box(track, theme.Control)
	if p.Total > 0 {
		gtx.Box(widget.CutLeft(&track, int(float64(track.Dx())*float64(p.Done)/float64(p.Total))), theme.Accent)
		text += fmt.Sprintf("  ·  %d of %d", p.Done, p.Total)
	}
	if p.Left > 0 {
		text += "  ·  " + max(p.Left.Round(time.Second), time.Second).String() + " left"
	}
	button := gtx.Left(&line, 60)
	if c.cancel.Layout(gtx, gtx.Inset(button, theme.Gap, 2), widget.Face{Tip: "Cancel the export"}) {
		c.Cancel()
	}
	gtx.TextCenter(button, "Cancel", theme.Caption.In(theme.Accent))
	gtx.Text(line, text, theme.Caption.In(theme.Ink))
}
