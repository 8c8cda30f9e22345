package plan_test

import (
	"flag"
	"fmt"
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

// altered returns doc with a copy of one node changed, as a file edited by hand may be.
func altered(doc *graph.Document, id graph.NodeID, change func(*graph.Node)) *graph.Document {
	copied, n := *doc, *doc.Nodes[id]
	copied.Nodes = map[graph.NodeID]*graph.Node{id: &n}
	for other, node := range doc.Nodes {
		if other != id {
			copied.Nodes[other] = node
		}
	}
	change(&n)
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
					"general":  {},
					"tuned":    {Tune: &plan.Tuning{}},
					"compute":  {Tune: &plan.Tuning{}, Traits: plan.Traits{Compute: true}},
					"glimpsed": {Tune: &plan.Tuning{}, Watch: doc.IDs()},
				}[file.Name]
				p, findings := new(plan.Planner).Compile(doc, cat, opts)
				if findings != nil {
					t.Fatal(findings)
				}
				if *update {
					archive.Files[i].Data = []byte(p.String())
				}
				if diff := cmp.Diff(string(archive.Files[i].Data), p.String()); diff != "" {
					t.Errorf("%s plan (-want +got):\n%s", file.Name, diff)
				}
				again, _ := new(plan.Planner).Compile(doc, cat, opts)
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

func TestHardwareSamplersKeepTheirSay(t *testing.T) {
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
		passes   int
	}{
		{"clock().halve()", false, 1},
		{"clock().halve()", true, 2},
		{"clock().add(tex: clock())", true, 1}, // which samples the middle of its own texel
	} {
		opts := plan.Options{Tune: &plan.Tuning{}, Traits: plan.Traits{Samples: tt.hardware}}
		p, findings := new(plan.Planner).Compile(document(t, cat, tt.chain+".write(o0)"), cat, opts)
		if findings != nil || len(p.Passes) != tt.passes {
			t.Errorf("%+v: %v\n%v", tt, findings, p)
		}
	}
}

func TestFaultyNodesAreReportedAndBypassed(t *testing.T) {
	cat := catalog(t)
	forked := document(t, cat, "fill().emit().write(o1).drift().plot().add(tex: fill().drift()).write(o0)")
	for _, tt := range []struct {
		name       string
		doc        *graph.Document
		node, text string
	}{
		{"a missing effect", altered(document(t, cat, "fill().gain().write(o0)"), "gain1", func(n *graph.Node) { n.Effect = "user.gone" }),
			"gain1", "needs the effect user.gone, which no library has; add its folder with --library"},
		{"a texture past the limit", document(t, cat, "fill().emit(stateSize: 20000).write(o0)"),
			"emit1", "a side of 20000 texels, and the limit is 16384"},
		{"two branches changing a stream", altered(forked, "drift2", func(n *graph.Node) {
			n.Inputs = map[string]graph.Wire{effects.MainPort: {From: "emit1"}}
		}), "drift2", "drift1 and drift2 are on different branches, and both change the particle stream of emit1 in place"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			p, findings := new(plan.Planner).Compile(tt.doc, cat, plan.Options{})
			if len(findings) != 1 || findings[0].Node != tt.node || findings[0].Span.Line == 0 || !strings.Contains(findings.Error(), tt.text) {
				t.Fatalf("got %q, want one located finding on %s with %q", findings, tt.node, tt.text)
			}
			want, _ := new(plan.Planner).Compile(tt.doc, cat, plan.Options{Aside: map[graph.NodeID]bool{graph.NodeID(tt.node): true}})
			if diff := cmp.Diff(want.String(), p.String()); diff != "" {
				t.Errorf("plan differs from one with the node bypassed:\n%s", diff)
			}
		})
	}
}

func TestWholeDocumentsThatAreRefused(t *testing.T) {
	cat := catalog(t)
	huge := document(t, cat, "counter().echo().add(tex: counter().add(tex: counter())).write(o0)")
	huge.Width, huge.Height = plan.MaxTextureSize, plan.MaxTextureSize
	endless := document(t, cat, "fill().write(o0)")
	endless.Loop = 0
	for want, doc := range map[string]*graph.Document{
		"a loop needs a one-frame delay": altered(document(t, cat, "fill().gain().heir().write(o0)"), "gain1", func(n *graph.Node) {
			n.Inputs = map[string]graph.Wire{effects.MainPort: {From: "heir1"}}
		}),
		"the limit is 16384 MiB": huge,
		"must be longer than 0":  endless,
	} {
		if p, findings := new(plan.Planner).Compile(doc, cat, plan.Options{}); p != nil || !strings.Contains(findings.Error(), want) {
			t.Errorf("got %q, want no plan and %q", findings, want)
		}
	}
}

