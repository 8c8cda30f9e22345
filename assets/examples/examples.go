// Package examples holds the example programs that come with Weft. They use built-in effects only.
package examples

import (
	"embed"
	"io/fs"
	"strings"
)

const defaultFile = "welcome.dsl"

//go:embed *.dsl
var files embed.FS

// Example is a program whose first line is a comment of the form "// Title: what it shows".
type Example struct{ File, Title, Shows, Text string }

// Default returns the DSL program that the editor opens when it is given no file, and its file name.
func Default() (name, text string) { return defaultFile, read(defaultFile).Text }

// All lists the examples: the default one, and then the others by file name.
func All() []Example {
	all := []Example{read(defaultFile)}
	names, _ := fs.Glob(files, "*.dsl") // the pattern is well formed
	for _, name := range names {
		if name != defaultFile {
			all = append(all, read(name))
		}
	}
	return all
}

func read(name string) Example {
	data, _ := files.ReadFile(name) // it is compiled in
	first, _, _ := strings.Cut(string(data), "\n")
	title, shows, _ := strings.Cut(strings.TrimPrefix(first, "//"), ":")
	return Example{name, strings.TrimSpace(title), strings.TrimSpace(shows), string(data)}
}
