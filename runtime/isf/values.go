package isf

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders/glsl/printer"
)

const (
	maxRecordedFrames = 1 << 16 // A longer project is recorded at a lower rate.
	tableSize         = 1024    // entries, for a function of a number from 0 to 1
)

// value is what a slot holds in the file.
type value struct {
	fixed effects.Value
	// component returns the GLSL for one of its numbers. It is nil if the value is fixed.
	component func(i int) (string, error)
}

func moving(components ...string) value {
	return value{component: func(i int) (string, error) {
		if i >= len(components) {
			return "0.0", nil
		}
		return components[i], nil
	}}
}

func unavailable(err error) value {
	return value{component: func(int) (string, error) { return "", err }}
}

// number returns the GLSL for one component of any value.
func (v value) number(i int) (string, error) {
	switch {
	case v.component != nil:
		return v.component(i)
	case v.fixed.IsScalar() && i == 0:
		return printer.Float(v.fixed.Num), nil
	case i < len(v.fixed.Vec):
		return printer.Float(v.fixed.Vec[i]), nil
	}
	return "0.0", nil
}

// valueWriter writes the values that move. It is the host into which drivers are translated.
type valueWriter struct {
	*exporter
	translator *expr.GLSLTranslator
	variables  map[string]string // by expression
	statements strings.Builder   // those that work the variables out
}

func newValueWriter(x *exporter) *valueWriter {
	w := &valueWriter{exporter: x, variables: map[string]string{}}
	timing := expr.Timing{FPS: x.doc.Timeline.Rate(), LoopSeconds: x.doc.Loop}
	if x.plan.Links != nil {
		timing.Tempo = x.plan.Links.Timing.Tempo
	}
	w.translator = expr.NewGLSLTranslator(w, x.plan.Links, timing)
	return w
}

// Seconds implements expr.GLSLHost.
func (w *valueWriter) Seconds() string { return "TIME" }

// Number implements expr.GLSLHost.
func (w *valueWriter) Number(x float64) string { return printer.Float(x) }

// Input implements expr.GLSLHost.
func (w *valueWriter) Input(a expr.Address) (string, bool) {
	text, ok := w.inputs.numbers[a]
	return text, ok
}

// Variable implements expr.GLSLHost.
func (w *valueWriter) Variable(expression string) string {
	if w.variables[expression] == "" {
		name := w.file.Name("value")
		w.variables[expression] = name
		w.file.Printf("float %s;\n", name)
		fmt.Fprintf(&w.statements, "    %s = %s;\n", name, expression)
	}
	return w.variables[expression]
}

// Table implements expr.GLSLHost.
func (w *valueWriter) Table(f func(float64) float64, x string) string {
	return w.Variable(fmt.Sprintf("%s(%s * %s)", tabulate(tableSize, 1, f).write(w.file), x, w.Number(tableSize)))
}

// tabulate returns the values of f at the ends of some equal steps from 0 to end.
func tabulate(steps int, end float64, f func(float64) float64) table {
	t := make(table, steps+1)
	for i := range t {
		t[i] = []float64{f(end * float64(i) / float64(steps))}
	}
	return t
}

// Recorded implements expr.GLSLHost. The recording lasts as long as the project, and then repeats.
func (w *valueWriter) Recorded(f func(seconds float64) float64) string {
	length := max(w.doc.Duration(), w.doc.Loop)
	frames := min(max(math.Round(length*w.doc.Timeline.Rate()), 1), maxRecordedFrames)
	t := tabulate(int(frames), length, f)
	if !slices.ContainsFunc(t, func(row []float64) bool { return row[0] != t[0][0] }) {
		return w.Number(t[0][0])
	}
	if last := t[len(t)-1][0]; math.Abs(last-t[0][0]) > 1e-6*math.Abs(last) {
		note(&w.findings, diag.Span{}, "some of the motion is recorded, and starts again after %g seconds", length)
	}
	return w.Variable(fmt.Sprintf("%s(mod(TIME, %s) * %s)", t.write(w.file), w.Number(length), w.Number(frames/length)))
}

// reads returns all that a slot's value depends on, with whatever sets its clock.
func (w *valueWriter) reads(id plan.SlotID) (all expr.Dependencies) {
	if id == 0 {
		return 0
	}
	s := &w.plan.Slots[id]
	for _, d := range s.Drivers {
		all |= d.Reads
	}
	if s.Builtin.Moves() || s.Kind == plan.TimeSlot {
		all |= expr.OnTime
	}
	if all.Has(expr.OnTime) {
		all |= w.clockReads(s.Timebase)
	}
	for _, mover := range s.Placement.Movers() {
		for _, param := range mover.Params {
			all |= w.reads(param)
		}
	}
	for _, control := range w.plan.SwitchControls(s) {
		all |= w.reads(control)
	}
	return all | w.reads(s.By) | w.reads(s.Base)
}

func (w *valueWriter) clockReads(base flat.Timebase) (all expr.Dependencies) {
	for base.Retimer != "" {
		i := slices.IndexFunc(w.plan.Nodes, func(n plan.Node) bool { return n.Path == base.Retimer })
		if i < 0 {
			break
		}
		for _, id := range w.plan.Nodes[i].Params {
			for _, d := range w.plan.Slots[id].Drivers {
				all |= d.Reads
			}
		}
		base = w.plan.Nodes[i].Timebase
	}
	return all
}

