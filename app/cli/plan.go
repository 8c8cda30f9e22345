package cli

import (
	"errors"
	"fmt"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

// planning is a file on its way to a plan.
type planning struct {
	planner plan.Planner
	project *project.Project
	opts    plan.Options
}

// plan starts planning an open file. Any node that cannot run is an error. Most of the work of
// tuning is done here too, since it does not depend on the adapter, which is still being opened.
func (s *source) plan(c *context, p *project.Project, jitter bool) (*planning, error) {
	pl := &planning{project: p, opts: plan.Options{NoOptimize: s.NoOptimize, Jitter: jitter}}
	if !s.NoOptimize {
		pl.opts.Tune = &plan.Tuning{}
	}
	_, findings := compile(&pl.planner, p, pl.opts)
	if findings.HasErrors() {
		return nil, findings
	}
	c.report(findings)
	return pl, nil
}

// finish returns the plan for an adapter.
func (pl *planning) finish(traits plan.Traits) (*plan.Plan, error) {
	pl.opts.Traits = traits
	compiled, findings := compile(&pl.planner, pl.project, pl.opts)
	return compiled, findings.Err()
}

// load gives an engine the plan. If it refuses a tuned one it gets the general one, which either runs
// or fails with places in the authors' files.
func (pl *planning) load(process *host.Process) (*plan.Plan, error) {
	opened, err := process.Open()
	if err != nil {
		return nil, err
	}
	compiled, err := pl.finish(opened.Traits)
	if err != nil {
		return nil, err
	}
	_, err = process.Load(compiled)
	if faults := (diag.List{}); compiled.Tuned && errors.As(err, &faults) {
		pl.opts.Tune = nil
		return pl.load(process)
	}
	return compiled, err
}

type planCommand struct{ source }

func (cmd *planCommand) Run(c *context) error {
	process, p, err := cmd.start(c)
	if err != nil {
		return err
	}
	defer process.Kill()
	pl, err := cmd.plan(c, p, false)
	if err != nil {
		return err
	}
	opened, _ := process.Open() // with no adapter, the plan is that for an ordinary one
	compiled, err := pl.finish(opened.Traits)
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
