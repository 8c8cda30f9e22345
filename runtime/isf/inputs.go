package isf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/glsl"
	"github.com/weft/weft/shaders/glsl/printer"
	"github.com/weft/weft/shaders/ir"
)

// mainImage is the name by which hosts know that a file is a filter.
const mainImage = "inputImage"

// input is one entry of the header's INPUTS.
type input struct {
	Name    string   `json:"NAME"`
	Label   string   `json:"LABEL,omitempty"`
	Type    string   `json:"TYPE"`
	Default any      `json:"DEFAULT,omitempty"`
	Min     any      `json:"MIN,omitempty"`
	Max     any      `json:"MAX,omitempty"`
	Values  []int    `json:"VALUES,omitempty"`
	Labels  []string `json:"LABELS,omitempty"`
}

// inputList holds the file's inputs.
//
// The planner would treat a control that has no driver as a constant. So each number of a control is made to follow an
// OSC address of its own, and the translator of formulas replaces that address with the input.
type inputList struct {
	images, controls []input
	numbers          map[expr.Address]string // the GLSL for each of those addresses
	taken            map[string]bool
}

func newInputList() *inputList {
	l := &inputList{numbers: map[expr.Address]string{}, taken: map[string]bool{}}
	for name := range strings.FieldsSeq(`TIME TIMEDELTA DATE FRAMEINDEX PASSINDEX RENDERSIZE IMG_SIZE IMG_PIXEL
		IMG_NORM_PIXEL IMG_THIS_PIXEL IMG_THIS_NORM_PIXEL isf_FragNormCoord vv_FragNormCoord ` + mainImage) {
		l.taken[name] = true
	}
	return l
}

func (l *inputList) names() []string { return slices.Collect(maps.Keys(l.taken)) }

// claim returns a name for an input. It is the wanted one, unless GLSL, ISF or another input has that.
func (l *inputList) claim(wanted string) string {
	stem := printer.Identifier(wanted)
	if printer.IsKeyword(stem) || glsl.IsFunctionName(stem) || strings.HasPrefix(stem, ir.Generated) {
		stem = "my" + strings.ToUpper(stem[:1]) + stem[1:]
	}
	name := stem
	for n := 2; l.taken[name]; n++ {
		name = fmt.Sprint(stem, n)
	}
	l.taken[name] = true
	return name
}

// addImage adds an image input, and returns its name.
func (l *inputList) addImage(label string) string {
	name := mainImage
	if len(l.images) > 0 {
		name = l.claim(strings.ReplaceAll(printer.Identifier(label), "_", ""))
	}
	l.images = append(l.images, input{Name: name, Label: label, Type: "image"})
	return name
}

// addControls adds an input for each control, and returns the document in which the controls follow those inputs.
func (l *inputList) addControls(doc *graph.Document) (_ *graph.Document, findings diag.List) {
	node := doc.Nodes[graph.ControlsID]
	if node == nil {
		return doc, nil
	}
	driven := *node
	driven.Drivers = map[graph.Target]expr.Expr{}
	for i := range doc.Controls {
		p := &doc.Controls[i]
		value, set := node.Values[p.Name]
		if !set {
			value = p.Default
		}
		if formula := l.addControl(p, value); formula != "" {
			driven.Drivers[graph.Whole(p.Name)] = expr.Formula{Text: formula}
		} else {
			note(&findings, p.Span, "ISF has no input like the control %s, so that keeps its present value", p.Name)
		}
	}
	changed := *doc
	changed.Nodes = maps.Clone(doc.Nodes)
	changed.Nodes[graph.ControlsID] = &driven
	return &changed, findings
}

// addControl adds the inputs for a control, and returns the formula that reads them. It is "" if ISF has no such input.
func (l *inputList) addControl(p *effects.Param, value effects.Value) string {
	in := input{Label: cmp.Or(p.UI.Label, p.Name)}
	var numbers []string
	switch count := len(value.Vec); {
	case value.Kind == effects.BoolKind:
		in.Type = "bool"
		in.Default = value.Num != 0
		return l.follow("float("+l.add(in, p.Name)+")") + " > 0.5"
	case value.Kind == effects.NumberKind:
		describeNumber(&in, p, value.Num)
		return l.follow("float(" + l.add(in, p.Name) + ")")
	case value.Kind != effects.VectorKind || count > 4:
		return ""
	case p.Type == effects.TypeColor:
		in.Type = "color"
		in.Default = append(slices.Clone(value.Vec), 1)[:4]
		numbers = componentsOf(l.add(in, p.Name), count)
	case count == 2:
		in.Type = "point2D"
		in.Default = value.Vec
		lowX, highX := rangeOf(p, 0, value.Vec[0])
		lowY, highY := rangeOf(p, 1, value.Vec[1])
		in.Min = []float64{lowX, lowY}
		in.Max = []float64{highX, highY}
		numbers = componentsOf(l.add(in, p.Name), count)
	default:
		for i, n := range value.Vec {
			axis := "XYZW"[i : i+1]
			one := input{Label: in.Label + " " + axis, Type: "float", Default: n}
			one.Min, one.Max = rangeOf(p, i, n)
			numbers = append(numbers, l.add(one, p.Name+axis))
		}
	}
	for i := range numbers {
		numbers[i] = l.follow(numbers[i])
	}
	return fmt.Sprintf("vec%d(%s)", len(numbers), strings.Join(numbers, ", "))
}

func componentsOf(vector string, count int) (components []string) {
	for _, letter := range "xyzw"[:count] {
		components = append(components, vector+"."+string(letter))
	}
	return components
}

func describeNumber(in *input, p *effects.Param, value float64) {
	in.Type = "float"
	in.Default = value
	for _, choice := range p.Choices {
		if choice.Value.IsScalar() && choice.Value.Num == float64(int32(choice.Value.Num)) {
			in.Values = append(in.Values, int(choice.Value.Num))
			in.Labels = append(in.Labels, choice.Name)
		}
	}
	if in.Values != nil || p.Type == effects.TypeInt {
		in.Type = "long"
	}
	if in.Values == nil {
		in.Min, in.Max = rangeOf(p, 0, value)
	}
}

// rangeOf returns the range of one component's slider, widened to hold its value.
func rangeOf(p *effects.Param, component int, value float64) (low, high float64) {
	return min(p.Min.Component(component, 0), value), max(p.Max.Component(component, 1), value)
}

func (l *inputList) add(in input, name string) string {
	in.Name = l.claim(name)
	l.controls = append(l.controls, in)
	return in.Name
}

// follow returns a formula that stands for a GLSL expression.
func (l *inputList) follow(expression string) string {
	address := expr.Address(fmt.Sprint("/weft/isf/input/", len(l.numbers)))
	l.numbers[address] = expression
	return fmt.Sprintf("osc(%q)", address)
}
