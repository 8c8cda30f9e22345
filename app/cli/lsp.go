package cli

import (
	"os"

	"github.com/weft/weft/app/lsp"
)

type lspCommand struct {
	Stdio bool `help:"Changes nothing. Many editors pass it to every server."`
}

func (*lspCommand) Run(c *invocation) error {
	return lsp.Serve(os.Stdin, c.Stdout, lsp.Options{Libraries: c.libraries, Version: version()})
}
