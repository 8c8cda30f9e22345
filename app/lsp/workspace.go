package lsp

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/filetree"
	"github.com/weft/weft/library"
	"github.com/weft/weft/library/language"
)

// effectState is an effect of which a file is open.
type effectState struct {
	language.Effect           // without its Texts
	faults          diag.List // those that loading its saved files gave
	published       []string  // the files in which the editor shows diagnostics of it
}

func (s *server) didOpen(_ *glsp.Context, p *protocol.DidOpenTextDocumentParams) error {
	if path, ok := pathOf(p.TextDocument.URI); ok {
		s.texts[path] = p.TextDocument.Text
		s.load(path)
	}
	return nil
}

func (s *server) didChange(_ *glsp.Context, p *protocol.DidChangeTextDocumentParams) error {
	path, _ := pathOf(p.TextDocument.URI)
	if s.effects[path] == nil {
		return nil
	}
	for _, change := range p.ContentChanges {
		if whole, ok := change.(protocol.TextDocumentContentChangeEventWhole); ok {
			s.texts[path] = whole.Text
		}
	}
	s.check(s.effects[path])
	return nil
}

// didSave loads every effect again, because the file may be a definition, or be included by several.
func (s *server) didSave(*glsp.Context, *protocol.DidSaveTextDocumentParams) error {
	done := map[*effectState]bool{}
	for _, path := range slices.Sorted(maps.Keys(s.effects)) {
		if !done[s.effects[path]] {
			s.load(path)
			done[s.effects[path]] = true
		}
	}
	return nil
}

func (s *server) didClose(_ *glsp.Context, p *protocol.DidCloseTextDocumentParams) error {
	path, _ := pathOf(p.TextDocument.URI)
	if state := s.effects[path]; state != nil {
		delete(s.texts, path)
		delete(s.effects, path)
		s.check(state)
	}
	return nil
}

// load finds the effect of an open file, and has it checked.
func (s *server) load(path string) {
	found, faults := findEffect(path, s.opts.Libraries)
	state := &effectState{}
	for _, other := range s.effects {
		if other.Origin.Job.File() == found.Origin.Job.File() {
			state = other
		}
	}
	if found.Definition == nil {
		found.Definition = state.Definition // The last version that loaded is better than none.
	}
	state.Effect = found
	state.faults = faults
	if old := s.effects[path]; old != nil {
		s.check(old)
	}
	s.effects[path] = state
	s.check(state)
}

// findEffect returns the effect that a file is a part of, with the faults of its definition.
func findEffect(path string, libraries graph.Libraries) (language.Effect, diag.List) {
	folder, inFolder := effectFolder(path)
	isInside := func(l graph.Library) bool { return filetree.Within(path, l.Dir) }
	if inFolder && !slices.ContainsFunc(libraries, isInside) {
		libraries = slices.Concat(libraries, graph.UserLibraries(libraryOf(folder)))
	}
	lib, err := project.OpenLibrary(project.ExistingLibraries(libraries))
	if err != nil {
		return language.Alone(path), diag.List{diag.Errorf(diag.Span{File: path}, "library", "%v", err)}
	}
	for id, origin := range lib.Origins() {
		job := origin.Job
		uses := func(file string) bool { return job.Name(file) == path }
		owns := inFolder && !job.IsFile() && job.Name(job.Dir()) == folder
		if !job.Builtin && (owns || !inFolder && slices.ContainsFunc(origin.Used(), uses)) {
			def, _ := lib.Catalog().Lookup(id)
			return language.Effect{Origin: origin, Definition: def}, findingsOf(lib, id, origin)
		}
	}
	return language.Alone(path), nil
}

// effectFolder returns the nearest folder above a file that has a definition.
func effectFolder(path string) (string, bool) {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if project.HasDefinition(dir) {
			return dir, true
		}
	}
	return "", false
}

// libraryOf returns the library of an effect's folder. That is the folder which the editor was started in, if it lies
// at most two levels above, as in LIBRARY/NAMESPACE/EFFECT. Otherwise it is the effect's folder alone, so that
// a whole home folder is never searched.
func libraryOf(folder string) string {
	parent := filepath.Dir(folder)
	started, _ := os.Getwd()
	home, _ := os.UserHomeDir()
	if started != home && (started == parent || started == filepath.Dir(parent)) {
		return started
	}
	return folder
}

