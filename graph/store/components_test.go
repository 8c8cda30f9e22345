package store_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
)

func TestComponentsAreSavedAsTheyWereRead(t *testing.T) {
	const path = "testdata/version2-components.weft"
	if diff := cmp.Diff(string(must(os.ReadFile(path))), string(must(store.Marshal(path, load(t, path))))); diff != "" {
		t.Error(diff)
	}
}

// componentFile returns a project whose components each have one node, of the effect that follows in the list.
func componentFile(chain ...string) []byte {
	var components []string
	for i, id := range chain[:len(chain)-1] {
		const format = `%q: {"output": "n", "nodes": {"n": {"effect": %q}}}`
		components = append(components, fmt.Sprintf(format, id, chain[i+1]))
	}
	return []byte(`{"weft": 2, "components": {` + "\n" + strings.Join(components, ",\n") + "}}")
}

func TestAComponentThatContainsItselfIsRefused(t *testing.T) {
	doc, diags := store.Unmarshal("a.weft", componentFile("user.a", "user.b", "user.a"))
	const want = "a.weft:3:42: error: the component user.a contains itself: user.a > user.b > user.a [component]"
	if doc != nil || diags.Error() != want {
		t.Errorf("got %v, want %s", diags, want)
	}
}

// libraryComponent loads a component file, and passes it through gob as the library's cache does.
func libraryComponent(t *testing.T, chain ...string) *effects.Definition {
	t.Helper()
	const name = "c/" + effects.ComponentFile
	files := map[string][]byte{name: componentFile(chain...)}
	loaded := store.LoadComponent(effects.Job{Definition: name, Files: files})
	var data bytes.Buffer
	var decoded effects.Loaded
	check(t, loaded.Diagnostics.Err())
	check(t, gob.NewEncoder(&data).Encode(loaded))
	check(t, gob.NewDecoder(&data).Decode(&decoded))
	return decoded.Definition
}

func innermostEffects(doc *graph.Document, cat *effects.Catalog) (found []effects.ID) {
	expanded := must(doc.Expand(cat))
	for _, id := range expanded.IDs() {
		if effect := expanded.Nodes[id].Effect; effect.Namespace() != effects.UserNamespace {
			found = append(found, effect)
		}
	}
	return found
}

func TestLibraryComponents(t *testing.T) {
	doc := must(graph.Batch{Edits: []graph.Edit{
		graph.AddNode{ID: "a1", Effect: "user.a"}, graph.AddNode{ID: "b1", Effect: "user.b"},
	}}.Apply(graph.New()))
	b := libraryComponent(t, "user.b", "user.part", "synth.solid")
	a := libraryComponent(t, "user.a", "user.part", "synth.noise")
	first := effects.NewCatalog([]*effects.Definition{a, b}, nil)
	revised := effects.NewCatalog([]*effects.Definition{libraryComponent(t, "user.a", "synth.plasma"), b}, nil)
	saved, diags := store.Unmarshal("", must(store.Marshal("", doc.WithLibraryCopies(first))))
	check(t, diags.Err())
	rename := graph.Rename{Node: "n", Name: "x"}
	edited := must(graph.Inside{Catalog: first, Component: "user.a", Edit: rename}.Apply(saved))

	for name, tt := range map[string]struct {
		doc  *graph.Document
		cat  *effects.Catalog
		want effects.ID
	}{
		"parts of one name do not clash": {doc, first, "synth.noise"},
		"the library is gone":            {saved, effects.NewCatalog(nil, nil), "synth.noise"},
		"the library wins over the copy": {saved, revised, "synth.plasma"},
		"an edit makes it the project's": {edited, revised, "synth.noise"},
	} {
		if got := innermostEffects(tt.doc, tt.cat); !slices.Equal(got, []effects.ID{tt.want, "synth.solid"}) {
			t.Errorf("%s: the effects are %v, want %s first", name, got, tt.want)
		}
	}

	cyclic := []*effects.Definition{libraryComponent(t, "user.a", "user.b"), libraryComponent(t, "user.b", "user.a")}
	_, err := doc.Expand(effects.NewCatalog(cyclic, nil))
	if err == nil || !strings.HasSuffix(err.Error(), "user.a > user.b > user.a") {
		t.Errorf("two files that contain each other give %v", err)
	}
}

func TestAnUnknownSignalListsAllTheKnownOnes(t *testing.T) {
	_, faults := store.Unmarshal("a.weft", []byte(`{"weft": 2, "components": {"user.a": {"gives": "sound"}}}`))
	for signal := range effects.Scene3D + 1 {
		if len(faults) != 1 || !strings.Contains(faults[0].Hint, signal.String()) {
			t.Errorf("%v does not offer %s", faults, signal)
		}
	}
}
