package script

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/effects"
)

const (
	header = "import { Effect } from '../../src/runtime/effect.js'\n"
	fields = "name: 'Fx', passes: [{ program: 'main' }]"
)

// memoryJob holds an effect in the folder fx, and more files as pairs of a path and a text.
func memoryJob(definition string, more ...string) effects.Job {
	job := effects.Job{Library: "lib", Definition: "fx/definition.js", Files: map[string][]byte{
		"fx/definition.js": []byte(definition), "fx/wgsl/main.wgsl": []byte("// main"),
	}}
	for i := 0; i < len(more); i += 2 {
		job.Files[more[i]] = []byte(more[i+1])
	}
	return job
}

func mustLoad(t testing.TB, definition string, more ...string) *effects.Definition {
	t.Helper()
	loaded := Load(memoryJob(definition, more...))
	if len(loaded.Diagnostics) > 0 {
		t.Fatal(loaded.Diagnostics)
	}
	return loaded.Definition
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v\nwant %s", err, want)
	}
}

func lower[T any](t *testing.T, limit *T, to T) {
	before := *limit
	*limit = to
	t.Cleanup(func() { *limit = before })
}

func TestForms(t *testing.T) {
	for name, source := range map[string]string{
		"instance": "export default new Effect({ " + fields + " })",
		"class fields": "export default class extends Effect { name = 'Fx'; " +
			"passes = [{ program: 'main' }]; #hidden = 1; _own = {}; helper() {} }",
		"subclass": "class Fx extends Effect { constructor() { super({ " + fields + " }) } }\n" +
			"export default new Fx()",
		"getters": "export default class extends Effect { get name() { return 'Fx' } " +
			"get passes() { return [{ program: 'main' }] } }",
		"plain object": "export default { " + fields + " }",
		"imports": "import data from '../data.json' with { type: 'json' }\n" +
			"import { passes } from './parts.js'\nexport default new Effect({ name: data.name, passes })",
		"tags": `import { isValidTag, validateTags } from '/anywhere/runtime/tags.js'
			const answers = JSON.stringify([isValidTag('color'), isValidTag('foobar'),
				validateTags(['color', 'distort']), validateTags(['color', 'invalid'])])
			const want = '[true,false,{"valid":true,"invalidTags":[]},{"valid":false,"invalidTags":["invalid"]}]'
			if (answers !== want) throw answers
			export default new Effect({ ` + fields + " })",
	} {
		t.Run(name, func(t *testing.T) {
			def := mustLoad(t, header+source, "data.json", `{"name": "Fx"}`,
				"fx/parts.js", "export const passes = [{ program: 'main' }]")
			if def.Name != "Fx" || def.ID != "user.fx" || len(def.Passes) != 1 || def.Script != (effects.Script{}) {
				t.Errorf("got %+v", def)
			}
		})
	}
}

