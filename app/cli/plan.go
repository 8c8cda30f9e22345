package cli

import (
	"fmt"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/runtime/export"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// plan starts planning an open file. Any node that cannot run is an error.
func (s *source) plan(c *context, p *project.Project) (*export.Planning, error) {
	planning, findings := export.Plan(p.Doc, p.Library.Catalog(), p.Path, plan.Options{NoOptimize: s.NoOptimize})
	if findings.HasErrors() {
		return nil, findings
	}
	c.report(findings)
	return planning, nil
}

type planCommand struct{ source }

func (cmd *planCommand) Run(c *context) error {
	process, p, err := cmd.start(c)
	if err != nil {
		return err
	}
	defer process.Kill()
	pl, err := cmd.plan(c, p)
	if err != nil {
		return err
	}
	opened, _ := process.Open() // with no adapter, the plan is that for an ordinary one
	compiled, err := pl.Finish(opened.Traits)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(c.Stdout, compiled)
	return err
}

// start opens the file while an engine opens the GPU. Unless it fails, the caller ends the process.
func (s *source) start(c *context) (*host.Process, *project.Project, error) {
	process, err := c.startEngine()
	if err != nil {
		return nil, nil, err
	}
	go func() { _, _ = process.Open() }() // a failure comes again from the next call
	p, err := s.open(c)
	if err != nil {
		process.Kill()
	}
	return process, p, err
}
