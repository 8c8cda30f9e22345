package graph_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
)

var linkCatalog = graphtest.LinkCatalog()

// linkRig is a document with one node of several effects, which tests edit and sample.
type linkRig struct {
	t   *testing.T
	doc *graph.Document
}

func newLinkRig(t *testing.T, more ...effects.ID) *linkRig {
	r := &linkRig{t: t, doc: graph.New()}
	always := []effects.ID{"synth.noise", "synth.solid", "filter.blur", "filter.warp", "filter.text"}
	for _, effect := range append(always, more...) {
		r.apply(graph.AddNode{ID: r.doc.FreshID(effect), Effect: effect})
	}
	return r
}

func (r *linkRig) apply(edits ...graph.Edit) {
	r.t.Helper()
	doc, err := graph.Batch{Edits: edits}.Apply(r.doc)
	if err != nil {
		r.t.Fatal(err)
	}
	r.doc = doc
}

func nodeTarget(name string) graph.NodeTarget {
	node, target, _ := strings.Cut(name, ".")
	return graph.NodeTarget{Node: graph.NodeID(node), Target: graph.ParseTarget(target)}
}

func setFormula(name, text string) graph.Edit {
	at := nodeTarget(name)
	return graph.SetFormula{Catalog: linkCatalog, Node: at.Node, Target: at.Target, Text: text}
}

// at returns a value at a time, with its numbers rounded to four digits.
func (r *linkRig) at(name string, seconds float64) string {
	v := r.doc.Sampler(linkCatalog).TargetValue(nodeTarget(name), seconds)
	switch v.Kind {
	case effects.NumberKind:
		return fmt.Sprintf("%.4g", math.Round(v.Num*1e6)/1e6+0)
	case effects.VectorKind:
		return fmt.Sprintf("%.4g", v.Vec)
	}
	return expr.Literal(v, false)
}

func (r *linkRig) want(name string, seconds float64, want string) {
	r.t.Helper()
	if got := r.at(name, seconds); got != want {
		r.t.Errorf("%s at %v s is %s, want %s", name, seconds, got, want)
	}
}

func (r *linkRig) text(name string) string {
	at := nodeTarget(name)
	formula, _ := r.doc.Nodes[at.Node].Drivers[at.Target].(expr.Formula)
	return formula.Text
}

func TestFormulaValues(t *testing.T) {
	for _, tt := range []struct{ target, text, want string }{
		{"blur1.radius", "noise1.scale * 2 + sin(seconds)", "20.6"},
		{"blur1.radius", "noise.scale", "10"},
		{"blur1.radius", `node("noise1")["size"]`, "10"},
		{"blur1.radius", "frame + loop + beat", "155.2"},
		{"blur1.radius", "value + 100", "102"},
		{"blur1.radius", "-2 ^ 2 + 7 / 2 + -1 % 3", "1.5"},
		{"blur1.radius", "1 < seconds < 3 and not noise1.ridges ? 4 : 5", "4"},
		{"blur1.radius", "let a = 3; let b = a * a; b + a", "12"},
		{"blur1.radius", "[1, 2, 3][seconds + 2]", "2"},
		{"blur1.radius", "remap(seconds, 2, 3, 10, 20) + clamp(9, 0, 1) + min(4, 3, 2)", "18"},
		{"blur1.radius", "length([3, 4]) + luma(#fff) + solid1.color.a", "7"},
		{"blur1.radius", "1 / (seconds - 2.5) + sqrt(-seconds) + log(0) * 0", "0"},
		{"blur1.radius", "exp(1000 * seconds)", "3.403e+38"},
		{"blur1.radius", `noise1.type == "linear" && text1.justify != "right"`, "1"},
		{"blur1.radius", "integral(seconds)", "3.125"},
		{"noise1.octaves", "seconds + 0.1", "3"},
		{"noise1.octaves", "99", "8"},
		{"noise1.ridges", "seconds > 2", "true"},
		{"noise1.type", `seconds > 2 ? "seed" : "3d"`, "2"},
		{"noise1.type", "seconds * 100", "4"},
		{"solid1.color", "value * 2", "[1 1 1 1]"},
		{"solid1.color", "mix(#00000000, #ff0000, 0.25)", "[0.25 0 0 0.25]"},
		{"solid1.color", "hsv(1 / 6, 1, 0.5)", "[0.5 0.5 0 1]"},
		{"solid1.color", "loop", "[0.25 0.25 0.25 1]"},
		{"solid1.color[1]", "solid1.color.r * 2", "1"},
		{"warp1.shift", "warp1.corners.zx + [1, seconds]", "[2 2.5]"},
		{"text1.text", `seconds > 2 ? "# late" : text1.justify`, `"# late"`},
	} {
		r := newLinkRig(t)
		r.apply(setFormula(tt.target, tt.text))
		if got := r.at(tt.target, 2.5); got != tt.want {
			t.Errorf("%s = %s gives %s, want %s", tt.target, tt.text, got, tt.want)
		}
	}
}

