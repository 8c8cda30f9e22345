package cli

import (
	"os"
	"strings"
	"testing"
)

func TestAComponentFromAProgram(t *testing.T) {
	inWorkspace(t, "", "")
	for name, text := range map[string]string{
		"look.dsl": "search user\nramp().gain(amount: 0.5).gain(amount: 0.5).write(o0)",
		"flat.dsl": "search user\nfill().gain(amount: 0.8).gain(amount: 0.25).write(o0)",
		"zip.dsl":  "search synth, user\nchecker().dim(level: 0.1).write(o0)",
		"use.dsl":  "search user\nfill().dim(level: 0.1).write(o0)",
	} {
		must(t, os.WriteFile(name, []byte(text), 0o666))
	}
	const create = "new ./looks/dim --library fx --from look.dsl "
	expectFault(t, create+"--input gain9", `--input: error: no one node is called "gain9"`)
	expectFault(t, create+"--expose gain1.amont=level", `--expose gain1.amont: error: .* has no parameter`)
	expectFault(t, create+"--input gain1 --expose gain1.amount=level", `gain1 is not in the component`)
	if status, _, _ := weft("new dim --input ramp1"); status != exitUsage {
		t.Errorf("--input without --from gives the status %d", status)
	}
	succeed(t, create+"--input ramp1 --expose gain1.amount=level --expose gain2.amount=level")

	const both = " --library fx --library looks"
	const render = " --size 4x4 --frames 0-0 -o -"
	const settings = " --set dim1.level=0.8 --set dim1/gain2.amount=0.25"
	want := succeed(t, "render flat.dsl --library fx"+render)
	succeed(t, "check looks --library fx")
	succeed(t, "pack dim -o dim.zip"+both)
	succeed(t, "collect use.dsl -o out"+both)
	succeed(t, "convert use.dsl -o use.weft"+both)
	must(t, os.RemoveAll("looks"))

	_, got, stderr := weft("render use.weft" + settings + render)
	if got != want || !strings.Contains(stderr, "missing-library") {
		t.Errorf("without the library the project draws %v, want %v:\n%s", []byte(got), []byte(want), stderr)
	}
	must(t, os.RemoveAll("fx"))
	for _, source := range []string{"zip.dsl --library dim.zip", "out/use.weft"} {
		if plan := succeed(t, "plan "+source); !strings.Contains(plan, "dim1/gain1+dim1/gain2") {
			t.Errorf("%s does not have the fused nodes of the component:\n%s", source, plan)
		}
	}
}
