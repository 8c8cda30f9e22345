package dsl_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/internal/diag"
)

const search = "search synth, filter, mixer, synth3d, filter3d, points, render\n"

var wiringCases = []struct{ name, text, want string }{
	{"a chain", "noise().blur().write(o0)", "blur1.in=noise1 out=blur1"},
	{"read begins a new chain", "noise().write(o1) read(o1).blur().write(o0)", "blur1.in=noise1(new) out=blur1"},
	{
		"a write in the middle changes nothing",
		"noise().write(o1).blur().write(o2) render(o1)",
		"blur1.in=noise1 out=noise1",
	},
	{
		"a read before the write is late",
		"read(o1).blur().write(o0) noise().write(o1) render(o0)",
		"blur1.in=noise1(late) out=blur1",
	},
	{
		"a read sees the latest write",
		"noise().write(o1) solid().write(o1) read(o1).blur().write(o1)",
		"blur1.in=solid1(new) out=blur1",
	},
	{
		"a copy made last is one frame late",
		"noise().write(o1) read(o2).blur().write(o0) read(o1).write(o2) render(o0)",
		"blur1.in=noise1(late) out=blur1",
	},
	{
		"two delays need a relay",
		"read(o2).blur().write(o0) read(o1).write(o2) noise().write(o1) render(o0)",
		"blur1.in=relay1(late) relay1.in=noise1(late) out=blur1",
	},
	{"so does a late output", "read(o1).write(o0) noise().write(o1) render(o0)", "relay1.in=noise1(late) out=relay1"},
	{
		"inline chains",
		"noise().blend(tex: noise().blur(), mask: none).write(o0)",
		"blend1.in=noise1 blend1.tex=blur1 blur1.in=noise2 out=blend1",
	},
	{
		"variables hold surfaces and generators",
		"let s = o1 let n = noise(3) n().write(s) read(s).blend(n).write(o0)",
		"blend1.in=noise1(new) blend1.tex=noise2 out=blend1",
	},
	{
		"an empty surface still counts as a mask",
		"noise().blend(tex: o4, mask: o5).write(o0)",
		"blend1.in=noise1 blend1.mask=relay1 out=blend1",
	},
	{
		"a default surface is wired if written",
		"cloud().write3d(vol0, geo0) read3d(vol0, geo0).march().write(o0)",
		"cloud1.source=cloud1(late) march1.in=cloud1(new) out=march1",
	},
	{
		"geometry from another writer",
		"cloud().write3d(vol1, geo1).erode().write3d(vol2, geo2) read3d(vol2, geo1).march().write(o0)",
		"erode1.in=cloud1 march1.in=erode1(new) march1.inputGeo=cloud1 out=march1",
	},
	{"selfTex is the chain's end", "noise().echo().blur().write(o0)", "blur1.in=echo1 echo1.in=noise1 out=blur1"},
	{
		"even if only the middle is shown",
		"noise().echo().write(o0).blur().write(o1) render(o0)",
		"blur1.in=echo1 echo1.in=noise1 echo1.selfTex=blur1(late) out=echo1",
	},
	{
		"or what was written there first",
		"noise().write(o0) solid().echo().write(o0)",
		"echo1.in=solid1 echo1.selfTex=noise1 out=echo1",
	},
	{"a hidden chain is not rendered", "noise().write(o0)\n//weft: solid().write(o1)", "out=noise1"},
	{
		"a repeat is its original",
		"cloud() //weft: @fork(1)\n.march().write(o1) cloud() //weft: @fork(1)\n.march().write(o0)",
		"march1.in=cloud1 march2.in=cloud1 out=march2",
	},
	{
		"until it is edited",
		"cloud() //weft: @fork(1)\n.march().write(o1) cloud(x32) //weft: @fork(1)\n.march().write(o0)",
		"march1.in=cloud1 march2.in=cloud2 out=march2",
	},
}