func TestWatchingNeverChangesTheOutput(t *testing.T) {
	cat := catalog(t)
	doc := document(t, cat, "fill().emit().plot().write(o0).grow().drift().write(o1) counter().write(o2) render(o0)")
	alone, _ := new(plan.Planner).Compile(doc, cat, plan.Options{})
	watched, findings := new(plan.Planner).Compile(doc, cat, plan.Options{Watch: doc.IDs()})
	if len(findings) != 1 || findings[0].Node != "drift1" || findings.HasErrors() {
		t.Errorf("got %q, want a warning that drift1 does not run", findings)
	}
	vertices := func(p *plan.Plan) (all []int) {
		for _, pass := range p.Passes {
			if !pass.Optional {
				all = append(all, pass.Vertices)
			}
		}
		return all
	}
	if diff := cmp.Diff(vertices(alone), vertices(watched)); diff != "" || len(watched.Passes) <= len(alone.Passes) {
		t.Errorf("the output's passes changed, or none was added:\n%s", diff)
	}
}

func TestWhatAnEditCosts(t *testing.T) {
	cat := catalog(t)
	doc := document(t, cat, "counter().gain().add(tex: variant()).write(o0)")
	p, _ := new(plan.Planner).Compile(doc, cat, plan.Options{})
	const replan = -1
	set := func(node graph.NodeID, param string) graph.Edit {
		return graph.SetValue{Node: node, Param: param, Value: effects.Number(2)}
	}
	for _, tt := range []struct {
		name    string
		edit    graph.Edit
		changes int
	}{
		{"a rename", graph.Rename{Node: "gain1", Name: "level"}, 0},
		{"a value", set("gain1", "amount"), 1},
		{"a repeat count", set("counter1", "times"), 1},
		{"a driver", graph.SetDriver{Node: "gain1", Target: graph.Whole("amount"), Driver: expr.Full(expr.Oscillator{})}, 1},
		{"a define", set("variant1", "level"), replan},
		{"a texture size", set("counter1", "zoom"), replan},
		{"a wire", graph.Disconnect{To: "add1", Port: "tex"}, replan},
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
	p, _ := new(plan.Planner).Compile(document(t, cat, "clock().gain(amount: osc()).add(tex: ramp()).write(o0)"), cat, plan.Options{})
	values, clock := plan.NewValues(p), plan.Clock{FPS: 60}
	if allocs := testing.AllocsPerRun(20, func() {
		clock.Frame++
		values.Advance(clock)
		values.Bytes()
	}); allocs != 0 {
		t.Errorf("a frame allocates %v times", allocs)
	}
}

func TestTexelBytes(t *testing.T) {
	for format, want := range map[string]int{"r8unorm": 1, "rg16float": 4, "bgra8unorm": 4, "rgba32float": 16, "rgb10a2unorm": 4, "depth24plus": 4} {
		if got := plan.TexelBytes(format); got != want {
			t.Errorf("%s has %d bytes, want %d", format, got, want)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	cat := catalog(b)
	for _, passes := range []int{200, 2000} {
		doc := enginetest.Import(b, cat, "search synth, filter, user\nfill()"+strings.Repeat(".levels().heir().turbulence().edgeFade()", passes/4)+".write(o0)", 1920, 1080)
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
		for i := range passes / 4 { // with values of their own, so that no two groups share a program
			chain += fmt.Sprintf(".levels(outWhite: %v).heir().turbulence(amount: %[1]v).edgeFade(amount: %[1]v)", 0.5+float64(i)/2000)
		}
		doc := enginetest.Import(b, cat, chain+".write(o0)", 1920, 1080)
		b.Run(fmt.Sprint(passes), func(b *testing.B) {
			for b.Loop() {
				if _, findings := new(plan.Planner).Compile(doc, cat, plan.Options{Tune: &plan.Tuning{}}); findings != nil {
					b.Fatal(findings)
				}
			}
		})
	}
}
