package plan_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/txtar"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

var update = flag.Bool("update", false, "rewrite the plans in testdata")

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

func catalog(t testing.TB) *effects.Catalog {
	t.Helper()
	return enginetest.Catalog(t, enginetest.Library(t, ""))
}

func document(t testing.TB, cat *effects.Catalog, chains string) *graph.Document {
	t.Helper()
	return enginetest.Import(t, cat, "search user\n"+chains, 64, 32)
}

// compile plans a document with a new Planner.
func compile(doc *graph.Document, cat *effects.Catalog, opts plan.Options) (*plan.Plan, diag.List) {
	var planner plan.Planner
	return planner.Compile(doc, cat, opts)
}

// rewired returns doc with a node that has only a main input, which comes from source. It makes no checks.
func rewired(doc *graph.Document, id, source graph.NodeID) *graph.Document {
	return altered(doc, id, func(n *graph.Node) { n.Inputs = map[string]graph.Wire{effects.MainPort: {From: source}} })
}

// altered returns doc with a copy of one node changed, as a file edited by hand may be.
func altered(doc *graph.Document, id graph.NodeID, change func(*graph.Node)) *graph.Document {
	n := *doc.Nodes[id]
	change(&n)
	copied := *doc
	copied.Nodes = maps.Clone(doc.Nodes)
	copied.Nodes[id] = &n
	return &copied
}

// Each archive's comment is a program, and each of its files is the plan with the options that it names.
func TestPlans(t *testing.T) {
	cat := catalog(t)
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			doc := document(t, cat, string(archive.Comment))
			for i, file := range archive.Files {
				opts := map[string]plan.Options{
					"general":    {},
					"tuned":      {Tune: &plan.Tuning{}},
					"compute":    {Tune: &plan.Tuning{}, Traits: plan.Traits{Compute: true}},
					"thumbnails": {Tune: &plan.Tuning{}, Watch: doc.IDs()},
				}[file.Name]
				p, findings := compile(doc, cat, opts)
				if findings != nil {
					t.Fatal(findings)
				}
				if *update {
					archive.Files[i].Data = []byte(p.String())
				}
				if diff := cmp.Diff(string(archive.Files[i].Data), p.String()); diff != "" {
					t.Errorf("%s plan (-want +got):\n%s", file.Name, diff)
				}
				again, _ := compile(doc, cat, opts)
				if diff := cmp.Diff(p, again, cmpopts.IgnoreUnexported(shaders.Program{})); diff != "" {
					t.Errorf("a second %s plan differs:\n%s", file.Name, diff)
				}
			}
			if *update {
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func TestAHardwareSamplerIsNotReplacedByALoad(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, `
-- halve.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- halve/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;
return textureSample(inputTex, nearest, fract(at.xy / vec2f(32.0, 16.0)));
`))
	for _, tt := range []struct {
		chain    string
		hardware bool
		textures int // With the two that say which texel the sampler takes, there are three.
	}{
		{"clock().halve()", false, 1},
		{"clock().halve()", true, 3},
		{"clock()" + strings.Repeat(".halve()", 20), true, 3},
		{"clock().add(tex: clock())", true, 1}, // This samples the middle of its own texel.
	} {
		opts := plan.Options{Tune: &plan.Tuning{}, Traits: plan.Traits{Samples: tt.hardware}}
		p, findings := compile(document(t, cat, tt.chain+".write(o0)"), cat, opts)
		if findings != nil || len(p.Passes) != 1 || len(p.Textures) != tt.textures {
			t.Errorf("%+v: %v\n%v", tt, findings, p)
		}
	}
}

func TestFaultyNodesAreReportedAndBypassed(t *testing.T) {
	cat := catalog(t)
	simple := document(t, cat, "fill().gain().write(o0)")
	forked := document(t, cat, "fill().emit().write(o1).drift().plot().add(tex: fill().drift()).write(o0)")
	for _, tt := range []struct {
		name string
		doc  *graph.Document
		node graph.NodeID
		text string
	}{
		{
			"a missing effect", altered(simple, "gain1", func(n *graph.Node) { n.Effect = "user.gone" }),
			"gain1", "needs the effect user.gone, which no library has; add its folder with --library",
		},
		{
			"a texture past the limit", document(t, cat, "fill().emit(stateSize: 20000).write(o0)"),
			"emit1", "a side of 20000 texels, and the limit is 16384",
		},
		{
			"two branches changing a stream", rewired(forked, "drift2", "emit1"), "drift2",
			"drift1 and drift2 are on different branches, and both change the particle stream of emit1 in place",
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			p, findings := compile(tt.doc, cat, plan.Options{})
			isLocated := len(findings) == 1 && findings[0].Node == string(tt.node) && findings[0].Span.Line > 0
			if !isLocated || !strings.Contains(findings.Error(), tt.text) {
				t.Fatalf("got %q, want one located finding on %s with %q", findings, tt.node, tt.text)
			}
			want, _ := compile(tt.doc, cat, plan.Options{Disabled: map[graph.NodeID]bool{tt.node: true}})
			if diff := cmp.Diff(want.String(), p.String()); diff != "" {
				t.Errorf("plan differs from one with the node bypassed:\n%s", diff)
			}
		})
	}
}

