package builtins

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// randomChain returns a chain of filters, mixers, feedback and particles. Its branches are at most that deep.
func randomChain(r *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	chain := pick("checker(scale: 3)", "colorRamp()", "sdfShape(speed: 1)")
	for range 1 + r.IntN(3) {
		if depth > 0 && r.IntN(2) == 0 {
			chain += ".blend(mode: difference, tex: " + pick("read(o0)", randomChain(r, depth-1)) + ")"
		}
		chain += pick(".negative(amount: 0.8)", ".levels(gamma: osc(sine))", ".trails()", ".transform(angle: 20)",
			".emitParticles(stateSize: x32).particleForces().drawPoints()")
	}
	return chain
}

// randomScene returns a chain that gives a 3D scene. Some of its branches start from the scene in o1.
func randomScene(r *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	chain := pick("primitive3d(detail: 3)", "checker(scale: 3).screen3d()", "read(o1)", "read(o1)")
	for range 1 + r.IntN(3) {
		if depth > 0 && r.IntN(2) == 0 {
			chain += ".merge3d(third: " + randomScene(r, depth-1) + ")"
		}
		chain += pick(".transform3d(move: [0.5, 0.2, 0], turn: [0, 30, 0])", ".material3d(colorMap: colorRamp())",
			".light3d(color: #f80)", ".camera3d(tilt: 40)")
	}
	return chain
}

func TestNestedGraphsDrawThePicturesOfTheirFlatForms(t *testing.T) {
	newFixture(t).checkNested(func(r *rand.Rand) string { return randomChain(r, 2) })
}

func TestNestedScenesDrawThePicturesOfTheirFlatForms(t *testing.T) {
	newFixture(t).checkNested(func(r *rand.Rand) string {
		return "primitive3d(shape: box, detail: 1).write(o1)\n" + randomScene(r, 1)
	})
}

// checkNested puts parts of random graphs in components, and compares the pictures through a save, the DSL and undo.
func (f fixture) checkNested(chain func(*rand.Rand) string) {
	const frame = 3
	t := f.t
	for seed := range uint64(6) {
		r := rand.New(rand.NewPCG(seed, 17))
		original := f.document(chain(r), 24, 16)
		want := f.Play(original, frame)
		passes := f.Plan.PassCount()

		history := graph.NewHistory(original)
		graphtest.Nest(r, history, f.Catalog, 12)
		nested := history.Document()
		data, err := store.Marshal("", nested)
		if err != nil || len(nested.UsedComponents(f.Catalog)) == 0 {
			t.Fatalf("seed %d gives the components %v, and the error %v", seed, nested.ComponentIDs(), err)
		}
		saved, _ := store.Unmarshal("", data)
		text, _ := dsl.Export(nested, f.Catalog)
		history.Undo()
		for name, doc := range map[string]*graph.Document{
			"saved":  saved,
			"DSL":    enginetest.Import(t, f.Catalog, text, original.Width, original.Height),
			"undone": history.Document(),
		} {
			if got := f.Play(doc, frame); !slices.Equal(got.Pix, want.Pix) || f.Plan.PassCount() != passes {
				t.Fatalf("seed %d: the %s form draws another picture, or has other passes:\n%s", seed, name, text)
			}
		}
	}
}

func TestEachUseHasItsOwnState(t *testing.T) {
	f := newFixture(t)
	const chain = "sdfShape(speed: 2).ECHO.blend(mode: difference, tex: checker(scale: 3).ECHO)"
	const component = `@component(id: "user.echoes") { search filter, io input(name: "in").trails().write(o0) }`
	flat := f.draw(strings.ReplaceAll(chain, "ECHO", "trails()"), 24, 16, 3)
	if _, most := flat.diff(f.draw(component+strings.ReplaceAll(chain, "ECHO", "echoes()"), 24, 16, 3)); most > 0 {
		t.Errorf("two uses differ from two nodes by up to %v", most)
	}
}

func TestBuiltinComponents(t *testing.T) {
	count := 0
	for _, def := range builtins(newFixture(t).Catalog) {
		example, ok := graph.ExampleOf(def)
		if !ok {
			continue
		}
		count++
		t.Run(def.ID.Func(), func(t *testing.T) {
			f := newFixture(t)
			f.checkControlsReachEffects(example, def)
			doc := enginetest.Import(t, f.Catalog, dsl.Example(def, f.Catalog), 64, 36)
			use := graph.NodeID(def.ID.Func() + "1")
			without, _ := graph.SetBypass{Nodes: []graph.NodeID{use}, Bypass: true}.Apply(doc)
			if _, most := (testImage{f.Play(without, 3)}).diff(testImage{f.Play(doc, 3)}); most < 10 {
				t.Errorf("it changes its example by at most %v", most)
			}
		})
	}
	if count < 10 {
		t.Errorf("only %d components have examples", count)
	}
}

// checkControlsReachEffects checks that a component holds nothing that its effects have no place for, and that each of
// its controls is read by one of them.
func (f fixture) checkControlsReachEffects(example *graph.Document, def *effects.Definition) {
	owned, _ := example.ComponentProject(f.Catalog, def.ID)
	if _, findings := store.Reconcile(owned, f.Catalog); len(findings) > 0 {
		f.t.Error(findings)
	}
	read := map[string]bool{}
	for _, n := range owned.Components[def.ID].Body.Nodes {
		for _, driver := range n.Drivers {
			for _, r := range expr.References(driver) {
				read[r.Name] = true
			}
		}
	}
	for _, p := range def.Params {
		if !p.IsPort() && !read[p.Name] {
			f.t.Errorf("nothing reads %s", p.Name)
		}
	}
}
