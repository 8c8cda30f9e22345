package effects

import "slices"

// Every filter has these parameters without declaring them. Together they mix its result with its input.
const (
	MixParam         = "_mix"  // how much of the result shows
	MaskPort         = "_mask" // a picture that says where the result shows
	MaskChannelParam = "_maskChannel"
	MaskInvertParam  = "_maskInvert"
)

// MaskCategory is the category of the MaskParams.
const MaskCategory = "mask and mix"

var maskParams = []Param{
	fractionParam(MixParam, "Mix", "How much of the effect shows; 0 leaves the input as it is"),
	surfaceParam(MaskPort, "Mask", "A picture that says where the effect shows"),
	channelParam(MaskChannelParam, MaskPort),
	invertParam(MaskInvertParam, MaskPort),
}

// MaskParams lists the parameters that an effect has if it TakesMask. The caller must not modify them.
func MaskParams() []Param { return maskParams }

// TakesMask reports whether the effect is a filter, which takes a picture on its main input and gives another.
func (d *Definition) TakesMask() bool {
	isReserved := func(p Param) bool { return p.Name == MixParam || p.Name == MaskPort }
	if d.ID.Namespace() == "io" || len(d.Values) > 0 || d.IsStarter() || slices.ContainsFunc(d.Params, isReserved) {
		return false
	}
	return d.Ports()[0].Signal == Picture && d.Gives() == Picture
}

// implicitParam returns a parameter that the effect has without listing it in its Params.
func (d *Definition) implicitParam(name string) (*Param, bool) {
	if p, ok := find(maskParams, func(p *Param) bool { return p.Name == name }); ok && d.TakesMask() {
		return p, true
	}
	switch d.ID {
	case LayersID:
		return layerParam(name)
	case SwitchID:
		return switchInputParam(name)
	}
	return nil, false
}

func surfaceParam(name, label, hint string) Param {
	ui := UI{Label: label, Category: MaskCategory, Hint: hint}
	return Param{Name: name, Uniform: name, Type: TypeSurface, Default: Text("none"), UI: ui}
}

func sliderParam(name, label, hint string, initial, least, most float64) Param {
	return Param{
		Name:    name,
		Uniform: name,
		Type:    TypeFloat,
		Default: Number(initial),
		Min:     Number(least),
		Max:     Number(most),
		Step:    Number(0.01),
		Soft:    true,
		UI:      UI{Label: label, Control: SliderControl, Category: MaskCategory, Hint: hint},
	}
}

func fractionParam(name, label, hint string) Param {
	p := sliderParam(name, label, hint, 1, 0, 1)
	p.LimitMin = p.Min
	p.LimitMax = p.Max
	return p
}

func switchParam(name, label, hint string, initial bool) Param {
	ui := UI{Label: label, Control: CheckboxControl, Category: MaskCategory, Hint: hint}
	return Param{Name: name, Uniform: name, Type: TypeBoolean, Default: Bool(initial), UI: ui}
}

func choiceParam(name, label, hint string, choices ...string) Param {
	ui := UI{Label: label, Control: DropdownControl, Category: MaskCategory, Hint: hint}
	return Param{Name: name, Uniform: name, Type: TypeInt, Default: Number(0), Choices: Numbered(choices...), UI: ui}
}

func channelParam(name, port string) Param {
	const hint = "The channel of the mask that is read"
	p := choiceParam(name, "Channel", hint, "lightness", "alpha", "red", "green", "blue")
	p.UI.Requires = isWired(port)
	return p
}

func invertParam(name, port string) Param {
	p := switchParam(name, "Invert", "Swaps where the mask shows and hides", false)
	p.UI.Requires = isWired(port)
	return p
}

func isWired(port string) Condition {
	return Condition{Op: Neq, Param: port, Operands: []Value{Text("none")}}
}
