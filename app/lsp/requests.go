package lsp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/library/language"
)

// query is a place in an open shader.
type query struct {
	*language.Document
	lines  lines
	offset int
}

// query returns the place that a request is about. It reports false if that is not in an open shader.
func (s *server) query(at protocol.TextDocumentPositionParams) (query, bool) {
	path, _ := pathOf(at.TextDocument.URI)
	state := s.effects[path]
	if state == nil {
		return query{}, false
	}
	q := query{Document: s.service.Open(s.current(state), path), lines: newLines(s.texts[path])}
	q.offset = q.lines.offsetOf(at.Position)
	return q, q.Document != nil
}

var itemKinds = [...]protocol.CompletionItemKind{
	language.Keyword:  protocol.CompletionItemKindKeyword,
	language.Variable: protocol.CompletionItemKindVariable,
	language.Constant: protocol.CompletionItemKindConstant,
	language.Member:   protocol.CompletionItemKindField,
	language.Function: protocol.CompletionItemKindFunction,
	language.Type:     protocol.CompletionItemKindStruct,
	language.Include:  protocol.CompletionItemKindModule,
}

func (s *server) completion(_ *glsp.Context, p *protocol.CompletionParams) (any, error) {
	q, ok := s.query(p.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	// The list always counts as incomplete, because a longer word is also looked for in the other shared includes.
	list := protocol.CompletionList{IsIncomplete: true, Items: []protocol.CompletionItem{}}
	for i, c := range q.Complete(q.offset) {
		item := protocol.CompletionItem{
			Label:         c.Label,
			Kind:          &itemKinds[c.Kind],
			Detail:        &c.Detail,
			Documentation: c.Help,
			SortText:      new(fmt.Sprintf("%04d", i)),
			TextEdit:      q.lines.editOf(c.Edit),
		}
		if c.Import.Text != "" {
			item.AdditionalTextEdits = []protocol.TextEdit{q.lines.editOf(c.Import)}
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

func (s *server) signatureHelp(_ *glsp.Context, p *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	q, ok := s.query(p.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	signature, ok := q.Signature(q.offset)
	if !ok {
		return nil, nil
	}
	info := protocol.SignatureInformation{Label: signature.Declaration, Documentation: signature.Help}
	for _, param := range signature.ParamRanges() {
		label := [2]protocol.UInteger{units(info.Label[:param.Start]), units(info.Label[:param.End])}
		info.Parameters = append(info.Parameters, protocol.ParameterInformation{Label: label})
	}
	return &protocol.SignatureHelp{
		Signatures: []protocol.SignatureInformation{info}, ActiveParameter: new(protocol.UInteger(signature.Active)),
	}, nil
}

func (s *server) hover(_ *glsp.Context, p *protocol.HoverParams) (*protocol.Hover, error) {
	q, ok := s.query(p.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	about, ok := q.Hover(q.offset)
	if !ok {
		return nil, nil
	}
	text := strings.TrimSpace(about.Declaration + "\n\n" + about.Help)
	content := protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}
	return &protocol.Hover{Contents: content, Range: new(q.lines.rangeOf(about.Range))}, nil
}

func (s *server) definition(_ *glsp.Context, p *protocol.DefinitionParams) (any, error) {
	q, ok := s.query(p.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	place, ok := q.Definition(q.offset)
	if !ok {
		return nil, nil
	}
	text := q.Text(place.File)
	if language.IsShared(place.File) {
		var err error
		if place.File, err = writeShared(place.File, text); err != nil {
			return nil, err
		}
	}
	return protocol.Location{URI: uriOf(place.File), Range: newLines(text).rangeOf(place.Range)}, nil
}

// writeShared puts a copy of one of Weft's own includes in the cache, where an editor can open it.
func writeShared(name, text string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(cache, "weft", "include", strings.Trim(name, "<>")+".wgsl")
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return path, atomicfile.WriteBytes(path, []byte(text))
}

var errNoShader = errors.New("only the names in a shader can be renamed")

func (s *server) prepareRename(_ *glsp.Context, p *protocol.PrepareRenameParams) (any, error) {
	q, ok := s.query(p.TextDocumentPositionParams)
	if !ok {
		return nil, errNoShader
	}
	name, err := q.Renameable(q.offset)
	return q.lines.rangeOf(name), err
}

func (s *server) rename(_ *glsp.Context, p *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	q, ok := s.query(p.TextDocumentPositionParams)
	if !ok {
		return nil, errNoShader
	}
	edits, err := q.Rename(q.offset, p.NewName)
	changes := map[protocol.DocumentUri][]protocol.TextEdit{}
	for path, list := range edits {
		lines := newLines(q.Text(path))
		for _, edit := range list {
			changes[uriOf(path)] = append(changes[uriOf(path)], lines.editOf(edit))
		}
	}
	return &protocol.WorkspaceEdit{Changes: changes}, err
}

func (s *server) formatting(_ *glsp.Context, p *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	q, ok := s.query(protocol.TextDocumentPositionParams{TextDocument: p.TextDocument})
	if !ok {
		return nil, nil
	}
	indent := "\t"
	if spaces, _ := p.Options[protocol.FormattingOptionInsertSpaces].(bool); spaces {
		const widest = 16
		size, _ := p.Options[protocol.FormattingOptionTabSize].(float64)
		indent = strings.Repeat(" ", int(min(max(size, 1), widest)))
	}
	whole := language.Edit{Range: language.Range{End: len(q.lines.text)}, Text: q.Format(indent)}
	if whole.Text == q.lines.text {
		return nil, nil
	}
	return []protocol.TextEdit{q.lines.editOf(whole)}, nil
}
