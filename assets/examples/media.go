package examples

import "embed"

// Media holds the files that the examples name, as "weft:green-screen.jpg".
//
//go:embed *.jpg
var Media embed.FS
