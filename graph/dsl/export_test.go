package dsl_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/graphtest"
)

// everything is a program in exactly the form that Export prints.
const everything = `search synth, filter, mixer, classicNoisedeck
//weft: @size(640, 360)
//weft: @extra("/notes", '["first"]')

noise(scale: osc(type: saw, max: 0.5), speed: 0.30000000000000004, type: 2) //weft: @set(scale: 30) @name("clouds")
  .write(o1)
  .subchain(name: "soft", id: "group1") {
    .blur(radius: 0.0000001, channel: 3)
    .warp(corners: [0, 1, 0, 1], _skip: true)
  }
  .write(o2)

from(classicNoisedeck, noise())
  .write(o3)

read(o1) //weft: @continues
  .blend(tex: read(o2), mask: read(o3))
  .blend(tex: read(o0))
  .light(height: none, direction: vec3(1, -2, 0.5))
  .text(text: 'say "hi"', justify: right)
  .gone(amount: 2) //weft: @missing("filter.gone")
  .from(studio, grain())
  .write(o0)

//weft: solid(color: #ff800080) @extra("/keyframes", "{}")
//weft:   .write(o1)

render(o0)
`

func TestExport(t *testing.T) {
	text, notes := dsl.Export(mustImport(t, everything), cat)
	if diff := cmp.Diff(everything, text); diff != "" {
		t.Error(diff)
	}
	const want = `note: another host needs Weft's built-in effects, which weft pack gives it: studio.grain [needs]
note: another host needs the effects that are missing here: filter.gone [needs]
note: other hosts ignore nodes that do not lead to the output: solid1 [weft-only]
note: other hosts ignore settings that have no effect now: noise1.scale [weft-only]
note: other hosts ignore the fields: keyframes, notes [weft-only]
note: other hosts ignore the names or groups of: noise1 [weft-only]
note: other hosts ignore the project's: size [weft-only]`
	if diff := cmp.Diff(want, notes.Error()); diff != "" {
		t.Error(diff)
	}
}

// asOthersSeeIt returns a program on one line, without its search line and its comments.
func asOthersSeeIt(text string) string {
	var b strings.Builder
	for _, line := range strings.Split(text, "\n")[1:] {
		code, _, _ := strings.Cut(line, "//")
		code = strings.TrimSpace(code)
		if code != "" && code[0] != '.' {
			b.WriteByte(' ')
		}
		b.WriteString(code)
	}
	return strings.TrimSuffix(b.String()[1:], " render(o0)")
}

func TestStatements(t *testing.T) {
	const continues = " //weft: @continues\n"
	for _, tt := range []struct{ name, text, want, note string }{
		{"defaults and unused surfaces go", "noise(10).write(o5).blur(2).write(o7)", "noise().blur().write(o0)", ""},
		{
			"a write in the middle does not cut a chain",
			"noise().write(o4).warp().write(o5) read(o4).blend(o5).write(o6)",
			"noise().write(o1).warp().write(o2) read(o1).blend(tex: read(o2)).write(o0)",
			"",
		},
		{
			"surfaces are used again",
			"noise().blend(solid().blend(solid().blend(solid()))).write(o0)",
			"solid().write(o1) solid().blend(tex: read(o1)).write(o2) solid().blend(tex: read(o2)).write(o1) " +
				"noise().blend(tex: read(o1)).write(o0)",
			"",
		},
		{
			"now and a frame ago",
			"noise().write(o1).blend(o2).write(o0) read(o1).write(o2) render(o0)",
			"noise().write(o1).blend(tex: read(o2)).write(o0) read(o1).write(o2)",
			"",
		},
		{
			"a default surface stays blank",
			"cloud().write3d(vol3, geo3) read3d(vol3, geo3).march().write(o0)",
			"cloud().write3d(vol1, geo1) read3d(vol1, geo1).march().write(o0)",
			"",
		},
		{
			"a fork of a picture is read",
			"noise().write(o1).blur().write(o2) read(o1)" + continues + ".blend(o2).write(o0)",
			"noise().write(o1).blur().write(o2) read(o1).blend(tex: read(o2)).write(o0)",
			"",
		},
		{
			"an inherited uniform repeats the chain",
			"noise().write(o1).blur().write(o2) read(o1)" + continues + ".blend(o2).warp().write(o0)",
			"noise().blur().write(o1) noise().blend(tex: read(o1)).warp().write(o0)",
			"note: warp1 inherits speed from noise1",
		},
		{
			"so does a volume",
			"cloud().write(o1).march().write(o2) read(o1)" + continues + ".erode().march().blend(o2).write(o0)",
			"cloud().march().write(o1) cloud().erode().march().blend(tex: read(o1)).write(o0)",
			"takes the volume of cloud1",
		},
		{
			"so do particles",
			"noise().emit().drift().write(o1).dots().write(o2) read(o1)" + continues + ".blend(o2).dots().write(o0)",
			"noise().emit().drift().dots().write(o1) noise().emit().drift().blend(tex: read(o1)).dots().write(o0)",
			"note: dots2 shares global_xyz with drift1",
		},
		{
			"a fork inside a loop cannot be said",
			"noise().loopBegin().write(o1).blur().write(o2) read(o1)" + continues + ".blend(o2).loopEnd().write(o0)",
			"noise().loopBegin().blur().write(o1) noise().loopBegin().blend(tex: read(o1)).loopEnd().write(o0)",
			"warning: loopBegin1 reads global_loop, which another branch",
		},
		{
			"nor can feedback from elsewhere",
			"noise().write(o0) solid().echo().write(o0)",
			"noise().write(o1) solid().echo().write(o0)",
			"warning: echo1 feeds back the picture of noise1",
		},
		{
			"nor a value out of range",
			"noise() //weft: @set(scale: 500)\n.write(o0)",
			"noise(scale: 100).write(o0)",
			"warning: the language cannot give scale of noise1 the value 500",
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			doc := mustImport(t, search+tt.text)
			text, notes := dsl.Export(doc, cat)
			if got := asOthersSeeIt(text); got != tt.want {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
			if !strings.Contains(notes.Error(), tt.note) || tt.note == "" && len(notes) > 0 {
				t.Errorf("notes = %v, want %q", notes, tt.note)
			}
			roundTrip(t, doc)
		})
	}
}

