package shaders

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/shaders/ir"
)

// parseOthers pushes every module out of the list of recent ones, and collects those that nothing else holds.
func parseOthers() {
	for i := range keptModules {
		Parse(Source{File: fmt.Sprint("other", i)})
	}
	runtime.GC()
}

func TestASourceIsParsedCheckedAndBuiltOnce(t *testing.T) {
	const text = `@compute @workgroup_size(1) fn first() {} @compute @workgroup_size(SIZE) fn second() {}`
	options := func(entry string, size float64) Options {
		return Options{EntryPoint: entry, Defines: []Define{{"SIZE", I32, size}}}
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
	m.Build(options("second", 2))
	if n := len(m.checks.entries); n != 1 {
		t.Errorf("two entry points were checked %d times", n)
	}
	if other, _ := m.Build(options("second", 4)); other.Workgroup[0] != 4 {
		t.Errorf("another define gave the workgroup size %v", other.Workgroup)
	}
}

func TestAModuleThatNothingHoldsIsCollected(t *testing.T) {
	m, _ := Parse(Source{File: "dropped.wgsl", Text: fragment("", "")})
	m.Build(Options{})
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
		shared := &Module{source: Source{File: "fx.wgsl", Text: readFile(t, path)}}
		shared.parse()
		before := ir.Print(shared.check(Options{}).module).Code
		var group sync.WaitGroup
		for opts := range slices.Values(variants) {
			group.Go(func() {
				fresh := &Module{source: shared.source}
				fresh.parse()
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
