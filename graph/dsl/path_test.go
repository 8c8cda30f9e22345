package dsl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/dsl"
)

func TestTheSpellingsOfAPath(t *testing.T) {
	p := &effects.Param{Name: "path", Type: effects.TypePath, Default: effects.FromPath(nil)}
	cat := effects.NewCatalog(nil, nil)
	for _, text := range []string{`path("m1 2h3z")`, `"m1 2h3z"`, "m1 2h3z"} {
		if v, _, diags := dsl.ParseValue(p, text, cat); v.Path().String() != "M 1 2 L 4 2 Z" {
			t.Errorf("%s gives %q and the findings %v", text, v.Path(), diags)
		}
	}
	for text, want := range map[string]string{"M 1": "at character 4", "path(1)": "cannot take a number"} {
		if v, _, diags := dsl.ParseValue(p, text, cat); v.IsSet() || !strings.Contains(fmt.Sprint(diags), want) {
			t.Errorf("%s gives the findings %v, want %q", text, diags, want)
		}
	}
}