func TestWiring(t *testing.T) {
	for _, tt := range wiringCases {
		t.Run(tt.name, func(t *testing.T) {
			doc := mustImport(t, search+tt.text)
			if got := graphtest.Wiring(doc); got != tt.want {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
			roundTrip(t, doc)
		})
	}
}

var valueCases = []struct{ text, want string }{
	{"noise(2 + 3 * (4 - .5), - -2, 007 / 7,)", `{"octaves":1,"scale":12.5,"speed":2}`},
	{
		"noise(scale: Math.PI, /* why */ ridges: 2, octaves: true)",
		`{"octaves":1,"ridges":true,"scale":3.141592653589793}`,
	},
	{"noise(type: cellScale, octaves: color.hsv, speed: synth.noise.type.seed)", `{"octaves":2,"speed":2,"type":1}`},
	{"noise(type: seed)", `{"type":2}`},
	{"solid(#f00)", `{"color":[1,0,0,1]}`},
	{"solid([2, 0.1, 0])", `{"color":[2,0.1,0]}`},
	{"let k = 3 noise().light(direction: vec3(k, -1, 0))", `{"direction":[3,-1,0]}`},
	{"noise().light(height: none, direction: #ff0000)", `{"direction":[1,0,0],"height":"none"}`},
	{"noise().warp(#ff000000, vec2(1, 2))", `{"corners":[1,0,0,0],"shift":[1,2]}`},
	{`noise().text('a"\'b', right)`, `{"justify":"right","text":"a\"\\'b"}`},
	{"noise().text(\"\"\"два\r\n行\"\"\")", `{"text":"два\n行"}`},
	{
		"let a = noise let b = a(5) let c = b(octaves: 3, ridges: true) c(octaves: 4)",
		`{"octaves":4,"ridges":true,"scale":5}`,
	},
	{"let n = from(classicNoisedeck, noise(seed: 3)) n()", `{"seed":3}`},
	{
		"let k = 0.5 noise(osc(saw, 0.1, k, -2))",
		"scale: 0.1 to 0.5 of expr.Oscillator {Shape:2 Speed:-2 Offset:0 Seed:1}",
	},
	{"noise(midi(3))", "scale: 0 to 1 of expr.Notes {Channel:3 Mode:4 Sensitivity:1 Number:0 Zone:0 Members:0}"},
	{
		"noise(midi(2, mode: midiMode.cc, cc: 74))",
		"scale: 0 to 1 of expr.Notes {Channel:2 Mode:5 Sensitivity:1 Number:74 Zone:0 Members:0}",
	},
	{
		"noise(midi(zone: midiZone.upper, members: 7, mode: pitchBend))",
		"scale: 0 to 1 of expr.Notes {Channel:1 Mode:8 Sensitivity:1 Number:0 Zone:2 Members:7}",
	},
	{"noise(audio(channel: 2, audioBand.raw))", "scale: 0 to 1 of expr.ChannelBand {Band:4 Channel:2}"},
	{"noise(audio(band: 2))", "scale: 0 to 1 of expr.Band 2"},
	{"noise(osc(oscKind.noise2d))", "scale: 0 to 1 of expr.Oscillator {Shape:6 Speed:1 Offset:0 Seed:1}"},
	{"noise(audio(band: audioBand.vol))", "scale: 0 to 1 of expr.Band 3"},
}

func TestValues(t *testing.T) {
	for _, tt := range valueCases {
		doc, diags := dsl.Import("", search+tt.text+".write(o0)", cat)
		if len(diags) > 0 {
			t.Errorf("%s: %v", tt.text, diags)
			continue
		}
		n := doc.Nodes[doc.Output]
		got, _ := json.Marshal(n.Values)
		for _, target := range n.Targets() {
			m, _ := n.Drivers[target].(expr.Mapping)
			got = fmt.Appendf(nil, "%s: %v to %v of %T %+[4]v", target, m.Min, m.Max, m.Modulator)
		}
		if string(got) != tt.want {
			t.Errorf("%s\ngot  %s\nwant %s", tt.text, got, tt.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "// 夕焼け\nsearch synth, filter\n  noise()\n  .text(\"\"\"é\nж\"\"\") // c\n  .write(o0)\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := graphtest.Meaning(mustImport(t, clean), cat)
	for _, text := range []string{
		"\ufeff" + clean,
		wide,
		strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "  ", "\t\u00a0"),
	} {
		doc := mustImport(t, text)
		got := graphtest.Meaning(doc, cat)
		at := doc.Nodes["text1"].Span
		if got != want || at != (diag.Span{Line: 4, Col: 4}) {
			t.Errorf("%q gives %s at %v", text, got, at)
		}
	}
}

func TestLimits(t *testing.T) {
	doubling := "let a0 = noise()\n"
	for i := range 60 {
		doubling += fmt.Sprintf("let a%d = blend(a%d, a%[2]d)\n", i+1, i)
	}
	for want, text := range map[string]string{
		"larger than 16 MiB":       strings.Repeat(" ", 16<<20),
		"nested more than 200":     "noise(" + strings.Repeat("(", 1e5),
		"or is defined by itself":  "let p = blend(q) let q = blend(p) noise().q().write(o0)",
		"more than 100000 steps":   strings.ReplaceAll(doubling, "blend", "both") + "a60().write(o0)",
		"only the first 200":       strings.Repeat("nope().write(o0)\n", 1e4),
		"more than 2000 arguments": "noise(" + strings.Repeat("1,", 2001) + ").write(o0)",
	} {
		both := &effects.Definition{ID: "mixer.both", Params: []effects.Param{
			{Name: "a", Type: effects.TypeSurface},
			{Name: "b", Type: effects.TypeSurface},
		}}
		withBoth := effects.NewCatalog(append([]*effects.Definition{both}, cat.All()...), nil)
		doc, diags := dsl.Import("", search+text, withBoth)
		if doc != nil || !strings.Contains(diags.Error(), want) {
			t.Errorf("want %q, got %.300v", want, diags)
		}
	}
}

func TestFaultyEffectIsReportedWithItsFaults(t *testing.T) {
	fault := diag.Errorf(diag.Span{File: "definition.js", Line: 3}, "syntax", "unexpected }")
	faulty := effects.NewCatalog(nil, map[effects.ID]diag.List{"mine.broken": {fault}})
	_, diags := dsl.Import("", "search mine\nbroken().write(o0)", faulty)
	if len(diags) != 1 || diags[0] != fault {
		t.Errorf("got %v", diags)
	}
	// A definition that does not parse cannot say its name, so it may be the one that is called.
	_, diags = dsl.Import("", "search mine\nother().write(o0)", faulty)
	if len(diags) != 1 || !strings.Contains(diags[0].Hint, "definition.js:3: unexpected }") {
		t.Errorf("got %v", diags)
	}
}

func TestParseValue(t *testing.T) {
	for _, tt := range []struct {
		effect      effects.ID
		param, text string
		want        effects.Value
		driver      expr.Expr
	}{
		{"synth.noise", "scale", "1 + 2", effects.Number(3), nil},
		{"synth.noise", "type", "cellScale", effects.Number(1), nil},
		{
			"synth.noise",
			"scale",
			"osc(saw)",
			effects.Value{},
			expr.Full(expr.Oscillator{Shape: expr.Saw, Speed: 1, Seed: 1}),
		},
		{"filter.text", "text", "two words", effects.Text("two words"), nil},
		{"filter.text", "text", `"quoted"`, effects.Text("quoted"), nil},
		{"synth.solid", "color", "red", effects.Value{}, nil},
		{"synth.noise", "scale", "1 2", effects.Value{}, nil},
		{"synth.noise", "scale", "", effects.Value{}, nil},
		{"mixer.blend", "tex", "o1", effects.Value{}, nil},
	} {
		def, _ := cat.Lookup(tt.effect)
		p, _ := def.Param(tt.param)
		v, d, diags := dsl.ParseValue(p, tt.text, cat)
		if !v.Equal(tt.want) || d != tt.driver || diags.HasErrors() != (!tt.want.IsSet() && tt.driver == nil) {
			t.Errorf("%s=%s gives %v, %v and %v", tt.param, tt.text, v, d, diags)
		}
	}
}

// FuzzImport checks that no text causes a panic, that every finding has a position, and that every accepted program
// survives an export and a second import.
func FuzzImport(f *testing.F) {
	for _, tt := range wiringCases {
		f.Add(search + tt.text)
	}
	for _, tt := range valueCases {
		f.Add(search + tt.text + ".write(o0)")
	}
	for _, tt := range findingCases {
		f.Add(search + tt.text)
	}
	f.Add(everything)
	f.Fuzz(func(t *testing.T, text string) {
		doc, diags := dsl.Import("", text, cat)
		if (doc == nil) != diags.HasErrors() {
			t.Fatalf("document %v, findings %v", doc, diags)
		}
		for _, d := range diags {
			if d.Span.Line == 0 {
				t.Fatalf("%v has no place", d)
			}
		}
		if doc != nil && len(doc.Nodes) < 100 {
			roundTrip(t, doc)
		}
	})
}
