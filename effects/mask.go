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

func channelParam(name, port string) Param {
	const hint = "The channel of the mask that is read"
	p := choiceParam(name, "Channel", hint, "lightness", "alpha", "red", "green", "blue")
	p.UI.Requires = isWired(port)
	return p
}

func invertParam(name, port string) Param {
	p := checkboxParam(name, "Invert", "Swaps where the mask shows and hides", false)
	p.UI.Requires = isWired(port)
	return p
}

func isWired(port string) Condition {
	return Condition{Op: Neq, Param: port, Operands: []Value{Text("none")}}
}
