package cli

import (
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/internal/diag"
)

type editCommand struct {
	File    string `arg:"" optional:"" help:"The project or program to open."`
	Desktop bool   `help:"${desktopHelp}"`
}

func (e *editCommand) Run(c *invocation, parsed *kong.Context) error {
	if e.File != "" && project.Ext(e.File) == "" {
		var names []string
		for _, command := range parsed.Model.Children {
			names = append(names, command.Name)
		}
		if hint := diag.Closest(e.File, names); hint != "" {
			return usageError(fmt.Sprintf("there is no command %q (%s)", e.File, hint))
		}
	}
	p, err := project.Open(e.File, c.libraries)
	if err != nil && e.Desktop {
		p, err = project.Open("", c.libraries)
		if err == nil {
			p.Refused = e.File
		}
	}
	if err != nil {
		return err
	}
	return c.Edit(p)
}
