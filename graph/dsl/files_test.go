package dsl_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/store"
)

func TestFilesFollowTheirProject(t *testing.T) {
	source := func(id effects.ID, added bool) *effects.Definition {
		return &effects.Definition{
			ID: id,
			Params: []effects.Param{{
				Name:    "file",
				Type:    effects.TypeFile,
				Default: effects.File(""),
				File:    effects.FileUse{Added: added},
			}},
			Passes: []effects.Pass{{Outputs: []effects.Binding{{Key: "color", Value: effects.OutputTex}}}},
		}
	}
	cat := effects.NewCatalog([]*effects.Definition{source("synth.own", false), source("synth.foreign", true)}, nil)
	root := t.TempDir()
	in := func(path string) string { return filepath.Join(root, path) }

	const program = "search synth\nown(file: \"art/é.png\").write(o0)\nforeign(file: \"f%03d.png\").write(o1)"
	doc, faults := dsl.Import(in("a/p.dsl"), program, cat)
	if doc == nil {
		t.Fatal(faults)
	}
	text, _ := dsl.ExportTo(in("p.dsl"), doc, cat)
	for _, want := range []string{`own(file: "a/art/é.png")`, `foreign() //weft: @file("a/f%03d.png")`} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
	doc, _ = dsl.Import(in("p.dsl"), text, cat)
	saved, err := store.Marshal(in("b/p.weft"), doc)
	if err != nil || !strings.Contains(string(saved), `"file": {"file": "../a/art/é.png"}`) {
		t.Fatalf("saved as %s, %v", saved, err)
	}
	doc, _ = store.Unmarshal(in("moved/b/p.weft"), saved)
	missing := doc.MissingFiles()
	if len(missing) != 2 || missing[1].Path != in("moved/a/art/é.png") {
		t.Fatalf("missing = %v", missing)
	}

	for _, file := range []string{"found/art/é.png", "found/f007.png"} {
		if err := os.MkdirAll(filepath.Dir(in(file)), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(in(file), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	doc, err = doc.Relink(missing[1].Path, in("found/art/é.png")).Apply(doc)
	if err != nil || len(doc.MissingFiles()) != 0 {
		t.Errorf("after one relink: %v, %v", doc.MissingFiles(), err)
	}
}
