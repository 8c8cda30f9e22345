// Weft is a node-graph effect compositor. Run it with --help for its commands.
package main

import "github.com/weft/weft/app"

func main() { app.Main() }
