package store_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/diag"
)

// Every later Weft must be able to open version1. Do not edit it: add another file.
const version1 = "testdata/version1.weft"

var sameDocument = cmp.Options{cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(diag.Span{})}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t rapid.TB, path string) *graph.Document {
	t.Helper()
	doc, diags := store.Load(path)
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	return doc
}

func TestVersion1(t *testing.T) {
	doc := load(t, version1)
	noise, blur := doc.Nodes["noise1"], doc.Nodes["blur1"]
	const wiring = "blend1.in=gone1 blend1.tex=blur1 blur1.in=blend1(late) gone1.in=noise1(new) out=blend1"
	saw := expr.Oscillator{Shape: expr.Saw, Speed: 2, Offset: 0.25, Seed: 1}
	details := fmt.Sprintln(noise.Name, doc.Groups[blur.Group].Name, blur.Bypass, blur.Pos, blur.Span)
	for _, pair := range [][2]any{
		{graphtest.Wiring(doc), wiring},
		{[]float64{float64(doc.Width), float64(doc.Height), doc.Loop}, []float64{1920, 1080, 8}},
		{doc.Libraries[0].Dir, must(filepath.Abs("testdata/effects"))},
		{noise.Values, map[string]effects.Value{"ridges": effects.Bool(true), "size": effects.Number(25)}},
		{noise.Drivers[graph.Whole("speed")], expr.Mapping{Modulator: saw, Max: 0.5}},
		{blur.Drivers[graph.Whole("radius")], expr.Full(expr.Notes{Channel: 3, Mode: expr.GateNote, Sensitivity: 2})},
		{details, "clouds Отражение true {224.5 -190} " + version1 + ":20:14\n"},
		{string(must(store.Marshal(version1, doc))), string(must(os.ReadFile(version1)))},
	} {
		if diff := cmp.Diff(pair[1], pair[0]); diff != "" {
			t.Error(diff)
		}
	}
}

func TestSavingLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		doc := graphtest.Outdated(t)
		data := must(store.Marshal("a.weft", doc))
		back, diags := store.Unmarshal("a.weft", data)
		if diff := cmp.Diff(doc, back, sameDocument); diff != "" || len(diags) > 0 {
			t.Fatalf("%v\n%s\n%s", diags, diff, data)
		}
	})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := string(must(os.ReadFile(version1)))
	for _, text := range []string{
		"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "  ", "\t"),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		strings.Replace(strings.Replace(clean, `"weft": 1,`, "", 1), `"comment"`, `"weft": 1.0, "comment"`, 1),
	} {
		doc, diags := store.Unmarshal(version1, []byte(text))
		if diff := cmp.Diff(load(t, version1), doc, sameDocument); diff != "" {
			t.Errorf("%.20q: %v\n%s", text, diags, diff)
		}
	}
}

var damagedFiles = []struct{ text, want string }{
	{"", "1:1: error: this is not a Weft project"},
	{`{"name": "package"}`, "1:1: error: this is not a Weft project"},
	{
		`{"nodes": [1], "weft": 3}`,
		"1:24: error: this project is in format 3, and this Weft reads only up to format 2; open it with a newer Weft",
	},
	{`{"weft": 1, "nodes": {`, "1:23: error: the file ends too soon"},
	{
		"{\"weft\": 1,\n<<<<<<< HEAD\n}",
		"2:1: error: invalid character '<' at start of value; resolve the merge conflict",
	},
	{`{"weft": 1, "nodes": {"é": {"effect": "a.b"}, "é": {}}}`, "1:47: error: duplicate object member name"},
	{
		" \n",
		`2:1: error: this is not a Weft project: one begins with { and has a "weft" version field; the file is empty`,
	},
	{`{"weft": 1, }`, "1:11: error: invalid character ',' at start of value; remove the comma after the last entry"},
	{`{"weft": 1} x`, "1:13: error: there is more text"},
	{`{"weft": 1, "width": "wide"}`, `1:22: error: "width" must be a number`},
	{`{"weft": 1, "width": 99999}`, "1:22: error: the size is 99999x720, but each side must be from 1 to 16384"},
	{`{"weft": 1, "nodes": {"a": {}}}`, `1:28: error: the node "a" needs an ID and an "effect"`},
	{`{"weft": 1, "nodes": {"a": {"effect": "a.b", "position": [1e99, 0]}}}`, "1:59: error: this number is too large"},
	{`{"weft": 1, "output": "a"}`, `1:23: warning: the output is "a", but there is no such node`},
	{
		`{"weft": 1, "nodes": {"a": {"effect": "a.b", "inputs": {"in": {"from": "b"}}}}}`,
		`1:28: warning: input "in" of a is wired to "b", but`,
	},
	{
		`{"weft": 1, "nodes": {"a": {"effect": "a.b", "inputs": {"in": {"from": "a"}}}}}`,
		`1:28: warning: input "in" of a depends on that node's own output`,
	},
	{
		`{"weft": 1, "nodes": {"a": {"effect": "a.b", "values": {"v": {"path": "b"}}}}}`,
		"1:62: warning: this Weft cannot use the value of a.v",
	},
	{
		`{"weft": 1, "nodes": {"a": {"effect": "a.b", "values": {"v": [1, null]}}}}`,
		"1:62: warning: this Weft cannot use the value of a.v",
	},
	{
		`{"weft": 1, "nodes": {"a": {"effect": "a.b", "drivers": {"v": {"source": "keys"}}}}}`,
		"1:63: warning: this Weft cannot use the driver of a.v",
	},
}

