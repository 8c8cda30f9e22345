package examples

import "embed"

// Media holds the files that the examples name, as "weft:green-screen.jpg".
//
//go:embed *.jpg *.webp
var Media embed.FS
