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
	libraries, find := c.libraries, named
	if dir, ok := effectsAt(name); ok && exists(name) {
		name, libraries, find = dir, including(libraries, dir), below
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
		return author.Original{}, fmt.Errorf("%s could be any of %d effects; %s", name, len(found), suggest("", found, "names"))
	}
	return project.Original(lib, effects.ID(found[0]))
}

// below returns the IDs of the effects in a folder or a zip.
func below(lib *library.Library, dir string) (found []string, err error) {
	for id, origin := range lib.Origins() {
		if !origin.Job.Builtin && filetree.Within(origin.Job.File(), dir) {
			found = append(found, string(id))
		}
	}
	if found == nil {
		return nil, fmt.Errorf("there is no definition.js or definition.json in %s", dir)
	}
	return found, nil
}

// named returns the IDs of the user's own effects with that name, or else of the libraries', or else of the built-in ones.
func named(lib *library.Library, name string) ([]string, error) {
	var names, own, added, builtin []string
	for id, origin := range lib.Origins() {
		switch names = append(names, string(id), id.Func()); {
		case string(id) != name && id.Func() != name:
		case origin.Job.Builtin:
			builtin = append(builtin, string(id))
		case isOwn(origin.Job.File()):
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
	return nil, fmt.Errorf("there is no effect %q; %s", name, cmp.Or(diag.Closest(name, names), "weft list shows them all"))
}
