package cli

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
)

type listCommand struct {
	Query []string `arg:"" optional:"" help:"Words to search for. Without any, every effect is listed."`
	JSON  bool     `name:"json" help:"Print an array of objects, with parameters and an example program."`
}

type listedEffect struct {
	Namespace    string        `json:"namespace"`
	Func         string        `json:"func"`
	Name         string        `json:"name"`
	Description  string        `json:"description"`
	Tags         []string      `json:"tags"`
	Builtin      bool          `json:"builtin"`
	Hidden       bool          `json:"hidden,omitempty"`
	DeprecatedBy string        `json:"deprecatedBy,omitempty"`
	Parameters   []listedParam `json:"parameters"`
	Example      string        `json:"example"`
}

type listedParam struct {
	Name    string        `json:"name"`
	Type    effects.Type  `json:"type"`
	Default effects.Value `json:"default"`
	Min     effects.Value `json:"min,omitzero"`
	Max     effects.Value `json:"max,omitzero"`
	Choices []string      `json:"choices,omitempty"`
}

func (l *listCommand) Run(c *invocation) error {
	lib, err := project.OpenLibrary(c.libraries)
	if err != nil {
		return err
	}
	cat := lib.Catalog()
	defs := cat.All()
	if len(l.Query) > 0 {
		defs = library.Search(cat, strings.Join(l.Query, " "))
	}
	if len(defs) == 0 && !l.JSON {
		c.say("no effect matches %q", strings.Join(l.Query, " "))
	}
	if err := l.print(c, cat, defs); err != nil {
		return err
	}
	// An effect that is missing from the list must not go unexplained.
	var faults diag.List
	for _, id := range cat.Faulty() {
		faults.Add(cat.Faults(id)...)
	}
	return faults.Err()
}

func (l *listCommand) print(c *invocation, cat *effects.Catalog, defs []*effects.Definition) error {
	if l.JSON {
		return c.printJSON(describeAll(defs, cat))
	}
	w := tabwriter.NewWriter(c.Stdout, 0, 0, 2, ' ', 0)
	for _, def := range defs {
		description := strings.Join(strings.Fields(def.Description), " ")
		if def.DeprecatedBy != "" {
			description = "(replaced by " + def.DeprecatedBy + ") " + description
		}
		fmt.Fprintf(w, "%s\t%s\n", def.ID, description)
	}
	return w.Flush()
}

// describeAll describes effects on all processors.
func describeAll(defs []*effects.Definition, cat *effects.Catalog) []listedEffect {
	listed := make([]listedEffect, len(defs))
	partners := examplePartners(cat)
	workers := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for first := range workers {
		group.Go(func() {
			for i := first; i < len(defs); i += workers {
				if def := defs[i]; def.ID.IsShader() {
					listed[i] = describe(def, effects.NewCatalog(append(partners, def), nil))
				} else {
					listed[i] = describe(def, cat)
				}
			}
		})
	}
	group.Wait()
	return listed
}

// examplePartners returns the few built-in generators that the example of a shader file may need. A library can hold
// thousands of shaders, and to look through all of them for each example would be slow.
func examplePartners(cat *effects.Catalog) (partners []*effects.Definition) {
	for _, tag := range []string{"noise", "pattern"} {
		i := slices.IndexFunc(cat.All(), func(d *effects.Definition) bool {
			return d.Builtin && slices.Contains(d.Tags, tag) && !slices.Contains(partners, d) &&
				len(d.Ports()) == 0 && len(d.Passes) == 1 && d.Gives() == effects.Picture
		})
		if i >= 0 {
			partners = append(partners, cat.All()[i])
		}
	}
	return slices.Clip(partners)
}

func describe(def *effects.Definition, cat *effects.Catalog) listedEffect {
	e := listedEffect{
		Namespace:    def.ID.Namespace(),
		Func:         def.ID.Func(),
		Name:         def.Name,
		Description:  def.Description,
		Tags:         append([]string{}, def.Tags...),
		Builtin:      def.Builtin,
		Hidden:       def.Hidden,
		DeprecatedBy: def.DeprecatedBy,
		Parameters:   []listedParam{},
		Example:      dsl.Example(def, cat),
	}
	for _, p := range def.Params {
		listed := listedParam{Name: p.Name, Type: p.Type, Default: p.Default, Min: p.Min, Max: p.Max}
		for _, choice := range p.Choices {
			if choice.Value.IsSet() {
				listed.Choices = append(listed.Choices, choice.Name)
			}
		}
		e.Parameters = append(e.Parameters, listed)
	}
	return e
}
