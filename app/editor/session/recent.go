package session

import (
	"fmt"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/settings"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/graph/store"
)

// Recent is the list of the files that were last opened or saved.
type Recent struct {
	updates task.Serial
	user    prompt.User
	paths   []string
}

// Paths returns the files, latest first.
func (r *Recent) Paths() []string { return r.paths }

// add puts path at the head of the list unless it is "", and reads the list again.
func (r *Recent) add(path string) {
	file, err := settings.Path("recent.json")
	if err != nil {
		return // Starting the drafts has reported that there is no settings folder.
	}
	list := store.Recent(file)
	update := func() func() {
		var err error
		if path != "" {
			err = list.Add(path)
		}
		paths := list.List()
		return func() {
			r.paths = paths
			if err != nil {
				r.user.Warn(fmt.Errorf("cannot list it as a recent file: %w", err))
			}
		}
	}
	r.updates.WhenIdle(func() { r.updates.Start(update) })
}
