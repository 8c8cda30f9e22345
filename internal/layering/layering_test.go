// Package layering holds the test that keeps the project's imports running one way.
package layering

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/weft/weft/"

// layers lists the top-level folders. Each may import only those after it.
var layers = []string{"app", "ui", "runtime", "graph", "library", "effects", "shaders", "assets", "docs", "internal"}

// soleImporters gives, for each of these libraries, the only folder that may import it.
var soleImporters = map[string]string{
	"gioui.org/app":                "app",
	"gioui.org/widget":             "ui",
	"github.com/cogentcore/webgpu": "runtime/gpu",
	"github.com/fsnotify/fsnotify": "library",
	"github.com/dop251/goja":       "effects/script",
	"github.com/evanw/esbuild":     "effects/script",
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func layer(dir string) int {
	return slices.IndexFunc(layers, func(l string) bool { return within(dir, l) })
}

// violation says why a file in dir may not import that package. It returns "" if the import is allowed.
func violation(dir, imported string) string {
	for library, importer := range soleImporters {
		if within(imported, library) && !within(dir, importer) {
			return "only " + importer + " may import it"
		}
	}
	if own, ok := strings.CutPrefix(imported, module); ok && layer(own) < layer(dir) {
		return "it is in a higher layer"
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	root := os.DirFS("../..")
	files := 0
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		if layer(name) < 0 {
			t.Errorf("%s is in none of the layers", name)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if why := violation(path.Dir(name), imported); why != "" {
				t.Errorf("%s imports %s, but %s", name, imported, why)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestViolationsAreFound(t *testing.T) {
	for _, tt := range []struct {
		dir, imported string
		allowed       bool
	}{
		{"graph/dsl", module + "effects", true},
		{"graph/dsl", module + "runtime/plan", false},
		{"internal/diag", module + "shaders", false},
		{"runtime/gpu", "github.com/cogentcore/webgpu/wgpu", true},
		{"runtime/engine", "github.com/cogentcore/webgpu/wgpu", false},
	} {
		if why := violation(tt.dir, tt.imported); (why == "") != tt.allowed {
			t.Errorf("%s importing %s: got %q, want allowed = %v", tt.dir, tt.imported, why, tt.allowed)
		}
	}
}