func TestFaultsAreLocated(t *testing.T) {
	for _, tt := range []struct{ name, source, want string }{
		{"syntax", "const é = { a: 1 b: 2 }", `lib/fx/definition.js:2:18: error: Expected "}" but found "b" [syntax]`},
		{"colour code", "\x1b[35mconst\x1b[0m a = 1",
			"lib/fx/definition.js:2:1: error: this is a terminal's colour code"},
		{"exception", "const 日本 = 1\n\tconst x = 日本 + missing",
			"lib/fx/definition.js:3:17: error: the definition threw ReferenceError: missing is not defined"},
		{"thrown text", "throw 'no'", "lib/fx/definition.js:2:1: error: the definition threw no"},
		{"thrown thing that throws", "throw { toString() { throw 1 } }", "threw something that cannot be shown"},
		{"exception in an import", "import { fail } from '../my 100% parts/é.js'\nfail()",
			"lib/my 100% parts/é.js:2:9: error: the definition threw Error: broken"},
		{"syntax in JSON", "import data from './bad.json' with { type: 'json' }\nexport default data",
			"lib/fx/bad.json:2:7: error"},
		{"field from an import", "import { knob } from '../my 100% parts/é.js'\n" +
			"export default new Effect({ " + fields + ", globals: { a: knob('x') } })",
			"lib/my 100% parts/é.js:4:34: error: globals.a.type"},
		{"class field", "export default class extends Effect {\n  name = 'Fx'\n  passes = 3\n}",
			"lib/fx/definition.js:4:3: error: passes"},
		{"assigned field", "export default class extends Effect { constructor() { super({ " + fields +
			" })\n  this.func = 3 } }", "lib/fx/definition.js:3:3: error: func"},
		{"getter that throws", "export default { get name() { return null.x } }",
			"lib/fx/definition.js:2:43: error: the definition threw TypeError"},
		{"no export", "new Effect({})", "does not export an effect"},
		{"missing import", "import './bad.jsn'",
			`lib/fx/definition.js:2:8: error: there is no file lib/fx/bad.jsn; did you mean "bad.json"? [import]`},
		{"package import", "import fs from 'node:fs'", `cannot import "node:fs"`},
		{"absolute import", "import '/data.js'", `cannot import "/data.js"`},
		{"computed import", "import(`./${Date.now()}.js`)",
			"lib/fx/definition.js:2:8: error: Could not resolve import"},
		{"missing export", "import { Efect } from './runtime/effect.js'\nnew Efect()", `did you mean "Effect"?`},
		{"cycle", "const ui = {}; ui.enabledBy = ui\nexport default { " + fields +
			", globals: { a: { type: 'int', ui } } }", "an object that holds itself"},
		{"huge array", "export default { tags: Array(2 ** 32 - 1) }", "more values than the limit of 200000"},
		{"recursion", "const f = () => f()\nf()",
			"lib/fx/definition.js:2:17: error: the definition nests calls deeper than the limit of 1000"},
		{"note", "console.log('at', { a: [1] })", `lib/fx/definition.js:2:9: note: at {"a":[1]}`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			more := []string{
				"my 100% parts/é.js", "export function fail() {\n  throw new Error('broken')\n}\n" +
					"export const knob = (kind) => ({ type: kind })",
				"fx/bad.json", "{\n \"a\": x }",
			}
			clean := Load(memoryJob(header+tt.source, more...))
			wantError(t, clean.Diagnostics, tt.want)
			windows := Load(memoryJob("\ufeff"+strings.ReplaceAll(header+tt.source, "\n", "\r\n"), more...))
			if !reflect.DeepEqual(clean, windows) {
				t.Errorf("with a byte order mark and CRLF: %v", windows.Diagnostics)
			}
		})
	}
}

func TestBrokenDefinitionKeepsItsID(t *testing.T) {
	job := memoryJob(`export default new Effect({ namespace: "filter", func: 'warm', `)
	if got := Load(job).ID; got != "filter.warm" {
		t.Errorf("got %s", got)
	}
}

func TestRunawayDefinitionsAreStopped(t *testing.T) {
	t.Run("time", func(t *testing.T) {
		lower(t, &callTime, 50*time.Millisecond)
		for _, source := range []string{
			"for (;;) { try { while (true) {} } finally { continue } }",
			"const spin = () => Promise.resolve().then(spin); spin(); export default {}",
			"export default { get name() { for (;;) {} } }",
		} {
			loaded := Load(memoryJob(source))
			wantError(t, loaded.Diagnostics, "ran longer than the limit of 50ms")
			if loaded.Cacheable || loaded.Definition != nil {
				t.Errorf("%s is settled or loaded", source)
			}
		}
	})
	t.Run("memory", func(t *testing.T) {
		lower(t, &callTime, time.Minute)
		lower(t, &maxGrowth, 32<<20)
		loaded := Load(memoryJob("const all = []; for (;;) all.push(new Array(1000).fill(0.5))"))
		wantError(t, loaded.Diagnostics, "more memory than the limit of 32 MiB")
	})
}

