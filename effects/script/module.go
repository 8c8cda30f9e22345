package script

import (
	"encoding/base64"
	"errors"
	"reflect"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/go-sourcemap/sourcemap"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/pathtext"
)

const (
	bundleName = "bundle"
	mapComment = "//# sourceMappingURL=data:application/json;base64,"
)

// module is a parsed bundle, with the source map that leads back to the author's files.
type module struct {
	tree        *ast.Program
	sourceMap   *sourcemap.Consumer // It is nil for a bundle that has no code.
	defaultSpan diag.Span           // The span to report when no better one is known.
}

// parse reads what bundle wrote.
func parse(code string, defaultSpan diag.Span) (*module, diag.List) {
	m := &module{defaultSpan: defaultSpan}
	if at := strings.LastIndex(code, mapComment); at >= 0 {
		data, _ := base64.StdEncoding.DecodeString(code[at+len(mapComment):])
		m.sourceMap, _ = sourcemap.Parse("", data)
		code = code[:at]
	}
	var err error
	m.tree, err = parser.ParseFile(nil, bundleName, code, 0, parser.WithDisableSourceMaps)
	if list, ok := errors.AsType[parser.ErrorList](err); ok {
		at := m.spanOr(list[0].File.Position(list[0].Offset), defaultSpan)
		return nil, diag.List{diag.Errorf(at, "syntax", "%s", list[0].Message)}
	}
	if err != nil {
		return nil, diag.List{diag.Errorf(defaultSpan, "syntax", "%v", err)}
	}
	return m, nil
}

func (m *module) compile() (*goja.Program, diag.List) {
	program, err := goja.CompileAST(m.tree, true)
	if syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
		at := m.spanOr(m.tree.File.Position(syntax.Offset), m.defaultSpan)
		return nil, diag.List{diag.Errorf(at, "syntax", "%s", syntax.Message)}
	}
	if err != nil {
		return nil, diag.List{diag.Errorf(m.defaultSpan, "syntax", "%v", err)}
	}
	return program, nil
}

// spanOr returns the place in the author's files of a place in the bundle, or else fallback.
func (m *module) spanOr(at file.Position, fallback diag.Span) diag.Span {
	if m.sourceMap == nil || at.Filename != bundleName {
		return fallback
	}
	source, _, line, col, _ := m.sourceMap.Source(at.Line, at.Column-1)
	name, ok := strings.CutPrefix(source, authorSpace+":")
	if !ok {
		return fallback
	}
	name, _, _ = strings.Cut(name, " with {") // The bundler appends the attributes of an import.
	return diag.Span{File: pathtext.Decode(name), Line: line, Col: col + 1}
}

// spanAt is spanOr for a place in the syntax tree. The zero Idx is no place.
func (m *module) spanAt(at file.Idx, fallback diag.Span) diag.Span {
	if at == 0 {
		return fallback
	}
	return m.spanOr(m.tree.File.Position(int(at)-m.tree.File.Base()), fallback)
}

// innermost returns the author's place that is nearest to the top of a call stack.
func (m *module) innermost(stack []goja.StackFrame) diag.Span {
	for _, frame := range stack {
		if at := m.spanOr(frame.Position(), diag.Span{}); at.File != "" {
			return at
		}
	}
	return m.defaultSpan
}

// member returns where the author last defines a method or a property of that name.
func (m *module) member(name string) diag.Span {
	at := m.defaultSpan
	rewrite(reflect.ValueOf(m.tree), func(node ast.Node) ast.Node {
		var key ast.Expression
		switch node := node.(type) {
		case *ast.MethodDefinition:
			key = node.Key
		case *ast.PropertyKeyed:
			key = node.Key
		}
		if keyName(key) == name {
			at = m.spanAt(key.Idx0(), at)
		}
		return node
	})
	return at
}
