package editor

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"time"
	"weak"

	"github.com/weft/weft/app/editor/dialogs"
	"github.com/weft/weft/app/editor/output"
	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/undo"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/runtime/stream"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/outputs"
)

// setupSaveDelay is how long after an edit the set-up is stored, so that a drag does not write it in every frame.
const setupSaveDelay = 300 * time.Millisecond

// setupVersion is one step in the history of the set-up.
type setupVersion struct {
	setup *stage.Setup
	doc   weak.Pointer[graph.Document] // the document as it was when this version was made
}

// outputsEditor edits the set-up of the outputs, and is the host of their pane. The set-up has a history of its own,
// and is stored in the settings folder as it changes.
type outputsEditor struct {
	*output.Controller
	state   *ui.State
	dialogs *dialogs.Queue
	tabs    *tabbedPane
	pane    outputs.Pane

	history undo.History[setupVersion]
	gesture undo.Gesture

	writes  task.Serial
	stored  *stage.Setup // what the settings folder holds, or is being given
	waiting bool         // A timer will store the set-up.
	damaged bool         // The stored file could not be read, and must not be overwritten.
}

func (e *editor) createOutputs(system output.System) {
	o := &e.output
	setup, err := output.StoredSetup()
	if err != nil {
		setup = stage.Default()
		e.dialogs.Ask(prompt.Failure("Cannot read the set-up of the outputs", err))
	}
	*o = outputsEditor{state: &e.state, dialogs: e.dialogs, tabs: &e.panes.tabs, stored: setup, damaged: err != nil}
	o.writes.Queue = e.tasks
	o.history = undo.New(setupVersion{setup: setup})
	o.Controller = output.New(output.Config{
		System:     system,
		OpenSender: stream.Open,
		Tasks:      e.tasks,
		Warn:       e.dialogs.Warn,
		Changed:    e.outputChanged,
		Key:        func(name string) { e.live.control.Key(name) },
	}, setup)
}

func (o *outputsEditor) projectSize() image.Point {
	return image.Pt(o.state.Project.Width, o.state.Project.Height)
}

// requests returns what the player must draw for the outputs, and for their pane if that shows.
func (o *outputsEditor) requests() []player.Output {
	requests := o.Requests(o.projectSize())
	if preview := o.pane.Preview(); o.tabs.showing(outputsTab) && preview.Size != (image.Point{}) {
		r := o.Request(preview.Output, preview.Size)
		r.ID = outputs.PreviewID
		requests = append(requests, r)
	}
	return requests
}

// Status implements outputs.Host.
func (o *outputsEditor) Status(out stage.Output) stage.Status {
	return o.Controller.Status(out, o.projectSize())
}

// Edit implements outputs.Host.
func (o *outputsEditor) Edit(label string, next *stage.Setup, continues bool) {
	if !continues {
		o.gesture = o.history.NewGesture()
	}
	if err := next.Check(); err != nil {
		o.dialogs.Warn(err)
	} else if !reflect.DeepEqual(next, o.Setup()) {
		o.history.Push(label, setupVersion{next, weak.Make(o.state.Project)}, o.gesture)
		o.changed()
	}
}

// Steps implements outputs.Host.
func (o *outputsEditor) Steps() (toUndo, toRedo string) {
	return o.history.UndoLabel(), o.history.RedoLabel()
}

// Undo implements outputs.Host.
func (o *outputsEditor) Undo() {
	o.history.Undo()
	o.changed()
}

// Redo implements outputs.Host.
func (o *outputsEditor) Redo() {
	o.history.Redo()
	o.changed()
}

// sharingUndo returns the Undo command, given the document's. While the pane shows, it takes back the steps of the
// set-up and of the document in the order in which they were made. At any other time it leaves the set-up alone.
func (o *outputsEditor) sharingUndo(document command) command {
	return o.sharing(document, o.history.Current, o.history.UndoLabel, o.Undo)
}

// sharingRedo is sharingUndo for the Redo command.
func (o *outputsEditor) sharingRedo(document command) command {
	return o.sharing(document, o.history.Next, o.history.RedoLabel, o.Redo)
}

func (o *outputsEditor) sharing(
	document command, version func() setupVersion, label func() string, run func(),
) command {
	chosen := func() command {
		if o.tabs.showing(outputsTab) && label() != "" && version().doc.Value() == o.state.Project {
			return command{object: label, run: run}
		}
		return document
	}
	shared := document
	shared.object = func() string { return chosen().object() }
	shared.enabled = func() bool { return shared.object() != "" }
	shared.run = func() { chosen().run() }
	return shared
}

// changed puts the history's version to use, and stores it soon.
func (o *outputsEditor) changed() {
	o.Use(o.history.Current().setup)
	o.dialogs.Context.Dirty = true
	if !o.waiting {
		o.waiting = true
		time.AfterFunc(setupSaveDelay, func() { o.Tasks.Post(func() { o.writes.WhenIdle(o.store) }) })
	}
}

func (o *outputsEditor) store() {
	o.waiting = false
	write := o.nextWrite()
	o.writes.Start(func() func() {
		err := write()
		return func() {
			if err != nil {
				o.stored = nil
				o.dialogs.Warn(err)
			}
		}
	})
}

// nextWrite returns the work that brings the stored file up to date. It keeps a damaged file under another name.
func (o *outputsEditor) nextWrite() func() error {
	setup := o.Setup()
	if setup == o.stored {
		return func() error { return nil }
	}
	damaged := o.damaged
	o.stored = setup
	o.damaged = false
	return func() error {
		path, err := settings.Prepare(output.SetupFile)
		if err == nil && damaged {
			err = os.Rename(path, path+".damaged")
		}
		if err == nil {
			err = stage.Save(path, setup)
		}
		if err != nil {
			return fmt.Errorf("cannot store the set-up of the outputs: %w", err)
		}
		return nil
	}
}

// close stops the senders, and stores the last edits. Call it when no background work is left.
func (o *outputsEditor) close() error { return errors.Join(o.Close(), o.nextWrite()()) }

// Import implements outputs.Host.
func (o *outputsEditor) Import() {
	load := func(path string) {
		o.Tasks.Start(func() func() {
			setup, err := stage.Load(path)
			return func() {
				if err != nil {
					o.dialogs.Ask(prompt.Failure("Cannot load "+filepath.Base(path), err))
					return
				}
				o.Edit("Load a set-up", setup, false)
			}
		})
	}
	o.dialogs.ChooseFile(&dialog.File{
		Title: "Load a set-up of outputs", Verb: "Load", Extensions: []string{stage.Ext}, Then: load,
	})
}

// Export implements outputs.Host.
func (o *outputsEditor) Export() {
	save := func(path string) {
		setup := o.Setup()
		o.Tasks.Start(func() func() {
			err := stage.Save(path, setup)
			return func() {
				if err != nil {
					o.dialogs.Ask(prompt.Failure("Cannot save "+filepath.Base(path), err))
					return
				}
				o.dialogs.Inform("Saved " + filepath.Base(path))
			}
		})
	}
	o.dialogs.ChooseFile(&dialog.File{
		Title: "Save a copy of the set-up", Verb: "Save", Purpose: dialog.SaveFile, Name: output.SetupFile,
		Extensions: []string{stage.Ext}, Then: save,
	})
}
