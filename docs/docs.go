// Package docs holds the text of the manual, so that the editor can show it wherever Weft is installed.
package docs

import "embed"

// Pages holds each page as Markdown, at its path from this folder. It leaves out the pictures.
//
//go:embed guide/*.md authors/*.md contributing/*.md
var Pages embed.FS
