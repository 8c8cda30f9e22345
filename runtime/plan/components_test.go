package plan_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/plan"
)

var nestedGraphs = flag.Int("nested", 30, "how many random graphs to nest and compare with their flat forms")

var pathOrSpaces = regexp.MustCompile(`[a-zA-Z]\w*\d(/[a-zA-Z]\w*\d)*| +`)

// anonymousPlan prints the plan of a document with a number in place of each node's path, and then the value of each
// parameter at two times. Documents that differ only in their components give the same text.
func anonymousPlan(planner *plan.Planner, doc *graph.Document) string {
	cat := graphtest.Catalog()
	p, findings := planner.Compile(doc, cat, plan.Options{})
	if p == nil {
		return findings.Error()
	}
	expanded, _ := doc.Expand(cat)
	sampler := expanded.Sampler(cat)
	var values strings.Builder
	numbers := map[string]string{}
	for i, n := range p.Nodes {
		numbers[n.Path.String()] = fmt.Sprint("node", i)
		if def, ok := cat.Lookup(n.Effect); ok && len(n.Params) > 0 {
			for _, name := range def.ParamNames() {
				early := sampler.Value(n.Path.Canvas(), name, 0.3)
				late := sampler.Value(n.Path.Canvas(), name, 1.7)
				fmt.Fprintf(&values, "%d %s %s %.6v %.6v\n", i, n.Effect, name, early, late)
			}
		}
	}
	text := pathOrSpaces.ReplaceAllStringFunc(p.String(), func(word string) string {
		if word[0] == ' ' {
			return " "
		}
		if number, ok := numbers[word]; ok {
			return number
		}
		return word
	})
	return text + values.String()
}

// withRandomLinks makes a few numbers follow others. It removes the drivers of choices and whole numbers. On a control
// those give only valid values, while on an effect they act as in Noisemaker.
func withRandomLinks(r *rand.Rand, doc *graph.Document) *graph.Document {
	var numbers []graph.NodeTarget
	for _, id := range doc.IDs() {
		def, _ := graphtest.Catalog().Lookup(doc.Nodes[id].Effect)
		for _, p := range def.Params {
			if p.Type != effects.TypeFloat {
				doc, _ = graph.SetDriver{Node: id, Target: graph.Whole(p.Name)}.Apply(doc)
			} else {
				numbers = append(numbers, graph.NodeTarget{Node: id, Target: graph.Whole(p.Name)})
			}
		}
	}
	spell := func() string {
		source := numbers[r.IntN(len(numbers))]
		return expr.Spell(string(source.Node), source.Param)
	}
	for range min(len(numbers), r.IntN(4)) {
		to := numbers[r.IntN(len(numbers))]
		text := []string{spell(), spell() + " / 2 + seconds", spell() + " - " + spell()}[r.IntN(3)]
		link := graph.SetFormula{Catalog: graphtest.Catalog(), Node: to.Node, Target: to.Target, Text: text}
		if next, err := link.Apply(doc); err == nil {
			doc = next
		}
	}
	return doc
}

func TestNestedGraphsHaveThePlansOfTheirFlatForms(t *testing.T) {
	cat := graphtest.Catalog()
	var planner plan.Planner
	nestedCount := 0
	for seed := range *nestedGraphs {
		r := rand.New(rand.NewPCG(uint64(seed), 17))
		original := rapid.Custom(graphtest.Document).Example(seed)
		if len(original.Nodes) == 0 {
			continue
		}
		original = withRandomLinks(r, original)
		want := anonymousPlan(&planner, original)
		history := graph.NewHistory(original)
		graphtest.Nest(r, history, cat, 10)
		nested := history.Document()
		if expanded, _ := nested.Expand(cat); slices.ContainsFunc(expanded.IDs(), isTwoDeep) {
			nestedCount++
		}

		data, err := store.Marshal("", nested)
		if err != nil {
			t.Fatal(seed, err)
		}
		text, notes := dsl.Export(nested, cat)
		saved, loading := store.Unmarshal("", data)
		imported, importing := dsl.Import("", text, cat)
		foreign, _ := dsl.Import("", regexp.MustCompile(`(?m)^//weft\|.*`).ReplaceAllString(text, ""), cat)
		if saved == nil || imported == nil || foreign == nil {
			t.Fatalf("seed %d: %v %v %v\n%s", seed, notes, loading, importing, text)
		}
		if len(imported.Components) != len(nested.Components) || len(foreign.Components) > 0 {
			t.Fatalf("seed %d: the DSL has the wrong components\n%s", seed, text)
		}
		forms := map[string]*graph.Document{"nested": nested, "saved": saved, "DSL": imported, "flat DSL": foreign}
		for name, doc := range forms {
			if diff := cmp.Diff(want, anonymousPlan(&planner, doc)); diff != "" {
				t.Fatalf("seed %d: the %s form has another plan:\n%s\n%s", seed, name, diff, text)
			}
		}
		for _, scene := range original.SceneIDs() {
			recalled, _ := graph.RecallScene{ID: scene}.Apply(original)
			got, _ := graph.RecallScene{ID: scene}.Apply(nested)
			if diff := cmp.Diff(anonymousPlan(&planner, recalled), anonymousPlan(&planner, got)); diff != "" {
				t.Fatalf("seed %d: %s differs:\n%s\n%s", seed, scene, diff, text)
			}
		}
		for history.Undo() {
			if diff := cmp.Diff(want, anonymousPlan(&planner, history.Document())); diff != "" {
				t.Fatalf("seed %d: undoing %s gives another plan:\n%s", seed, history.RedoLabel(), diff)
			}
		}
		if history.Document() != original {
			t.Fatalf("seed %d: undoing everything does not give the original", seed)
		}
	}
	if nestedCount < 10 {
		t.Errorf("only %d graphs had one component inside another", nestedCount)
	}
}

