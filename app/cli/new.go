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
	Name string `arg:"" help:"What to call it, such as pond or \"Still Pond\". A path, such as ./pond, also says where to put it."`
	Kind string `short:"k" xor:"start" placeholder:"KIND" help:"The template: generator, filter (the default), mixer, simulation or compute."`
	From string `xor:"start" placeholder:"EFFECT" help:"Copy this effect instead: a name such as filter.glow, a folder or a zip."`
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
	var made author.Made
	if n.From == "" {
		made, err = author.Create(parent, name, cmp.Or(n.Kind, author.DefaultKind))
	} else if original, findErr := c.original(n.From); findErr != nil {
		return findErr
	} else {
		made, err = author.Fork(parent, name, original)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.Stdout, "created %s in %s\n", made.ID, made.Dir)
	return err
}
