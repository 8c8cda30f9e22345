package graph_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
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

// linkRig is a document with one node of several effects, which tests edit and sample.
type linkRig struct {
	t   *testing.T
	doc *graph.Document
}

func newLinkRig(t *testing.T, more ...effects.ID) *linkRig {
	r := &linkRig{t: t, doc: graph.New()}
	for _, effect := range append([]effects.ID{"synth.noise", "synth.solid", "filter.blur", "filter.warp", "filter.text"}, more...) {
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
	return graph.SetFormula{Catalog: graphtest.LinkCatalog(), Node: at.Node, Target: at.Target, Text: text}
}

// at returns a value at a time, with its numbers rounded to four digits.
func (r *linkRig) at(name string, seconds float64) string {
	v := r.doc.Sampler(graphtest.LinkCatalog()).TargetValue(nodeTarget(name), seconds)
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
		fault := r.doc.CheckFormula(graphtest.LinkCatalog(), nodeTarget("blur1.radius"), tt.text)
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
	faults := r.doc.Link(graphtest.LinkCatalog()).Faults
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
	if size := len(r.doc.Link(graphtest.LinkCatalog()).Program.Code); size > 102 {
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
		found := r.doc.Complete(graphtest.LinkCatalog(), nodeTarget("noise1.type"), text, strings.Index(tt.typed, "|"))
		if len(found) == 0 || text[:found[0].Start]+found[0].Text+text[found[0].End:] != tt.want {
			t.Errorf("%s gives %v, want %s first", tt.typed, found, tt.want)
		}
	}
}

func TestLinkWritesAFormulaThatSuitsTheTarget(t *testing.T) {
	r := newLinkRig(t, "value.lfo", "value.audioLevel")
	r.apply(graph.SetKeyframe{Node: "noise1", Target: graph.Whole("speed"), Key: expr.Keyframe{Value: 3}})
	for _, tt := range []struct {
		from, to string
		add      bool
		want     string
	}{
		{"noise1.scale", "blur1.radius", false, "noise1.scale"},
		{"lfo1.value", "blur1.radius", true, "noise1.scale + lfo1.value * 25"},
		{"lfo1.value", "noise1.scale", false, "mix(1, 100, lfo1.value)"},
		{"lfo1.value", "noise1.ridges", false, "lfo1.value >= 0.5"},
		{"solid1.color", "noise1.type", false, "mix(0, 4, luma(solid1.color))"},
		{"warp1.corners[2]", "warp1.shift[0]", false, "warp1.corners[2]"},
		{"audioLevel1.value", "noise1.speed", false, "value + audioLevel1.value * 5"},
	} {
		r.apply(graph.Link{Catalog: graphtest.LinkCatalog(), From: nodeTarget(tt.from), To: nodeTarget(tt.to), Add: tt.add})
		if got := r.text(tt.to); got != tt.want {
			t.Errorf("%s onto %s gives %s, want %s", tt.from, tt.to, got, tt.want)
		}
	}
	r.apply(graph.SetKeyframe{Node: "noise1", Target: graph.Whole("speed"), Key: expr.Keyframe{Value: 4}})
	r.want("noise1.speed", 0, "4")
	for _, to := range []string{"noise1.speed", "blur1.radius"} {
		for _, from := range []string{"audioLevel1.", "lfo1."} {
			r.apply(graph.Unlink{Catalog: graphtest.LinkCatalog(), From: nodeTarget(from), To: nodeTarget(to), Seconds: 1})
		}
	}
	if r.text("noise1.speed") != "" || r.at("noise1.speed", 0) != "4" || r.text("blur1.radius") != "noise1.scale + 1 * 25" {
		t.Errorf("after unlinking, the drivers are %v and %v", r.doc.Nodes["noise1"].Drivers, r.doc.Nodes["blur1"].Drivers)
	}
}

func TestControlEditsKeepLinksRight(t *testing.T) {
	r := newLinkRig(t)
	speed := effects.Param{Name: "speed", Type: effects.TypeFloat}
	speed.UI.EnabledBy = effects.Condition{Op: effects.Truthy, Param: "amount"}
	r.apply(
		graph.SetControl{Control: effects.Param{Name: "amount", Type: effects.TypeFloat}},
		graph.SetControl{Control: speed},
		graph.SetValue{Node: graph.ControlsID, Param: "amount", Value: effects.Number(-3)},
		setFormula("blur1.radius", "controls.amount ^ 2 + seconds"),
		setFormula("noise1.scale", "controls.amount * -2"),
		graph.RenameControl{From: "amount", To: "depth"},
		graph.MoveControl{Name: "speed"},
	)
	r.want("blur1.radius", 1, "10")
	if first := r.doc.Controls[0]; first.UI.EnabledBy.Param != "depth" || r.doc.Controls[1].UI.Label != "depth" {
		t.Errorf("the controls are %v", r.doc.Controls)
	}
	for _, name := range []string{"depth", "speed"} {
		r.apply(graph.DeleteControl{Catalog: graphtest.LinkCatalog(), Name: name})
	}
	r.want("blur1.radius", 2, "11")
	r.want("noise1.scale", 2, "6")
	if r.doc.Nodes[graph.ControlsID] != nil || r.doc.Nodes["noise1"].Drivers != nil {
		t.Error("the controls' node or a constant formula remains")
	}
}

func TestValueNodes(t *testing.T) {
	const rises = "seconds >= 1"
	for _, tt := range []struct {
		name     string
		formulas map[string]string
		want     map[float64]string
	}{
		{"number", nil, map[float64]string{0: "0.5"}},
		{"colorValue", nil, map[float64]string{0: "[1 0.5 0 1]"}},
		{"lfo", nil, map[float64]string{0: "0", 0.5: "0.5", 1: "1"}},
		{"lfo", map[string]string{"shape": `"saw"`, "per": `"beat"`, "high": "8"}, map[float64]string{0.25: "2"}},
		{"lfo", map[string]string{"shape": `"saw"`, "rate": "seconds / 4"}, map[float64]string{2: "0.5"}},
		{"sequencer", map[string]string{"steps": "3"}, map[float64]string{0: "1", 0.3: "0", 0.5: "0.5", 0.75: "1"}},
		{"sequencer", map[string]string{"glide": "1"}, map[float64]string{0.125: "0.5"}},
		{"sequencer", map[string]string{"advance": "1", "trigger": rises}, map[float64]string{0.9: "1", 5: "0"}},
		{"clock", map[string]string{"speed": "2", "offset": "1"}, map[float64]string{3: "7"}},
		{"math", map[string]string{"operation": `"snap"`, "input": "seconds", "operand": "2"}, map[float64]string{5.1: "6"}},
		{"mapRange", map[string]string{"input": "seconds", "to": "4", "high": "8"}, map[float64]string{1: "2", 9: "8"}},
		{"envelope", map[string]string{"trigger": "1 <= seconds < 2", "attack": "0.5", "release": "1"},
			map[float64]string{0.9: "0", 1.25: "0.5", 1.6: "0.75", 1.9: "0.5", 3: "0"}},
		{"lag", map[string]string{"input": rises, "rise": "1"}, map[float64]string{0.9: "0", 2: "0.6352"}},
		{"spring", map[string]string{"input": rises, "damping": "0"}, map[float64]string{0.9: "0", 1.25 - 1.0/120: "2"}},
		{"spring", map[string]string{"input": rises, "damping": "1e9", "frequency": "1e9"}, map[float64]string{9: "1"}},
		{"counter", map[string]string{"source": `"beat"`, "wrap": "4"}, map[float64]string{0: "0", 1.6: "3", 2: "0"}},
		{"midiIn", map[string]string{"rest": "0.25"}, map[float64]string{0: "0.25"}},
	} {
		r := newLinkRig(t, effects.NewID(valuenode.Namespace, tt.name))
		for param, text := range tt.formulas {
			r.apply(setFormula(tt.name+"1."+param, text))
		}
		for seconds, want := range tt.want {
			r.want(tt.name+"1.value", seconds, want)
		}
	}
}

func TestEveryValueNodeCompiles(t *testing.T) {
	for _, def := range valuenode.All() {
		r := newLinkRig(t, def.ID)
		if faults := r.doc.Link(graphtest.LinkCatalog()).Faults; faults != nil {
			t.Error(faults)
		}
		for _, output := range def.Values {
			if _, clashes := def.Param(output.Name); clashes {
				t.Errorf("%s has both a parameter and an output called %s", def.ID, output.Name)
			}
		}
	}
}

func TestRandomValuesCoverTheirRange(t *testing.T) {
	r := newLinkRig(t, "value.randomValue", "value.wiggle")
	r.apply(setFormula("randomValue1.source", `"beat"`), setFormula("wiggle1.roughness", "0"))
	sampler := r.doc.Sampler(graphtest.LinkCatalog())
	var tenths [10]int
	for beat := range 2000 {
		seconds := float64(beat) / 2
		n := sampler.Value("randomValue1", "value", seconds).Num
		tenths[int(n*10)]++
		jump := sampler.Value("wiggle1", "value", seconds+0.01).Num - sampler.Value("wiggle1", "value", seconds).Num
		if n != sampler.Value("randomValue1", "value", seconds+0.4).Num || math.Abs(jump) > 0.02 {
			t.Fatalf("at %v s, the random value does not hold or the noise jumps by %v", seconds, jump)
		}
	}
	if slices.Min(tenths[:]) < 150 || slices.Max(tenths[:]) > 250 {
		t.Errorf("the tenths of the range are hit %v times", tenths)
	}
}

// sampleAll returns every linkable value of some nodes at a time.
func sampleAll(doc *graph.Document, seconds float64, ids map[graph.NodeID]graph.NodeID) map[string]string {
	sampler := doc.Sampler(graphtest.LinkCatalog())
	_, sources := graphtest.Linkable(doc)
	for _, at := range sources {
		sampler.Reads(at.Node, at.Param)
	}
	values := map[string]string{}
	for _, at := range sources {
		if id := ids[at.Node]; id != "" {
			values[string(id)+"."+at.Param] = fmt.Sprint(sampler.TargetValue(at, seconds))
		}
	}
	return values
}

func TestRandomLinksSurviveDeletingAndCopying(t *testing.T) {
	cat := graphtest.LinkCatalog()
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 1))
		doc := graphtest.Linked(r)
		gone := doc.IDs()[r.IntN(len(doc.Nodes))]
		remaining := map[graph.NodeID]graph.NodeID{}
		for id := range doc.Nodes {
			if id != gone {
				remaining[id] = id
			}
		}
		// What remembers its input has a different past once that input is frozen, so this compares the start.
		deleted, err := graph.DeleteNodes{Catalog: cat, Nodes: []graph.NodeID{gone}}.Apply(doc)
		if err != nil || deleted.Link(cat).Faults != nil {
			t.Fatalf("seed %d: deleting %s gives %v, %v", seed, gone, err, deleted.Link(cat).Faults)
		}
		if got, want := sampleAll(deleted, 0, remaining), sampleAll(doc, 0, remaining); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("seed %d: deleting %s changes\n%v\nto\n%v", seed, gone, want, got)
		}

		delete(remaining, graph.ControlsID)
		paste := graph.Paste{Fragment: doc.Fragment(slices.Sorted(maps.Keys(remaining)))}
		originals := map[graph.NodeID]graph.NodeID{}
		for from, to := range paste.IDs(doc) {
			originals[to] = from
		}
		pasted, _ := paste.Apply(doc)
		if got, want := sampleAll(pasted, 1.3, originals), sampleAll(doc, 1.3, remaining); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("seed %d: the originals have\n%v\nand their copies\n%v", seed, want, got)
		}
		if alone, _ := paste.Apply(graph.New()); alone.Link(cat).Faults != nil {
			t.Errorf("seed %d: pasting into another document gives %v", seed, alone.Link(cat).Faults)
		}
	}
}

