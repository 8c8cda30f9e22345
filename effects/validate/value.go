package validate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

var numericTypes = []effects.Type{effects.TypeFloat, effects.TypeInt, effects.TypeMember, effects.TypePalette}

func isNumeric(p *effects.Param) bool {
	return slices.Contains(numericTypes, p.Type)
}

// value reads a value of the parameter's type, resolving names and hex colours. After a fault it
// returns the absent value.
func (c *checker) value(f field, p *effects.Param) effects.Value {
	switch {
	case p.Type == "": // The faulty type has already been reported.
		return effects.Value{}
	case p.Type.HasStops():
		return c.stops(f, p.Type.StopsKind())
	case p.Type.Components() > 0:
		return c.vector(f, p.Type)
	case p.Type == effects.TypeBoolean:
		if f.is(tree.Bool) || f.is(tree.Number) && (f.Num == 0 || f.Num == 1) {
			return effects.Bool(f.Num != 0)
		}
		c.mismatch(f, "true or false")
	case isNumeric(p):
		return c.numeric(f, p)
	case !f.is(tree.String):
		c.mismatch(f, "a string")
	case p.Type == effects.TypePath:
		v, err := effects.ParsePath(f.Text)
		if err != nil {
			c.fault(f, "bad-value", `write SVG path data, such as "M -20 -20 L 20 -20 L 0 20 Z"`, "%v", err)
		}
		return v
	case p.Type == effects.TypeFile:
		if f.Text == "" {
			return effects.File("")
		}
		c.mismatch(f, `"", since only the user chooses a file`)
	case p.IsPort():
		if name := c.oneOf(f, "something that a "+string(p.Type)+" can read", portSources(p.Type)...); name != "" {
			return effects.Text(name)
		}
	default:
		return effects.Text(f.Text)
	}
	return effects.Value{}
}

func (c *checker) numeric(f field, p *effects.Param) effects.Value {
	switch {
	case f.is(tree.Number):
		return effects.Number(f.Num)
	case f.is(tree.String) && len(p.Choices) > 0:
		name := strings.TrimPrefix(f.Text, p.Enum+".")
		for _, choice := range p.Choices {
			if choice.Name == name && choice.Value.IsSet() {
				return choice.Value
			}
		}
		c.fault(f, "unknown-choice", suggest(name, choiceNames(p.Choices)),
			"%s is not a choice of %q", f.Describe(), p.Name)
	case p.Enum == "" || !f.is(tree.String): // An enum without members has already been reported.
		c.mismatch(f, "a number")
	}
	return effects.Value{}
}

func (c *checker) vector(f field, t effects.Type) effects.Value {
	size := t.Components()
	want := fmt.Sprintf("an array of %d numbers", size)
	if t == effects.TypeColor {
		want = `an array of 3 or 4 numbers, or a colour such as "#ff8000"`
	}
	rgba, isHex := effects.HexColor(f.Text)
	if isHex && t == effects.TypeColor {
		return effects.Vector(rgba...)
	}
	if isHex && (size == 3 || size == 4) {
		return effects.Vector(append(rgba, 1)[:size]...)
	}
	if !f.is(tree.Array) || !t.Fits(len(f.Children)) {
		c.mismatch(f, want)
		return effects.Value{}
	}
	vec := make([]float64, 0, len(f.Children))
	for item := range c.items(f) {
		if !item.is(tree.Number) {
			c.mismatch(item, "a number")
		}
		vec = append(vec, item.Num)
	}
	return effects.Vector(vec...)
}

// portSources lists what a port may read while nothing is wired to it.
func portSources(t effects.Type) []string {
	switch t {
	case effects.TypeScene3D:
		return []string{"none"}
	case effects.TypeVolume:
		return append([]string{"none", effects.InputVolume}, surfaces("vol")...)
	case effects.TypeGeometry:
		return append([]string{"none", effects.InputGeo}, surfaces("geo")...)
	}
	return append([]string{"none", effects.InputTex}, surfaces("o")...)
}

func surfaces(prefix string) []string {
	names := make([]string, 8)
	for i := range names {
		names[i] = fmt.Sprint(prefix, i)
	}
	return names
}

// impliedDefault is the value of a parameter that declares none.
func impliedDefault(p *effects.Param) effects.Value {
	for _, choice := range p.Choices {
		if choice.Value.IsSet() {
			return choice.Value
		}
	}
	switch {
	case p.IsPort():
		return effects.Text("none")
	case p.Type == effects.TypeFile:
		return effects.File("")
	case p.Type == effects.TypeString:
		return effects.Text("")
	case p.Type == effects.TypeBoolean:
		return effects.Bool(false)
	case p.Type.HasStops():
		return effects.DefaultStops(p.Type.StopsKind())
	case p.Type == effects.TypePath:
		return effects.FromPath(nil)
	case p.Type == effects.TypeMat3:
		return effects.Vector(1, 0, 0, 0, 1, 0, 0, 0, 1)
	case p.Type.Components() > 0:
		return effects.Vector(make([]float64, p.Type.Components())...)
	}
	return effects.Number(min(max(0, p.Min.Or(0)), p.Max.Or(math.Inf(1))))
}

func choiceNames(choices []effects.Choice) []string {
	var names []string
	for _, choice := range choices {
		if choice.Value.IsSet() {
			names = append(names, choice.Name)
		}
	}
	return names
}