// slot returns a slot's value for a pass of some node.
func (w *valueWriter) slot(id plan.SlotID, node plan.NodeIndex) value {
	s := &w.plan.Slots[id]
	fixed := value{fixed: w.plan.first.Get(id)}
	reads := w.reads(id)
	switch {
	case isTargetSize(s):
		return moving("RENDERSIZE.x", "RENDERSIZE.y")
	case s.Kind == plan.ConstantSlot && s.Name == chain.ImageSize:
		return w.imageSize(fixed, node)
	case s.Kind == plan.BuiltinSlot && (s.Timebase.Retimer == "" || !followsClock(s.Builtin)):
		return w.builtin(s, fixed, node)
	case s.Kind == plan.TimeSlot && s.Timing.Kind == plan.RateFactor && w.reads(s.By) != expr.OnTime:
		// To integrate a speed that a control moves, the file would have to remember the control's earlier values.
		return w.slot(s.By, node)
	case s.Kind == plan.TimeSlot && s.Timing.Kind == plan.RateTime && w.reads(s.By) != expr.OnTime &&
		s.Timebase.Retimer == "":
		return w.builtin(s, fixed, node)
	case reads == 0 || s.Structural || s.Immovable != "":
		return fixed
	case s.Kind == plan.PresetSlot:
		return w.preset(s, node)
	case s.Kind == plan.ParamSlot && (s.Timebase.Retimer == "" || !reads.Has(expr.OnTime)):
		return w.driven(s)
	case reads.Has(expr.OnInputs):
		return unavailable(errors.New("a control or a live input changes its clock"))
	}
	return w.recordedSlot(id)
}

func isTargetSize(s *plan.Slot) bool {
	return s.Kind != plan.ParamSlot && effects.BuiltinNamed(s.Name) == effects.TargetSize
}

func followsClock(b effects.Builtin) bool {
	return b == effects.Time || b == effects.Seconds || b == effects.Frame || b == effects.DeltaTime
}

func (w *valueWriter) builtin(s *plan.Slot, fixed value, node plan.NodeIndex) value {
	size := w.nodeSize(node).glsl()
	loop := w.Number(s.Timebase.Loop)
	switch s.Builtin {
	case effects.Resolution:
		return moving(size[0], size[1])
	case effects.Width:
		return moving(size[0])
	case effects.Height:
		return moving(size[1])
	case effects.Aspect:
		return moving(size[0] + " / " + size[1])
	case effects.Time:
		return moving("fract(TIME / " + loop + ")")
	case effects.DeltaTime:
		return moving("TIMEDELTA / " + loop)
	case effects.Seconds:
		return moving("TIME")
	case effects.DeltaSeconds:
		return moving("TIMEDELTA")
	case effects.Frame:
		return moving("float(FRAMEINDEX)")
	case effects.Date:
		return moving(componentsOf("DATE", 4)...)
	case effects.AudioWaveform, effects.AudioSpectrum, effects.MIDIClockCount:
		return unavailable(expr.ErrLiveInput)
	}
	return fixed
}

// imageSize returns the size of the nearest image input before a node that has the size which the plan found.
func (w *valueWriter) imageSize(fixed value, node plan.NodeIndex) value {
	for index := node; index >= 0; index-- {
		for id, t := range w.plan.Textures {
			size := effects.Vector(float64(t.Width), float64(t.Height))
			if t.Feed != nil && t.Feed.Node == w.plan.Nodes[index].Path && size.Equal(fixed.fixed) {
				return value{component: func(i int) (string, error) {
					return w.sizeOf(w.pictureAt(plan.TextureID(id), 0)) + "." + "xy"[min(i, 1):][:1], nil
				}}
			}
		}
	}
	return fixed
}

func (w *valueWriter) driven(s *plan.Slot) value {
	return value{component: func(i int) (string, error) {
		for _, d := range s.Drivers {
			if isLinked(d) || d.Component == i {
				text, err := w.translator.Translate(d.Term, i)
				if err != nil {
					err = fmt.Errorf("of its parameter %s: %w", s.Name, err)
				}
				return text, err
			}
		}
		return value{fixed: s.Value}.number(i)
	}}
}

func (w *valueWriter) preset(s *plan.Slot, node plan.NodeIndex) value {
	return value{component: func(i int) (string, error) {
		index, indexErr := w.slot(s.By, node).number(0)
		text, baseErr := w.slot(s.Base, node).number(i)
		for n, entry := range s.Table {
			if entry.IsSet() {
				number, _ := value{fixed: entry}.number(i) // A fixed value has every component.
				text = w.Variable(fmt.Sprintf("floor(%s) == %s ? %s : %s", index, w.Number(float64(n)), number, text))
			}
		}
		return text, errors.Join(indexErr, baseErr)
	}}
}

// recordedSlot plays the plan to find what a slot holds at each time.
func (w *valueWriter) recordedSlot(id plan.SlotID) value {
	return value{component: func(i int) (string, error) {
		values := plan.NewValues(w.plan.Plan)
		fps := w.doc.Timeline.Rate()
		return w.Recorded(func(seconds float64) float64 {
			values.Advance(plan.Clock{Frame: int(math.Round(seconds * fps)), FPS: fps})
			if v := values.Get(id); i < len(v.Vec) || i == 0 {
				return v.Component(i, 0)
			}
			return 0
		}), nil
	}}
}
