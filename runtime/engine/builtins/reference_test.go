package builtins

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
)

var update = flag.Bool("update", false, "rewrite the reference in docs/guide/builtins.md")

const (
	referencePage = "../../../docs/guide/builtins.md"
	// The part of the page above this line is written by hand.
	referenceMark = "<!-- The rest is generated: go test ./runtime/engine/builtins -run Reference -update -->\n"
)

type family struct{ namespace, title string }

var families = []family{
	{"synth", "Generators"},
	{"filter", "Filters"},
	{"mixer", "Mixers"},
	{"points", "Particles"},
	{"synth3d", "Volume generators"},
	{"filter3d", "Volume filters"},
	{"render", "3D rendering"},
}

func TestReferenceIsCurrent(t *testing.T) {
	page, err := os.ReadFile(referencePage)
	if err != nil {
		t.Fatal(err)
	}
	preface, have, ok := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), referenceMark)
	if !ok {
		t.Fatalf("%s lacks the line %s", referencePage, referenceMark)
	}
	want := reference(builtins(newFixture(t).Catalog))
	switch {
	case *update:
		if err := os.WriteFile(referencePage, []byte(preface+referenceMark+want), 0o644); err != nil {
			t.Fatal(err)
		}
	case have != want:
		t.Error("docs/guide/builtins.md is stale; run go test ./runtime/engine/builtins -run Reference -update")
	}
}

func TestEveryBuiltinHasAFamily(t *testing.T) {
	cat := newFixture(t).Catalog
	listed := builtins(cat)
	for _, def := range cat.All() {
		if def.Builtin && !valuenode.Is(def) && !slices.Contains(listed, def) {
			t.Errorf("the reference has no section for %s", def.ID)
		}
	}
}

// reference returns a table of effects for each family.
func reference(defs []*effects.Definition) string {
	var page strings.Builder
	for _, f := range families {
		fmt.Fprintf(&page, "\n## %s: `%s`\n\n", f.title, f.namespace)
		page.WriteString("| Effect | What it does | Parameters |\n|---|---|---|\n")
		for _, def := range defs {
			if def.ID.Namespace() == f.namespace {
				fmt.Fprintf(&page, "| %s | %s | %s |\n", helpLink(def), def.Description, parameterList(def))
			}
		}
	}
	return page.String()
}

func helpLink(def *effects.Definition) string {
	return fmt.Sprintf("[`%s`](../../library/builtin/%s/%[1]s/help.md)", def.ID.Func(), def.ID.Namespace())
}

func parameterList(def *effects.Definition) string {
	var entries []string
	for i := range def.Params {
		if p := &def.Params[i]; p.UI.Control != effects.NoControl || p.IsPort() {
			entries = append(entries, "`"+p.Name+"` "+parameterValues(p))
		}
	}
	return strings.Join(entries, "; ")
}

// parameterValues says what a parameter takes, with its default in bold.
func parameterValues(p *effects.Param) string {
	switch {
	case p.IsPort():
		return "port"
	case p.Type == effects.TypeFile:
		return "file"
	case p.UI.Control == effects.ButtonControl:
		return "button"
	case len(p.Choices) > 0:
		return choiceList(p)
	case p.Min.IsScalar() && p.Max.IsScalar():
		return fmt.Sprintf("**%s** (%g to %g)", defaultText(p), p.Min.Num, p.Max.Num)
	}
	return "**" + defaultText(p) + "**"
}

func choiceList(p *effects.Param) string {
	var names []string
	for _, c := range p.Choices {
		if c.Value.Equal(p.Default) {
			names = append(names, "**"+c.Name+"**")
		} else if c.Value.IsSet() {
			names = append(names, c.Name)
		}
	}
	return strings.Join(names, ", ")
}

func defaultText(p *effects.Param) string {
	v := p.Default
	switch {
	case p.Type == effects.TypeBoolean:
		return fmt.Sprint(v.Num != 0)
	case p.Type == effects.TypeString:
		return cmp.Or(strings.Join(strings.Fields(v.Text), " "), "empty")
	case p.Type == effects.TypeColor:
		hex := "#"
		for _, channel := range v.Vec {
			hex += fmt.Sprintf("%02x", int(math.Round(255*channel)))
		}
		return hex
	case v.Kind.HasStops() && v.StopCount() == 0:
		return "none"
	case v.Kind.HasStops():
		return fmt.Sprint(v.StopCount(), " stops")
	case v.Kind == effects.VectorKind:
		return strings.ReplaceAll(fmt.Sprint(v.Vec), " ", ", ")
	}
	return fmt.Sprint(p.Default.Num)
}
