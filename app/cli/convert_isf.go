package cli

import (
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/runtime/isf"
)

// writeISF exports a project as one ISF file.
func (c *invocation) writeISF(p *project.Project, path string) error {
	text, findings := isf.Export(p.Doc, p.Library.Catalog())
	findings.Place(p.Path)
	if findings.HasErrors() {
		return findings
	}
	c.report(findings)
	return atomicfile.WriteBytes(path, text)
}
