package plan_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/runtime/plan"
)

// lowered returns the flat graph of a program, and its nodes by path.
func lowered(t *testing.T, chains string) (*flat.Graph, map[flat.Path]*flat.Node) {
	t.Helper()
	cat := catalog(t)
	g, faults := flat.Lower(document(t, cat, chains), cat, flat.Options{})
	if faults != nil {
		t.Fatal(faults)
	}
	nodes := map[flat.Path]*flat.Node{}
	for _, n := range g.Nodes {
		nodes[n.Path] = n
	}
	return g, nodes
}

func compileGraph(t *testing.T, g *flat.Graph, opts plan.Options) *plan.Plan {
	t.Helper()
	p, findings := new(plan.Planner).CompileGraph(g, opts)
	if findings != nil {
		t.Fatal(findings)
	}
	return p
}

// firstPass returns the first pass of a node.
func firstPass(p *plan.Plan, path flat.Path) *plan.Pass {
	return &p.Passes[slices.IndexFunc(p.Passes, func(pass plan.Pass) bool { return p.Nodes[pass.Node].Path == path })]
}

// uniformSlot returns the slot of one uniform of a node's first pass.
func uniformSlot(t *testing.T, p *plan.Plan, path flat.Path, name string) plan.SlotID {
	t.Helper()
	pass := firstPass(p, path)
	for i, field := range p.Programs[pass.Program].Uniforms.Fields {
		if field.Name == name {
			return pass.Uniforms[i]
		}
	}
	t.Fatalf("%s has no uniform %s", path, name)
	return 0
}

func TestANodeIsPlannedAtItsOwnSize(t *testing.T) {
	g, nodes := lowered(t, "ramp().add(tex: ramp().swap()).add(tex: counter(zoom: 2)).write(o0)")
	small := image.Pt(16, 8)
	for _, path := range []flat.Path{"ramp2", "swap1", "counter1"} {
		nodes[path].Size = small
	}
	p := compileGraph(t, g, plan.Options{})
	values := plan.NewValues(p)
	values.Advance(plan.Clock{FPS: 1})
	for path, want := range map[flat.Path]image.Point{"ramp1": image.Pt(64, 32), "ramp2": small} {
		if got := p.Textures[firstPass(p, path).Targets()[0].Texture].Size(); got != want {
			t.Errorf("%s draws to a texture of %v, want %v", path, got, want)
		}
		got := values.Get(uniformSlot(t, p, path, "resolution")).Vec
		if !slices.Equal(got, []float64{float64(want.X), float64(want.Y)}) {
			t.Errorf("the resolution of %s is %v, want %v", path, got, want)
		}
	}
	if got := p.Textures[firstPass(p, "counter1").Targets()[0].Texture].Size(); got != small.Div(2) {
		t.Errorf("a texture of half the node's size is %v", got)
	}
	groups := firstPass(p, "swap1").Work.(*plan.Dispatch).Workgroups
	if groups != [3]int{2, 1, 1} || p.Buffers[0].Size != small.X*small.Y*16 {
		t.Errorf("a compute pass has the workgroups %v and a buffer of %d bytes", groups, p.Buffers[0].Size)
	}

	nodes["ramp2"].Size.X = plan.MaxTextureSize + 1
	p, findings := new(plan.Planner).CompileGraph(g, plan.Options{})
	if p != nil || !strings.Contains(findings.Error(), "each side must be from 1 to") {
		t.Errorf("a node past the limit gets %v", findings)
	}
}

func TestANodeRunsOnItsOwnTimebase(t *testing.T) {
	const branch = "clock().gain(amount: osc(type: saw))"
	g, nodes := lowered(t, branch+".add(tex: "+branch+").write(o0)")
	nodes["clock2"].Timebase.Loop = 4
	nodes["gain2"].Timebase.Loop = 4
	p := compileGraph(t, g, plan.Options{})
	values := plan.NewValues(p)
	values.Advance(plan.Clock{Frame: 5, FPS: 1})
	for _, tt := range []struct {
		node    flat.Path
		uniform string
		want    float64
	}{
		{"clock1", "time", 0.5},
		{"clock2", "time", 0.25},
		{"clock2", "deltaTime", 0.25},
		{"gain1", "gain", 1},
		{"gain2", "gain", 0.5},
	} {
		if got := values.Get(uniformSlot(t, p, tt.node, tt.uniform)).Num; got != tt.want {
			t.Errorf("%s of %s is %v, want %v", tt.uniform, tt.node, got, tt.want)
		}
	}
}

func TestEveryOutputIsPlanned(t *testing.T) {
	g, _ := lowered(t, "clock().gain().heir().write(o0)")
	second := g.Outputs[0]
	second.From.Node = "clock1"
	g.Outputs = append(g.Outputs, second)
	p := compileGraph(t, g, plan.Options{Tune: &plan.Tuning{}})
	if len(p.Outputs) != 2 || len(p.Passes) != 2 {
		t.Fatalf("want two outputs, and fusing only between them, in\n%s", p)
	}
	for _, out := range p.Outputs {
		last := &p.Passes[out.Picture.At-1]
		drawsIt := p.Nodes[last.Node].Path == out.Picture.Node && last.Targets()[0].Texture == out.Picture.Texture
		if !drawsIt || last.Optional {
			t.Errorf("the output %+v is not drawn in\n%s", out, p)
		}
	}
}
