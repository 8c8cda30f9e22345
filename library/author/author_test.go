package author

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/txtar"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/script"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
	"github.com/weft/weft/shaders"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestMain gives the tests a cache of their own.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "weft-author")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		_ = os.Setenv(name, home)
	}
	m.Run()
}

// load returns one effect of a library, and the number of effects in it. The library must have no findings.
func load(t *testing.T, dir string, id effects.ID) (Original, int) {
	t.Helper()
	lib, err := library.Open(library.Locations(dir), func(jobs []effects.Job) (results []effects.Loaded, _ error) {
		for _, job := range jobs {
			results = append(results, script.Load(job))
		}
		return results, nil
	})
	must(t, err)
	def, ok := lib.Catalog().Lookup(id)
	inLibrary := func(d diag.Diagnostic) bool { return strings.HasPrefix(d.Span.File, dir) }
	if !ok || slices.ContainsFunc(lib.Findings(), inLibrary) {
		t.Fatalf("%s in %s: %v", id, dir, lib.Findings())
	}
	origin, _ := lib.Origin(id)
	fields, err := script.Tree(origin.Job)
	must(t, err)
	own := slices.DeleteFunc(slices.Clone(lib.Catalog().All()), func(d *effects.Definition) bool { return d.Builtin })
	return Original{Origin: origin, Definition: def, Fields: fields}, len(own)
}

func folder(t *testing.T, archive string) string {
	fsys, err := txtar.FS(txtar.Parse([]byte(archive)))
	must(t, err)
	dir := t.TempDir()
	must(t, os.CopyFS(dir, fsys))
	return dir
}

const shader = "@fragment fn main() -> @location(0) vec4f { return vec4f(1.0); }\n"

func TestNames(t *testing.T) {
	for text, want := range map[string]name{
		"soft ripple":   {"Soft Ripple", "softRipple"},
		"Soft-ripple":   {"Soft Ripple", "softRipple"},
		"softRipple2":   {"Soft Ripple2", "softRipple2"},
		`it's "a/../b"`: {`It's "a/../b"`, "itSAB"},

		// These names are refused.
		"": {}, "3d": {}, "色": {}, "a\nb": {}, strings.Repeat("a", 101): {},
	} {
		dir := t.TempDir()
		made, err := Create(dir, text, DefaultKind)
		if (err != nil) != (want == name{}) {
			t.Errorf("%q gave %v", text, err)
		} else if err == nil {
			o, _ := load(t, dir, made.ID)
			if o.Definition.Name != want.title || made.Dir != filepath.Join(dir, want.fn) {
				t.Errorf("%q made %q in %s", text, o.Definition.Name, made.Dir)
			}
			if _, err := Create(dir, text, "mixer"); err == nil {
				t.Errorf("%q was overwritten", text)
			}
		}
	}
}

func TestEveryFormOfDefinitionIsRenamed(t *testing.T) {
	const passes = `[{ "program": "main", "outputs": { "color": "outputTex" } }]`
	for _, tt := range []struct{ file, text, want string }{
		{
			"js",
			"export default {\r\n  /* é */ name: 'Old', hidden: true, passes: PASSES }",
			"name: 'New One', namespace: 'user', func: 'newOne', hidden: false",
		},
		{
			"js",
			"export default class {\n  name = \"Old\"\n  func = `old` // why\n  passes = PASSES }",
			"name = \"New One\"; namespace = \"user\"\n  func = \"newOne\" // why",
		},
		{
			"js",
			`export default { name: "Old", deprecatedBy: "x", ` +
				`defaultProgram: "search synth\nold().bold()", passes: PASSES }`,
			`"search user, synth\nnewOne().bold()"`,
		},
		{
			"js",
			"const n = 'ld'\nexport default class { get name() { return 'O' + n }; func = 'o' + n; passes = PASSES }",
			"const copiedEffect = class",
		},
		{
			"json",
			`{ "func": "old", "passes": PASSES }`,
			`"func": "newOne", "name": "New One", "namespace": "user"`,
		},
	} {
		shaderFile := "-- synth/old/wgsl/main.wgsl --\n" + shader
		definitionFile := "-- synth/old/definition." + tt.file + " --\n" + strings.Replace(tt.text, "PASSES", passes, 1)
		from := folder(t, shaderFile+definitionFile)
		original, _ := load(t, from, map[string]effects.ID{"js": "synth.old", "json": "user.old"}[tt.file])
		to := t.TempDir()
		made, err := Fork(to, "new one", original)
		must(t, err)
		text, err := os.ReadFile(filepath.Join(made.Dir, "definition."+tt.file))
		must(t, err)
		copied, _ := load(t, to, "user.newOne")
		def := copied.Definition
		if def.Name != "New One" || def.DeprecatedBy != "" || !strings.Contains(string(text), tt.want) {
			t.Errorf("the copy is called %q, and reads:\n%s", def.Name, text)
		}
	}
}

