// Package examples holds the example programs that come with Weft. They use built-in effects only.
package examples

import _ "embed" // for go:embed

//go:embed welcome.dsl
var welcome string

// Default returns the DSL program that the editor opens when it is given no file, and its file name.
func Default() (name, text string) { return "welcome.dsl", welcome }
