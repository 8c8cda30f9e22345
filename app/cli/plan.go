package cli

import (
	"fmt"
	"strings"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects/valuenode"
)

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
	_, err = fmt.Fprint(c.Stdout, compiled, valueNodes(p))
	return err
}

// valueNodes returns a line that names the value nodes which the output depends on, or "" if there are none.
// They have no passes, so the plan itself does not show them.
func valueNodes(p *project.Project) string {
	doc, _ := p.Doc.Expand(p.Library.Catalog()) // It has been planned, so it can be expanded.
	var names []string
	for _, id := range doc.Needs(doc.Output) {
		if _, ok := valuenode.Lookup(doc.Nodes[id].Effect); ok {
			names = append(names, string(id))
		}
	}
	if names == nil {
		return ""
	}
	return "value nodes: " + strings.Join(names, ", ") + "\n"
}
