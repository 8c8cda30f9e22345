package shaders

import (
	"maps"
	"slices"
)

// SharedIncludes lists, in order, the names that #include <name> takes.
func SharedIncludes() []string { return slices.Sorted(maps.Keys(includes)) }

// SharedText returns the text of the shared include that diagnostics name as <name>, or "" if there is none.
func SharedText(file string) string { return sharedText(file) }
