package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/library"
	"github.com/weft/weft/library/author"
)

type newCommand struct {
	Name string `arg:"" help:"${newNameHelp}"`
	Kind string `short:"k" xor:"start" placeholder:"KIND" help:"${newKindHelp}"`
	From string `xor:"start" placeholder:"EFFECT" help:"${newFromHelp}"`
}

// Validate is called by the parser.
func (n *newCommand) Validate() error {
	if n.Kind != "" && !slices.Contains(author.Kinds(), n.Kind) {
		return fmt.Errorf("there is no template %q (%s)", n.Kind, suggest(n.Kind, author.Kinds(), "kinds"))
	}
	return nil
}

func (n *newCommand) Run(c *invocation) (err error) {
	parent, name := filepath.Split(strings.TrimSuffix(filepath.ToSlash(n.Name), "/"))
	if parent == "" {
		if parent, err = library.UserDir(); err != nil {
			return err
		}
	}
	made, err := n.create(c, parent, name)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.Stdout, "created %s in %s\n", made.ID, made.Dir)
	return err
}

// create writes the new effect in the folder parent, from a template or as a copy of another effect.
func (n *newCommand) create(c *invocation, parent, name string) (author.Made, error) {
	if n.From == "" {
		return author.Create(parent, name, cmp.Or(n.Kind, author.DefaultKind))
	}
	original, err := c.original(n.From)
	if err != nil {
		return author.Made{}, err
	}
	return author.Fork(parent, name, original)
}
