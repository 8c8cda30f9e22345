package library

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/script"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/library/builtin"
)

// TestMain gives the tests a cache of their own.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "weft-library")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for _, name := range cacheVariables {
		_ = os.Setenv(name, home)
	}
	m.Run()
}

var cacheVariables = []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fixture is a library on disk. Its evaluator counts how many of that library's effects it loads.
type fixture struct {
	testing.TB
	dir       string
	evaluated atomic.Int64
}

func newFixture(t testing.TB, folders ...string) *fixture {
	f := &fixture{TB: t, dir: filepath.Join(t.TempDir(), "lib")}
	must(t, os.Mkdir(f.dir, 0o755))
	for _, folder := range folders {
		f.effect(folder, folder)
	}
	return f
}

func (f *fixture) eval(jobs []effects.Job) ([]effects.Loaded, error) {
	outcomes := make([]effects.Loaded, len(jobs))
	for i, job := range jobs {
		if path.Base(job.Definition) == effects.ComponentFile { // Reading one takes a package above this one.
			def := &effects.Definition{ID: job.ID(), Builtin: job.Builtin, Interface: &effects.Interface{}}
			absent := []effects.Input{{Path: "absent"}}
			outcomes[i] = effects.Loaded{ID: def.ID, Definition: def, Inputs: absent, Cacheable: true}
			continue
		}
		outcomes[i] = script.Load(job)
		if !job.Builtin {
			f.evaluated.Add(1)
		}
	}
	return outcomes, nil
}

func (f *fixture) path(file string) string { return filepath.Join(f.dir, filepath.FromSlash(file)) }

func (f *fixture) write(file, text string) {
	f.Helper()
	must(f, os.MkdirAll(filepath.Dir(f.path(file)), 0o755))
	must(f, os.WriteFile(f.path(file), []byte(text), 0o644))
}

func definition(name string) string {
	return fmt.Sprintf("export default { name: %q, passes: [{ program: 'main' }] }", name)
}

func (f *fixture) effect(folder, name string) {
	f.write(folder+"/wgsl/main.wgsl", "// first")
	f.write(folder+"/definition.js", definition(name))
}

func (f *fixture) open(dirs ...string) *Library {
	f.Helper()
	if dirs == nil {
		dirs = []string{f.dir}
	}
	l, err := Open(Locations(dirs...), f.eval)
	must(f, err)
	return l
}

// userEffects lists the effects that are not built in as "ID=name".
func userEffects(cat *effects.Catalog) string {
	var list []string
	for _, def := range cat.All() {
		if !def.Builtin {
			list = append(list, fmt.Sprintf("%s=%s", def.ID, def.Name))
		}
	}
	return strings.Join(list, " ")
}

