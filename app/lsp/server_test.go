package lsp

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/weft/weft/library/author"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
)

func TestMain(m *testing.M) {
	host.ServeIfChild()
	os.Exit(enginetest.Main(m))
}

// client is an editor that has one file open.
type client struct {
	t       *testing.T
	conn    *jsonrpc2.Conn
	uri     string
	text    string
	reports chan string
	ended   chan error
}

func newClient(t *testing.T, path string) *client {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	c := &client{t: t, uri: uriOf(path), text: string(text), reports: make(chan string, 64), ended: make(chan error, 1)}
	requests, toServer := io.Pipe()
	answers, toClient := io.Pipe()
	t.Cleanup(func() { _, _ = toServer.Close(), toClient.Close() })
	go func() { c.ended <- Serve(requests, toClient, Options{}) }()
	notified := func(_ context.Context, _ *jsonrpc2.Conn, r *jsonrpc2.Request) (any, error) {
		if strings.Contains(string(*r.Params), c.uri) {
			c.reports <- string(*r.Params)
		}
		return nil, nil
	}
	stream := jsonrpc2.NewBufferedStream(pipe{answers, toServer}, jsonrpc2.VSCodeObjectCodec{})
	c.conn = jsonrpc2.NewConn(t.Context(), stream, jsonrpc2.HandlerWithError(notified))
	c.want(c.call("initialize", protocol.InitializeParams{}), `"renameProvider":{"prepareProvider":true}`)
	c.notify("textDocument/didOpen", map[string]any{"textDocument": map[string]any{"uri": c.uri, "text": c.text}})
	return c
}

func (c *client) notify(method string, params any) {
	if err := c.conn.Notify(c.t.Context(), method, params); err != nil {
		c.t.Fatal(err)
	}
}

// call returns the answer to a request as JSON, or else its error.
func (c *client) call(method string, params any) string {
	var answer json.RawMessage
	if err := c.conn.Call(c.t.Context(), method, params, &answer); err != nil {
		return err.Error()
	}
	return string(answer)
}

// ask makes a request at the end of the first place where the file has some text.
func (c *client) ask(method, after string) string {
	return c.call("textDocument/"+method, map[string]any{
		"textDocument": map[string]any{"uri": c.uri},
		"position":     newLines(c.text).positionOf(strings.Index(c.text, after) + len(after)),
		"newName":      "slant",
		"options":      map[string]any{"insertSpaces": true, "tabSize": 2},
	})
}

func (c *client) replace(old, text string) {
	c.text = strings.Replace(c.text, old, text, 1)
	c.notify("textDocument/didChange", map[string]any{
		"textDocument": map[string]any{"uri": c.uri}, "contentChanges": []any{map[string]any{"text": c.text}},
	})
}

func (c *client) want(got string, parts ...string) {
	c.t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			c.t.Errorf("the answer lacks %s: %.600s", part, got)
		}
	}
}

func TestAnEditorIsServed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my effects")
	made, err := author.Create(dir, "dots", "filter")
	if err != nil {
		t.Fatal(err)
	}
	c := newClient(t, filepath.Join(made.Dir, "wgsl", "main.wgsl"))
	c.want(<-c.reports, `"diagnostics":[]`)
	c.replace("let tilt = TAU", "/* 😀 */ let tilt = u.dot + TAU")
	c.want(<-c.reports, `{"character":29,"line":24},"start":{"character":26,"line":24}`, `did you mean \"dots\"?`)
	c.want(c.ask("completion", "tilt = u.dot"), `"label":"dots"`, "How many fit the shorter side")
	c.want(c.ask("hover", "straightCol"), "fn straightColor(pixel: vec4f)")
	c.want(c.ask("signatureHelp", "mix(original, "), `"label":[7,8]`, `"activeParameter":1`)
	c.want(c.ask("definition", "straightCol"), "/weft/include/color.wgsl")
	c.want(c.ask("prepareRename", "u.amount"), "gets its value by that name")
	c.want(c.ask("formatting", ""), `\n  ground: vec3f,\n`)
	c.want(c.ask("codeLens", ""), "does not offer")
	if edits := c.ask("rename", "let til"); strings.Count(edits, `"newText":"slant"`) != 3 {
		t.Errorf("renaming gives %s", edits)
	}
	c.call("shutdown", nil)
	c.notify("exit", nil)
	if err := <-c.ended; err != nil {
		t.Error(err)
	}

	if made, err = author.Create(dir, "toy", "shadertoy"); err != nil {
		t.Fatal(err)
	}
	c = newClient(t, filepath.Join(made.Dir, "toy.glsl"))
	c.want(<-c.reports, `"diagnostics":[]`)
	c.replace("iResolution", "iMous")
	c.want(<-c.reports, "iMous")
	c.want(c.ask("completion", "iMous"), `"label":"iMouse"`)
}