func isTwoDeep(id graph.NodeID) bool { return strings.Count(string(id), graph.PathSeparator) > 1 }

// manyUses returns a chain of uses of a component of ten filters, whose control "amount" drives two of them.
func manyUses(t testing.TB, uses int) *graph.Document {
	t.Helper()
	cat := graphtest.Catalog()
	doc, faults := dsl.Import("", "search synth, filter\nnoise()"+strings.Repeat(".blur().warp()", 5)+".write(o0)", cat)
	if doc == nil {
		t.Fatal(faults)
	}
	filters := slices.DeleteFunc(doc.IDs(), func(id graph.NodeID) bool { return id == "noise1" })
	edits := []graph.Edit{
		graph.MakeComponent{Catalog: cat, Nodes: filters, Name: "look"},
		insideLook(graph.Expose{Catalog: cat, Node: "blur1", Param: "radius", Name: "amount"}),
		insideLook(graph.Expose{Catalog: cat, Node: "blur2", Param: "radius", Name: "amount"}),
	}
	for i := 2; i <= uses; i++ {
		id := graph.NodeID(fmt.Sprint("look", i))
		wire := graph.Wire{From: graph.NodeID(fmt.Sprint("look", i-1))}
		edits = append(edits,
			graph.AddNode{ID: id, Effect: "user.look"},
			graph.Connect{Catalog: cat, To: id, Port: effects.MainPort, Wire: wire},
			graph.SetOutput{Node: id})
	}
	doc, err := graph.Batch{Edits: edits}.Apply(doc)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func insideLook(e graph.Edit) graph.Edit {
	return graph.Inside{Catalog: graphtest.Catalog(), Component: "user.look", Edit: e}
}

// drags has one step of a drag on a use, and one inside the body.
var drags = map[string]func(value float64) graph.Edit{
	"use": func(value float64) graph.Edit {
		return graph.SetValue{Node: "look2", Param: "amount", Value: effects.Number(value)}
	},
	"body": func(value float64) graph.Edit {
		return insideLook(graph.SetValue{Node: "blur3", Param: "radius", Value: effects.Number(value)})
	},
}

// dragger takes a document through the steps of a drag, as the editor and the player do.
type dragger struct {
	doc, expanded *graph.Document
	catalog       *effects.Catalog
	expander      graph.Expander
	plan          *plan.Plan
}

func newDragger(doc *graph.Document) *dragger {
	d := &dragger{doc: doc, catalog: doc.Catalog(graphtest.Catalog())}
	d.expanded, _ = d.expander.Expand(doc, d.catalog)
	d.plan, _ = new(plan.Planner).Compile(d.expanded, d.catalog, plan.Options{})
	return d
}

func (d *dragger) step(t testing.TB, e graph.Edit) []plan.Change {
	t.Helper()
	doc, err := e.Apply(d.doc)
	if err != nil {
		t.Fatal(err)
	}
	expanded, _ := d.expander.Expand(doc, d.catalog)
	changes, ok := d.plan.Changes(d.expanded, expanded)
	if !ok || doc.Catalog(d.catalog) != d.catalog {
		t.Fatal("the edit needs a new plan")
	}
	d.doc = doc
	d.expanded = expanded
	return changes
}

func TestDragsInComponentsNeedNoNewPlan(t *testing.T) {
	for name, want := range map[string][]string{
		"use":  {"look2/blur1", "look2/blur2"},
		"body": {"look1/blur3", "look2/blur3", "look3/blur3"},
	} {
		d := newDragger(manyUses(t, 3))
		var got []string
		for _, change := range d.step(t, drags[name](7)) {
			for _, n := range d.plan.Nodes {
				if slices.Contains(n.Params, change.Slot) && change.Value.Num == 7 {
					got = append(got, n.Path.String())
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("a drag in the %s changes %v, want %v", name, got, want)
		}
	}
}

func BenchmarkComponents(b *testing.B) {
	cat := graphtest.Catalog()
	doc := manyUses(b, 200)
	flattened, _ := doc.Flattened(cat)
	b.Run("lower", func(b *testing.B) {
		for b.Loop() {
			_, _ = flat.Lower(doc, cat, flat.Options{})
		}
	})
	for name, doc := range map[string]*graph.Document{"plan": doc, "plan of the flat nodes": flattened} {
		b.Run(name, func(b *testing.B) {
			var planner plan.Planner
			for b.Loop() {
				if p, findings := planner.Compile(doc, cat, plan.Options{}); p == nil {
					b.Fatal(findings)
				}
			}
		})
	}
	for name, drag := range drags {
		b.Run("drag in the "+name, func(b *testing.B) {
			d := newDragger(doc)
			for step := 0; b.Loop(); step++ {
				d.step(b, drag(float64(step%40)))
			}
		})
	}
}
