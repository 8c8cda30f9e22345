package validate_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestFaultsInObjects(t *testing.T) {
	for spec, want := range map[string]string{
		`changes: 'object_a|b'`:                      `"b" is not the name of an attribute`,
		`joins: ['size']`:                            `"size" is not a parameter of the type scene3d`,
		`totals: { n: 'other: object_a' }`:           `"other" is not a parameter of the type scene3d`,
		`counts: { object_a: '2 *' }`:                "is not a formula",
		`derived: { a: '$b', b: '$size' }`:           `no parameter sets "b"`,
		`layers: { maps: '2' }`:                      `"maps" is not a depth texture with layers`,
		`textures: { list: { format: 'r32float' } }`: "length",
		`sets: { color: 'size' }`:                    `"color" is not the name of an attribute`,
	} {
		loaded := load("globals: { size: { type: 'float' } }, objects: { takes: true, " + spec + " }")
		if got := fmt.Sprint(loaded.Diagnostics); !loaded.Diagnostics.HasErrors() || !strings.Contains(got, want) {
			t.Errorf("{ %s } gives %q, which lacks the error %q", spec, got, want)
		}
	}
}
