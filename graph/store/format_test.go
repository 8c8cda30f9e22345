package store_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/store"
)

// complete has every field of format 1, and every later Weft must read all of it. Do not edit it: add another file.
const complete = "testdata/version1-complete.weft"

func TestEveryFieldOfVersion1(t *testing.T) {
	type values = map[string]effects.Value
	here := must(filepath.EvalSymlinks(must(filepath.Abs("testdata"))))
	want := &graph.Document{
		Width:     1080,
		Height:    1920,
		Loop:      7.5,
		Tone:      effects.Tone{Curve: effects.Filmic, Exposure: -0.5},
		Output:    "blend1",
		Audio:     filepath.Join(here, "sound/set 1.wav"),
		Libraries: graph.UserLibraries(filepath.Join(here, "../effects"), filepath.Join(here, "packs/trails.zip")),
		Groups:    map[graph.GroupID]graph.Group{"group1": {Name: "Backdrop"}, "group2": {}},
		Notes: map[graph.NoteID]graph.Note{
			"note1": {Text: "Knob 74 opens\nthe \"blur\"", Pos: graph.Point{Y: -120.5}},
		},
		Scenes: map[graph.SceneID]graph.Scene{
			"scene1": {Name: "Calm", Key: "1", Channel: 10, Note: 36, Morph: 2.5},
			"scene2": {},
		},
		Nodes: map[graph.NodeID]*graph.Node{
			"blend1": {
				ID: "blend1", Effect: "mixer.blend", Name: "Mix", Pos: graph.Point{X: 448},
				Inputs: map[string]graph.Wire{
					effects.MainPort: {From: "image1", NewChain: true}, effects.InputGeo: {From: "relay1"},
					effects.SelfTex: {From: "blend1", Delay: true}, "tex": {From: "relay1"},
				},
				Drivers: map[graph.Target]expr.Expr{
					graph.Whole("audio"): expr.Mapping{Modulator: expr.Volume, Min: 0.25, Max: 0.75},
					graph.Whole("keys"): expr.NewKeyframes([]expr.Keyframe{
						{At: 0, Value: 1, Easing: expr.Smooth},
						{At: 0.25, Value: 2, Easing: expr.Linear},
						{At: 1. / 3, Value: -3, Easing: expr.EaseIn},
						{At: 0.5, Value: 4, Easing: expr.EaseOut},
						{At: 1, Value: 5, Easing: expr.Hold},
					}...),
					graph.Whole("knob"): expr.Mapping{Modulator: expr.Knob{Channel: 2, Control: 74}, Min: 1},
					graph.Whole("midi"): expr.Full(expr.Notes{Channel: 16, Mode: expr.TriggerNote, Sensitivity: 0.5}),
					graph.Whole("osc"): expr.Mapping{
						Modulator: expr.Oscillator{Shape: expr.Noise, Speed: -2, Offset: 0.25, Seed: 7},
						Min:       0.1,
						Max:       0.9,
					},
					graph.Whole("oscAddress"): expr.Mapping{Modulator: expr.Address("/1/fader1"), Max: 0.5},

					graph.Component("tint", 2): expr.Full(expr.Oscillator{Shape: expr.Triangle, Speed: 1, Seed: 1}),
				},
			},
			"image1": {
				ID: "image1", Effect: "synth.image", Group: "group1",
				Values: values{
					"bundled": effects.File(effects.Bundled + "logo.png"),
					"file":    effects.File(filepath.Join(here, "frames/%04d.png")),
					"none":    effects.File(""),
					"caption": effects.Text("夕焼け"),
					"flip":    effects.Bool(true),
					"palette": effects.Number(52),
					"tint":    effects.Vector(1, 0.5, 0, 0.25),
				},
				Scenes: map[graph.SceneID]values{
					"scene1": {"flip": effects.Bool(false), "tint": effects.Vector(0, 0, 1)},
					"scene2": nil,
				},
			},
			"relay1": {
				ID: "relay1", Effect: graph.Relay, Group: "group2", Bypass: true, Pos: graph.Point{X: 224, Y: 190},
				Inputs: map[string]graph.Wire{effects.MainPort: {From: "blend1", Delay: true}},
			},
		},
	}
	path := filepath.Join(here, filepath.Base(complete))
	if diff := cmp.Diff(want, load(t, path), sameDocument); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(string(must(os.ReadFile(path))), string(must(store.Marshal(path, want)))); diff != "" {
		t.Error(diff)
	}
}

func TestFontsOriginsAndNamesThatAreNotUTF8(t *testing.T) {
	here := must(filepath.EvalSymlinks(must(filepath.Abs("testdata"))))
	want := graph.New()
	want.Fonts = []string{filepath.Join(here, "fonts/Title.otf"), filepath.Join(here, "fonts/caf\xe9.ttf")}
	want.Libraries = graph.Libraries{
		{Dir: filepath.Join(here, "effects"), Origins: []string{filepath.Join(here, "effects/gift")}},
	}
	path := filepath.Join(here, "version2-fonts.weft")
	if diff := cmp.Diff(want, load(t, path), sameDocument); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(string(must(os.ReadFile(path))), string(must(store.Marshal(path, want)))); diff != "" {
		t.Error(diff)
	}
}

// A field that is added to the document must also be added to the format, and to a file in testdata.
func TestThePermanentFilesLeaveNoFieldOut(t *testing.T) {
	used := map[string]bool{}
	var visit func(v reflect.Value)
	visit = func(v reflect.Value) {
		v = reflect.Indirect(v)
		switch v.Kind() {
		case reflect.Interface:
			visit(v.Elem())
		case reflect.Map:
			for _, entry := range v.Seq2() {
				visit(entry)
			}
		case reflect.Struct:
			for field, value := range v.Fields() {
				name := v.Type().Name() + "." + field.Name
				used[name] = used[name] || !value.IsZero()
				visit(value)
			}
		}
	}
	for _, path := range must(filepath.Glob("testdata/version*.weft")) {
		visit(reflect.ValueOf(load(t, path)))
	}
	for _, unsaved := range []string{"Document.Within", "Document.Expanded", "Node.Scope"} {
		delete(used, unsaved)
	}
	for name, isUsed := range used {
		if !isUsed {
			t.Errorf("no file in testdata sets %s", name)
		}
	}
	if !used["Oscillator.Seed"] {
		t.Error("the drivers were not looked at")
	}
}

func TestTheManualShowsAFileAsItIsSaved(t *testing.T) {
	_, text, _ := strings.Cut(string(must(os.ReadFile("../../docs/guide/project-format.md"))), "```json\n")
	text, _, _ = strings.Cut(text, "```")
	doc, diags := store.Unmarshal(complete, []byte(text))
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	if diff := cmp.Diff(text, string(must(store.Marshal(complete, doc)))); diff != "" {
		t.Error(diff)
	}
}
