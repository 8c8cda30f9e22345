package enginetest

import (
	_ "embed" // for go:embed
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

//go:embed effects.txtar
var standard string

// definitionFormat wraps the fields of a definition. It takes the effect's name and the fields, which start on line 2.
const definitionFormat = "import { Effect } from '../runtime/effect.js'; " +
	"export default new Effect({ name: %q, namespace: 'user', func: %[1]q,\n%s})\n"

// Library writes a folder of effects in the user namespace and returns its path. It has those of
// effects.txtar and those of extra, an archive in the same form:
//
//   - NAME.js holds the fields of a definition, apart from its names. They start on line 2 of the file.
//   - NAME/PROGRAM.wgsl is a shader. If it has no entry point, the lines from the first that does not
//     start a declaration are the body of a fragment function whose position is `at`. Lines keep their numbers.
//   - Any other file is written as it is.
func Library(t testing.TB, extra string) string {
	t.Helper()
	dir := t.TempDir()
	Write(t, dir, standard+extra)
	return dir
}

// Write adds the effects of an archive to a library, replacing any files of the same names.
func Write(t testing.TB, library, archive string) {
	t.Helper()
	for _, f := range txtar.Parse([]byte(archive)).Files {
		name, text := f.Name, string(f.Data)
		if effect, ok := strings.CutSuffix(name, ".js"); ok && !strings.Contains(name, "/") {
			name = effect + "/definition.js"
			text = fmt.Sprintf(definitionFormat, effect, text)
		} else if path.Ext(name) == ".wgsl" {
			name = path.Join(path.Dir(name), "wgsl", path.Base(name))
			text = withEntryPoint(text)
		}
		file := filepath.Join(library, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func withEntryPoint(shader string) string {
	if strings.Contains(shader, "@fragment") || strings.Contains(shader, "@compute") {
		return shader
	}
	declarations := 0
	for line := range strings.Lines(shader) {
		if !strings.HasPrefix(line, "@group") && !strings.HasPrefix(line, "struct") {
			break
		}
		declarations += len(line)
	}
	const entryPoint = "@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { "
	return shader[:declarations] + entryPoint + shader[declarations:] + "}\n"
}

// Main runs a package's tests with a cache and settings of their own, so that they neither see nor
// change the user's. It returns the exit status.
func Main(m *testing.M) int {
	home, err := os.MkdirTemp("", "weft-test")
	if err != nil {
		fmt.Println(err)
		return 1
	}
	defer os.RemoveAll(home)
	variables := []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "AppData", "LocalAppData"}
	for _, name := range variables {
		os.Setenv(name, home)
	}
	return m.Run()
}