// usesWholeLibrary is an effect that uses files from all over its library.
const usesWholeLibrary = `
-- fx/looks/wide/definition.js --
import { amount } from '../../lib/amount.js'
import base from '../base/definition.js'
export default { name: 'Wide', globals: { amount, zebra: { type: 'int' }, apple: { type: 'int' } }, _private() {},
  externalMesh: 'mesh0', builtinMeshes: { tri: 'share/tri.obj' }, textures: { half: {} },
  passes: [
    { ...base.passes[0], program: '../base/main', outputs: { color: 'half' } },
    { program: 'main', outputs: { color: 'outputTex' } }] }
-- fx/looks/wide/wgsl/main.wgsl --
#include "../../../lib/one.wgsl"
@fragment fn main() -> @location(0) vec4f { return one(); }
-- fx/looks/wide/glsl/main.glsl --
twin
-- fx/looks/wide/LICENSE --
terms
-- fx/looks/base/definition.js --
export default { name: 'Base', passes: [{ program: 'main', outputs: { color: 'outputTex' } }] }
-- fx/looks/base/wgsl/main.wgsl --
` + shader + `-- fx/lib/amount.js --
export const amount = { type: 'float', default: 0.25 }
-- fx/lib/one.wgsl --
#include <color>
fn one() -> vec4f { return premultiply(vec3f(1.0), 1.0); }
-- share/tri.obj --
v 0 0 0
`

// wantSameDefinition compares two definitions, apart from their names, positions and shader sources.
func wantSameDefinition(t *testing.T, got, want *effects.Definition, more ...cmp.Option) {
	t.Helper()
	more = append(more,
		cmpopts.IgnoreTypes(diag.Span{}, shaders.Source{}),
		cmpopts.IgnoreFields(effects.Mesh{}, "File"),
		cmpopts.IgnoreFields(effects.Definition{}, "ID", "Name"),
	)
	if diff := cmp.Diff(want, got, more...); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestCopyNeedsNothingOfItsLibrary(t *testing.T) {
	from := folder(t, usesWholeLibrary)
	to := t.TempDir()
	original, _ := load(t, from, "looks.wide")
	made, err := Fork(to, "mine", original)
	must(t, err)
	must(t, os.RemoveAll(from))
	copied, count := load(t, made.Dir, "user.mine")
	wantSameDefinition(t, copied.Definition, original.Definition)
	if count != 1 {
		t.Errorf("the copy is %d effects", count)
	}
}

func TestPackedEffectStandsAlone(t *testing.T) {
	original, _ := load(t, folder(t, usesWholeLibrary), "looks.wide")
	archive, findings := Pack(original)
	must(t, findings.Err())
	path := filepath.Join(t.TempDir(), "shared.zip")
	must(t, os.WriteFile(path, archive, 0o644))
	packed, _ := load(t, path, "user.wide")
	wantSameDefinition(t, packed.Definition, original.Definition,
		cmpopts.IgnoreFields(effects.Pass{}, "Program"),
		cmpopts.IgnoreFields(effects.Definition{}, "Programs"),
	)
	first := packed.Definition.Programs["main"].Source.Text
	second := packed.Definition.Programs["main2"].Source.Text
	if first != shader || strings.Contains(second, "#include") || !strings.Contains(second, "fn premultiply") {
		t.Errorf("the shaders are:\n%s\n%s", first, second)
	}
	for _, file := range []string{"LICENSE", "glsl/main2.glsl"} {
		if !strings.Contains(string(archive), file) {
			t.Errorf("the zip lacks %s", file)
		}
	}
}

func TestPackWarnsOfWhatOnlyWeftRuns(t *testing.T) {
	original, _ := load(t, folder(t, `
-- fx/definition.js --
export default { name: 'Fx', textures: { old: {} }, outputTex: 'old',
  passes: [{ program: 'main', inputs: { old: 'old' }, outputs: { color: 'old' } }] }
-- fx/wgsl/main.wgsl --
`+shader), "user.fx")
	data, findings := Pack(original)
	if data == nil || !strings.Contains(findings.Error(), `warning: Noisemaker cannot read and write "old"`) {
		t.Errorf("got %d bytes and %q", len(data), findings)
	}
}

func TestWhatCannotBePacked(t *testing.T) {
	const (
		definition = "-- fx/definition.js --\n" +
			"export default { name: 'Fx', passes: [{ program: 'main', outputs: { color: 'outputTex' } }],\n"
		withHook         = definition + "onUpdate() {} }\n-- fx/wgsl/main.wgsl --\n" + shader
		withBrokenShader = definition + "}\n-- fx/wgsl/main.wgsl --\nfn"
	)
	for archive, want := range map[string]string{
		withHook:         "definition.js:2:1: error: onUpdate cannot be packed",
		withBrokenShader: "main.wgsl:2:1: error",
	} {
		original, _ := load(t, folder(t, archive), "user.fx")
		if data, findings := Pack(original); data != nil || !strings.Contains(findings.Error(), want) {
			t.Errorf("got %d bytes and %q, want %q", len(data), findings, want)
		}
	}
}
