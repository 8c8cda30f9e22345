package validate_test

import (
	"testing"

	"github.com/weft/weft/effects"
)

var palettes = fileSet{"/share/palettes.json": `{
	"none": {},
	"zest": {"mode": "oklab", "amp": [1, 2, 3], "freq": [1, 1, 1], "offset": [0, 0, 0], "phase": [4, 5, 6]},
	"ash": {"mode": "rgb", "amp": [7, 8, 9], "freq": [1, 1, 1], "offset": [0, 0, 0], "phase": [0, 0, 0]}}`}

func loadParam(t *testing.T, fields string) *effects.Param {
	t.Helper()
	p, _ := wantValid(t, load(fields, palettes)).Param("p")
	return p
}

func TestDefaultsAndControls(t *testing.T) {
	number, vector, text := effects.Number, effects.Vector, effects.Text
	for _, tt := range []struct {
		spec    string
		want    effects.Value
		control effects.Control
	}{
		{`type: 'float'`, number(0), effects.SliderControl},
		{`type: 'float', min: 2, max: 3`, number(2), effects.SliderControl},
		{`type: 'int', default: 3, ui: { control: false }`, number(3), effects.NoControl},
		{`type: 'int', default: 3, ui: { control: 'slider', hidden: true }`, number(3), effects.NoControl},
		{`type: 'int', choices: { 'Shapes:': null, ring: 4 }`, number(4), effects.DropdownControl},
		{`type: 'int', enum: 'interpolation', default: 'linear'`, number(1), effects.DropdownControl},
		{`type: 'member', enum: 'wrapMode', default: 'wrapMode.mirror'`, number(2), effects.DropdownControl},
		{`type: 'member', enum: 'palette', default: 'palette.ash'`, number(2), effects.DropdownControl},
		{`type: 'palette', default: 'zest'`, number(1), effects.DropdownControl},
		{`type: 'boolean', default: 1`, effects.Bool(true), effects.CheckboxControl},
		{`type: 'boolean', ui: { control: 'button' }`, effects.Bool(false), effects.ButtonControl},
		{`type: 'color', default: '#f03'`, vector(1, 0, 0.2), effects.ColorControl},
		{`type: 'color', default: '#ff003300'`, vector(1, 0, 0.2, 0), effects.ColorControl},
		{`type: 'vec2', default: new Float32Array([1, 2])`, vector(1, 2), effects.VectorControl},
		{`type: 'vec3', min: [0, 0, 0], ui: { control: 'slider' }`, vector(0, 0, 0), effects.VectorControl},
		{`type: 'vec3', default: [1, 2, 3], ui: { control: 'vector3' }`, vector(1, 2, 3), effects.VectorControl},
		{`type: 'vec4', default: '#fff', ui: { control: 'color' }`, vector(1, 1, 1, 1), effects.ColorControl},
		{`type: 'mat3'`, vector(1, 0, 0, 0, 1, 0, 0, 0, 1), effects.VectorControl},
		{`type: 'string'`, text(""), effects.TextControl},
		{`type: 'string', default: 'serif', choices: { book: 'serif' }`, text("serif"), effects.DropdownControl},
		{`type: 'surface'`, text("none"), effects.NoControl},
		{`type: 'volume', default: 'vol0'`, text("vol0"), effects.NoControl},
		{`type: 'geometry', default: 'geo7'`, text("geo7"), effects.NoControl},
	} {
		t.Run(tt.spec, func(t *testing.T) {
			p := loadParam(t, param(tt.spec))
			same(t, p.Default, tt.want)
			same(t, p.UI.Control, tt.control)
			same(t, []string{p.Uniform, p.UI.Label, p.UI.Category}, []string{"p", "p", effects.GeneralCategory})
		})
	}
}

