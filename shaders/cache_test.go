package shaders

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/shaders/ir"
)

// parseAfresh returns a module that is not in the cache.
func parseAfresh(tb testing.TB, src Source) *Module {
	tb.Helper()
	m := &Module{source: src}
	if diags := m.parse(); diags != nil {
		tb.Fatal(diags)
	}
	return m
}

// parseOthers pushes every module out of the list of recent ones, and collects those that nothing else holds.
func parseOthers() {
	for i := range keptModules {
		modules.get(Source{File: fmt.Sprint("other", i)})
	}
	runtime.GC()
}

func TestASourceIsParsedCheckedAndBuiltOnce(t *testing.T) {
	const text = `@compute @workgroup_size(1) fn first() {} @compute @workgroup_size(SIZE) fn second() {}`
	options := func(entry string, size float64) Options {
		return Options{EntryPoint: entry, Defines: []Define{{Name: "SIZE", Type: I32, Value: size}}}
	}
	m, _ := Parse(Source{File: "once.wgsl", Text: text})
	program, _ := m.Build(options("first", 2))
	parseOthers()
	again, _ := Parse(Source{File: "once.wgsl", Text: strings.Clone(text)})
	if again != m {
		t.Fatal("an equal source was parsed again")
	}
	if second, _ := m.Build(options("first", 2)); second != program {
		t.Error("equal options were built again")
	}
	if other, diags := m.Build(options("second", 2)); other == nil {
		t.Fatal(diags)
	}
	if n := len(m.checks.entries); n != 1 {
		t.Errorf("two entry points were checked %d times", n)
	}
	if other, _ := m.Build(options("second", 4)); other.Workgroup[0] != 4 {
		t.Errorf("another define gave the workgroup size %v", other.Workgroup)
	}
}

func TestAModuleThatNothingHoldsIsCollected(t *testing.T) {
	m, _ := Parse(Source{File: "dropped.wgsl", Text: fragment("", "")})
	if p, diags := m.Build(Options{}); p == nil {
		t.Fatal(diags)
	}
	dropped := weak.Make(m)
	parseOthers()
	if dropped.Value() != nil {
		t.Error("the cache keeps the module alive")
	}
}

func TestAChangeToAnIncludedFileIsSeen(t *testing.T) {
	for _, gain := range []string{"2f", "3f", "2f"} {
		m, _ := Parse(Source{
			File: "main.wgsl", Text: "#include \"gain.wgsl\"\n" + fragment("", "x *= GAIN;"),
			Included: []File{{"gain.wgsl", "const GAIN = " + gain + ";"}},
		})
		if p, _ := m.Build(Options{}); !strings.Contains(p.Code, "x *= "+gain) {
			t.Errorf("with a gain of %s, the code is:\n%s", gain, p.Code)
		}
	}
}

// Programs for different options start from one checked module, which none of them may change.
func TestBuildsDoNotAffectEachOther(t *testing.T) {
	variants := []Options{{Jitter: true}, {InvertAlpha: true}, {}}
	for _, path := range samples(t) {
		shared := parseAfresh(t, Source{File: "fx.wgsl", Text: readFile(t, path)})
		before := ir.Print(shared.check(Options{}).module).Code
		var group sync.WaitGroup
		for _, opts := range variants {
			fresh := parseAfresh(t, shared.source)
			group.Go(func() {
				want, _ := fresh.Build(opts)
				got, _ := shared.Build(opts)
				if diff := cmp.Diff(want, got, withoutIR); diff != "" {
					t.Errorf("%s with %+v (-want +got):\n%s", path, opts, diff)
				}
			})
		}
		group.Wait()
		if diff := cmp.Diff(before, ir.Print(shared.check(Options{}).module).Code); diff != "" {
			t.Errorf("building changed the checked module of %s:\n%s", path, diff)
		}
	}
}
