package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/diag"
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

type packCommand struct {
	Effect string `arg:"" help:"The effect: a name such as user.pond, or its folder."`
	Output string `short:"o" placeholder:"OUT" help:"The zip to write. By default it takes the effect's name."`
}

// Validate is called by the parser.
func (p *packCommand) Validate() error {
	if p.Output != "" && project.Ext(p.Output) != ".zip" {
		return fmt.Errorf("cannot write %s: the name must end in .zip", p.Output)
	}
	return nil
}

func (p *packCommand) Run(c *invocation) error {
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
	if err := atomicfile.Write(output, func(w io.Writer) error {
		_, err := w.Write(archive)
		return err
	}); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.Stdout, "wrote %s\n", output)
	return err
}

// original finds the one effect that a path holds, or that has that ID or function name.
// A name that several have means the user's own, or else one from a library.
func (c *invocation) original(name string) (author.Original, error) {
	libraries := c.libraries
	matches := func(id effects.ID, _ library.Origin) bool { return string(id) == name || id.Func() == name }
	_, statErr := os.Stat(name)
	dir, isPath := effectsAt(name)
	if isPath = isPath && statErr == nil; isPath {
		libraries = including(libraries, dir)
		matches = func(_ effects.ID, origin library.Origin) bool {
			return !origin.Job.Builtin && within(origin.Job.File(), dir)
		}
	}
	lib, err := project.OpenLibrary(libraries)
	if err != nil {
		return author.Original{}, err
	}
	ids := lib.Catalog().Faulty()
	for _, def := range lib.Catalog().All() {
		ids = append(ids, def.ID)
	}
	var names []string
	var own, added, builtin []string
	for _, id := range ids {
		names = append(names, string(id), id.Func())
		switch origin, _ := lib.Origin(id); {
		case !matches(id, origin):
		case origin.Job.Builtin:
			builtin = append(builtin, string(id))
		case !isPath && isOwn(origin.Job.File()):
			own = append(own, string(id))
		default:
			added = append(added, string(id))
		}
	}
	found := builtin
	if own != nil {
		found = own
	} else if added != nil {
		found = added
	}
	switch len(found) {
	case 0:
		return author.Original{}, fmt.Errorf("there is no effect %q; %s", name, cmp.Or(diag.Closest(name, names), "weft list shows them all"))
	case 1:
		return project.Original(lib, effects.ID(found[0]))
	}
	return author.Original{}, fmt.Errorf("%s could be any of %d effects; %s", name, len(found), suggest("", found, "names"))
}
