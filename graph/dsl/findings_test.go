package dsl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/graph/dsl"
)

// findingCases lists programs that have exactly one finding. Each text is put on line 2. want is the finding's column,
// followed by the start of its message.
var findingCases = []struct{ text, code, want string }{
	{
		"noize().blur().write(o0)",
		"S001",
		`1: error: unknown effect "noize"; did you mean "noise"? If not, add the folder that holds it with --library`,
	},
	{"noise().grain().write(o0)", "S001", `9: error: unknown effect "grain"; add studio to the search line`},
	{"noise(scael: 2).write(o0)", "S001", `7: error: noise has no parameter "scael"; did you mean "scale"?`},
	{`noise("2").write(o0)`, "S001", "7: error: scale cannot take a string"},
	{"noise().read(o1).write(o0)", "S001", "9: error: read can only begin a chain"},
	{"noise(type: linaer).write(o0)", "S003", `13: error: "linaer" is not a choice of type; did you mean "linear"?`},
	{"let k = null noise(k).write(o0)", "S004", "9: error: a variable cannot hold null"},
	{"blur().write(o0)", "S005", "1: error: blur needs an input"},
	{"noise().solid().write(o0)", "S005", "9: error: solid takes no input"},
	{"noise().blur()", "S006", "9: error: this chain is never written"},
	{"noise().text(“hi”).write(o0)", "L001", "14: error: “ is a curly quote"},
	{"noise(–1).write(o0)", "L001", "7: error: – is a typographic dash"},
	{"noise(\x1b[1;33m2\x1b[0m).\x1b[36mwrite\x1b[m(o0)", "L001", "7: error: this is a terminal's colour code"},
	{"solid(#f808).write(o0)", "L001", "7: error: #f808 is not a colour"},
	{"noise().text('a).write(o0)", "L002", "14: error: this string is not closed"},
	{"noise(1e3).write(o0)", "P001", "7: error: 1e3 is not a number"},
	{"noise(1, speed: 2).write(o0)", "P001", "10: error: a call cannot mix"},
	{"noise(", "P001", "7: error: expected a value, found the end"},
	{"noise(midi()).write(o0)", "P001", "7: error: midi needs a channel"},
	{"render(o0) noise().write(o0)", "P001", "1: error: render must be the last"},
	{"noise().subchain() { .write(o1) }.write(o0)", "P001", "23: error: a subchain cannot write"},
	{"noise(() => fetch(`x`) % 2).write(o0)", "unsupported", "7: error: an arrow function cannot run"},
	{"if (1 > 0) { noise().write(o0) } else { }", "unsupported", `1: error: "if" cannot run`},
	{"noise(time).write(o0)", "unsupported", `7: error: "time" cannot be a value`},
	{"noise().write(o0) //weft: @size(0, 1)", "annotation", "27: error: the size is 0x1"},

	{"noise(500).write(o0)", "S002", "7: warning: 500 is out of range for scale, so it becomes 100"},
	{"noise(0/0).write(o0)", "S002", "7: warning: this is not a finite number"},
	{"noise(octaves: 2.5).write(o0)", "S002", "16: warning: octaves takes a whole number"},
	{"solid(red).write(o0)", "S002", `7: warning: color cannot take "red", so it keeps its default; give it a colour`},
	{"noise().blur(channel: x).write(o0)", "S002", `23: warning: "x" is not a choice of channel`},
	{
		"noise(osc(max: 8)).write(o0)",
		"S002",
		"16: warning: 8 is out of range for max, so it becomes 1; min and max are fractions",
	},
	{
		"noise(osc(sped: 2)).write(o0)",
		"S002",
		`11: warning: osc has no argument "sped", so it moves nothing; did you mean "speed"?`,
	},
	{
		"noise().blend(solid).write(o0)",
		"S002",
		`15: warning: tex takes a surface, not "solid", so it keeps its default; to use the effect, call it`,
	},
	{"noise(size: 2).write(o0)", "S007", `7: warning: "size" is an old name; use scale`},
	{"solid(#fff, 1).write(o0)", "ignored", "13: warning: solid takes 1 argument,"},
	{"noise(scale: 2, scale: 3).write(o0)", "ignored", "7: warning: scale is given twice"},
	{"noise().blur(_skip: 1).write(o0)", "ignored", "21: warning: _skip takes only a literal"},
	{"cloud().march(x32).write(o0)", "ignored", "9: warning: volumeSize of march is ignored"},
	{"let k = 2 noise(k).write(o0) let k = 3", "variable", `34: warning: "k" is defined again`},
	{"let k = nothing() noise().write(o0)", "variable", `9: warning: the unused variable "k"`},
	{"noise().write(o0) render(o5)", "surface", "26: warning: nothing writes o5"},
	{"noise().write(o8).write(o0)", "surface", "15: warning: o8 is not a standard surface"},
	{"read(o3).blur().write(o0)", "surface", "6: note: nothing writes o3"},
	{"noise().drift().write(o0)", "stage", "9: warning: the chain has no particles for drift"},
	{"cloud().blur().write(o0)", "stage", "9: warning: the chain has no picture for blur"},
	{"noise().loopEnd().write(o0)", "stage", "9: warning: loopEnd fills global_loop, which nothing"},
	{"noise() //weft: @later(1)\n.write(o0)", "annotation", "17: warning: @later means nothing here"},
}

func TestFindings(t *testing.T) {
	for _, tt := range findingCases {
		doc, diags := dsl.Import("a.dsl", search+tt.text, cat)
		matches := len(diags) == 1 && diags[0].Code == tt.code &&
			strings.HasPrefix(diags[0].String(), "a.dsl:2:"+tt.want)
		if !matches || (doc == nil) != diags.HasErrors() {
			t.Errorf("%s\ngot  %v\nwant a.dsl:2:%s… [%s]", tt.text, diags, tt.want, tt.code)
		}
	}
}

func TestAMisspeltOscillatorMovesNothing(t *testing.T) {
	if doc, _ := dsl.Import("", search+"noise(osc(sped: 2)).write(o0)", cat); doc.Nodes["noise1"].Drivers != nil {
		t.Errorf("its drivers are %v", doc.Nodes["noise1"].Drivers)
	}
}

func TestAllErrorsComeAtOnce(t *testing.T) {
	const text = "search synht\nnoise(1 2)\n  .write(o0)\nlet k = ]\nnoise(k, nope).blurr().write(o1)\n"
	_, diags := dsl.Import("", text, cat)
	var got []string
	for _, d := range diags {
		got = append(got, fmt.Sprint(d.Span.Line, d.Code))
	}
	if want := "1P001 2P001 4P001 5S003 5S001"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", diags, want)
	}
}

func TestAnUnusedVariableMayHoldAnyKindOfValue(t *testing.T) {
	for _, value := range []string{
		"spline(0, 0, 1, 1)", "gradient(0, #000, 1, #fff)", `path("M 0 0 L 1 1")`, `curve(0, 1, "linear")`,
	} {
		if _, diags := dsl.Import("", search+"let k = "+value+" noise().write(o0)", cat); len(diags) > 0 {
			t.Errorf("%s gives %v", value, diags)
		}
	}
}
