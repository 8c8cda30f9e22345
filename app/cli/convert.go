package cli

import (
	"fmt"
	"io"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/atomicfile"
)

const standardOutput = "-"

type convertCommand struct {
	File   string `arg:"" help:"The project or program."`
	Output string `short:"o" required:"" placeholder:"OUT" help:"The .weft or .dsl file to write, or - to print DSL."`
}

// Validate is called by the parser.
func (cmd *convertCommand) Validate() error {
	if ext := project.Ext(cmd.Output); cmd.Output != "" && cmd.Output != standardOutput && ext != project.ProjectExt && ext != project.ProgramExt {
		return fmt.Errorf("cannot write %s: the name must end in %s or %s", cmd.Output, project.ProjectExt, project.ProgramExt)
	}
	return nil
}

func (cmd *convertCommand) Run(c *context) error {
	p, err := (&source{File: cmd.File}).open(c)
	if err != nil {
		return err
	}
	if project.Ext(cmd.Output) == project.ProjectExt {
		return store.Save(cmd.Output, p.Doc)
	}
	kept := cmd.Output
	if kept == standardOutput {
		kept = "" // printed text may end up anywhere, so it names its files in full
	}
	text, notes := dsl.ExportTo(kept, p.Doc, p.Library.Catalog())
	notes.Place(p.Path)
	if notes.HasErrors() {
		return notes
	}
	c.report(notes)
	write := func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
	if cmd.Output == standardOutput {
		return write(c.Stdout)
	}
	return atomicfile.Write(cmd.Output, write)
}
