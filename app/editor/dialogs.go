package editor

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui/dialog"
)

// askFile opens a file dialog in the project's folder.
func (e *editor) askFile(d *dialog.File) {
	add := func(name, dir string, icon assets.Icon) {
		if dir != "" && !slices.ContainsFunc(d.Places, func(p dialog.Place) bool { return p.Dir == dir }) {
			d.Places = append(d.Places, dialog.Place{Name: cmp.Or(name, filepath.Base(dir)), Dir: dir, Icon: icon})
		}
	}
	home, _ := os.UserHomeDir() // a place that cannot be told is left out
	working, _ := os.Getwd()
	add("Home", home, assets.HomeIcon)
	add("", working, assets.FolderIcon)
	for _, path := range e.file.recent {
		add("", filepath.Dir(path), assets.RecentIcon)
	}
	d.Dir, d.Background = cmp.Or(working, home, "."), e.tasks.start
	if e.file.path != "" {
		d.Dir = filepath.Dir(e.file.path)
	}
	e.ask(d)
}

// ask queues a dialog.
func (e *editor) ask(d dialog.Dialog) { e.dialogs, e.stale = append(e.dialogs, d), true }

// remediable is a failure that the user can do something about on the spot.
type remediable struct {
	error
	remedy dialog.Answer
}

func (r remediable) Unwrap() error { return r.error }

// fail tells of something that went wrong.
func (e *editor) fail(title string, err error) {
	prompt := &dialog.Prompt{Title: title, Text: err.Error(), Answers: []dialog.Answer{{Label: "OK"}}}
	if errors.As(err, &prompt.Notes) {
		prompt.Text = "Nothing has changed."
	}
	if r, ok := errors.AsType[remediable](err); ok {
		prompt.Answers = []dialog.Answer{{Label: "Cancel"}, r.remedy}
	}
	e.ask(prompt)
}

// tell shows notes on something that worked, if there are any.
func (e *editor) tell(title, text string, notes diag.List) {
	if len(notes) > 0 {
		e.ask(&dialog.Prompt{Title: title, Text: text, Notes: notes, Answers: []dialog.Answer{{Label: "OK"}}})
	}
}
