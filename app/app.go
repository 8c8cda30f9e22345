// Package app is the whole of Weft, for a program's main to call.
package app

import (
	"context"
	"os"

	"github.com/weft/weft/app/cli"
	"github.com/weft/weft/app/editor"
	"github.com/weft/weft/app/play"
	"github.com/weft/weft/runtime/host"
)

// Main makes this program Weft, with its editor and every command, and never returns. The effects that
// have been given to pass.Add are among its nodes.
//
// The engine is this program started again, so all that main does before this call happens there too.
func Main() {
	delayFirstCollection()
	host.ServeIfChild()
	os.Exit(cli.Run(os.Args[1:], cli.Env{
		Stdout: os.Stdout,
		Stderr: os.Stderr,
		Edit:   editor.Run,
		Play:   func(ctx context.Context, show cli.Show) error { return play.Run(ctx, play.Options(show)) },
	}))
}
