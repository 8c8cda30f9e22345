package shaderfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

// The width of a texture of sound, unless its input gives a MAX, and the limit on that.
const (
	defaultSoundWidth = 128
	maxSoundWidth     = 8192
)

// isfValueTypes describes each type of input that holds a value, by its name in lower case.
var isfValueTypes = map[string]struct {
	glslType string
	param    effects.Type
	size     int
}{
	"event":   {"bool", effects.TypeBoolean, 0},
	"bool":    {"bool", effects.TypeBoolean, 0},
	"long":    {"int", effects.TypeInt, 0},
	"int":     {"int", effects.TypeInt, 0},
	"float":   {"float", effects.TypeFloat, 0},
	"point2d": {"vec2", effects.TypeVec2, 2},
	"color":   {"vec4", effects.TypeColor, 4},
}

// isfMainInputs are the names by which a filter and a transition take the picture that they work on.
var isfMainInputs = []string{"inputImage", "startImage", "from"}

func isfType(input *tree.Node) string { return strings.ToLower(textOf(get(input, "TYPE"))) }

func (s *isfShader) addInputs() {
	var pictures []*tree.Node
	for _, input := range children(get(s.header, "INPUTS")) {
		name := textOf(get(input, "NAME"))
		if !s.reserve(name, input.Span) {
			continue
		}
		switch kind := isfType(input); {
		case kind == "image" || kind == "cube":
			pictures = append(pictures, input)
		case kind == "audio":
			s.addSoundInput(name, effects.WaveformTexture, input)
		case kind == "audiofft":
			s.addSoundInput(name, effects.SpectrumTexture, input)
		case isfValueTypes[kind].glslType != "":
			fmt.Fprintf(&s.prelude, "uniform %s %s;\n", isfValueTypes[kind].glslType, name)
			s.def.Params = append(s.def.Params, isfParam(name, kind, input))
			s.addHandle(&s.def.Params[len(s.def.Params)-1])
		default:
			s.declared[name] = false
			s.warnf(input.Span, "bad-value", "%q has the type %.60q, which ISF lacks, so it is left out", name, kind)
			s.hint("the types are event, bool, long, float, point2D, color, image, audio and audioFFT")
		}
	}
	s.addPictureInputs(pictures)
}

// addPictureInputs adds the ports. The main input is the first picture, unless another has a name that says so.
func (s *isfShader) addPictureInputs(inputs []*tree.Node) {
	rank := func(input *tree.Node) int {
		if i := slices.Index(isfMainInputs, textOf(get(input, "NAME"))); i >= 0 {
			return i
		}
		return len(isfMainInputs)
	}
	slices.SortStableFunc(inputs, func(a, b *tree.Node) int { return cmp.Compare(rank(a), rank(b)) })
	for _, input := range inputs {
		name := textOf(get(input, "NAME"))
		glslType := "sampler2D"
		if isfType(input) == "cube" {
			glslType = "samplerCube"
		}
		s.declareSampler(glslType, name, s.addPort(name, cmp.Or(textOf(get(input, "LABEL")), name), input.Span))
	}
	if s.declared["startImage"] && s.declared["endImage"] && s.declared["progress"] {
		s.tag(transitionTag, "blend")
	}
}

func (s *isfShader) addSoundInput(name string, sound effects.SoundTexture, input *tree.Node) {
	width := float64(defaultSoundWidth)
	if most := numbersOf(get(input, "MAX")); len(most) > 0 && most[0] >= 1 {
		width = min(math.Floor(most[0]), maxSoundWidth)
	}
	s.declareSampler("sampler2D", name, s.addSound(name, sound, width, 1, input.Span))
}

// addHandle lets the user drag a point on the picture. ISF gives points no unit, so the range must suggest one.
// Hosts give pixels to a point that has no range.
func (s *isfShader) addHandle(p *effects.Param) {
	if p.Type != effects.TypeVec2 {
		return
	}
	var space effects.Space
	switch least, most := p.Min.Component(0, 0), p.Max.Component(0, 0); {
	case p.Soft && most <= 2 && slices.Max(p.Default.Vec) > 0, !p.Soft && least == 0 && most == 1:
		space = effects.FractionSpace
	case p.Soft, least == 0 && most >= 100:
		space = effects.PixelSpace
	case least == -1 && most == 1:
		space = effects.EdgesSpace
	default:
		return
	}
	at := effects.Position{X: p.Name, Space: space}
	s.def.Handles = append(s.def.Handles, effects.Handle{Kind: effects.PointHandle, At: at, Scale: 1})
}

// isfParam returns the parameter for an input that holds a value.
func isfParam(name, kind string, input *tree.Node) effects.Param {
	t := isfValueTypes[kind]
	given := numbersOf(get(input, "DEFAULT"))
	p := effects.NewParam(name, t.param, valueOf(t.param, t.size, given), input.Span)
	p.UI.Label = cmp.Or(textOf(get(input, "LABEL")), name)
	p.UI.Hint = textOf(get(input, "DESCRIPTION"))
	if identity := numbersOf(get(input, "IDENTITY")); identity != nil {
		p.Random.Zero = valueOf(t.param, t.size, identity)
	}
	switch {
	case kind == "event":
		p.Default = effects.Bool(false)
		p.UI.Control = effects.ButtonControl
		p.UI.ButtonLabel = p.UI.Label
	case kind == "color":
		if len(given) == 3 {
			p.Default.Vec[3] = 1
		}
	case t.param == effects.TypeInt && numbersOf(get(input, "VALUES")) != nil:
		setChoices(&p, input, given != nil)
	case kind != "bool":
		setRange(&p, t.size, input, given != nil)
	}
	return p
}

// setChoices makes a menu of a parameter. Without a default, it starts at the first choice.
func setChoices(p *effects.Param, input *tree.Node, hasDefault bool) {
	labels := children(get(input, "LABELS"))
	for i, value := range numbersOf(get(input, "VALUES")) {
		name := strconv.FormatFloat(value, 'f', -1, 64)
		if i < len(labels) {
			name = cmp.Or(textOf(labels[i]), name)
		}
		p.Choices = append(p.Choices, effects.Choice{Name: name, Value: effects.Number(math.Trunc(value))})
	}
	p.UI.Control = effects.DropdownControl
	if !hasDefault {
		p.Default = p.Choices[0].Value
	}
}

// setRange gives a number or a point its MIN and MAX, put in order and widened to hold the default.
// Without a default, it starts at the value in its range that is nearest to 0.
func setRange(p *effects.Param, size int, input *tree.Node, hasDefault bool) {
	count := max(size, 1)
	least := numbersOf(get(input, "MIN"))
	most := numbersOf(get(input, "MAX"))
	if len(least) != count || len(most) != count || slices.Equal(least, most) {
		p.GuessRange()
		if len(least) == 1 && least[0] < p.Max.Num {
			p.Min = effects.Number(least[0])
		}
		if len(most) == 1 && most[0] > p.Min.Num {
			p.Max = effects.Number(most[0])
		}
		return
	}
	start := make([]float64, count)
	for i := range start {
		bounds := []float64{least[i], most[i]}
		start[i] = min(max(0, slices.Min(bounds)), slices.Max(bounds))
		if hasDefault {
			start[i] = p.Default.Component(i, 0)
		}
		least[i] = min(slices.Min(bounds), start[i])
		most[i] = max(slices.Max(bounds), start[i])
	}
	p.Default = valueOf(p.Type, size, start)
	p.Min = valueOf(p.Type, size, least)
	p.Max = valueOf(p.Type, size, most)
}
