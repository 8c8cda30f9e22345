package store_test

import (
	"bytes"
	"testing"

	"github.com/weft/weft/graph/store"
)

func TestASwitchOfFormat1KeepsItsTiming(t *testing.T) {
	data := []byte(`{"weft": 1, "scenes": {"scene1": {}}, "nodes": {
		"a": {"effect": "mixer.switcher", "values": {"index": 1, "speed": 2},
			"scenes": {"scene1": {"speed": -1, "crossfade": 0.5}}},
		"b": {"effect": "mixer.switcher", "values": {"index": 1}}}}`)
	for range 2 { // The second reading, of what was saved, must not move the index again.
		doc, findings := store.Unmarshal("", data)
		if doc == nil {
			t.Fatal(findings)
		}
		a := doc.Nodes["a"]
		got := [3]float64{a.Values["index"].Num, a.Scenes["scene1"]["index"].Num, doc.Nodes["b"].Values["index"].Num}
		if want := [3]float64{1.5, -0.25, 1}; got != want {
			t.Errorf("the indices are %v, want %v", got, want)
		}
		if data = must(store.Marshal("", doc)); !bytes.Contains(data, []byte(`"weft": 2`)) {
			t.Errorf("an older Weft would misread\n%s", data)
		}
	}
}
