package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library/author"
)

// exposure is the argument of one --expose flag.
type exposure struct{ node, param, name string }

// Decode is called by the parser.
func (e *exposure) Decode(ctx *kong.DecodeContext) error {
	text, err := nextArgument(ctx, "value")
	if err != nil {
		return err
	}
	target, name, named := strings.Cut(text, "=")
	dot := strings.LastIndex(target, ".")
	if dot < 1 || dot == len(target)-1 || named && name == "" {
		return fmt.Errorf("%q is not of the form NODE.PARAM=NAME, such as glow1.radius=size", text)
	}
	*e = exposure{strings.TrimSpace(target[:dot]), strings.TrimSpace(target[dot+1:]), strings.TrimSpace(name)}
	return nil
}

// isGraphFile reports whether a path is that of a project or a program, and not of an effect.
func isGraphFile(path string) bool {
	return !isDir(path) && hasGraphExt(path) && filepath.Base(path) != effects.ComponentFile
}

// createComponent makes a component of the project or the program that the command names.
func (n *newCommand) createComponent(c *invocation, parent, name string) (author.Made, error) {
	p, err := (&source{File: n.From}).open(c)
	if err != nil {
		return author.Made{}, err
	}
	cat := p.Library.Catalog()
	var input graph.NodeID
	if n.Input != "" {
		node, err := nodeNamed(p.Doc, "--input", n.Input)
		if err != nil {
			return author.Made{}, err
		}
		input = node.ID
	}
	return author.CreateComponent(parent, name, func(id effects.ID, title, path string) ([]byte, error) {
		file, err := p.Doc.AsComponent(cat, id, title, input)
		for _, e := range n.Expose {
			if err == nil {
				file, err = e.apply(p.Doc, file, cat, id)
			}
		}
		if err != nil {
			return nil, err
		}
		return store.Marshal(path, file)
	})
}

// apply exposes a parameter in the component id of file, which was made of the document source.
func (e exposure) apply(source, file *graph.Document, cat *effects.Catalog, id effects.ID) (*graph.Document, error) {
	at := diag.Span{File: fmt.Sprintf("--expose %s.%s", e.node, e.param)}
	n, err := nodeNamed(source, at.File, e.node)
	if err != nil {
		return nil, err
	}
	if def, known := source.Catalog(cat).Lookup(n.Effect); known {
		if _, ok := def.Param(e.param); !ok {
			fault := diag.Errorf(at, "unknown-parameter", "%s has no parameter %q", def.ID, e.param)
			return nil, diag.List{fault.WithHint(suggest(e.param, def.ParamNames(), "parameters"))}
		}
	}
	if file.Components[id].Body.Nodes[n.ID] == nil {
		const message = "%s is not in the component, because the output does not need it or the input replaces it"
		return nil, diag.List{diag.Errorf(at, "unknown-node", message, n.ID)}
	}
	var edit graph.Batch
	if n.Drivers[graph.Whole(e.param)] != nil { // The exposed parameter takes the place of the driver.
		edit.Edits = append(edit.Edits, graph.SetDriver{Node: n.ID, Target: graph.Whole(e.param)})
	}
	edit.Edits = append(edit.Edits, graph.Expose{Catalog: cat, Node: n.ID, Param: e.param, Name: e.name})
	file, err = graph.Inside{Catalog: cat, Component: id, Edit: edit}.Apply(file)
	if err != nil {
		return nil, diag.List{diag.Errorf(at, graph.ComponentCode, "%v", err)}
	}
	return file, nil
}

// nodeNamed is findNode, with an error that names the flag.
func nodeNamed(doc *graph.Document, flag, name string) (*graph.Node, error) {
	n, names := findNode(doc, name)
	if n == nil {
		fault := diag.Errorf(diag.Span{File: flag}, "unknown-node", "no one node is called %q", name)
		return nil, diag.List{fault.WithHint(suggest(name, names, "nodes"))}
	}
	return n, nil
}

// applyInside applies a setting whose node is a path into a component, such as neon1/glow1. It changes that use alone.
// It reports false, and does nothing, for any other setting.
func (s setting) applyInside(c *invocation, doc *graph.Document, cat *effects.Catalog) (*graph.Document, bool, error) {
	first, rest, isPath := strings.Cut(s.node, graph.PathSeparator)
	if whole, _ := findNode(doc, s.node); !isPath || whole != nil {
		return nil, false, nil
	}
	use, err := nodeNamed(doc, fmt.Sprintf("--set %s.%s", s.node, s.param), first)
	if err != nil {
		return nil, true, err
	}
	doc, err = graph.MakeUnique{Catalog: cat, Node: use.ID}.Apply(doc)
	if err != nil {
		return nil, true, err
	}
	s.node = rest
	set := settingEdit{s, c, cat}
	doc, err = graph.Inside{Catalog: cat, Component: doc.Nodes[use.ID].Effect, Edit: set}.Apply(doc)
	return doc, true, err
}

// settingEdit is a setting as a graph.Edit.
type settingEdit struct {
	setting    setting
	invocation *invocation
	catalog    *effects.Catalog
}

func (e settingEdit) Label() string { return "Set " + e.setting.param }

func (e settingEdit) Apply(doc *graph.Document) (*graph.Document, error) {
	return e.setting.apply(e.invocation, doc, e.catalog)
}
