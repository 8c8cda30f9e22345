package validate_test

import (
	"math"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
)

func TestGradientDefault(t *testing.T) {
	const spec = `type: 'gradient', default: { stops: [[1, '#f00'], [0, [0, 0, 1, 0.5]]], interpolation: 'step' }`
	p := loadParam(t, param(spec))
	blue, red := effects.Stop{Value: [4]float64{0, 0, 1, 0.5}}, effects.Stop{At: 1, Value: [4]float64{1, 0, 0, 1}}
	same(t, p.Default, effects.FromStops(effects.GradientKind, effects.StepStops, blue, red))
	same(t, p.UI.Control, effects.GradientControl)
}

func TestFaultsInLargeControls(t *testing.T) {
	for spec, want := range map[string]string{
		`type: 'curve', default: [[0, 0], [2, 1]]`:            "position is from 0 to 1",
		`type: 'curve', default: [0.5]`:                       "globals.p.default[0]",
		`type: 'curve', default: {}`:                          "at least one point",
		`type: 'gradient', default: [[0, 1]]`:                 "globals.p.default[0][1]",
		`type: 'gradient', default: [[0, null]]`:              "globals.p.default[0][1]",
		`type: 'float', ui: { control: 'pad' }`:               "ui.pair: is missing",
		`type: 'float', ui: { control: 'pad', pair: 'mode' }`: "another float",
		`type: 'float', ui: { control: 'wheel' }`:             "cannot edit this float",
		`type: 'float', limits: [1]`:                          "globals.p.limits",
		`type: 'float', max: 2, limits: [0, 1]`:               "do not reach",
	} {
		if found := load(param(spec)).Diagnostics; len(found) != 1 || !strings.Contains(found[0].String(), want) {
			t.Errorf("%s gives %v, want %q", spec, found, want)
		}
	}
}

func TestHardLimits(t *testing.T) {
	free := math.Inf(1)
	for fields, want := range map[string][2]float64{
		param(`type: 'float', min: 1, max: 9`):                    {-free, free},
		param(`type: 'float', min: 1, max: 9, limits: [0, null]`): {0, free},
		param(`type: 'float', min: 1, max: 9, define: 'P'`):       {1, 9},
		param(`type: 'int', min: 1, max: 9`):                      {1, 9},
		param(`type: 'int', min: 1, max: 9, limits: [null, 20]`):  {-free, 20},

		param(`type: 'float', min: 1, max: 9`) + ", " + texture(`width: { param: 'p' }`): {1, 9},
	} {
		if least, most := loadParam(t, fields).Limits(0); [2]float64{least, most} != want {
			t.Errorf("%s has the limits %v and %v, want %v", fields, least, most, want)
		}
	}
}
