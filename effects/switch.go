package effects

import (
	"strconv"
	"strings"
)

// SwitchID is the effect that shows one of any number of pictures. Input 0 is its main input. Its definition lists
// the ports of the next three. The ports of the others, and what launches each input, are parameters that
// Definition.Param finds but Params does not list.
const SwitchID ID = "mixer.switcher"

// MaxSwitchInputs is the most inputs that one Switch may have.
const MaxSwitchInputs = 128

// ListedSwitchInputs is the number of inputs that the definition of a Switch has ports for.
const ListedSwitchInputs = 4

// The parameters of a Switch.
const (
	SwitchIndex      = "index"
	SwitchCrossfade  = "crossfade"
	SwitchSpeed      = "speed"
	SwitchQuantise   = "quantise"
	SwitchBeats      = "beats" // the length of a transition
	SwitchRestart    = "restart"
	SwitchTransition = "transition" // the port for the mixer that makes the transition
)

// TransitionProgress is the parameter by which a mixer is known to be a transition. As it goes through its range, the
// mixer goes from the picture on its main input to that on its first port.
const TransitionProgress = "progress"

// switchUniforms are those that only the planner reads.
var switchUniforms = []string{"switchQuantise", "switchBeats", "switchRestart", "switchTransition"}

// SwitchPort returns the name of the port of one of a Switch's inputs.
func SwitchPort(input int) string {
	switch input {
	case 0:
		return MainPort
	case 1:
		return "tex"
	}
	return "tex" + strconv.Itoa(input)
}

// SwitchTriggerParams returns the names of the parameters that hold the key, the MIDI channel and the MIDI note
// that launch one of a Switch's inputs.
func SwitchTriggerParams(input int) (key, channel, note string) {
	number := strconv.Itoa(input)
	return "key" + number, "channel" + number, "note" + number
}

// SwitchInputOf returns the input of a Switch that a port or a parameter belongs to. It reports false for a name that
// belongs to none.
func SwitchInputOf(name string) (int, bool) {
	switch name {
	case SwitchPort(0):
		return 0, true
	case SwitchPort(1):
		return 1, true
	}
	input, err := strconv.Atoi(name[len(strings.TrimRight(name, "0123456789")):])
	if err != nil || input >= MaxSwitchInputs {
		return 0, false
	}
	_, ok := paramNamed(SwitchParams(input), name)
	return input, ok || name == SwitchPort(input)
}

var switchParams = numberedParams{build: newSwitchParams}

// SwitchParams lists the parameters that one of a Switch's inputs has without the definition listing them. The caller
// must not modify them.
func SwitchParams(input int) []Param { return switchParams.of(input) }

func newSwitchParams(input int) []Param {
	number := strconv.Itoa(input)
	key, channel, note := SwitchTriggerParams(input)
	params := []Param{
		{Name: key, Uniform: key, Type: TypeString, Default: Text(""), UI: UI{Label: "Key " + number}},
		{Name: channel, Uniform: channel, Type: TypeInt, Default: Number(0), UI: UI{Label: "Channel " + number}},
		{Name: note, Uniform: note, Type: TypeInt, Default: Number(0), UI: UI{Label: "Note " + number}},
	}
	for i := range params {
		params[i].UI.Control = NoControl
	}
	if input >= ListedSwitchInputs {
		params = append(params, surfaceParam(SwitchPort(input), "Picture "+number, "Shown at index "+number))
	}
	for i := range params {
		params[i].UI.Category = "pictures"
	}
	return params
}

func switchInputParam(name string) (*Param, bool) {
	if input, ok := SwitchInputOf(name); ok {
		return paramNamed(SwitchParams(input), name)
	}
	return nil, false
}
