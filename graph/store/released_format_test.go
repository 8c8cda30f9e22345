package store_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/graph/store"
)

func onNode(field string) string { return `"nodes": {"a": {"effect": "x.y", ` + field + `}}` }

func onDriver(fields string) string { return onNode(`"drivers": {"b": {` + fields + `}}`) }

// additions has a project for each thing that the format has gained since Weft 0.1.0, with the version that it needs.
// That is 1 only if 0.1.0, which keeps an unknown field but does not use it, would still draw and play the same.
var additions = map[string]int{
	`"timeline": {"work": [1, 2], "markers": [[1, "drop"]]}`:     1,
	`"timeline": {"bpm": 90, "firstBeat": 1, "beatsPerBar": 3}`:  1,
	`"libraries": ["fx"], "libraryOrigins": {"fx": ["fx/gift"]}`: 1,
	`"components": {"user.unused": {"nodes": {}}}`:               1,

	`"timeline": {"fps": 25}`:                                          2,
	`"timeline": {"duration": 4}`:                                      2,
	`"fonts": ["title.otf"]`:                                           2,
	`"audio": "caf\u0000e9.wav"`:                                       2,
	`"controls": {"c": {"type": "float"}}`:                             2,
	`"scenes": {"s": {"inBeats": true}}`:                               2,
	`"scenes": {"s": {"quantise": "bar"}}`:                             2,
	`"components": {"x.y": {"nodes": {}}}, ` + onNode(`"name": "use"`): 2,

	onNode(`"span": [1]`):                                                 2,
	onNode(`"resolution": 0.5`):                                           2,
	onNode(`"scenes": {"s": {"_omit": "*"}}`):                             2,
	onNode(`"values": {"_mix": 0.5}`):                                     2,
	onNode(`"values": {"b": {"path": "M 0 0 L 1 1"}}`):                    2,
	onNode(`"values": {"b": {"curve": [[0, 0], [1, 1]]}}`):                2,
	onNode(`"values": {"b": {"gradient": [[0, 0, 0, 0, 1]]}}`):            2,
	onNode(`"inputs": {"_mask": {"from": "a", "delay": true}}`):           2,
	onNode(`"inputs": {"in": {"from": "a", "delay": true, "port": "p"}}`): 2,

	onDriver(`"source": "expr", "text": "value", "over": {"source": "osc"}`):  2,
	onDriver(`"source": "curve", "keys": [[0, 1, "linear"]], "ends": "loop"`): 2,
	onDriver(`"source": "osc", "mode": "periodicNoise"`):                      2,
	onDriver(`"source": "osc", "speedBy": {"source": "osc"}`):                 2,
	onDriver(`"source": "midi", "mode": "cc", "number": 7`):                   2,
	onDriver(`"source": "midi", "zone": "upper", "members": 7`):               2,
	onDriver(`"source": "audio", "mode": "raw"`):                              2,
	onDriver(`"source": "knob", "mode": "14bit"`):                             2,
	onDriver(`"source": "knob", "takeover": true`):                            2,
}

func TestFormat1HoldsNothingThatTheFirstReleaseWouldMisread(t *testing.T) {
	for fields, want := range additions {
		doc, diags := store.Unmarshal("", []byte(`{"weft": 2, `+fields+`}`))
		if len(diags) > 0 {
			t.Errorf("%s: %v", fields, diags)
			continue
		}
		if text := string(must(store.Marshal("", doc))); !strings.Contains(text, fmt.Sprintf(`"weft": %d,`, want)) {
			t.Errorf("this is not in format %d:\n%s", want, text)
		}
	}
}

// addFieldNames records the fields of a project, its timeline, its scenes, its nodes, and their wires and drivers.
func addFieldNames(t *testing.T, names map[string]bool, data []byte) {
	type object = map[string]json.RawMessage
	var project struct {
		Timeline object
		Scenes   map[string]object
		Nodes    map[string]struct{ Inputs, Drivers map[string]object }
	}
	var top object
	var nodes struct{ Nodes map[string]object }
	for _, into := range []any{&project, &top, &nodes} {
		if err := json.Unmarshal(data, into); err != nil {
			t.Fatal(err)
		}
	}
	add := func(kind string, objects map[string]object) {
		for _, o := range objects {
			for name := range o {
				names[name+" of a "+kind] = true
			}
		}
	}
	add("project", map[string]object{"": top})
	add("timeline", map[string]object{"": project.Timeline})
	add("scene", project.Scenes)
	add("node", nodes.Nodes)
	for _, n := range project.Nodes {
		add("wire", n.Inputs)
		add("driver", n.Drivers)
	}
}

func TestEachNewFieldHasAVersion(t *testing.T) {
	decided, used := map[string]bool{}, map[string]bool{}
	addFieldNames(t, decided, must(os.ReadFile(complete)))
	for fields := range additions {
		addFieldNames(t, decided, []byte("{"+fields+"}"))
	}
	for _, path := range must(filepath.Glob("testdata/version2-*.weft")) {
		addFieldNames(t, used, must(os.ReadFile(path)))
	}
	for name := range used {
		if !decided[name] {
			t.Errorf("the field %s is not among the additions", name)
		}
	}
}
