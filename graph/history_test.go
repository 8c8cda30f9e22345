package graph_test

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/graph/store"
)

// The versions are compared as saved bytes, so that an edit which modified a shared map would show.
func TestAnyEditsUndoAndRedoExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := graph.NewHistory(graphtest.Document(t))
		saved := func() []byte {
			data, err := store.Marshal("", h.Document())
			if err != nil {
				t.Fatal(err)
			}
			return data
		}
		versions := [][]byte{saved()}
		at := 0
		t.Repeat(map[string]func(*rapid.T){
			"gesture": func(t *rapid.T) {
				g := h.NewGesture()
				before := h.Document()
				for range rapid.IntRange(1, 3).Draw(t, "edits") {
					_ = h.Do(graphtest.Edit(t, h.Document()), g) // An edit that is refused must change nothing.
				}
				if h.Document() != before {
					versions = append(versions[:at+1], saved())
					at++
				}
			},
			"undo": func(t *rapid.T) {
				if h.Undo() != (at > 0) {
					t.Fatalf("Undo is wrong at step %d", at)
				}
				at = max(at-1, 0)
			},
			"redo": func(t *rapid.T) {
				if h.Redo() != (at < len(versions)-1) {
					t.Fatalf("Redo is wrong at step %d", at)
				}
				at = min(at+1, len(versions)-1)
			},
			"": func(t *rapid.T) {
				if _, err := h.Document().OrderAll(); err != nil || !bytes.Equal(saved(), versions[at]) {
					t.Fatalf("at step %d (%v) the document is\n%s\nnot\n%s", at, err, saved(), versions[at])
				}
			},
		})
		for _, want := range slices.Backward(versions[:at]) {
			h.Undo()
			if !bytes.Equal(saved(), want) {
				t.Fatalf("undone, the document is\n%s\nnot\n%s", saved(), want)
			}
		}
	})
}

func TestLabelsAndCancel(t *testing.T) {
	start := program(t, "noise().write(o0)")
	h := graph.NewHistory(start)
	drag := func(g graph.Gesture, to ...float64) {
		for _, v := range to {
			if err := h.Do(graph.SetValue{Node: "noise1", Param: "scale", Value: effects.Number(v)}, g); err != nil {
				t.Fatal(err)
			}
		}
	}
	drag(h.NewGesture(), 1, 2)
	kept := h.Document()
	g := h.NewGesture()
	drag(graph.NoGesture, 2) // This changes nothing.
	drag(g, 3, 4)
	h.Cancel(g)
	if h.Document() != kept || h.RedoLabel() != "" || h.UndoLabel() != "Set scale" {
		values := h.Document().Nodes["noise1"].Values
		t.Errorf("after Cancel the labels are %q and %q, and the values %v", h.UndoLabel(), h.RedoLabel(), values)
	}
	h.Undo()
	if h.Document() != start || h.RedoLabel() != "Set scale" {
		t.Errorf("one undo did not take back the whole drag")
	}
}
