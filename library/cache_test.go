package library

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// reopen opens the library, and checks how many of its effects had to be evaluated.
func (f *fixture) reopen(evaluations int64) *effects.Catalog {
	f.Helper()
	f.evaluated.Store(0)
	cat := f.open().Catalog()
	if got := f.evaluated.Load(); got != evaluations {
		f.Errorf("%d effects were evaluated, want %d", got, evaluations)
	}
	return cat
}

func (f *fixture) cacheFile() string {
	s, err := diskSource(Location{Dir: f.dir})
	must(f, err)
	return cacheFor(s).file
}

func TestWarmOpenNeedsNoEvaluator(t *testing.T) {
	f := newFixture(t, "a", "b")
	f.write("b/definition.js", "broken(")
	cold := f.open()
	refuse := func([]effects.Job) ([]effects.Loaded, error) { return nil, errors.New("called") }
	warm, err := Open(Locations(f.dir), refuse)
	must(t, err)
	if !reflect.DeepEqual(cold.Catalog(), warm.Catalog()) || !reflect.DeepEqual(cold.Findings(), warm.Findings()) {
		t.Error("the cache changes the catalog or the findings")
	}
}

func TestCacheFollowsContent(t *testing.T) {
	f := newFixture(t, "a", "b")
	f.write("name.js", "export default 'one'")
	f.write("a/definition.js", "import name from '../name.js'\nexport default { name, passes: [{ program: 'main' }] }")
	f.reopen(2)

	before, err := os.Stat(f.path("name.js"))
	must(t, err)
	f.write("name.js", "export default 'two'")
	must(t, os.Chtimes(f.path("name.js"), before.ModTime(), before.ModTime()))
	wantText(t, userEffects(f.reopen(1)), "user.a=two user.b=b")

	f.write("b/wgsl/main.wgsl", "// other")
	f.write("b/definition.js", definition("b"))
	b, _ := f.reopen(0).Lookup("user.b")
	wantText(t, b.Programs["main"].Source.Text, "// other")

	f.write("b/help.md", "new help")
	b, _ = f.reopen(1).Lookup("user.b")
	wantText(t, b.Help, "new help")

	must(t, os.Remove(f.path("b/wgsl/main.wgsl")))
	wantText(t, userEffects(f.reopen(1)), "user.a=two")
	f.write("b/wgsl/main.wgsl", "")
	wantText(t, userEffects(f.reopen(1)), "user.a=two user.b=b")
}

func TestCacheBelongsToOneBuild(t *testing.T) {
	f := newFixture(t, "a")
	f.reopen(1)
	defer func(original func() string) { buildID = original }(buildID)
	buildID = func() string { return "another" }
	f.reopen(1)
}

func TestOutcomeOfADeadEvaluatorIsNotKept(t *testing.T) {
	f := newFixture(t, "a")
	f.open(t.TempDir()) // This puts the built-in effects into the cache.
	l, err := Open(Locations(f.dir), func(jobs []effects.Job) ([]effects.Loaded, error) {
		fault := diag.Errorf(diag.Span{File: jobs[0].File()}, "killed", "it died")
		return []effects.Loaded{{Diagnostics: diag.List{fault}}}, nil
	})
	must(t, err)
	wantPart(t, l.Catalog().Faults("user.a"), "it died")
	wantText(t, userEffects(f.reopen(1)), "user.a=a")
}

func TestDamagedCache(t *testing.T) {
	f := newFixture(t, "a")
	f.reopen(1)
	data, err := os.ReadFile(f.cacheFile())
	must(t, err)
	data[len(data)/2] ^= 1
	for _, damaged := range [][]byte{data, data[:len(data)/2], nil} {
		must(t, os.WriteFile(f.cacheFile(), damaged, 0o600))
		wantText(t, userEffects(f.reopen(1)), "user.a=a")
		f.reopen(0)
	}
}

func TestCacheThatCannotBeWritten(t *testing.T) {
	f := newFixture(t, "a")
	for _, name := range cacheVariables {
		t.Setenv(name, f.path("a/definition.js"))
	}
	f.reopen(1)
	wantText(t, userEffects(f.reopen(1)), "user.a=a")
}

func TestConcurrentOpens(t *testing.T) {
	f := newFixture(t, "a", "b")
	var group sync.WaitGroup
	for range 6 {
		group.Go(func() { wantText(t, userEffects(f.open().Catalog()), "user.a=a user.b=b") })
	}
	group.Wait()
}

func TestCacheIsBounded(t *testing.T) {
	f := newFixture(t, "a")
	dir := filepath.Dir(f.cacheFile())
	must(t, os.MkdirAll(dir, 0o700))
	for i := range 2 * maxCacheFiles {
		must(t, os.WriteFile(filepath.Join(dir, fmt.Sprint("old", i)), nil, 0o600))
	}
	f.open()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > maxCacheFiles {
		t.Errorf("%d files are left, %v", len(entries), err)
	}
}
