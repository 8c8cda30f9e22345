package pass

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// Factory makes the passes of one node, in the order in which they run. It should leave all work to their Init.
type Factory func() []Step

// Effect is a kind of node whose passes are written in Go. They draw over the node's input.
type Effect struct {
	ID                effects.ID // "namespace.func"
	Name, Description string
	Params            []effects.Param
	New               Factory
	// Starter is set if the effect takes no input. Its passes then draw over a transparent picture.
	Starter bool
	// Stateless promises that no frame depends on those before it, so that a render need not draw them first.
	Stateless bool
}

// factories holds the factory of each effect and viewer that this program has added.
var factories = map[effects.ID]Factory{}

// Lookup returns the factory of an effect or a viewer.
func Lookup(id effects.ID) (Factory, bool) {
	f, ok := factories[id]
	return f, ok
}

// AddViewer gives an ID to passes that show a measurement of a picture, so that engine.View.Through can name them.
// It follows the rules of Add.
func AddViewer(id effects.ID, f Factory) {
	if !effects.IsName(id.Namespace()) || !effects.IsName(id.Func()) || f == nil || factories[id] != nil {
		panic(fmt.Sprintf("pass: %q needs a factory, and an ID of its own such as \"user.wash\"", id))
	}
	factories[id] = f
}

// Add puts an effect in every catalog of this program. Call it from an init function or at the start of main,
// and in every run: the engine is this program started again, and must add the same effects.
// It panics if the effect is malformed.
func Add(e Effect) {
	AddViewer(e.ID, e.New)
	_, file, line, _ := runtime.Caller(1)
	at := diag.Span{File: file, Line: line}
	pass := effects.Pass{
		Name: e.ID.Func(), Span: at, Repeat: 1, Outputs: []effects.Binding{{Key: "color", Value: effects.OutputTex}},
	}
	read := func(name string) { pass.Inputs = append(pass.Inputs, effects.Binding{Key: name, Value: name}) }
	if !e.Starter {
		read(effects.InputTex)
	}
	params := slices.Clone(e.Params)
	for i := range params {
		p := &params[i]
		repeated := slices.ContainsFunc(params[:i], func(q effects.Param) bool { return q.Name == p.Name })
		if !effects.IsName(p.Name) || p.Name == effects.MainPort || repeated || !p.Default.IsSet() {
			panic(fmt.Sprintf("pass: the parameter %q of %s needs a name of its own and a default", p.Name, e.ID))
		}
		p.Span = at
		p.Uniform = cmp.Or(p.Uniform, p.Name)
		p.UI.Label = cmp.Or(p.UI.Label, p.Name)
		p.UI.Category = cmp.Or(p.UI.Category, effects.GeneralCategory)
		if p.IsPort() {
			read(p.Name)
		}
	}
	effects.Link(&effects.Definition{
		ID: e.ID, Name: cmp.Or(e.Name, e.ID.Func()), Description: e.Description, Span: at,
		Params: params, Passes: []effects.Pass{pass}, InGo: true, Stateful: !e.Stateless,
	})
}

func param(name string, t effects.Type, control effects.Control, value effects.Value) effects.Param {
	return effects.Param{Name: name, Type: t, Default: value, UI: effects.UI{Control: control}}
}

// Slider returns a parameter that is a number in a range.
func Slider(name string, value, least, most float64) effects.Param {
	p := param(name, effects.TypeFloat, effects.SliderControl, effects.Number(value))
	p.Min, p.Max = effects.Number(least), effects.Number(most)
	return p
}

// Toggle returns a parameter that is on or off.
func Toggle(name string, on bool) effects.Param {
	return param(name, effects.TypeBoolean, effects.CheckboxControl, effects.Bool(on))
}

// Color returns a parameter that is a colour.
func Color(name string, red, green, blue float64) effects.Param {
	return param(name, effects.TypeColor, effects.ColorControl, effects.Vector(red, green, blue))
}

// Choice returns a parameter whose value is the index of one of the choices. Its default is 0.
func Choice(name string, choices ...string) effects.Param {
	p := param(name, effects.TypeInt, effects.DropdownControl, effects.Number(0))
	p.Choices = effects.Numbered(choices...)
	return p
}

// Port returns a parameter that takes a picture by a wire: see Context.Input.
func Port(name string) effects.Param {
	return param(name, effects.TypeSurface, effects.NoControl, effects.Text("none"))
}
