package dsl_test

import (
	"strings"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/graphtest"
)

const programWithComponent = `search synth, mixer, user

@component(id: "user.soften", name: "Soften", tags: ["blur"]) {
  search filter, io
  @control(name: "size", type: "float", default: 1, min: 0, max: 10)
  input(name: "in").blur() @set(radius: expr("controls.size * 2")) .write(o1).warp().write(o0)
  read(o1).output(name: "soft").write(o2)
  render(o0)
}

noise().soften(size: 3).write(o1)
read(o1) @continues @output("soft") .write(o2)
read(o1) @continues .blend(tex: read(o2)).write(o0)
`

func TestOtherHostsGetTheFlatChain(t *testing.T) {
	doc := mustImport(t, programWithComponent)
	if w := doc.Nodes["blend1"].Inputs["tex"]; w != (graph.Wire{From: "soften1", Port: "soft"}) {
		t.Errorf("the layer comes from %+v", w)
	}
	text, _ := dsl.Export(doc, cat)
	const want = "noise().blur(radius: 6).write(o1).warp().blend(tex: read(o1)).write(o0)"
	if got := strings.TrimSpace(asOthersSeeIt(text)); got != want {
		t.Errorf("other hosts see %s, want %s", got, want)
	}
	back := mustImport(t, text)
	if again, _ := dsl.Export(back, cat); again != text {
		t.Errorf("the text changed from\n%s\nto\n%s", text, again)
	}
	if c := back.Components["user.soften"]; c == nil || c.Name != "Soften" || len(c.Tags) != 1 {
		t.Errorf("the component came back as %+v", c)
	}
}

func TestTheFormThatWasEditedCounts(t *testing.T) {
	text, _ := dsl.Export(mustImport(t, programWithComponent), cat)

	doc := mustImport(t, "// A comment is no edit.\n"+strings.Replace(text, "soften(size: 3)", "soften(size: 4)", 1))
	if use := doc.Nodes["soften1"]; use == nil || use.Values["size"].Num != 4 {
		t.Errorf("after an edit of the components, the nodes are %v", doc.IDs())
	}

	doc, findings := dsl.Import("", strings.Replace(text, "noise()", "solid()", 1), cat)
	if doc.Nodes["solid1"] == nil || doc.Components != nil || !strings.Contains(findings.Error(), "has been edited") {
		t.Errorf("after an edit of the flat form, the nodes are %v, with %v", doc.IDs(), findings)
	}

	faulty := strings.Replace(text, "soften(size: 3)", "soften(sise: 3)", 1)
	_, findings = dsl.Import("", faulty, cat)
	at := findings[0].Span
	if line := strings.Split(faulty, "\n")[at.Line-1]; !strings.HasPrefix(line[at.Col-1:], "sise") {
		t.Errorf("%v does not point at the fault in %q", findings[0], line)
	}
}

func TestApplyingTheEditorsTextKeepsComponents(t *testing.T) {
	doc := mustImport(t, programWithComponent)
	move := graph.MoveNodes{To: map[graph.NodeID]graph.Point{"warp1": {X: 5, Y: 7}}}
	doc, _ = graph.Inside{Catalog: cat, Component: "user.soften", Edit: move}.Apply(doc)
	text := strings.Replace(dsl.ExportForEditing("", doc, cat), "size * 2", "size * 5", 1)
	edited, findings := dsl.ImportOver(doc, "", text, cat)
	if edited == nil {
		t.Fatal(findings)
	}
	next, err := graph.Replace{With: edited}.Apply(doc)
	if err != nil {
		t.Fatal(err)
	}
	expanded, _ := next.Expand(cat)
	radius := expanded.Sampler(cat).Value("soften1/blur1", "radius", 0).Num
	if at := expanded.Nodes["soften1/warp1"].Pos; radius != 15 || at != move.To["warp1"] {
		t.Errorf("the radius is %v and the warp is at %v", radius, at)
	}
	if graphtest.Wiring(next) != graphtest.Wiring(doc) {
		t.Errorf("the wires became %s", graphtest.Wiring(next))
	}
}

func TestFaultyComponentsInPrograms(t *testing.T) {
	block := func(name, body string) string {
		return `@component(id: "user.` + name + `") { search synth, user, io ` + body + " }\n"
	}
	for text, want := range map[string]string{
		block("a", "b().write(o0)") + block("b", "a().write(o0)"): "contains itself: user.a > user.b > user.a",
		block("a", "noise().write(o0)") + block("a", ""):          "user.a is defined twice",
		block("a", block("b", "")):                                "cannot be defined inside another",
		block("a b", ""):                                          "cannot be the ID of a component",
		block("a", "input().write(o0)"):                           "cannot name the port",
		`@component(id: "user.a") { search synth`:                 `expected "}"`,
	} {
		doc, findings := dsl.Import("", "search user\n"+text, cat)
		if doc != nil || !strings.Contains(findings.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", text, findings, want)
		}
	}
}
