package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/samefile"
	"github.com/weft/weft/library/author"
)

type packCommand struct {
	Effect string `arg:"" help:"The effect: a name such as user.pond, or its folder."`
	Output string `short:"o" placeholder:"OUT" help:"The zip to write. By default it takes the effect's name."`
}

// Validate is called by the parser.
func (p *packCommand) Validate() error {
	if p.Output != "" && project.Ext(p.Output) != ".zip" {
		return fmt.Errorf("cannot write %s: the name must end in .zip", p.Output)
	}
	return nil
}

func (p *packCommand) Run(c *invocation) error {
	original, err := c.original(p.Effect)
	if err != nil {
		return err
	}
	archive, findings := author.Pack(original)
	if findings.HasErrors() {
		return findings
	}
	c.report(findings)
	output := cmp.Or(p.Output, original.Definition.ID.Func()+".zip")
	if original.Job.Zipped && samefile.Paths(output, original.Job.Root) {
		const reason = "the effect comes from that zip, which may hold more"
		return fmt.Errorf("cannot write %s: %s; choose another name", output, reason)
	}
	write := func(w io.Writer) error {
		_, err := w.Write(archive)
		return err
	}
	if err := atomicfile.Write(output, write); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.Stdout, "wrote %s\n", output)
	return err
}
