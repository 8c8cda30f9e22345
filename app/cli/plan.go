package cli

import "fmt"

type planCommand struct{ source }

func (cmd *planCommand) Run(c *invocation) error {
	process, p, err := cmd.start(c)
	if err != nil {
		return err
	}
	defer process.Kill()
	planning, err := cmd.plan(c, p)
	if err != nil {
		return err
	}
	opened, _ := process.Open() // If there is no adapter, the plan is made for an ordinary one.
	compiled, err := planning.Finish(opened.Traits)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(c.Stdout, compiled)
	return err
}
