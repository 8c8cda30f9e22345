// Weft is a node-graph effect compositor. Run it with --help for its commands.
package main

import (
	"os"

	"github.com/weft/weft/app/cli"
	"github.com/weft/weft/app/editor"
	"github.com/weft/weft/runtime/host"
)

func main() {
	host.ServeIfChild()
	os.Exit(cli.Run(os.Args[1:], cli.Env{Stdout: os.Stdout, Stderr: os.Stderr, Edit: editor.Run}))
}
