package cli

import (
	"context"
	"fmt"

	"github.com/weft/weft/app/project"
)

type collectCommand struct {
	File   string `arg:"" help:"The project or program."`
	Output string `short:"o" required:"" placeholder:"DIR" help:"The folder to fill, which must be new or empty."`
}

func (cmd *collectCommand) Run(c *invocation) error {
	p, err := (&source{File: cmd.File}).open(c)
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupted(context.Background())
	defer stop()
	path, findings, err := project.Collect(ctx, p, cmd.Output)
	if err != nil && ctx.Err() != nil {
		return errInterrupted
	}
	if err != nil {
		return err
	}
	c.report(findings)
	// Whoever shares the folder should know which files were copied into it from outside the project's folder.
	for _, note := range p.Outside() {
		fmt.Fprintln(c.Stdout, note.Message)
	}
	_, err = fmt.Fprintf(c.Stdout, "wrote %s\n", path)
	return err
}