func TestFormulaFaults(t *testing.T) {
	r := newLinkRig(t, "value.lag")
	r.apply(setFormula("noise1.speed", "lag1.value"), setFormula("lag1.input", "blur1.radius"))
	for _, tt := range []struct{ text, marked, message string }{
		{"1 +", "", "ends too soon"},
		{"2 * * 3", "*", `"*" is not expected here`},
		{`"é" == "é" ? noise1.scal : 0`, "noise1.scal", `did you mean "scale"?`},
		{"1 + noize1.scale", "noize1.scale", `there is no node "noize1"`},
		{"time * 2", "time", "use seconds"},
		{"clamp(1)", "clamp", "write clamp(x, low, high)"},
		{"Math.sin(1)", "sin", "cannot have this"},
		{"len(1)", "len", "there is no function"},
		{"solid1.color", "solid1.color", "radius takes a number, but the formula gives a colour"},
		{"warp1.shift + warp1.corners", "+", "cannot be combined"},
		{"warp1.shift.z", "z", "has no part"},
		{"text1.text * 2", "*", "text cannot be used in arithmetic"},
		{`noise1.type == "sead"`, "==", `did you mean "seed"?`},
		{"#12", "#12", "not a colour"},
		{"1 + noise1.speed", "noise1.speed", "blur1.radius > noise1.speed > lag1.value > lag1.input > blur1.radius"},
		{strings.Repeat("-", 300) + "1", "-", "nested too deeply"},
		{strings.Repeat("(1 < ", 60) + "1" + strings.Repeat(" < 2)", 60), "", "nested too deeply"},
		{strings.Repeat("1 ", 3000), "1", "at most 4096 characters"},
	} {
		fault := r.doc.CheckFormula(linkCatalog, nodeTarget("blur1.radius"), tt.text)
		if fault == nil {
			t.Errorf("%.40s is accepted", tt.text)
			continue
		}
		marked := string([]rune(tt.text)[fault.Start:fault.End])
		if !strings.Contains(fault.Error(), tt.message) || tt.marked != "" && marked != tt.marked {
			t.Errorf("%.40s: %q marks %q; want %q at %q", tt.text, fault, marked, tt.message, tt.marked)
		}
	}
}

func TestAFaultyFormulaIsReportedAndLeavesTheValue(t *testing.T) {
	r := newLinkRig(t)
	r.doc.Nodes["blur1"].Drivers = map[graph.Target]expr.Expr{graph.Whole("radius"): expr.Formula{Text: "noise1.scale"}}
	r.doc.Nodes["noise1"].Drivers = map[graph.Target]expr.Expr{graph.Whole("scale"): expr.Formula{Text: "blur1.radius"}}
	faults := r.doc.Link(linkCatalog).Faults
	if len(faults) != 1 || !strings.Contains(faults[0].Message, "blur1.radius > noise1.scale > blur1.radius") {
		t.Errorf("the faults are %v", faults)
	}
	r.want("blur1.radius", 0, "10")
}

func TestSharedTermsAreCompiledOnce(t *testing.T) {
	r := newLinkRig(t, slices.Repeat([]effects.ID{"value.number"}, 100)...)
	r.apply(setFormula("number1.number", "seconds"))
	for i := 2; i <= 100; i++ {
		r.apply(setFormula(fmt.Sprintf("number%d.number", i), fmt.Sprintf("number%d.value + number%[1]d.value", i-1)))
	}
	if size := len(r.doc.Link(linkCatalog).Program.Code); size > 102 {
		t.Errorf("the program has %d instructions", size)
	}
	r.want("number100.value", 1, "6.338e+29")
}

func TestCompletion(t *testing.T) {
	r := newLinkRig(t, "value.lfo")
	r.apply(graph.Rename{Node: "lfo1", Name: "Heartbeat"})
	for _, tt := range []struct{ typed, want string }{
		{"2 * noi|", "2 * noise1."},
		{"heart| + 1", "lfo1. + 1"},
		{"noise1.sc|xx", "noise1.scale"},
		{"lfo1.|", "lfo1.value"},
		{"clam|", "clamp("},
		{`"see|"`, `"seed"`},
	} {
		text := strings.Replace(tt.typed, "|", "", 1)
		found := r.doc.Complete(linkCatalog, nodeTarget("noise1.type"), text, strings.Index(tt.typed, "|"))
		if len(found) == 0 || text[:found[0].Start]+found[0].Text+text[found[0].End:] != tt.want {
			t.Errorf("%s gives %v, want %s first", tt.typed, found, tt.want)
		}
	}
}

func FuzzFormula(f *testing.F) {
	seeds := []string{"(noise1).scale", `let a = #fff; a.rg[1] ?: node("blur1")["radius"]`, "x | sin()", "[[]]"}
	for _, text := range seeds {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := newLinkRig(t)
		doc, err := setFormula("warp1.shift", text).Apply(r.doc)
		if err != nil {
			return
		}
		doc = doc.WithoutLinksTo(linkCatalog, []graph.NodeID{"noise1", "blur1"}, 1)
		v := doc.Sampler(linkCatalog).Value("warp1", "shift", 1)
		if faults := doc.Link(linkCatalog).Faults; faults != nil || !(math.Abs(v.Vec[0]) <= math.MaxFloat32) {
			t.Errorf("%q gives %v, with the faults %v", text, v, faults)
		}
	})
}

func TestTheManualNamesEveryWordAndValueNode(t *testing.T) {
	page, err := os.ReadFile("../docs/guide/values.md")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, word := range expr.Words() {
		names = append(names, word.Name)
	}
	for _, def := range valuenode.All() {
		names = append(names, def.ID.Func())
	}
	for _, name := range names {
		if !strings.Contains(string(page), "`"+name+"`") && !strings.Contains(string(page), "`"+name+"(") {
			t.Errorf("the manual lacks %s", name)
		}
	}
}