func TestASmallEditIsASmallDiff(t *testing.T) {
	doc := graphtest.Large(200)
	before, _ := dsl.Export(doc, cat)
	doc, err := graph.Batch{Edits: []graph.Edit{
		graph.AddNode{ID: "text1", Effect: "filter.text"},
		graph.Insert{Catalog: cat, Node: "text1", To: "grain20", Port: effects.MainPort},
	}}.Apply(doc)
	after, _ := dsl.Export(doc, cat)
	if err != nil || after == before || strings.Replace(after, "  .text()\n", "", 1) != before {
		t.Errorf("%v\n%s", err, cmp.Diff(before, after))
	}
}

func TestRepeatsAreBounded(t *testing.T) {
	const fork = "read(o0) @continues .erode().write(o0) read(o0) @continues .march().blend(o1).write(o1)\n"
	doc := mustImport(t, search+"cloud().write(o0)\n"+strings.Repeat(fork, 300))
	text, notes := dsl.Export(doc, cat)
	if strings.Count(text, "\n") > 20*len(doc.Nodes) || !strings.Contains(notes.Error(), "too many forks") {
		t.Errorf("%d nodes take %d lines, with the notes %.300v", len(doc.Nodes), strings.Count(text, "\n"), notes)
	}
}

func TestALoopHasNoText(t *testing.T) {
	doc := mustImport(t, search+"read(o0).blur().write(o0)")
	doc.Nodes["blur1"].Inputs[effects.MainPort] = graph.Wire{From: "blur1"}
	if text, notes := dsl.Export(doc, cat); text != "" || !notes.HasErrors() {
		t.Errorf("got %q and %v", text, notes)
	}
}

func TestExamples(t *testing.T) {
	want := map[effects.ID]string{
		"filter.blur":    "noise().blur().write(o0)",
		"filter3d.erode": "cloud().erode().march().write(o0)",
		"render.emit":    "noise().emit().drift().dots().write(o0)",
		"render.dots":    "noise().emit().drift().dots().write(o0)",
		"render.loopEnd": "noise().loopBegin().loopEnd().write(o0)",
	}
	for _, def := range cat.All() {
		text := dsl.Example(def, cat)
		doc, diags := dsl.Import("", text, cat)
		id := graph.NodeID(def.ID.Func() + "1")
		wrongText := want[def.ID] != "" && asOthersSeeIt(text) != want[def.ID]
		if len(diags) > 0 || doc.Nodes[id].Effect != def.ID || wrongText {
			t.Errorf("%s: %v\n%s", def.ID, diags, text)
		}
	}
	def := *cat.All()[0]
	for program, used := range map[string]bool{
		"search synth\nsolid().write(o3)":  true,
		"search synth\nabsent().write(o3)": false,
	} {
		def.DefaultProgram = program
		if example := dsl.Example(&def, cat); (example == program) != used {
			t.Errorf("the example of an effect whose default program is %q is %q", program, example)
		}
	}
}
