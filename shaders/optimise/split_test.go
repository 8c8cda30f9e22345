package optimise

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/shaders"
)

// Without the test, a driver may contract the product before it with the sum, and take another texel on a border.
func TestASplitKeepsTheTestAroundACoordinate(t *testing.T) {
	s := specialised(t, "var k = floor(p.x / 512);"+strings.Repeat("k = sin(k);", 64)+`
		var q = p.xy * k + u.time;
		if u.three == 3 { q += 1; }
		return read(a, q);`)
	known := knownOf(s.Program)
	known.Target = [2]int{1024, 1024}
	hoist := func(p *shaders.Program, known Known) (*Split, error) { return Hoist(p, known, make([]bool, 2)) }
	steps := map[string]func(*shaders.Program, Known) (*Split, error){"Hoist": hoist, "Tabulate": Tabulate}
	for name, step := range steps {
		split, err := step(s.Program, known)
		if split == nil {
			t.Fatalf("%s does not split the program: %v", name, err)
		}
		if !slices.ContainsFunc(split.Reader.Uniforms.Fields, func(f shaders.Field) bool { return f.Name == "three" }) {
			t.Errorf("%s drops the test", name)
		}
	}
}
