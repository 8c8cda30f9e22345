// Package dialogs shows the editor's dialogs one at a time, and its passing messages.
package dialogs

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/widget"
)

// Queue holds the dialogs that have yet to be answered. It is the window's prompt.User.
type Queue struct {
	Context *widget.Context
	Tasks   *task.Queue
	// Files returns the open project's path and the recent files, whose folders a file dialog offers.
	Files func() (project string, recent []string)

	Toast   Toast
	waiting []dialog.Dialog
}

// Open reports whether a dialog shows.
func (q *Queue) Open() bool { return len(q.waiting) > 0 }

// Show adds a dialog to the queue.
func (q *Queue) Show(d dialog.Dialog) {
	q.waiting = append(q.waiting, d)
	q.Context.Dirty = true
}

// CancelAll takes every dialog away unanswered.
func (q *Queue) CancelAll() { q.waiting = nil }

// Ask implements prompt.User.
func (q *Queue) Ask(question prompt.Question) {
	d := &dialog.Prompt{Title: question.Title, Text: question.Text, Notes: question.Notes}
	for _, answer := range question.Answers {
		d.Answers = append(d.Answers, dialog.Answer(answer))
	}
	q.Show(d)
}

// Inform implements prompt.User.
func (q *Queue) Inform(text string) { q.Toast = Toast{Text: text} }

// Warn implements prompt.User.
func (q *Queue) Warn(reason error) { q.Toast = Toast{Text: reason.Error(), Warning: true} }

// ChooseFile shows a file dialog. Unless d names a folder to start in, it starts in the project's.
func (q *Queue) ChooseFile(d *dialog.File) {
	add := func(name, dir string, icon assets.Icon) {
		if dir != "" && !slices.ContainsFunc(d.Places, func(p dialog.Bookmark) bool { return p.Dir == dir }) {
			d.Places = append(d.Places, dialog.Bookmark{Name: cmp.Or(name, filepath.Base(dir)), Dir: dir, Icon: icon})
		}
	}
	home, _ := os.UserHomeDir() // A folder that cannot be found is left out.
	working, _ := os.Getwd()
	project, recent := q.Files()
	add("Home", home, assets.HomeIcon)
	add("", working, assets.FolderIcon)
	for _, path := range recent {
		add("", filepath.Dir(path), assets.RecentIcon)
	}
	if d.Dir == "" && project != "" {
		d.Dir = filepath.Dir(project)
	}
	d.Dir = cmp.Or(d.Dir, working, home, ".")
	d.Background = q.Tasks.Start
	q.Show(d)
}

// Layout shows the oldest dialog. One that an answer leads to comes before those that are waiting.
func (q *Queue) Layout() {
	if !q.Open() {
		return
	}
	then, done := q.waiting[0].Layout(q.Context)
	if !done {
		return
	}
	later := q.waiting[1:]
	q.waiting = nil
	q.Context.Dirty = true
	q.Context.ClearFocus()
	if then != nil {
		then()
	}
	q.waiting = append(q.waiting, later...)
}
