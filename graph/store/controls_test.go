package store_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/graph/store"
)

const controlsFile = "testdata/version2-controls.weft"

func TestEveryFieldOfControlsAndFormulas(t *testing.T) {
	cat := graphtest.LinkCatalog()
	doc := load(t, controlsFile)
	saved := string(must(store.Marshal(controlsFile, doc)))
	if diff := cmp.Diff(string(must(os.ReadFile(controlsFile))), saved); diff != "" {
		t.Error(diff)
	}
	if _, misfits := store.Reconcile(doc, cat); misfits != nil {
		t.Error(misfits)
	}
	sampler := doc.Sampler(cat)
	scale := sampler.Value("noise1", "scale", 1)
	speed := sampler.Value("noise1", "speed", 1)
	if scale.Num != 12 || speed.Num != 2 {
		t.Errorf("the scale is %v and the speed %v", scale.Num, speed.Num)
	}

	text, _ := dsl.Export(doc, cat)
	again, faults := dsl.Import("", text, cat)
	if faults != nil {
		t.Fatal(faults, text)
	}
	if diff := cmp.Diff(doc.Controls, again.Controls); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(graphtest.Meaning(doc, cat), graphtest.Meaning(again, cat)); diff != "" {
		t.Error(diff)
	}
}

func TestFaultyControlsAreRefused(t *testing.T) {
	for _, tt := range []struct{ old, new, want string }{
		{`"type": "int"`, `"type": "surface"`, `:26:13: error: the control mode cannot have the type "surface"`},
		{`"default": 4`, `"default": [1, 2]`, "not a value of the type float"},
		{`"max": 20`, `"max": 0`, "ends before it starts"},
		{`["truthy", "flash"]`, `["gt", "flash"]`, "is incomplete"},
		{`"caption"`, `"a caption"`, "cannot be the name of a control"},
	} {
		text := strings.Replace(string(must(os.ReadFile(controlsFile))), tt.old, tt.new, 1)
		doc, faults := store.Unmarshal("a.weft", []byte(text))
		if doc != nil || !strings.Contains(faults.Error(), tt.want) {
			t.Errorf("%s gives %v, want %s", tt.new, faults, tt.want)
		}
	}
}
