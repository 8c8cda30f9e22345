package graph

import "slices"

// Library is a folder or a zip of effects that a document uses.
type Library struct {
	Dir string // absolute
	// Origins holds the folders of project files that named this library from inside it. Whoever wrote such a
	// project may also have sent its effects, and named a folder above them so that they can read the user's files.
	// So each effect may read only the deepest folder that holds both it and every origin.
	// The list is empty for a library that the user chose.
	Origins []string
}

// Equal reports whether two libraries have the same effects, and allow those effects to read the same files.
func (l Library) Equal(other Library) bool {
	return l.Dir == other.Dir && slices.Equal(l.Origins, other.Origins)
}

// Libraries is a list of libraries, in which a later effect replaces an earlier one of the same name.
type Libraries []Library

// UserLibraries returns the folders as libraries that the user chose.
func UserLibraries(dirs ...string) Libraries {
	var libraries Libraries
	for _, dir := range dirs {
		libraries = append(libraries, Library{Dir: dir})
	}
	return libraries
}

// Equal reports whether both lists hold equal libraries in the same order.
func (ls Libraries) Equal(other Libraries) bool { return slices.EqualFunc(ls, other, Library.Equal) }

// Dirs returns the path of each library.
func (ls Libraries) Dirs() []string {
	var dirs []string
	for _, l := range ls {
		dirs = append(dirs, l.Dir)
	}
	return dirs
}

// With returns the list with one more library. If its folder is listed already, the two entries are merged in the
// place of the first. The result has no origins if the user chose either entry, and otherwise the origins of both.
func (ls Libraries) With(added Library) Libraries {
	i := slices.IndexFunc(ls, func(l Library) bool { return l.Dir == added.Dir })
	if i < 0 {
		return append(slices.Clip(ls), added)
	}
	merged := Library{Dir: added.Dir}
	if len(ls[i].Origins) > 0 && len(added.Origins) > 0 {
		merged.Origins = slices.Compact(slices.Sorted(slices.Values(slices.Concat(ls[i].Origins, added.Origins))))
	}
	next := slices.Clone(ls)
	next[i] = merged
	return next
}

// AddLibrary adds a library to the document's list, as Libraries.With does.
type AddLibrary Library

// Label implements Edit.
func (AddLibrary) Label() string { return "Add library" }

// Apply implements Edit.
func (e AddLibrary) Apply(doc *Document) (*Document, error) {
	next := *doc
	next.Libraries = doc.Libraries.With(Library(e))
	if next.Libraries.Equal(doc.Libraries) {
		return doc, nil
	}
	return &next, nil
}

// RemoveLibrary takes a folder off the document's list. Nodes that need its effects keep their values.
type RemoveLibrary struct{ Dir string }

// Label implements Edit.
func (RemoveLibrary) Label() string { return "Remove library" }

// Apply implements Edit.
func (e RemoveLibrary) Apply(doc *Document) (*Document, error) {
	next := *doc
	next.Libraries = slices.DeleteFunc(slices.Clone(doc.Libraries), func(l Library) bool { return l.Dir == e.Dir })
	return &next, nil
}
