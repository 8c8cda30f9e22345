package editor

import (
	"errors"
	"image"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/weft/weft/app/editor/dialogs"
	"github.com/weft/weft/app/editor/presets"
	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/vary"
)

// presetActions gives the selected node whole sets of values: saved presets, random values and variations.
// A node whose effect is known must be selected.
type presetActions struct {
	state   *ui.State
	dialogs *dialogs.Queue
	tasks   *task.Queue
	popup   *popupMenu
	modal   func() bool // reports whether a menu or a dialog is open
	random  *rand.Rand
}

func (a *presetActions) randomise() {
	n, def := a.state.Active()
	a.state.Edit(vary.Assign("Randomise", n, def, vary.Randomise(a.random, n, def, 1)))
}

func (a *presetActions) askVariation() {
	n, def := a.state.Active()
	a.dialogs.Show(vary.NewDialog(a.state, n, def, a.random))
}

// openMenu reads the presets anew each time, since another editor may have added to them.
func (a *presetActions) openMenu(anchor image.Rectangle) {
	n, def := a.state.Active()
	a.tasks.Start(func() func() {
		all, err := presets.Load(def.ID)
		return func() {
			if err != nil {
				a.dialogs.Ask(prompt.Failure("Cannot read the presets", err))
			} else if !a.modal() {
				a.popup.open(anchor, a.commands(n, def, all), 0)
			}
		}
	})
}

func (a *presetActions) commands(n *graph.Node, def *effects.Definition, all presets.Set) []command {
	recall := func(name string, values presets.Values) command {
		edit := vary.Assign("Preset "+name, n, def, values)
		next, _ := edit.Apply(a.state.Doc)
		current := next == a.state.Doc
		return command{name: name, run: func() { a.state.Edit(edit) }, checked: func() bool { return current }}
	}
	commands := []command{recall("Defaults", nil)}
	deletions := []command{{name: "Delete the preset"}}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		commands = append(commands, recall(name, all[name]))
		deletions = append(deletions, command{name: name, run: func() { a.delete(def.ID, name, all) }})
	}
	return append(commands,
		command{name: "Save these values…", divided: true, run: func() { a.askName(n, all) }},
		command{name: "Delete a preset…", enabled: func() bool { return len(all) > 0 },
			run: func() { a.popup.open(a.popup.anchor, deletions, noRow) }})
}

func (a *presetActions) askName(n *graph.Node, seen presets.Set) {
	a.dialogs.Show(&dialog.Name{
		Title: "Name the preset",
		Verb: func(name string) string {
			if _, taken := seen[name]; taken {
				return "Replace"
			}
			return "Save"
		},
		Then: func(name string) {
			save := func(seen presets.Set) error { return presets.Save(n.Effect, name, n.Values, seen) }
			a.change(presetChange{name: name, verb: "Replace", done: "Saved", write: save}, seen)
		},
	})
}

func (a *presetActions) delete(effect effects.ID, name string, seen presets.Set) {
	remove := func(seen presets.Set) error { return presets.Delete(effect, name, seen) }
	a.change(presetChange{name: name, verb: "Delete", done: "Deleted", write: remove}, seen)
}

// presetChange is the saving or the deletion of one preset.
type presetChange struct {
	name       string
	verb, done string // for a question before the change, and for the message after it
	write      func(seen presets.Set) error
}

// change makes a change in the background. It asks first if the preset is no longer as it is in seen.
func (a *presetActions) change(c presetChange, seen presets.Set) {
	a.tasks.Start(func() func() {
		err := c.write(seen)
		return func() {
			changed, conflict := errors.AsType[*presets.ChangedError](err)
			switch {
			case conflict:
				goAhead := prompt.Answer{Label: c.verb, Then: func() { a.change(c, changed.Found) }}
				a.dialogs.Ask(prompt.Question{
					Title:   c.verb + " the preset " + c.name + "?",
					Text:    "Another window or program has just saved it. Those values would be lost.",
					Answers: []prompt.Answer{prompt.Cancel, goAhead},
				})
			case err != nil:
				a.dialogs.Ask(prompt.Failure("Cannot change the presets", err))
			default:
				a.dialogs.Inform(c.done + " the preset " + c.name)
			}
		}
	})
}
