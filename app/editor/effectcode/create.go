package effectcode

import (
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/library"
	"github.com/weft/weft/library/author"
)

// AskNew shows the form that starts an effect.
func (c *Controller) AskNew() {
	c.config.ShowPane()
	c.pane.AskNew()
}

func (c *Controller) create(name, kind string) {
	build := func(dir string) (author.Made, error) { return author.Create(dir, name, kind) }
	c.makeEffect("Cannot create "+name, build, c.config.AddNode)
}

// Copy copies an effect to the user's folder. If the selected node has that effect, it gets the copy.
func (c *Controller) Copy(original effects.ID) {
	st := c.config.State
	lib := c.config.Session.Libraries.Current()
	node := st.Selection.Active()
	build := func(dir string) (author.Made, error) { return copyEffect(lib, original, dir) }
	c.makeEffect("Cannot copy "+string(original), build, func(def *effects.Definition) {
		if n := st.Doc.Nodes[node]; n != nil && n.Effect == original {
			st.Edit(useCopy{node, def.ID})
		}
		c.config.Dialogs.Inform("Copied to " + string(def.ID) + ", in your own folder")
	})
}

// makeEffect calls build in the background to write an effect in the user's folder. It calls loaded once the effect is
// in the catalog. failure is the title for an error.
func (c *Controller) makeEffect(
	failure string, build func(dir string) (author.Made, error), loaded func(*effects.Definition),
) {
	work := func() func() {
		var made author.Made
		dir, err := library.UserDir()
		if err == nil {
			made, err = build(dir)
		}
		return func() {
			if err != nil {
				c.config.Dialogs.Ask(prompt.Failure(failure, err))
				return
			}
			c.expected[made.ID] = loaded
			c.CatalogChanged()
		}
	}
	c.writes.WhenIdle(func() { c.writes.Start(work) })
}

// CatalogChanged shows each effect that was created or copied here and has now been loaded.
func (c *Controller) CatalogChanged() {
	for id, loaded := range c.expected {
		if def, ok := c.config.State.Catalog.Lookup(id); ok {
			delete(c.expected, id)
			loaded(def)
			c.show(id)
		} else if c.config.State.Catalog.Faults(id) != nil && !c.shownFaulty[id] {
			c.shownFaulty[id] = true // Its node is added once the user has corrected it.
			c.show(id)
		}
	}
}

// copyEffect writes a copy of an effect of lib in dir.
func copyEffect(lib *library.Library, id effects.ID, dir string) (author.Made, error) {
	original, err := project.Original(lib, id)
	if err != nil {
		return author.Made{}, err
	}
	return author.Fork(dir, copyName(lib, dir, id), original)
}

// copyName returns the first of glowCopy, glowCopy2 and so on that is neither an effect nor a folder in dir.
func copyName(lib *library.Library, dir string, of effects.ID) string {
	stem := strings.TrimLeft(of.Func(), "_0123456789") + "Copy"
	stem = strings.ToLower(stem[:1]) + stem[1:]
	name := stem
	for number := 2; ; number++ {
		_, taken := lib.Origin(effects.NewID(effects.UserNamespace, name))
		if _, err := os.Lstat(filepath.Join(dir, name)); err != nil && !taken {
			return name
		}
		name = stem + strconv.Itoa(number)
	}
}

// useCopy is the edit that gives a node another effect with the same parameters and ports.
type useCopy struct {
	node   graph.NodeID
	effect effects.ID
}

func (useCopy) Label() string { return "Use the copy" }

func (u useCopy) Apply(doc *graph.Document) (*graph.Document, error) {
	node := *doc.Nodes[u.node]
	node.Effect = u.effect
	next := *doc
	next.Nodes = maps.Clone(doc.Nodes)
	next.Nodes[u.node] = &node
	return &next, nil
}
