package plan_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/plan"
)

func importLinked(t testing.TB, program string) *graph.Document {
	t.Helper()
	doc, faults := dsl.Import("", "search synth, filter\n"+program+"\nrender(o0)", graphtest.LinkCatalog())
	if doc == nil {
		t.Fatal(faults)
	}
	return doc
}

func planLinked(t testing.TB, planner *plan.Planner, doc *graph.Document, opts plan.Options) *plan.Plan {
	t.Helper()
	p, faults := planner.Compile(doc, graphtest.LinkCatalog(), opts)
	if p == nil || faults != nil {
		t.Fatal(faults)
	}
	return p
}

// paramsAt describes every parameter of a plan in a frame. The nodes are in the order of the chain.
func paramsAt(p *plan.Plan, values *plan.Values, frame int) string {
	values.Advance(plan.Clock{Frame: frame, FPS: 60})
	var text strings.Builder
	for _, n := range p.Nodes {
		for _, id := range n.Params {
			v := values.Get(id)
			fmt.Fprintln(&text, n.Effect, p.Slots[id].Name, v.Num, v.Vec, v.Text)
		}
	}
	return text.String()
}

func TestRandomLinksAgreeThroughEditsFilesAndPrograms(t *testing.T) {
	cat := graphtest.LinkCatalog()
	var planner plan.Planner
	fresh := func(doc *graph.Document, frame int) string {
		p := planLinked(t, &planner, doc, plan.Options{})
		return paramsAt(p, plan.NewValues(p), frame)
	}
	followed := 0
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 0))
		doc := graphtest.Linked(r)
		p := planLinked(t, &planner, doc, plan.Options{})
		values := plan.NewValues(p)
		for range 8 {
			next, err := graphtest.LinkEdit(r, doc).Apply(doc)
			if err != nil {
				continue
			}
			changes, ok := p.Changes(doc, next)
			if !ok {
				t.Fatalf("seed %d: an edit of a value or a formula takes a new plan", seed)
			}
			doc = next
			values.Apply(changes)
			followed += len(changes)
			frame := r.IntN(100)
			if got, want := paramsAt(p, values, frame), fresh(doc, frame); got != want {
				t.Fatalf("seed %d: the edited plan has\n%s\nand a new one\n%s", seed, got, want)
			}
		}

		data, _ := store.Marshal("", doc)
		saved, faults := store.Unmarshal("", data)
		text, _ := dsl.Export(doc, cat)
		imported, more := dsl.Import("", text, cat)
		if faults != nil || more != nil {
			t.Fatalf("seed %d: %v %v in\n%s", seed, faults, more, text)
		}
		if want := fresh(doc, 77); fresh(saved, 77) != want || fresh(imported, 77) != want {
			t.Fatalf("seed %d: the values change in the file or the program:\n%s", seed, text)
		}
	}
	if followed < 100 {
		t.Errorf("the edits made only %d changes", followed)
	}
}

func TestOtherHostsGetTheValueOfAFormula(t *testing.T) {
	doc := importLinked(t, `noise(scale: 8).blur() //weft: @set(radius: expr("noise1.scale * 2 + sin(seconds)"))
		.write(o0)`)
	text, notes := dsl.Export(doc, graphtest.LinkCatalog())
	if !strings.Contains(text, "blur(radius: 16)") || !strings.Contains(notes.Error(), "cannot move radius") {
		t.Errorf("the program is\n%s\n%v", text, notes)
	}
}