func wantText(t testing.TB, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func wantPart(t testing.TB, got error, want string) {
	t.Helper()
	if got == nil || !strings.Contains(got.Error(), want) {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

// zipped returns the contents of a zip. Its arguments are pairs of a path and a text.
func zipped(t testing.TB, pairs ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(pairs); i += 2 {
		entry, err := archive.Create(pairs[i])
		must(t, err)
		_, err = entry.Write([]byte(pairs[i+1]))
		must(t, err)
	}
	must(t, archive.Close())
	return data.String()
}

func TestBuiltinsHaveNoFindings(t *testing.T) {
	l := newFixture(t).open()
	findings := slices.Clone(l.Findings())
	folders, err := fs.Glob(builtin.FS, "*/*")
	must(t, err)
	isCommon := func(folder string) bool { return strings.HasPrefix(folder, builtin.Common+"/") }
	folders = slices.DeleteFunc(folders, isCommon)
	for _, folder := range folders {
		def, ok := l.Catalog().Lookup(effects.ID(strings.Replace(folder, "/", ".", 1)))
		if !ok || !def.Builtin {
			t.Errorf("%s is not in the catalog under its folders' names", folder)
			continue
		}
		findings.Add(validate.Shaders(def)...)
	}
	if len(folders) == 0 || len(findings) > 0 {
		t.Errorf("%d effects have these findings:\n%v", len(folders), findings)
	}
}

func TestFinding(t *testing.T) {
	f := newFixture(t, "top", "a/b/looks/deep", "top/inner", ".git/x", "node_modules/y", "a/.hidden/z")
	f.write("shared/definition.json", `{"name": "Shared", "func": "shared"}`)
	f.write("shared/wgsl/main.wgsl", "")
	f.write("top/definition.json", `{"name": "Loses"}`)
	f.write("a/pack.ZIP", zipped(t,
		"sea/definition.json", `{"name": "sea"}`,
		"sea/wgsl/waves.wgsl", "",
		"__MACOSX/sea/definition.json", "",
	))
	f.write("flat.zip", zipped(t, "definition.js", definition("flat"), "wgsl/main.wgsl", ""))
	f.write("photos.zip", zipped(t, "cat.png", ""))

	l := f.open()
	const all = "looks.deep=a/b/looks/deep top.inner=top/inner " +
		"user.flat=flat user.sea=sea user.shared=Shared user.top=top"
	wantText(t, userEffects(l.Catalog()), all)
	wantText(t, l.Findings().Error(), "")
	some := f.open(f.path("shared"), f.path("flat.zip"))
	wantText(t, userEffects(some.Catalog()), "user.flat=flat user.shared=Shared")
	sea, _ := l.Catalog().Lookup("user.sea")
	wantText(t, sea.Programs["waves"].Source.File, f.path("a/pack.ZIP/sea/wgsl/waves.wgsl"))
}

func TestLaterLibrariesWin(t *testing.T) {
	f := newFixture(t, "one/looks/warm", "two/looks/warm")
	first := f.open().Catalog().All()[0]
	f.effect("two/"+strings.Replace(string(first.ID), ".", "/", 1), "mine")

	l := f.open(f.path("two"), f.path("one"))
	wantText(t, userEffects(l.Catalog()), string(first.ID)+"=mine looks.warm=one/looks/warm")
	origin, _ := l.Origin(first.ID)
	wantPart(t, origin.Warnings, string(first.ID)+" replaces the built-in effect of that name")
	wantText(t, l.Findings().Error(), origin.Warnings.Error())
	replaced := f.path("one/looks/warm/definition.js")
	wantPart(t, f.open().Findings(), "looks.warm replaces the effect of that name in "+replaced)
}

func TestAFaultSetsOnlyThatEffectAside(t *testing.T) {
	f := newFixture(t, "looks/fine", "looks/broken")
	f.write("looks/broken/definition.js", "export default {\n  name: ")
	t.Chdir(filepath.Dir(f.dir))
	l := f.open("lib")
	wantText(t, userEffects(l.Catalog()), "looks.fine=looks/fine")
	wantPart(t, l.Catalog().Faults("looks.broken"), "lib/looks/broken/definition.js:2:9: error")
	if got := l.Findings(); len(got) != 1 || got[0].Span.File != filepath.FromSlash("lib/looks/broken/definition.js") {
		t.Errorf("got %v", got)
	}
}

func TestUnusableLibraries(t *testing.T) {
	f := newFixture(t)
	f.write("notes.txt", "")
	f.write("damaged.zip", "PK")
	f.write("escapes.zip", zipped(t, "../definition.json", "{}"))
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "definition.json", UncompressedSize64: 1 << 30})
	must(t, errors.Join(err, archive.Close()))
	f.write("large.zip", bomb.String())

	for file, want := range map[string]string{
		"missing":     "",
		"notes.txt":   "not a folder or a zip",
		"damaged.zip": "zip: not a valid zip file",
		"escapes.zip": `its entry "../definition.json" lies outside it`,
		"large.zip":   "unzipped, it is larger than the limit of 256 MiB",
	} {
		_, err := Open(Locations(f.path(file)), f.eval)
		wantPart(t, err, "library "+f.path(file)+": "+want)
	}
	must(t, os.Symlink(newFixture(t, "fx").path("fx"), f.path("link")))
	if got := f.open().Findings(); len(got) != 4 || got.HasErrors() {
		t.Errorf("want a warning for each zip and the link, got:\n%v", got)
	}
}

func TestEvaluatorFailure(t *testing.T) {
	fail := func([]effects.Job) ([]effects.Loaded, error) { return nil, errors.New("no engine") }
	_, err := Open(Locations(newFixture(t, "fx").dir), fail)
	wantPart(t, err, "no engine")
}

func BenchmarkWarmOpen(b *testing.B) {
	f := newFixture(b)
	for i := range 200 {
		f.effect(fmt.Sprint("looks/fx", i), "Fx")
	}
	f.open()
	for b.Loop() {
		f.open()
	}
}
