package export

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/cachedir"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

func TestACachedPlanIsTheOneThatTuningWouldMake(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	dir := enginetest.Library(t, "")
	cat := enginetest.Catalog(t, dir)
	enginetest.Write(t, dir, "-- ramp/main.wgsl --\nreturn at.yxyx;\n")
	type input struct {
		catalog *effects.Catalog
		program string
		width   int
		traits  plan.Traits
	}
	const usual = `ramp().gain(amount: 0.5).trails().gain() //weft: @set(amount: expr("seconds"))`
	inputs := []input{
		{cat, usual, 8, plan.Traits{}},
		{cat, usual, 9, plan.Traits{}},
		{cat, usual, 8, plan.Traits{Compute: true}},
		{cat, strings.Replace(usual, "0.5", "0.6", 1), 8, plan.Traits{}},
		{enginetest.Catalog(t, dir), usual, 8, plan.Traits{}},
	}
	check := func(stage string, adjust func(*plan.Plan)) {
		for i, in := range inputs {
			doc := enginetest.Import(t, in.catalog, "search user, filter\n"+in.program+"\n.write(o0)", in.width, 8)
			opts := plan.Options{Tune: &plan.Tuning{}, Traits: in.traits}
			want, _ := Compile(new(plan.Planner), doc, in.catalog, "", opts)
			adjust(want)
			planning := Planning{doc: doc, cat: in.catalog, opts: PlanOptions{Options: opts}}
			got, findings := planning.compile()
			if findings.HasErrors() || !bytes.Equal(encoded(t, got), encoded(t, want)) {
				t.Fatalf("%s, input %d gives\n%v%v\nwant\n%v", stage, i, got, findings, want)
			}
		}
	}
	asItIs := func(*plan.Plan) {}
	check("with an empty cache", asItIs)
	cache, _ := os.UserCacheDir() // Its variable has just been set.
	files, _ := filepath.Glob(filepath.Join(cache, "weft", "plans", "*"))

	// The mark shows that a plan has come from its file.
	mark := func(p *plan.Plan) { p.Passes[0].Name = "cached" }
	for _, file := range files {
		cached, _ := cachedir.Load[plan.Plan](file)
		mark(&cached)
		cachedir.Save(file, cached, cachedir.Limits{})
	}
	check("with a full cache", mark)

	for _, file := range files {
		if err := os.Truncate(file, 1000); err != nil {
			t.Fatal(err)
		}
	}
	check("with damaged files", asItIs)
}

func encoded(t *testing.T, p *plan.Plan) []byte {
	t.Helper()
	digest := sha256.New()
	if err := gob.NewEncoder(digest).Encode(withoutMaps(*p, digest)); err != nil {
		t.Fatal(err)
	}
	return digest.Sum(nil)
}
