package session

import (
	"regexp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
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
	search := "search " + strings.Join(s.namespaces(in), ", ") + "\n"
	const write = "\n.write(o0)"
	for _, whole := range []string{search + text, text + write, search + text + write} {
		if doc, _ := s.ParseProgramIn(in, whole); doc != nil {
			return doc, nil
		}
	}
	return nil, faults
}

// searchLine matches the start of a line that holds a search statement. Its group is the list of namespaces.
var searchLine = regexp.MustCompile(`^\s*search\s+(\w+(?:\s*,\s*\w+)*)`)

// calledName matches what may be the call of an effect. Its group is the name.
var calledName = regexp.MustCompile(`(\w+)\s*\(`)

// CompleteSearchLines returns a program whose search lines also list the namespaces of the effects that it fails to
// find. They come last, so no call that was found changes its meaning.
func (s *Session) CompleteSearchLines(text string, faults diag.List) string {
	catalog := s.Doc().Catalog(s.Libraries.Catalog())
	namespaces := s.namespaces(s.Doc())
	lines := strings.Split(text, "\n")
	for _, fault := range faults {
		at := fault.Span.Line - 1
		if fault.Severity != diag.Error || fault.Span.File != "" || at < 0 || at >= len(lines) {
			continue
		}
		search, found := searchLineFor(lines[:at])
		if !found {
			continue
		}
		for _, call := range calledName.FindAllStringSubmatch(lines[at], -1) {
			has := func(namespace string) bool {
				_, ok := catalog.Lookup(effects.NewID(strings.TrimSpace(namespace), call[1]))
				return ok
			}
			statement := searchLine.FindStringSubmatch(lines[search])
			i := slices.IndexFunc(namespaces, has)
			if i >= 0 && !slices.ContainsFunc(strings.Split(statement[1], ","), has) {
				lines[search] = statement[0] + ", " + namespaces[i] + lines[search][len(statement[0]):]
			}
		}
	}
	return strings.Join(lines, "\n")
}

// searchLineFor returns the index of the search line that applies after some lines. That is the program's own, or that
// of a component whose closing brace has not come yet.
func searchLineFor(lines []string) (index int, found bool) {
	first := slices.IndexFunc(lines, searchLine.MatchString)
	index = first
	for i, line := range lines {
		if searchLine.MatchString(line) {
			index = i
		} else if strings.HasPrefix(line, "}") {
			index = first
		}
	}
	return index, first >= 0
}

// namespaces lists those of all the effects that a graph can use. Of effects that share a name, this order finds the
// user's own first and the classic ones last.
func (s *Session) namespaces(in *graph.Document) (namespaces []string) {
	for _, def := range slices.Backward(in.Catalog(s.Libraries.Catalog()).All()) {
		namespaces = append(namespaces, def.ID.Namespace())
	}
	return slices.Compact(namespaces)
}
