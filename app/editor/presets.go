package editor

import (
	"image"
	"maps"
	"net/url"
	"path/filepath"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/dialog"
	"github.com/weft/weft/ui/vary"
)

// presets are the sets of values that the user has saved for one effect, by name.
type presets map[string]vary.Values

func presetFile(effect effects.ID) string {
	return filepath.Join("presets", url.QueryEscape(string(effect))+".json")
}

// subject returns the node selected last and its effect. Both are nil unless it has one.
func (e *editor) subject() (*graph.Node, *effects.Definition) {
	if n := e.Doc.Nodes[e.Selection.Active()]; n != nil {
		if def, ok := e.Catalog.Lookup(n.Effect); ok {
			return n, def
		}
	}
	return nil, nil
}

func (e *editor) hasSubject() bool {
	n, _ := e.subject()
	return n != nil
}

func (e *editor) randomise() {
	n, def := e.subject()
	e.edit(vary.Assign("Randomise", n, def, vary.Roll(e.random, n, def, 1)))
}

func (e *editor) askVariation() {
	n, def := e.subject()
	e.ask(vary.NewDialog(&e.State, n, def, e.random))
}

// openPresets reads the file anew each time, since another editor may have added to it.
func (e *editor) openPresets(anchor image.Rectangle) {
	n, def := e.subject()
	e.tasks.start(func() func() {
		var all presets
		err := readSetting(presetFile(def.ID), &all)
		return func() {
			if err != nil {
				e.fail("Cannot read the presets", err)
			} else if !e.modal() {
				e.popMenu(anchor, e.presetCommands(n, def, all), 0)
			}
		}
	})
}

func (e *editor) presetCommands(n *graph.Node, def *effects.Definition, all presets) []command {
	recall := func(name string, values vary.Values) command {
		edit := vary.Assign("Preset "+name, n, def, values)
		next, _ := edit.Apply(e.Doc)
		current := next == e.Doc
		return command{name: name, run: func() { e.edit(edit) }, checked: func() bool { return current }}
	}
	commands, deletions := []command{recall("Defaults", nil)}, []command{{name: "Delete the preset"}}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		commands = append(commands, recall(name, all[name]))
		deletions = append(deletions, command{name: name, run: func() {
			e.changePresets(def.ID, "Deleted the preset "+name, func(all presets) { delete(all, name) })
		}})
	}
	return append(commands,
		command{name: "Save these values…", divided: true, run: func() { e.askPresetName(n, all) }},
		command{name: "Delete a preset…", enabled: func() bool { return len(all) > 0 }, run: func() { e.popMenu(e.bar.anchor, deletions, -1) }})
}

func (e *editor) askPresetName(n *graph.Node, known presets) {
	e.ask(&dialog.Name{
		Title: "Name the preset",
		Verb: func(name string) string {
			if _, taken := known[name]; taken {
				return "Replace"
			}
			return "Save"
		},
		Then: func(name string) {
			e.changePresets(n.Effect, "Saved the preset "+name, func(all presets) { all[name] = n.Values })
		},
	})
}

// changePresets rewrites an effect's file. One that cannot be read is left as it is.
func (e *editor) changePresets(effect effects.ID, done string, change func(presets)) {
	e.tasks.start(func() func() {
		var read presets
		err := readSetting(presetFile(effect), &read)
		if all := (presets{}); err == nil {
			maps.Copy(all, read)
			change(all)
			err = writeSetting(presetFile(effect), all)
		}
		return func() {
			if err != nil {
				e.fail("Cannot change the presets", err)
			} else {
				e.toast.tell(done)
			}
		}
	})
}
