package cli

import (
	"cmp"
	"errors"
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
	From string `xor:"start" placeholder:"EFFECT|FILE" help:"${newFromHelp}"`

	Input  string     `placeholder:"NODE" help:"With --from FILE: put the component's main input in this node's place."`
	Expose []exposure `placeholder:"NODE.PARAM=NAME" sep:"none" help:"With --from FILE: make this a parameter."`
}

// Validate is called by the parser.
func (n *newCommand) Validate() error {
	if n.Kind != "" && !slices.Contains(author.Kinds(), n.Kind) {
		return fmt.Errorf("there is no template %q (%s)", n.Kind, suggest(n.Kind, author.Kinds(), "kinds"))
	}
	if (n.Input != "" || n.Expose != nil) && !isGraphFile(n.From) {
		return errors.New("--input and --expose need --from with a project or a program")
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

// create writes the new effect in the folder parent, from a template, from a graph, or as a copy of another effect.
func (n *newCommand) create(c *invocation, parent, name string) (author.Made, error) {
	if n.From == "" {
		return author.Create(parent, name, cmp.Or(n.Kind, author.DefaultKind))
	}
	if isGraphFile(n.From) {
		return n.createComponent(c, parent, name)
	}
	original, err := c.original(n.From)
	if err != nil {
		return author.Made{}, err
	}
	return author.Fork(parent, name, original)
}
