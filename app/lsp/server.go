// Package lsp offers the language service of package language to outside editors, through the Language Server Protocol.
package lsp

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/library/language"
)

// Options adjust a server.
type Options struct {
	Libraries graph.Libraries // where to look for the effect of a file, beside the folders above that file
	Version   string
}

// server serves one editor. Requests are answered in order on one goroutine, and another one looks for errors.
type server struct {
	opts     Options
	handler  protocol.Handler
	service  language.Service
	shutDown bool // The editor has said that it will leave.

	mu        sync.Mutex
	texts     map[string]string       // of the open files, by path
	effects   map[string]*effectState // by the path of each open file
	unchecked map[*effectState]bool
	wake      chan struct{}
}

// Serve answers an editor until it leaves. It fails if the editor does so without the request to shut down.
func Serve(in io.Reader, out io.Writer, opts Options) error {
	s := &server{
		opts:      opts,
		texts:     map[string]string{},
		effects:   map[string]*effectState{},
		unchecked: map[*effectState]bool{},
		wake:      make(chan struct{}, 1),
	}
	s.handler = protocol.Handler{
		Initialize:                s.initialize,
		Shutdown:                  s.shutdown,
		TextDocumentDidOpen:       s.didOpen,
		TextDocumentDidChange:     s.didChange,
		TextDocumentDidSave:       s.didSave,
		TextDocumentDidClose:      s.didClose,
		TextDocumentCompletion:    s.completion,
		TextDocumentSignatureHelp: s.signatureHelp,
		TextDocumentHover:         s.hover,
		TextDocumentDefinition:    s.definition,
		TextDocumentPrepareRename: s.prepareRename,
		TextDocumentRename:        s.rename,
		TextDocumentFormatting:    s.formatting,
	}
	stream := jsonrpc2.NewBufferedStream(pipe{in, out}, jsonrpc2.VSCodeObjectCodec{})
	conn := jsonrpc2.NewConn(context.Background(), stream, jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed())
	for {
		select {
		case <-s.wake:
			s.publishDiagnostics(conn)
		case <-conn.DisconnectNotify():
			s.mu.Lock()
			defer s.mu.Unlock()
			if !s.shutDown {
				return errors.New("the editor left without asking the language server to shut down")
			}
			return nil
		}
	}
}

// pipe joins the two directions of a connection. Closing it leaves them open, since the caller owns them.
type pipe struct {
	io.Reader
	io.Writer
}

func (pipe) Close() error { return nil }

func (s *server) handle(_ context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	if request.Method == protocol.MethodExit {
		return nil, conn.Close()
	}
	call := glsp.Context{Method: request.Method}
	if request.Params != nil {
		call.Params = *request.Params
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	result, known, wellFormed, err := s.handler.Handle(&call)
	switch {
	case !known && request.Notif:
		return nil, nil
	case !known:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "Weft does not offer " + request.Method}
	case err != nil && !wellFormed:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	case err != nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: err.Error()}
	}
	return result, nil
}

func (s *server) initialize(*glsp.Context, *protocol.InitializeParams) (any, error) {
	can := s.handler.CreateServerCapabilities()
	can.TextDocumentSync = protocol.TextDocumentSyncOptions{
		OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: true,
	}
	can.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: []string{".", "@"}}
	can.SignatureHelpProvider = &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}}
	can.RenameProvider = protocol.RenameOptions{PrepareProvider: new(true)}
	info := &protocol.InitializeResultServerInfo{Name: "weft", Version: &s.opts.Version}
	return protocol.InitializeResult{Capabilities: can, ServerInfo: info}, nil
}

func (s *server) shutdown(*glsp.Context) error {
	s.shutDown = true
	return nil
}
