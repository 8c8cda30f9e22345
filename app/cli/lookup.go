package cli

import (
	"cmp"
	"fmt"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/filetree"
	"github.com/weft/weft/library"
	"github.com/weft/weft/library/author"
)

// original finds the one effect that a path holds, or that has that ID or function name.
func (c *invocation) original(name string) (author.Original, error) {
	libraries := c.libraries
	find := findByName
	if dir, ok := effectsAt(name); ok && exists(name) {
		name = dir
		libraries = including(libraries, dir)
		find = findInFolder
	}
	lib, err := project.OpenLibrary(libraries)
	if err != nil {
		return author.Original{}, err
	}
	found, err := find(lib, name)
	if err != nil {
		return author.Original{}, err
	}
	if len(found) > 1 {
		hint := suggest("", found, "names")
		return author.Original{}, fmt.Errorf("%s could be any of %d effects; %s", name, len(found), hint)
	}
	return project.Original(lib, effects.ID(found[0]))
}

// findInFolder returns the IDs of the effects in a folder or a zip.
func findInFolder(lib *library.Library, dir string) (found []string, err error) {
	for id, origin := range lib.Origins() {
		if !origin.Job.Builtin && filetree.Within(origin.Job.File(), dir) {
			found = append(found, string(id))
		}
	}
	if found == nil {
		return nil, fmt.Errorf("there is no definition.js, definition.json, component.weft or shader in %s", dir)
	}
	return found, nil
}

// findByName returns the IDs of the effects that have that ID or function name. It looks among the user's own
// effects, then in the other libraries, and then among the built-in effects, and stops at the first group with a match.
func findByName(lib *library.Library, name string) ([]string, error) {
	var names, own, added, builtin []string
	for id, origin := range lib.Origins() {
		names = append(names, string(id), id.Func())
		switch {
		case string(id) != name && id.Func() != name:
		case origin.Job.Builtin:
			builtin = append(builtin, string(id))
		case isInUserDir(origin.Job.File()):
			own = append(own, string(id))
		default:
			added = append(added, string(id))
		}
	}
	for _, found := range [][]string{own, added, builtin} {
		if found != nil {
			return found, nil
		}
	}
	hint := cmp.Or(diag.Closest(name, names), "weft list shows them all")
	return nil, fmt.Errorf("there is no effect %q; %s", name, hint)
}
