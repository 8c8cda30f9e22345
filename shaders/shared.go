package shaders

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/wgsl"
)

// SharedIncludes lists, in order, the names that #include <name> takes.
func SharedIncludes() []string { return slices.Sorted(maps.Keys(includes)) }

// SharedText returns the text of the shared include that diagnostics name as <name>, or "" if there is none.
func SharedText(file string) string {
	text, _ := includeFolder.ReadFile("include/" + strings.Trim(file, "<>") + ".wgsl")
	return string(text)
}

// includeFor returns the shared includes that declare a name, such as "<noise>", or "" if none does.
func includeFor(name string) string {
	var found []string
	for _, include := range SharedIncludes() {
		file, _ := includes[include]() // The shared includes are tested.
		if slices.ContainsFunc(file.Decls, func(d *wgsl.Decl) bool { return d.Name.Text == name }) {
			found = append(found, file.Name)
		}
	}
	return strings.Join(found, " or ")
}
