package effects

import "sync"

// This file has what the implicit parameters share. Those are the parameters of masks, of layers and of a Switch's
// inputs, which Definition.Param finds although no definition lists them.

// implicitParam returns a parameter that the effect has without listing it in its Params.
func (d *Definition) implicitParam(name string) (*Param, bool) {
	if p, ok := paramNamed(maskParams, name); ok && d.TakesMask() {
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

// numberedParams makes the parameters of a layer or of an input when they are first asked for, and then keeps them.
type numberedParams struct {
	build func(number int) []Param
	made  sync.Map // from each number to its []Param
}

func (n *numberedParams) of(number int) []Param {
	params, ok := n.made.Load(number)
	if !ok {
		params, _ = n.made.LoadOrStore(number, n.build(number))
	}
	return params.([]Param)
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

func checkboxParam(name, label, hint string, initial bool) Param {
	ui := UI{Label: label, Control: CheckboxControl, Category: MaskCategory, Hint: hint}
	return Param{Name: name, Uniform: name, Type: TypeBoolean, Default: Bool(initial), UI: ui}
}

func choiceParam(name, label, hint string, choices ...string) Param {
	ui := UI{Label: label, Control: DropdownControl, Category: MaskCategory, Hint: hint}
	return Param{Name: name, Uniform: name, Type: TypeInt, Default: Number(0), Choices: Numbered(choices...), UI: ui}
}
