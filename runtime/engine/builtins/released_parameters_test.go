package builtins

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
)

// releasedParams returns the effects of Weft 0.1.0. For each it gives the names of each parameter's choices.
func releasedParams(t *testing.T) map[effects.ID]map[string][]string {
	text, err := os.ReadFile("testdata/released-parameters.txt")
	if err != nil {
		t.Fatal(err)
	}
	released := map[effects.ID]map[string][]string{}
	for _, line := range slices.Collect(strings.Lines(string(text)))[1:] {
		words := strings.Fields(line)
		params := map[string][]string{}
		for _, word := range words[1:] {
			name, choices, _ := strings.Cut(word, "=")
			params[name] = strings.FieldsFunc(choices, func(r rune) bool { return r == ',' })
		}
		released[effects.ID(words[0])] = params
	}
	return released
}

// savesAsFormat1 reports whether a project is in format 1 if its only node sets one parameter.
func savesAsFormat1(t *testing.T, effect effects.ID, p *effects.Param, v effects.Value) bool {
	n := &graph.Node{ID: "a", Effect: effect, Values: map[string]effects.Value{p.Name: v}}
	if p.IsPort() {
		n.Values = nil
		n.Inputs = map[string]graph.Wire{p.Name: {From: "a", Delay: true}}
	}
	doc := graph.New()
	doc.Nodes[n.ID] = n
	data, err := store.Marshal("", doc)
	if err != nil {
		t.Fatal(err)
	}
	return bytes.Contains(data, []byte(`"weft": 1,`))
}

func TestReleasedParametersRemainAndOnlyNewOnesNeedFormat2(t *testing.T) {
	f := newFixture(t)
	for id, released := range releasedParams(t) {
		def, ok := f.Catalog.Lookup(id)
		if !ok {
			t.Errorf("%s is gone", id)
			continue
		}
		for i := range def.Params {
			p := &def.Params[i]
			choices, want := released[p.Name]
			delete(released, p.Name)
			// The timing of a Switch's speed has changed.
			want = want && (id != effects.SwitchID || p.Name != effects.SwitchSpeed)
			if got := savesAsFormat1(t, id, p, p.Default); got != want {
				t.Errorf("%s.%s: saved as format 1 is %v, want %v", id, p.Name, got, want)
			}
			for _, choice := range p.Choices {
				wantChoice := want && slices.Contains(choices, choice.Name)
				if got := savesAsFormat1(t, id, p, choice.Value); got != wantChoice {
					t.Errorf("%s.%s = %s: saved as format 1 is %v, want %v", id, p.Name, choice.Name, got, wantChoice)
				}
				choices = slices.DeleteFunc(choices, func(name string) bool { return name == choice.Name })
			}
			if len(choices) > 0 {
				t.Errorf("%s.%s has lost the choices %v", id, p.Name, choices)
			}
		}
		if len(released) > 0 {
			t.Errorf("%s has lost the parameters %v", id, released)
		}
	}
}