// findingsOf returns what loading has reported of an effect. It leaves out the shaders, which are checked as typed.
func findingsOf(lib *library.Library, id effects.ID, origin library.Origin) (found diag.List) {
	for _, d := range slices.Concat(lib.Catalog().Faults(id), lib.Findings()) {
		isOwn := func(file string) bool { return origin.Job.Name(file) == d.Span.File }
		if !language.IsShader(d.Span.File) && slices.ContainsFunc(origin.Used(), isOwn) && !slices.Contains(found, d) {
			found = append(found, d)
		}
	}
	return found
}

// current returns an effect with the present texts of the open files. The caller holds the lock.
func (s *server) current(state *effectState) language.Effect {
	e := state.Effect
	e.Texts = map[string]string{}
	for path, text := range s.texts {
		if s.effects[path] == state || state.Definition != nil {
			e.Texts[path] = text
		}
	}
	return e
}

// check has an effect's errors looked for again. The caller holds the lock.
func (s *server) check(state *effectState) {
	s.unchecked[state] = true
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// publishDiagnostics checks each effect that has changed. Requests are answered meanwhile.
func (s *server) publishDiagnostics(conn *jsonrpc2.Conn) {
	s.mu.Lock()
	states := slices.Collect(maps.Keys(s.unchecked))
	clear(s.unchecked)
	s.mu.Unlock()
	for _, state := range states {
		for _, report := range s.reports(state) {
			// If the editor has gone, Serve sees that next.
			_ = conn.Notify(context.Background(), protocol.ServerTextDocumentPublishDiagnostics, report)
		}
	}
}

// reports returns the diagnostics of an effect by file. Each file that is open, or that had any, gets a report.
func (s *server) reports(state *effectState) (reports []protocol.PublishDiagnosticsParams) {
	s.mu.Lock()
	e := s.current(state)
	saved := state.faults
	files := state.published
	isOpen := false
	for path, owner := range s.effects {
		if owner == state {
			files = append(files, path)
			isOpen = true
		}
	}
	s.mu.Unlock()

	var faults diag.List
	if isOpen {
		def, found := e.Revised()
		hasNoFile := func(d diag.Diagnostic) bool { return d.Span.File == "" }
		faults = slices.DeleteFunc(slices.Concat(saved, found), hasNoFile)
		s.keepDefinition(state, def)
	}
	state.published = nil // Only this goroutine uses it.
	for i := range faults {
		if language.IsShared(faults[i].Span.File) {
			faults[i].Message = "in " + faults[i].Span.String() + ": " + faults[i].Message
			faults[i].Span = diag.Span{File: files[len(files)-1]}
		}
		state.published = append(state.published, faults[i].Span.File)
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(files, state.published)))) {
		reports = append(reports, reportOf(path, textOf(e, path), faults))
	}
	return reports
}

// keepDefinition stores the definition of an effect that is one file, since its header declares names.
func (s *server) keepDefinition(state *effectState, def *effects.Definition) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if def != nil && state.Origin.Job.IsFile() {
		state.Definition = def
	}
}

// textOf returns a file as the editor has it, or would have it.
func textOf(e language.Effect, path string) string {
	if text, open := e.Texts[path]; open {
		return text
	}
	data, _ := os.ReadFile(path) // The diagnostics of a file that is missing stand at its start.
	return strings.TrimPrefix(string(data), "\ufeff")
}

func reportOf(path, text string, faults diag.List) protocol.PublishDiagnosticsParams {
	severities := map[diag.Severity]protocol.DiagnosticSeverity{
		diag.Error:   protocol.DiagnosticSeverityError,
		diag.Warning: protocol.DiagnosticSeverityWarning,
		diag.Note:    protocol.DiagnosticSeverityInformation,
	}
	report := protocol.PublishDiagnosticsParams{URI: uriOf(path), Diagnostics: []protocol.Diagnostic{}}
	lines := newLines(text)
	for _, d := range faults {
		if d.Span.File == path {
			report.Diagnostics = append(report.Diagnostics, protocol.Diagnostic{
				Range:    lines.rangeOf(lines.wordAt(d.Span)),
				Severity: new(severities[d.Severity]),
				Code:     &protocol.IntegerOrString{Value: d.Code},
				Source:   new("weft"),
				Message:  strings.TrimSuffix(d.Message+"; "+d.Hint, "; "),
			})
		}
	}
	return report
}
