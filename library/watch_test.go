package library

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/weft/weft/effects"
)

// watched is a fixture that is being watched, with every catalog that has been announced.
type watched struct {
	*fixture
	library *Library
	mu      sync.Mutex
	seen    []*effects.Catalog
	updated chan struct{}
}

func watch(f *fixture, dirs ...string) *watched { return watchOpened(f, f.open(dirs...)) }

func watchOpened(f *fixture, l *Library) *watched {
	w := &watched{fixture: f, library: l, updated: make(chan struct{}, 1)}
	stop, err := l.Watch(func(cat *effects.Catalog) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.seen = append(w.seen, cat)
		select {
		case w.updated <- struct{}{}:
		default:
		}
	})
	must(f, err)
	f.Cleanup(stop)
	return w
}

func (w *watched) catalogs() []*effects.Catalog {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.seen)
}

// await waits until show returns want for the latest catalog.
func (w *watched) await(show func(*effects.Catalog) string, want string) *effects.Catalog {
	w.Helper()
	got := "no catalog"
	deadline := time.After(20 * time.Second)
	for {
		if seen := w.catalogs(); len(seen) > 0 {
			latest := seen[len(seen)-1]
			got = show(latest)
			if got == want {
				return latest
			}
		}
		select {
		case <-w.updated:
		case <-deadline:
			w.Fatalf("got  %s\nwant %s", got, want)
		}
	}
}

func shaderOf(id effects.ID) func(*effects.Catalog) string {
	return func(cat *effects.Catalog) string {
		if def, ok := cat.Lookup(id); ok {
			return def.Programs["main"].Source.Text
		}
		return "no such effect"
	}
}

var waysToSave = map[string]func(f *fixture, file, text string){
	"overwrite": (*fixture).write,
	"rename over it": func(f *fixture, file, text string) {
		f.write(file+".tmp", text)
		must(f, os.Rename(f.path(file+".tmp"), f.path(file)))
	},
	"rename away, then create": func(f *fixture, file, text string) {
		must(f, os.Rename(f.path(file), f.path(file+"~")))
		time.Sleep(4 * debounceDelay)
		f.write(file, text)
		must(f, os.Remove(f.path(file+"~")))
	},
	"truncate, then write": func(f *fixture, file, text string) {
		f.write(file, "")
		time.Sleep(4 * debounceDelay)
		f.write(file, text)
	},
}

func TestEverySaveShows(t *testing.T) {
	for name, save := range waysToSave {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := watch(newFixture(t, "a", "b"))
			untouched, _ := w.library.Catalog().Lookup("user.b")
			for i := range 5 {
				save(w.fixture, "a/wgsl/main.wgsl", fmt.Sprint("// ", i))
				w.await(shaderOf("user.a"), fmt.Sprint("// ", i))
				save(w.fixture, "a/definition.js", definition(fmt.Sprint("v", i)))
				w.await(userEffects, fmt.Sprintf("user.a=v%d user.b=b", i))
			}
			if now, _ := w.library.Catalog().Lookup("user.b"); now != untouched {
				t.Error("an untouched effect has a new definition")
			}
		})
	}
}

func TestOnlyRealChangesAreAnnounced(t *testing.T) {
	w := watch(newFixture(t, "a", "b"))
	w.evaluated.Store(0)
	ignored := []string{"a/wgsl/.main.wgsl.swp", "a/wgsl/main.wgsl~", "a/#definition.js#", "a/4913", "../beside"}
	for _, file := range ignored {
		w.write(file, "junk")
	}
	for _, file := range []string{"a/wgsl/main.wgsl", "a/definition.js"} {
		text, err := os.ReadFile(w.path(file))
		must(t, err)
		waysToSave["rename over it"](w.fixture, file, string(text))
	}
	waysToSave["rename over it"](w.fixture, "b/wgsl/main.wgsl", "// last")
	w.await(shaderOf("user.b"), "// last")
	if announced, evaluated := len(w.catalogs()), w.evaluated.Load(); announced != 1 || evaluated != 0 {
		t.Errorf("%d catalogs were announced and %d effects evaluated", announced, evaluated)
	}
}

func TestStormOfSavesEndsOnTheLast(t *testing.T) {
	w := watch(newFixture(t, "a"))
	for i := range 30 {
		w.write("a/definition.js", []string{"", "export default {", definition(fmt.Sprint("v", i))}[i%3])
		time.Sleep(time.Duration(i%4) * debounceDelay)
	}
	last := w.await(userEffects, "user.a=v29")
	for _, cat := range w.catalogs() {
		if _, ok := cat.Lookup("user.a"); !ok {
			t.Fatal("the effect left the catalog")
		}
	}
	wantText(t, last.Faults("user.a").Error(), "")
}