func TestParameterFields(t *testing.T) {
	n := effects.Number
	same(t, *loadParam(t, param(`type: 'float', default: 2, min: 1, max: 4, step: 0.5, uniform: 'uP', define: 'P',
		zero: 1, randMin: 2, randMax: 3, randChance: 0, randChoices: [2, 3], requires: { mode: [1, 2] },
		ui: { label: 'Power', category: 'hslSecondary', hint: 'h', buttonLabel: 'b',
			multiline: true, format: 'vector', resetOnChange: true }`)),
		effects.Param{
			Name: "p", Type: effects.TypeFloat, Uniform: "uP", Define: "P",
			Default: n(2), Min: n(1), Max: n(4), Step: n(0.5),
			Random: effects.Randomness{
				Min: n(2), Max: n(3), Chance: n(0), Zero: n(1), Choices: []effects.Value{n(2), n(3)},
			},
			UI: effects.UI{
				Label: "Power", Control: effects.SliderControl, Category: "hslSecondary", Hint: "h", ButtonLabel: "b",
				Multiline: true, ExactVector: true, ResetOnChange: true,
				Requires: effects.Condition{Op: effects.In, Param: "mode", Operands: []effects.Value{n(1), n(2)}},
			},
		})
}

func TestPalettePresets(t *testing.T) {
	presets := loadParam(t, param(`type: 'palette'`)).Presets
	same(t, presets[0], effects.Preset{
		Uniform: "paletteAmp",
		Values:  []effects.Value{{}, effects.Vector(1, 2, 3), effects.Vector(7, 8, 9)},
	})
	same(t, presets[3].Values[1], effects.Vector(4, 5, 6))
	same(t, presets[4], effects.Preset{
		Uniform: "paletteMode",
		Values:  []effects.Value{{}, effects.Number(2), effects.Number(3)},
	})
}

func TestEnabledBy(t *testing.T) {
	values := map[string]effects.Value{
		"level": effects.Number(0.5), "wrap": effects.Number(1), "on": effects.Bool(true), "off": effects.Bool(false),
		"preset": effects.Text("a"), "tint": effects.Vector(1, 0, 0), "tex": effects.Text("none"),
	}
	for condition, want := range map[string]bool{
		`'on'`: true, `'off'`: false, `'level'`: true, `'preset'`: true, `{ param: 'off' }`: false,
		`{ param: 'level', gt: 0.5 }`: false, `{ param: 'level', gte: 0.5 }`: true,
		`{ param: 'level', lt: 0.5 }`: false, `{ param: 'level', lte: 0.5 }`: true,
		`{ param: 'level', gt: 0, lt: 1 }`: true, `{ param: 'level', gt: 0, lt: 0.2 }`: false,
		`{ param: 'wrap', eq: 1 }`: true, `{ param: 'wrap', neq: 'repeat' }`: false,
		`{ param: 'wrap', in: ['wrapMode.repeat', 2] }`: true, `{ param: 'wrap', notIn: [0, 1] }`: false,
		`{ param: 'preset', in: ['a', 'b'] }`: true, `{ param: 'tint', eq: '#f00' }`: true,
		`{ param: 'tex', neq: 'none' }`: false, `{ not: { param: 'off', eq: true } }`: true,
		`{ and: ['on', 'off'] }`: false, `{ param: 'on', eq: true, not: 'on' }`: false,
		`{ or: [{ param: 'wrap', eq: 2 }, { and: [{ param: 'wrap', eq: 1 }, { param: 'on', eq: true }] }] }`: true,
	} {
		p := loadParam(t, `globals: { p: { type: 'int', ui: { enabledBy: `+condition+` } }, level: { type: 'float' },
			wrap: { type: 'int', enum: 'wrapMode' }, on: { type: 'boolean' }, off: { type: 'boolean' },
			preset: { type: 'string' }, tint: { type: 'color' }, tex: { type: 'surface' } }`)
		if got := p.UI.EnabledBy.Holds(func(name string) effects.Value { return values[name] }); got != want {
			t.Errorf("%s is %v", condition, got)
		}
	}
}

func TestFaultyConditionLeavesTheControlEnabled(t *testing.T) {
	p, _ := load(ui(`enabledBy: { not: { param: 'gone', gt: 1 } }`)).Definition.Param("p")
	same(t, p.UI.EnabledBy, effects.Condition{})
}
