package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/samefile"
	"github.com/weft/weft/library/author"
)

type packCommand struct {
	Effect string `arg:"" help:"The effect: a name such as user.pond, or its folder. Or a project or a program."`
	Output string `short:"o" placeholder:"OUT" help:"The zip, by default the effect's name, or a project's folder."`
}

// packsProject reports whether the command packs a whole graph. A shader file is one unless it goes into a zip.
func (p *packCommand) packsProject() bool {
	isShader := project.IsShader(p.Effect) && p.Output != "" && project.Ext(p.Output) != ".zip"
	return !isDir(p.Effect) && (hasGraphExt(p.Effect) || isShader)
}

// Validate is called by the parser.
func (p *packCommand) Validate() error {
	isZip := project.Ext(p.Output) == ".zip"
	switch {
	case p.packsProject() && (p.Output == "" || isZip):
		return errors.New("a project is packed into a folder; name one with -o DIR")
	case !p.packsProject() && p.Output != "" && !isZip:
		return fmt.Errorf("cannot write %s: the name must end in .zip", p.Output)
	}
	return nil
}

func (p *packCommand) Run(c *invocation) error {
	if p.packsProject() {
		return p.packProject(c)
	}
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

func (p *packCommand) packProject(c *invocation) error {
	opened, err := (&source{File: p.Effect}).open(c)
	if err != nil {
		return err
	}
	files, findings, err := project.Pack(opened, p.Output)
	if err != nil {
		return err
	}
	c.report(findings)
	for _, name := range files {
		if _, err := fmt.Fprintf(c.Stdout, "wrote %s\n", filepath.Join(p.Output, name)); err != nil {
			return err
		}
	}
	return nil
}