func TestScriptsSeeOnlyTheLanguage(t *testing.T) {
	def := mustLoad(t, "export default { "+fields+`, description:
		['require', 'process', 'fetch', 'XMLHttpRequest', 'document'].filter((name) => name in globalThis).join() }`)
	if def.Description != "" {
		t.Errorf("a script sees %s", def.Description)
	}
}

func TestFilesStayInTheLibrary(t *testing.T) {
	outer := t.TempDir()
	root := filepath.Join(outer, "deep", "lib")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.MkdirAll(filepath.Join(root, "fx", "wgsl"), 0o755))
	must(os.WriteFile(filepath.Join(outer, "outside.js"), []byte("throw 'was read'"), 0o644))
	must(os.WriteFile(filepath.Join(root, "inside.wgsl"), []byte("// inside"), 0o644))
	must(os.WriteFile(filepath.Join(root, "fx", "huge.js"), nil, 0o644))
	must(os.Truncate(filepath.Join(root, "fx", "huge.js"), 17<<20))
	must(os.Symlink("../../../outside.js", filepath.Join(root, "fx", "link.js")))
	must(os.Symlink(filepath.Join(outer, "outside.js"), filepath.Join(root, "fx", "wgsl", "link.wgsl")))
	must(os.Symlink("../../inside.wgsl", filepath.Join(root, "fx", "wgsl", "main.wgsl")))
	load := func(source string) effects.Loaded {
		must(os.WriteFile(filepath.Join(root, "fx", "definition.js"), []byte(source), 0o644))
		return Load(effects.Job{Library: "work/deep/lib", Root: root, Definition: "fx/definition.js"})
	}
	for source, want := range map[string]string{
		"import '../../../outside.js'": "work/outside.js is outside the library work/deep/lib; " +
			"to allow it, add work as the library instead",
		"import './link.js'": "links to a place outside the library work/deep/lib; to allow it, add work as",
		"import './huge.js'": "larger than the limit of 16 MiB",
		"export default { name: 'a', passes: [{ program: 'link' }] }": "link.wgsl links to a place outside the library",
	} {
		wantError(t, load(source).Diagnostics, want)
	}
	loaded := load("export default { " + fields + " }")
	if loaded.Definition == nil || loaded.Definition.Programs["main"].Source.Text != "// inside" {
		t.Errorf("a link within the library is not followed: %v", loaded.Diagnostics)
	}
}

func TestJobsAndOutcomesCrossProcesses(t *testing.T) {
	job := memoryJob("export default { " + fields + ", tags: ['x'], globals: { a: { type: 'vec2' } }, onInit() {} }")
	want := Load(job)
	var wire bytes.Buffer
	var got struct {
		Job    effects.Job
		Loaded effects.Loaded
	}
	sent := got
	sent.Job, sent.Loaded = job, want
	if err := gob.NewEncoder(&wire).Encode(sent); err != nil {
		t.Fatal(err)
	}
	if err := gob.NewDecoder(&wire).Decode(&got); err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, sent)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(header + "export default new Effect({ " + fields +
		", globals: { a: { type: 'vec2', default: [1, ...[2]] } } })")
	f.Add("class A { static x = [{}]; name = `a${1}`; " +
		"get passes() { const [a = {}, { b } = {}] = []; return [a] } }\nexport default A")
	f.Add("export default { " + fields +
		", onInit() { for (let i = 0; i < 3; i++) { if (!i) continue; a[i] += Math.sin(i) | 0 } } }")
	f.Fuzz(func(t *testing.T, source string) {
		lower(t, &callTime, 100*time.Millisecond)
		loaded := Load(memoryJob(source))
		if loaded.Definition == nil && !loaded.Diagnostics.HasErrors() {
			t.Fatal("set aside without an error")
		}
		if def := loaded.Definition; def != nil && def.Script.Code != "" {
			_, _ = Start(def, nil) // it may fail, but not panic
		}
	})
}
