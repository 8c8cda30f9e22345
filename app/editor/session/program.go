package session

import (
	"slices"
	"strings"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/internal/diag"
)

// ParseProgram reads DSL text that was typed or pasted. The document is nil if there is an error.
// Paths in the text start from the project's folder, but its faults name no file, because its lines are in none.
func (s *Session) ParseProgram(text string) (*graph.Document, diag.List) {
	return s.ParseProgramIn(s.Doc(), text)
}

// ParseProgramIn is ParseProgram for text that belongs in a graph, which is the project or an open component.
func (s *Session) ParseProgramIn(in *graph.Document, text string) (*graph.Document, diag.List) {
	doc, faults := dsl.ImportOver(in, s.File.path, text, s.Libraries.Catalog())
	for i := range faults {
		if faults[i].Span.File == s.File.path {
			faults[i].Span.File = ""
		}
	}
	if doc != nil {
		for _, n := range doc.Nodes {
			n.Span.File = ""
		}
		for id, c := range doc.Components {
			for _, n := range c.Body.Nodes {
				if c != in.Components[id] { // Only a body that the text defines is not shared yet.
					n.Span.File = ""
				}
			}
		}
	}
	return doc, faults
}

// ParseSnippetIn is ParseProgramIn for text that may also be a chain, copied without its search line or its write.
func (s *Session) ParseSnippetIn(in *graph.Document, text string) (*graph.Document, diag.List) {
	doc, faults := s.ParseProgramIn(in, text)
	if doc != nil {
		return doc, faults
	}
	var namespaces []string
	for _, def := range in.Catalog(s.Libraries.Catalog()).All() {
		namespaces = append(namespaces, def.ID.Namespace())
	}
	// Of effects that share a name, this order finds the user's own first and the classic ones last.
	slices.Reverse(namespaces)
	search := "search " + strings.Join(slices.Compact(namespaces), ", ") + "\n"
	const write = "\n.write(o0)"
	for _, whole := range []string{search + text, text + write, search + text + write} {
		if doc, _ := s.ParseProgramIn(in, whole); doc != nil {
			return doc, nil
		}
	}
	return nil, faults
}