func TestLastGoodVersionStays(t *testing.T) {
	f := newFixture(t, "a")
	good := "export default { namespace: 'filter', func: 'warm', name: 'Warm', passes: [{ program: 'main' }] }"
	f.write("a/definition.js", good)
	w := watch(f)
	before, _ := w.library.Catalog().Lookup("filter.warm")
	faults := func(cat *effects.Catalog) string { return fmt.Sprint(len(cat.Faults("filter.warm"))) }

	w.write("a/definition.js", "\r\n\r\nexport default }")
	broken := w.await(faults, "1")
	wantPart(t, w.library.Findings(), w.path("a/definition.js")+":3:16: error")
	w.write("a/definition.js", good)
	for _, cat := range []*effects.Catalog{broken, w.await(faults, "0")} {
		if def, _ := cat.Lookup("filter.warm"); def != before {
			t.Error("the last good version was lost")
		}
	}
	wantText(t, w.library.Findings().Error(), "")
}

func TestImportsHelpAndLinksAreWatched(t *testing.T) {
	f := newFixture(t, "a")
	f.write(".parts/name.js", "export default 'one'")
	f.write("a/definition.js", `import name from '../.parts/name.js'
export default { name, passes: [{ program: 'main' }] }`)
	must(t, os.Rename(f.path("a/wgsl/main.wgsl"), f.path("real.wgsl")))
	must(t, os.Symlink("../../real.wgsl", f.path("a/wgsl/main.wgsl")))
	w := watch(f)
	help := func(cat *effects.Catalog) string {
		def, _ := cat.Lookup("user.a")
		return def.Help
	}
	for _, text := range []string{"two", "three"} {
		w.write(".parts/name.js", "export default '"+text+"'")
		w.await(userEffects, "user.a="+text)
		w.write("a/help.md", text)
		w.await(help, text)
		w.write("real.wgsl", text)
		w.await(shaderOf("user.a"), text)
	}
}

func TestFoldersComeMoveAndGo(t *testing.T) {
	t.Parallel()
	w := watch(newFixture(t))
	w.write("new/looks/a/definition.js", definition("a"))
	w.await(func(cat *effects.Catalog) string { return fmt.Sprint(len(cat.Faults("looks.a"))) }, "1")
	w.write("new/looks/a/wgsl/main.wgsl", "// late")
	w.await(userEffects, "looks.a=a")

	must(t, os.Rename(w.path("new/looks"), w.path("moved")))
	w.await(userEffects, "moved.a=a")
	w.write("moved/a/wgsl/main.wgsl", "// moved")
	w.await(shaderOf("moved.a"), "// moved")

	w.write("pack.zip", zipped(t, "definition.js", definition("z"), "wgsl/main.wgsl", ""))
	w.await(userEffects, "moved.a=a user.pack=z")
	must(t, os.RemoveAll(w.path("moved")))
	w.await(userEffects, "user.pack=z")

	must(t, os.RemoveAll(w.dir))
	w.await(userEffects, "")
	w.effect("back", "back")
	w.await(userEffects, "user.back=back")
	w.write("back/wgsl/main.wgsl", "// again")
	w.await(shaderOf("user.back"), "// again")
}

func TestZipAsTheLibraryIsWatched(t *testing.T) {
	f := newFixture(t)
	pack := func(name string) string { return zipped(t, "definition.js", definition(name), "wgsl/main.wgsl", "") }
	f.write("pack.zip", pack("one"))
	w := watch(f, f.path("pack.zip"))
	for name, save := range waysToSave {
		save(f, "pack.zip", pack(name))
		w.await(userEffects, "user.pack="+name)
	}
}

func TestChangeBeforeTheWatchIsSeen(t *testing.T) {
	f := newFixture(t, "a")
	l := f.open()
	f.effect("b", "b")
	f.write("a/definition.js", definition("new"))
	watchOpened(f, l).await(userEffects, "user.a=new user.b=b")
}

func BenchmarkShaderReload(b *testing.B) {
	f := newFixture(b)
	for i := range 2000 {
		f.effect(fmt.Sprint("looks/fx", i), "Fx")
	}
	w := watch(f)
	save := func(text string) {
		w.write("looks/fx7/wgsl/main.wgsl", text)
		w.await(shaderOf("looks.fx7"), text)
	}
	save("// warm")
	for i := 0; b.Loop(); i++ {
		save(fmt.Sprint("// ", i))
	}
}

func TestWatchFilesSeesAFrameAddedToASequence(t *testing.T) {
	f := newFixture(t)
	f.write("frames/f01.png", "first")
	changes := make(chan struct{}, 100)
	stop, err := WatchFiles([]string{f.path("frames/f%02d.png")}, func() { changes <- struct{}{} })
	must(t, err)
	defer stop()
	f.write("frames/f02.png", "second")
	select {
	case <-changes:
	case <-time.After(time.Minute):
		t.Error("the new frame was not seen")
	}
}