func TestRememberedValuesDoNotDependOnThePlayheadsHistory(t *testing.T) {
	r := newLinkRig(t, "value.spring", "value.counter", "value.lag")
	r.apply(
		setFormula("counter1.trigger", "noise(seconds * 3)"),
		setFormula("spring1.input", "counter1.value % 5"),
		setFormula("lag1.input", "spring1.value + integral(spring1.value)"),
	)
	random := rand.New(rand.NewPCG(1, 2))
	scrubbed := r.doc.Sampler(graphtest.LinkCatalog())
	for _, seconds := range []float64{200, 3.1, 0, 150.004, -1, random.Float64() * 20, random.Float64() * 20} {
		got := scrubbed.Value("lag1", "value", seconds)
		if want := r.doc.Sampler(graphtest.LinkCatalog()).Value("lag1", "value", seconds); !got.Equal(want) {
			t.Errorf("at %v s, scrubbing gives %v and a fresh start %v", seconds, got.Num, want.Num)
		}
	}
}

func FuzzFormula(f *testing.F) {
	for _, text := range []string{"(noise1).scale", `let a = #fff; a.rg[1] ?: node("blur1")["radius"]`, "x | sin()", "[[]]"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := newLinkRig(t)
		doc, err := setFormula("warp1.shift", text).Apply(r.doc)
		if err != nil {
			return
		}
		doc = doc.WithoutLinksTo(graphtest.LinkCatalog(), []graph.NodeID{"noise1", "blur1"}, 1)
		v := doc.Sampler(graphtest.LinkCatalog()).Value("warp1", "shift", 1)
		if faults := doc.Link(graphtest.LinkCatalog()).Faults; faults != nil || !(math.Abs(v.Vec[0]) <= math.MaxFloat32) {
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
