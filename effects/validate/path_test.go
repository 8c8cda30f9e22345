package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
)

func TestPathParameter(t *testing.T) {
	p := loadParam(t, param(`type: 'path', default: 'm1 2h3z', initial: ''`))
	same(t, p.Default.Path().String(), "M 1 2 L 4 2 Z")
	same(t, p.Initial, effects.FromPath(nil))
	same(t, p.UI.Control, effects.PathControl)
	for spec, want := range map[string]string{
		`default: 'M 0 0 L 1'`:          "at character 10 of the path",
		`default: 'M 0 2e6'`:            "from -1000000 to 1000000",
		`default: 'M 0 0 '.repeat(257)`: "256 shapes",
		`default: [[0, 0]]`:             "a string",
		`ui: { control: 'slider' }`:     "cannot edit this path",
	} {
		if got := fmt.Sprint(load(param("type: 'path', " + spec)).Diagnostics); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, which lacks %q", spec, got, want)
		}
	}
}
