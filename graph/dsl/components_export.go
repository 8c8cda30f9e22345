package dsl

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// ExportForEditing returns doc as a program for Weft alone, in which each use of a component is one call. It names
// files relative to path. The program defines the project's own components, unless doc is an open body.
func ExportForEditing(path string, doc *graph.Document, cat *effects.Catalog) string {
	var ids []effects.ID
	if doc.Within == "" {
		ids = slices.DeleteFunc(doc.ComponentIDs(), func(id effects.ID) bool { return !doc.OwnsComponent(id) })
	}
	text, _ := exportWithComponents(graph.FolderOf(path), doc, cat, ids) // Its notes concern other hosts only.
	return text
}

// exportBothForms returns the program of a document that has components, layers or masks. Other hosts see the flat
// form, in which plain nodes do their work. After that comes the document's own form, as comments that only Weft reads.
func exportBothForms(folder graph.Folder, doc *graph.Document, cat *effects.Catalog) (string, diag.List) {
	flattened, err := doc.Flattened(cat)
	if err != nil {
		return "", diag.List{graph.DiagnosticOf(err)}
	}
	flatText, diags := exportGraph(folder, flattened, cat)
	if diags.HasErrors() {
		return "", diags
	}
	doc = doc.WithLibraryCopies(cat)
	structured, faults := exportWithComponents(folder, doc, cat, doc.ComponentIDs())
	if faults.HasErrors() {
		return "", faults
	}

	var out strings.Builder
	out.WriteString(flatText)
	out.WriteString("\n// The same graph as Weft has it. Weft reads these lines unless those above are edited.\n")
	out.WriteString(structuredMarker + " " + flatAnnotation + "(" + quoteLine(splitForms(flatText).sum) + ")\n")
	for line := range strings.Lines(structured) {
		out.WriteString(structuredMarker)
		if line != "\n" {
			out.WriteByte(' ')
		}
		out.WriteString(line)
	}
	const message = "other hosts get plain nodes in place of components, layers and masks"
	return out.String(), append(diags, diag.Diagnostic{Severity: diag.Note, Code: codeWeftOnly, Message: message})
}

// exportWithComponents returns a program that defines some of a document's Components, and then has its nodes.
func exportWithComponents(
	folder graph.Folder, doc *graph.Document, cat *effects.Catalog, ids []effects.ID,
) (string, diag.List) {
	text, diags := exportGraph(folder, doc, cat)
	search, rest, _ := strings.Cut(text, "\n")
	var out strings.Builder
	out.WriteString(search + "\n")
	for _, id := range ids {
		c := doc.Components[id]
		body := *c.Body
		body.Components = doc.Components
		body.Within = id
		bodyText, faults := exportGraph(folder, &body, cat)
		diags.Add(faults...)
		out.WriteString("\n" + componentAnnotation + "(" + strings.Join(componentArguments(id, c), ", ") + ") {\n")
		canIndent := !strings.Contains(bodyText, `"""`) // An indent would become a part of a string of several lines.
		for line := range strings.Lines(bodyText) {
			if canIndent && line != "\n" {
				out.WriteString("  ")
			}
			out.WriteString(line)
		}
		out.WriteString("}\n")
	}
	return out.String() + rest, diags
}

func componentArguments(id effects.ID, c *graph.Subgraph) []string {
	args := []string{"id: " + quoteLine(string(id))}
	if c.Name != "" {
		args = append(args, "name: "+quoteLine(c.Name))
	}
	if c.Description != "" {
		args = append(args, "description: "+quoteLine(c.Description))
	}
	if len(c.Tags) > 0 {
		tags := make([]string, len(c.Tags))
		for i, tag := range c.Tags {
			tags[i] = quoteLine(tag)
		}
		args = append(args, "tags: ["+strings.Join(tags, ", ")+"]")
	}
	if c.Gives != effects.Picture {
		args = append(args, "gives: "+quoteLine(c.Gives.String()))
	}
	if c.Linked {
		args = append(args, "linked: true")
	}
	return args
}

// withOutputRelays returns a document in which no wire names an output. Each such wire passes through a relay instead,
// which holds the output's name in the value outputKey, and is printed as an outputAnnotation.
func withOutputRelays(doc *graph.Document) *graph.Document {
	next := doc
	relays := map[graph.Wire]graph.NodeID{}
	namer := graph.Namer{}
	for _, id := range doc.IDs() {
		for _, port := range doc.Nodes[id].Ports() {
			w := doc.Nodes[id].Inputs[port]
			if w.Port == "" {
				continue
			}
			if next == doc {
				next = new(*doc)
				next.Nodes = maps.Clone(doc.Nodes)
			}
			source := graph.Wire{From: w.From, Port: w.Port}
			if relays[source] == "" {
				relays[source] = namer.Node(doc, graph.Relay)
				next.Nodes[relays[source]] = &graph.Node{
					ID:     relays[source],
					Effect: graph.Relay,
					Inputs: map[string]graph.Wire{effects.MainPort: {From: w.From}},
					Values: map[string]effects.Value{outputKey: effects.Text(w.Port)},
				}
			}
			n := *next.Nodes[id]
			n.Inputs = maps.Clone(n.Inputs)
			n.Inputs[port] = graph.Wire{From: relays[source], Delay: w.Delay, NewChain: w.NewChain}
			next.Nodes[id] = &n
		}
	}
	return next
}

// outputRelay prints a step that stands for a named output. It reports false, and prints nothing, for any other step.
func (p *printer) outputRelay(s *step) bool {
	name, ok := s.Values[outputKey]
	if !ok || s.Effect != graph.Relay {
		return false
	}
	p.annotate(outputAnnotation, quoteLine(name.Text))
	if s.fork != 0 && (!s.isRepeat() || s == s.statement.lastRepeat) {
		p.annotate(forkAnnotation, formatNumber(float64(s.fork)))
	}
	return true
}
