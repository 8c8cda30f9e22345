// Package valuenode defines the built-in value nodes. A value node draws nothing. It gives values, which formulas read
// as NODE.OUTPUT. Each output is itself a formula of the node's parameters, so package expr does all the work.
package valuenode

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/weft/weft/effects"
)

// Namespace is the namespace of every value node.
const Namespace = "value"

// These names have a special meaning in a value node.
const (
	// MainOutput is the first output of every value node.
	MainOutput = "value"
	// Input is the parameter that a bypassed node passes on, if it has one.
	Input = "input"
	// Sample is the name by which the formulas of a node with a picture on its main input read the measured colour.
	Sample = "sample"
	// Position is the parameter that says where to measure. A node without it measures the picture's mean.
	Position = "position"
)

// node describes one value node.
type node struct {
	name, title, description string
	keywords                 string // with commas between them
	params                   []effects.Param
	outputs                  []output
	readsPicture             bool
	handles                  []effects.Handle
	help                     string // what its help page says after the description and the outputs
	program                  string // its example, if the usual one would not show it
	// analysis, if set, returns the passes and textures of the node's Analysis.
	analysis func() *effects.Definition
}

type output struct {
	name, formula string
	fraction      bool // With the node's defaults, it runs from 0 to 1.
}

var (
	all       []*effects.Definition
	byID      = map[effects.ID]*effects.Definition{}
	analyses  = map[effects.ID]*effects.Definition{}
	fractions = map[effects.ID][]string{}
)

func init() {
	for _, n := range slices.Concat(constants, generators, processors, inputs, []node{tracker}) {
		def := n.definition()
		all = append(all, def)
		byID[def.ID] = def
		if n.analysis != nil {
			analysis := n.analysis()
			analysis.ID = def.ID
			analysis.Name = def.Name
			analysis.Params = def.Params
			analysis.Builtin = true
			analyses[def.ID] = analysis
		}
		for _, o := range n.outputs {
			if o.fraction {
				fractions[def.ID] = append(fractions[def.ID], o.name)
			}
		}
	}
}

// All lists the value nodes. The caller must not modify the list.
func All() []*effects.Definition { return all }

// Lookup returns the value node with that ID.
func Lookup(id effects.ID) (*effects.Definition, bool) {
	def, ok := byID[id]
	return def, ok
}

// Analysis returns the effect that is drawn in a value node's place, or nil if it has none. The effect has the node's
// parameters. The node measures what the effect draws, and not its own input.
func Analysis(id effects.ID) *effects.Definition { return analyses[id] }

// Is reports whether an effect, which may be nil, is a value node.
func Is(def *effects.Definition) bool { return def != nil && len(def.Values) > 0 }

// Output returns the output of an effect that has that name.
func Output(def *effects.Definition, name string) (*effects.ValueOutput, bool) {
	i := slices.IndexFunc(def.Values, func(o effects.ValueOutput) bool { return o.Name == name })
	if i < 0 {
		return nil, false
	}
	return &def.Values[i], true
}

// ReadsPicture reports whether an effect, which may be nil, is a value node that measures the picture on its input.
func ReadsPicture(def *effects.Definition) bool { return Is(def) && len(def.Interface.Inputs) > 0 }

// IsFraction reports whether an output normally runs from 0 to 1, so that a link should spread it over the range of
// the parameter that it drives.
func IsFraction(id effects.ID, output string) bool { return slices.Contains(fractions[id], output) }

func (n node) definition() *effects.Definition {
	def := &effects.Definition{
		ID:          effects.NewID(Namespace, n.name),
		Name:        n.title,
		Description: n.description,
		Keywords:    append(strings.Split(n.keywords, ", "), "value", "modulate"),
		Tags:        []string{"util"},
		Builtin:     true,
		Params:      n.params,
		Handles:     n.handles,
		Interface:   &effects.Interface{},
	}
	if n.readsPicture {
		def.Interface.Inputs = []effects.Port{{Name: effects.MainPort, Label: "input"}}
	}
	var names []string
	for _, o := range n.outputs {
		def.Values = append(def.Values, effects.ValueOutput{Name: o.name, Label: labelOf(o.name), Formula: o.formula})
		names = append(names, "`"+n.name+"1."+o.name+"`")
	}
	def.Help = "# " + n.title + "\n\n" + n.description + ".\n\n" +
		"Drag an output onto a parameter, or read it in a formula: " + strings.Join(names, ", ") + ".\n" + n.help
	def.DefaultProgram = cmp.Or(n.program, n.example())
	return def
}

// example returns a program in which the node sets the colour of a picture.
func (n node) example() string {
	statement := "//weft: from(" + Namespace + ", " + n.name + "())"
	if n.readsPicture {
		statement = "checker().write(o1)\n\n//weft: read(o1).from(" + Namespace + ", " + n.name + "())"
	}
	formula := "mix(#203060, #ffc040, 0.25 + fract(length(" + n.name + "1." + MainOutput + ")) / 2)"
	return "search synth\n\n" + statement + "\n\n" +
		`checker() //weft: @set(color: expr("` + formula + `"))` + "\n  .write(o0)\n\nrender(o0)\n"
}

// labelOf splits a name in camelCase into words.
func labelOf(name string) string {
	var label strings.Builder
	for i, r := range name {
		if unicode.IsUpper(r) || unicode.IsDigit(r) && !unicode.IsDigit(rune(name[i-1])) {
			label.WriteByte(' ')
		}
		label.WriteRune(unicode.ToLower(r))
	}
	return label.String()
}

func param(name string, t effects.Type, control effects.Control, value effects.Value, hint string) effects.Param {
	ui := effects.UI{Label: labelOf(name), Control: control, Category: effects.GeneralCategory, Hint: hint}
	return effects.Param{Name: name, Uniform: name, Type: t, Default: value, Soft: true, UI: ui}
}

func number(name string, value, least, most float64, hint string) effects.Param {
	p := param(name, effects.TypeFloat, effects.SliderControl, effects.Number(value), hint)
	p.Min = effects.Number(least)
	p.Max = effects.Number(most)
	return p
}

// integer returns a whole number that cannot leave its range.
func integer(name string, value, least, most float64, hint string) effects.Param {
	p := number(name, value, least, most, hint)
	p.Type = effects.TypeInt
	p.LimitMin = p.Min
	p.LimitMax = p.Max
	return p
}

func toggle(name string, on bool, hint string) effects.Param {
	return param(name, effects.TypeBoolean, effects.CheckboxControl, effects.Bool(on), hint)
}

// choice returns a parameter whose value is the index of one of the names.
func choice(name string, value float64, hint string, names ...string) effects.Param {
	p := param(name, effects.TypeInt, effects.DropdownControl, effects.Number(value), hint)
	p.Choices = effects.Numbered(names...)
	return p
}

// only greys a parameter out unless another has a value.
func only(p effects.Param, other string, op effects.Operator, value float64) effects.Param {
	p.UI.EnabledBy = effects.Condition{Op: op, Param: other, Operands: []effects.Value{effects.Number(value)}}
	return p
}