func TestWholeDocumentsThatAreRefused(t *testing.T) {
	cat := catalog(t)
	cyclic := rewired(document(t, cat, "fill().gain().heir().write(o0)"), "gain1", "heir1")
	huge := document(t, cat, "counter().echo().add(tex: counter().add(tex: counter())).write(o0)")
	huge.Width = plan.MaxTextureSize
	huge.Height = plan.MaxTextureSize
	noLoop := document(t, cat, "fill().write(o0)")
	noLoop.Loop = 0
	for want, doc := range map[string]*graph.Document{
		"a loop needs a one-frame delay": cyclic,
		"the limit is 16384 MiB":         huge,
		"must be longer than 0":          noLoop,
	} {
		if p, findings := compile(doc, cat, plan.Options{}); p != nil || !strings.Contains(findings.Error(), want) {
			t.Errorf("got %q, want no plan and %q", findings, want)
		}
	}
}

func TestWatchingNeverChangesTheOutput(t *testing.T) {
	cat := catalog(t)
	const program = "fill().emit().plot().write(o0).grow().drift().write(o1) counter().write(o2) render(o0)"
	doc := document(t, cat, program)
	alone, _ := compile(doc, cat, plan.Options{})
	watched, findings := compile(doc, cat, plan.Options{Watch: doc.IDs()})
	if len(findings) != 1 || findings[0].Node != "drift1" || findings.HasErrors() {
		t.Errorf("got %q, want a warning that drift1 does not run", findings)
	}
	vertices := func(p *plan.Plan) (all []int) {
		for _, pass := range p.Passes {
			if draw, ok := pass.Work.(*plan.Draw); ok && !pass.Optional {
				all = append(all, draw.Vertices)
			}
		}
		return all
	}
	diff := cmp.Diff(vertices(alone), vertices(watched))
	if diff != "" || len(watched.Passes) <= len(alone.Passes) {
		t.Errorf("the output's passes changed, or none was added:\n%s", diff)
	}
}

func TestWhatAnEditCosts(t *testing.T) {
	cat := catalog(t)
	doc := document(t, cat, "counter().gain().add(tex: variant()).write(o0)")
	p, _ := compile(doc, cat, plan.Options{})
	const replan = -1
	set := func(node graph.NodeID, param string) graph.Edit {
		return graph.SetValue{Node: node, Param: param, Value: effects.Number(2)}
	}
	drive := graph.SetDriver{Node: "gain1", Target: graph.Whole("amount"), Driver: expr.Full(expr.Oscillator{})}
	for _, tt := range []struct {
		name    string
		edit    graph.Edit
		changes int
	}{
		{"a rename", graph.Rename{Node: "gain1", Name: "level"}, 0},
		{"a value", set("gain1", "amount"), 1},
		{"a repeat count", set("counter1", "times"), 1},
		{"a driver", drive, 1},
		{"a define", set("variant1", "level"), replan},
		{"a texture size", set("counter1", "zoom"), replan},
		{"a wire", graph.Disconnect{To: "add1", Port: "tex"}, replan},
		{"a bypass", graph.SetBypass{Nodes: []graph.NodeID{"gain1"}, Bypass: true}, replan},
		{"the output", graph.SetOutput{Node: "gain1"}, replan},
	} {
		after, err := tt.edit.Apply(doc)
		if err != nil {
			t.Fatal(err)
		}
		changes, ok := p.Changes(doc, after)
		if got := map[bool]int{true: len(changes), false: replan}[ok]; got != tt.changes {
			t.Errorf("%s gives %d changes, want %d (%d is a new plan)", tt.name, got, tt.changes, replan)
		}
	}
}

func TestSteadyValuesAllocateNothing(t *testing.T) {
	cat := catalog(t)
	doc := document(t, cat, "clock().gain(amount: osc()).add(tex: ramp()).write(o0)")
	p, _ := compile(doc, cat, plan.Options{})
	values := plan.NewValues(p)
	clock := plan.Clock{FPS: 60}
	allocs := testing.AllocsPerRun(20, func() {
		clock.Frame++
		values.Advance(clock)
		values.Bytes()
	})
	if allocs != 0 {
		t.Errorf("a frame allocates %v times", allocs)
	}
}

func TestTexelBytes(t *testing.T) {
	for format, want := range map[string]int{
		"r8unorm": 1, "rg16float": 4, "bgra8unorm": 4, "rgba32float": 16, "rgb10a2unorm": 4, "depth24plus": 4,
	} {
		if got := plan.TexelBytes(format); got != want {
			t.Errorf("%s has %d bytes, want %d", format, got, want)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	cat := catalog(b)
	for _, passes := range []int{200, 2000} {
		filters := strings.Repeat(".levels().heir().turbulence().edgeFade()", passes/4)
		doc := enginetest.Import(b, cat, "search synth, filter, user\nfill()"+filters+".write(o0)", 1920, 1080)
		b.Run(fmt.Sprint(passes), func(b *testing.B) {
			var planner plan.Planner
			for b.Loop() {
				if _, findings := planner.Compile(doc, cat, plan.Options{}); findings != nil {
					b.Fatal(findings)
				}
			}
		})
	}
}

func BenchmarkTune(b *testing.B) {
	cat := catalog(b)
	for _, passes := range []int{200, 2000} {
		chain := "search synth, filter, user\nclock()"
		for i := range passes / 4 {
			// Each repeat has values of its own, so that no two groups share a program.
			const filters = ".levels(outWhite: %v).heir().turbulence(amount: %[1]v).edgeFade(amount: %[1]v)"
			chain += fmt.Sprintf(filters, 0.5+float64(i)/2000)
		}
		doc := enginetest.Import(b, cat, chain+".write(o0)", 1920, 1080)
		b.Run(fmt.Sprint(passes), func(b *testing.B) {
			for b.Loop() {
				if _, findings := compile(doc, cat, plan.Options{Tune: &plan.Tuning{}}); findings != nil {
					b.Fatal(findings)
				}
			}
		})
	}
}