func TestOnlyWhatDependsOnAMovingValueIsRedrawn(t *testing.T) {
	doc := importLinked(t, `//weft: @control(name: "size", default: 4)
		//weft: from(value, lfo())
		noise() //weft: @set(scale: expr("controls.size * 2"))
		.blur() //weft: @set(radius: expr("controls.size * lfo1.value"))
		.write(o0)`)
	p := planLinked(t, new(plan.Planner), doc, plan.Options{Tune: &plan.Tuning{}})
	for _, pass := range p.Passes {
		if node := p.Nodes[pass.Node].Path; pass.Still != (node == "noise1") || len(p.Passes) != 2 {
			t.Errorf("the plan is\n%s", p)
		}
	}

	next, _ := graph.SetValue{Node: graph.ControlsID, Param: "size", Value: effects.Number(5)}.Apply(doc)
	changes, ok := p.Changes(doc, next)
	if !ok || len(changes) != 2 || len(changes[0].Patch.Code) != 1 || changes[1].Value.Num != 10 {
		t.Errorf("dragging the control gives %+v", changes)
	}
}

func TestValuesThatRememberSoundFollowCheckpoints(t *testing.T) {
	doc := importLinked(t, `//weft: from(value, audioLevel())
		//weft: from(value, counter()) @set(trigger: expr("audioLevel1.onset"))
		noise() //weft: @set(scale: expr("value + counter1.value", curve(0, 10, "linear", 1, 70, "hold")))
		.write(o0)`)
	p := planLinked(t, new(plan.Planner), doc, plan.Options{})
	values := plan.NewValues(p)
	play := func(first, last int) float64 {
		for frame := first; frame <= last; frame++ {
			var in expr.Inputs
			in.Sound.Onsets[expr.Bass] = float64(frame % 10 / 8)
			values.SetInputs(in)
			for range 2 { // A frame that is drawn again must not count twice.
				values.Advance(plan.Clock{Frame: frame, FPS: 60})
			}
		}
		return values.Get(p.Nodes[0].Params[0]).Num
	}
	play(0, 19)
	checkpoint := values.Memory()
	through := play(20, 60)
	values.SetMemory(checkpoint)
	if again := play(20, 60); !p.Stateful || through != 76 || again != through {
		t.Errorf("the value is %v, and %v from a checkpoint; the plan is stateful: %v", through, again, p.Stateful)
	}
}

// linkedChain returns a chain of blurs. Each radius is a formula of the one before and of a value node.
func linkedChain(b testing.TB, count int) (*graph.Document, *plan.Plan) {
	var program strings.Builder
	program.WriteString("//weft: @control(name: \"amount\", default: 2)\n//weft: from(value, lfo())\nnoise()\n")
	source := "noise1.scale"
	for i := 1; i <= count; i++ {
		formula := fmt.Sprintf("%s * 0.5 + sin(seconds + %d) * controls.amount + lfo1.value", source, i)
		fmt.Fprintf(&program, ".blur() //weft: @set(radius: expr(%q))\n", formula)
		source = fmt.Sprintf("blur%d.radius", i)
	}
	doc := importLinked(b, program.String()+".write(o0)")
	return doc, planLinked(b, new(plan.Planner), doc, plan.Options{})
}

func TestLinkedNumbersAllocateNothing(t *testing.T) {
	_, p := linkedChain(t, 10)
	values := plan.NewValues(p)
	clock := plan.Clock{FPS: 60}
	allocations := testing.AllocsPerRun(10, func() {
		clock.Frame++
		values.Advance(clock)
		values.Bytes()
	})
	if allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

// BenchmarkLinkedValues measures 1,000 linked values that all move: a frame of them, up to the bytes of the uniforms,
// and one step of a drag of a control that they all read.
func BenchmarkLinkedValues(b *testing.B) {
	doc, p := linkedChain(b, 1000)
	values := plan.NewValues(p)
	b.Run("frame", func(b *testing.B) {
		for frame := 0; b.Loop(); frame++ {
			values.Advance(plan.Clock{Frame: frame, FPS: 60})
			values.Bytes()
		}
	})
	b.Run("drag", func(b *testing.B) {
		for step := 0.0; b.Loop(); step++ {
			next, _ := graph.SetValue{Node: graph.ControlsID, Param: "amount", Value: effects.Number(step)}.Apply(doc)
			changes, ok := p.Changes(doc, next)
			if !ok {
				b.Fatal("the drag takes a new plan")
			}
			values.Apply(changes)
			doc = next
		}
	})
}
