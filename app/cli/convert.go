package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/samefile"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/runtime/isf"
)

const standardOutput = "-"

type convertCommand struct {
	File   string `arg:"" help:"The project or program."`
	Output string `short:"o" required:"" placeholder:"OUT" help:"The .weft, .dsl or .fs file, or - to print DSL."`
}

// Validate is called by the parser.
func (cmd *convertCommand) Validate() error {
	known := slices.Contains([]string{project.ProjectExt, project.ProgramExt, isf.Ext}, project.Ext(cmd.Output))
	if cmd.Output == "" || cmd.Output == standardOutput || known {
		return nil
	}
	return fmt.Errorf("cannot write %s: the name must end in %s, %s or %s",
		cmd.Output, project.ProjectExt, project.ProgramExt, isf.Ext)
}

func (cmd *convertCommand) Run(c *invocation) error {
	p, err := (&source{File: cmd.File}).open(c)
	if err != nil {
		return err
	}
	if project.Ext(cmd.Output) == project.ProjectExt {
		return store.Save(cmd.Output, p.Doc.WithLibraryCopies(p.Library.Catalog()))
	}
	if samefile.Paths(cmd.File, cmd.Output) {
		const reason = "it is the program being read, whose comments would be lost"
		return fmt.Errorf("cannot write %s: %s; choose another name", cmd.Output, reason)
	}
	if project.Ext(cmd.Output) == isf.Ext {
		return c.writeISF(p, cmd.Output)
	}
	// The paths in the program are written relative to the folder of this file.
	location := cmd.Output
	if cmd.Output == standardOutput {
		location = p.Path
		if err := c.redactPaths(p); err != nil {
			return err
		}
	}
	text, notes := dsl.ExportFile(location, p.Doc, p.Library.Catalog())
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

// redactPaths shortens the paths in a project that would reveal something about this computer, because a program
// that is printed may be pasted anywhere. It warns about each path that it changes.
func (c *invocation) redactPaths(p *project.Project) (err error) {
	if owned := p.Doc.WithOwnComponents(p.Library.Catalog()); len(owned.Files()) > len(p.Doc.Files()) {
		p.Doc = owned // The paths inside a library's component can be changed only in the project's own version.
	}
	before := p.Doc.Files()
	if p.Doc, err = export.WithShareablePaths(p.Doc, p.Path); err != nil {
		return err
	}
	var notes diag.List
	for i, ref := range p.Doc.Files() {
		if ref != before[i] {
			warning := diag.Warningf(diag.Span{File: p.Path}, "far-file",
				"%s is printed without its folder, which would tell of this computer", filepath.Base(ref.Path))
			notes.Add(warning.WithHint("-o NAME.dsl keeps the whole path"))
		}
	}
	c.report(notes)
	return nil
}