func TestDamagedFiles(t *testing.T) {
	for _, tt := range damagedFiles {
		doc, diags := store.Unmarshal("a.weft", []byte(tt.text))
		reported := len(diags) == 1 && strings.HasPrefix(diags[0].String(), "a.weft:"+tt.want)
		if !reported || (doc == nil) != diags.HasErrors() {
			t.Errorf("%s\ngot  %v\nwant a.weft:%s", tt.text, diags, tt.want)
		}
	}
}

// FuzzUnmarshal checks that whatever opens has no illegal loop, and saves to a file that opens the same.
func FuzzUnmarshal(f *testing.F) {
	f.Add(must(os.ReadFile(version1)))
	for _, tt := range damagedFiles {
		f.Add([]byte(tt.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, diags := store.Unmarshal("a.weft", data)
		if (doc == nil) != diags.HasErrors() {
			t.Fatalf("document %v, findings %v", doc, diags)
		}
		if doc == nil {
			return
		}
		must(doc.OrderAll())
		saved := must(store.Marshal("a.weft", doc))
		back, diags := store.Unmarshal("a.weft", saved)
		savedAgain := must(store.Marshal("a.weft", back))
		if diff := cmp.Diff(doc, back, sameDocument); diff != "" || !bytes.Equal(savedAgain, saved) {
			t.Fatalf("%v\n%s\n%s", diags, diff, saved)
		}
	})
}

func TestLibrariesMoveWithTheProject(t *testing.T) {
	root := must(filepath.EvalSymlinks(t.TempDir()))
	from, to := filepath.Join(root, "show"), filepath.Join(root, "Vidéos", "проект 100%")
	check(t, os.MkdirAll(filepath.Join(from, "projects"), 0o777))
	check(t, os.Mkdir(filepath.Dir(to), 0o777))
	doc := graph.New()
	doc.Libraries = graph.UserLibraries(filepath.Join(from, "effects"), filepath.Join(from, "projects", "mine"))
	check(t, store.Save(filepath.Join(from, "projects", "a.weft"), doc))
	check(t, os.Rename(from, to))
	path := filepath.Join(to, "projects", "a.weft")
	link := filepath.Join(root, "link.weft")
	check(t, os.Symlink(path, link))
	want := []string{filepath.Join(to, "effects"), filepath.Join(to, "projects", "mine")}
	for _, path := range []string{path, link} {
		if diff := cmp.Diff(want, load(t, path).Libraries.Dirs()); diff != "" {
			t.Errorf("%s: %s", path, diff)
		}
	}
}

func TestALibraryThatIsListedTwiceSavesToAFileThatOpens(t *testing.T) {
	root := must(filepath.EvalSymlinks(t.TempDir()))
	doc, _ := store.Unmarshal(filepath.Join(root, "gift", "a.weft"), []byte(`{"weft": 1, "libraries": ["..", "../"]}`))
	path := filepath.Join(root, "b.weft")
	check(t, store.Save(path, doc))
	confined := graph.Library{Dir: root, Origins: []string{filepath.Join(root, "gift")}}
	if got := load(t, path).Libraries; !got.Equal(graph.Libraries{confined, confined}) {
		t.Errorf("the libraries are %v, want %v twice", got, confined)
	}
}

func TestNoFileIsSavedWithMoreOriginsThanCanBeRead(t *testing.T) {
	root := t.TempDir()
	path := filepath.Join(root, "a.weft")
	doc := graph.New()
	doc.Libraries = graph.UserLibraries(root)
	library := &doc.Libraries[0]
	for i := range 100 {
		library.Origins = append(library.Origins, filepath.Join(root, fmt.Sprint(i)))
	}
	check(t, store.Save(path, doc))
	library.Origins = append(library.Origins, filepath.Join(root, "more"))
	if err := store.Save(path, doc); err == nil || !strings.Contains(err.Error(), "at most 100 origins") {
		t.Errorf("saving 101 origins gives %v", err)
	}
	if got := len(load(t, path).Libraries[0].Origins); got != 100 {
		t.Errorf("the file has %d origins, want 100", got)
	}
}

func BenchmarkFile(b *testing.B) {
	for _, nodes := range []int{1000, 10000} {
		doc := graphtest.Large(nodes)
		path := filepath.Join(b.TempDir(), "a.weft")
		check(b, store.Save(path, doc))
		b.Run(fmt.Sprint("Load/", nodes), func(b *testing.B) {
			for b.Loop() {
				_, _ = store.Reconcile(load(b, path), graphtest.Catalog())
			}
		})
		b.Run(fmt.Sprint("Marshal/", nodes), func(b *testing.B) {
			for b.Loop() {
				must(store.Marshal(path, doc))
			}
		})
	}
}
