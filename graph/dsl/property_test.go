package dsl_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/graphtest"
)

var cat = graphtest.Catalog()

// roundTrip checks that doc comes back from its text with the same meaning and the same text.
func roundTrip(t rapid.TB, doc *graph.Document) {
	t.Helper()
	text, notes := dsl.Export(doc, cat)
	if notes.HasErrors() {
		t.Fatalf("export: %v", notes)
	}
	back, diags := dsl.Import("", text, cat)
	if back == nil {
		t.Fatalf("import: %v\n%s", diags, text)
	}
	if diff := cmp.Diff(graphtest.Meaning(doc, cat), graphtest.Meaning(back, cat)); diff != "" {
		t.Fatalf("the meaning changed:\n%s\n%s", diff, text)
	}
	if again, _ := dsl.Export(back, cat); again != text {
		t.Fatalf("the text changed from\n%s\nto\n%s", text, again)
	}
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { roundTrip(t, graphtest.Document(t)) })
}

func TestRoundTripOfOutdatedDocuments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { roundTrip(t, graphtest.Outdated(t)) })
}

func TestTextIgnoresNodeIDs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		doc := graphtest.Document(t)
		order, _ := doc.Order(doc.Output)
		renamed := *doc
		doc.Nodes = map[graph.NodeID]*graph.Node{}
		renamed.Nodes = map[graph.NodeID]*graph.Node{}
		ids := map[graph.NodeID]graph.NodeID{}
		for i, n := range rapid.Permutation(order).Draw(t, "order") {
			ids[n.ID] = graph.NodeID(fmt.Sprint("n", i))
		}
		for _, n := range order {
			clone := *n
			clone.ID = ids[n.ID]
			clone.Inputs = maps.Clone(n.Inputs)
			for port, w := range clone.Inputs {
				w.From = ids[w.From]
				clone.Inputs[port] = w
			}
			doc.Nodes[n.ID] = n
			renamed.Nodes[clone.ID] = &clone
		}
		renamed.Output = ids[doc.Output]
		want, _ := dsl.Export(doc, cat)
		if got, _ := dsl.Export(&renamed, cat); got != want {
			t.Fatalf("with other IDs the text is\n%s\nnot\n%s", got, want)
		}
	})
}

func TestApplyingExportedTextKeepsIDsAndPositions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		doc := graphtest.Document(t)
		text, _ := dsl.Export(doc, cat)
		next, err := graph.Replace{With: mustImport(t, text)}.Apply(doc)
		if err != nil {
			t.Fatal(err)
		}
		if !maps.Equal(next.Notes, doc.Notes) {
			t.Fatalf("the notes are %v, not %v\n%s", next.Notes, doc.Notes, text)
		}
		for id, n := range doc.Nodes {
			got := next.Nodes[id]
			if got == nil || got.Pos != n.Pos || got.Effect != n.Effect || len(got.Inputs) != len(n.Inputs) {
				t.Fatalf("%s is %+v, not %+v\n%s", id, got, n, text)
			}
			for port, w := range n.Inputs {
				if got.Inputs[port].From != w.From {
					t.Fatalf("%s.%s is from %s, not %s\n%s", id, port, got.Inputs[port].From, w.From, text)
				}
			}
		}
	})
}

func mustImport(t rapid.TB, text string) *graph.Document {
	t.Helper()
	doc, diags := dsl.Import("", text, cat)
	if doc == nil {
		t.Fatalf("%v\n%s", diags, text)
	}
	return doc
}

func BenchmarkExport(b *testing.B) {
	for _, nodes := range []int{1000, 10000} {
		doc := graphtest.Large(nodes)
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			for b.Loop() {
				_, _ = dsl.Export(doc, cat)
			}
		})
	}
}

func BenchmarkImport(b *testing.B) {
	for _, nodes := range []int{1000, 10000} {
		text, _ := dsl.Export(graphtest.Large(nodes), cat)
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			for b.Loop() {
				mustImport(b, text)
			}
		})
	}
}
