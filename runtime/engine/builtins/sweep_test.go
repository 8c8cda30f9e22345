package builtins

import (
	"cmp"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// TestSweep makes the same checks of every built-in effect, in a subtest that has the effect's function name.
func TestSweep(t *testing.T) {
	for _, def := range builtins(newFixture(t).Catalog) {
		if def.Interface != nil {
			continue // The effects inside a component are swept by themselves.
		}
		t.Run(def.ID.Func(), func(t *testing.T) {
			f := newFixture(t)
			f.sweepParameters(def)
			f.sweepBeyondSliders(def)
			f.sweepLoop(def)
			f.sweepSize(def)
			f.sweepModes(def)
		})
	}
}

// sweepModes checks that every way of planning draws the same picture. Fused passes round less,
// which can tip a few pixels over a threshold.
func (f fixture) sweepModes(def *effects.Definition) {
	const frame = 3
	doc := f.sweepDocument(def, nil)
	want := testImage{f.Play(doc, frame)}
	for mode := range f.Modes() {
		if mean, most := want.diff(testImage{f.Play(doc, frame)}); mean > 0.25 {
			f.t.Errorf("its %s plan differs by %.2f on average, and by up to %.0f", mode, mean, most)
		}
	}
}

// drawAudited draws a frame of a document through the test effect "audit". It reports whether every pixel is valid,
// which means that it is a finite, premultiplied colour. If bright is set, a colour may exceed its alpha.
func (f fixture) drawAudited(doc *graph.Document, frame int, bright bool) (picture testImage, valid bool) {
	inputs := map[string]graph.Wire{effects.MainPort: {From: doc.Output}}
	doc.Nodes["audit"] = &graph.Node{ID: "audit", Effect: "user.audit", Inputs: inputs}
	doc.Output = "audit"
	if bright {
		doc.Nodes["audit"].Values = paramValues{"excess": effects.Number(65504)}
	}
	picture = testImage{f.Play(doc, frame)}
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] == 255 {
			return picture, false
		}
	}
	return picture, true
}

func TestAuditFindsColourAboveAlpha(t *testing.T) {
	f := newFixture(t)
	if _, valid := f.drawAudited(f.document("fill(color: [1, 0, 0, 0.5])", 4, 4), 0, false); valid {
		t.Error("the probe passes it")
	}
}

// drawChecked draws an effect with those values, and checks that its pixels are valid.
func (f fixture) drawChecked(def *effects.Definition, s paramValues) testImage {
	hint := sweepHints[def.ID]
	picture, valid := f.drawAudited(f.sweepDocument(def, s), cmp.Or(hint.frame, sweepFrame), hint.bright)
	if !valid {
		f.t.Errorf("with %v it draws pixels that are not finite, premultiplied colours", s)
	}
	return picture
}

func (f fixture) sweepParameters(def *effects.Definition) {
	if slices.Max(f.drawChecked(def, nil).Pix) == 0 {
		f.t.Error("it is blank at its defaults")
	}
	var lowest, highest paramValues
	for i := range def.Params {
		p := &def.Params[i]
		if values := valuesToTry(def, p); values != nil {
			lowest = lowest.with(p.Name, values[0])
			highest = highest.with(p.Name, values[len(values)-1])
			f.checkParameter(def, p)
		}
	}
	f.drawChecked(def, lowest)
	f.drawChecked(def, highest)
}

// checkParameter checks that a parameter's extremes draw valid pixels, and that it changes the picture.
func (f fixture) checkParameter(def *effects.Definition, p *effects.Param) {
	base := f.enablingValues(def, p)
	values := valuesToTry(def, p)
	var seen []testImage
	for _, v := range values {
		seen = append(seen, f.drawChecked(def, base.with(p.Name, v)))
	}
	if slices.Contains(sweepHints[def.ID].invisible, p.Name) {
		return
	}
	alike := func(a, b testImage) bool {
		_, most := a.diff(b)
		return most < 3
	}
	if len(p.Choices) == 0 && p.Type != effects.TypeBoolean && alike(seen[0], seen[1]) {
		// The two ends of the range of an angle or a phase are the same angle, so try a value near one end.
		values[0] = uniformly(p, p.Min.Or(0)+0.09*(p.Max.Or(1)-p.Min.Or(0)))
		seen[0] = f.drawChecked(def, base.with(p.Name, values[0]))
	}
	for i, picture := range seen {
		for j, earlier := range seen[:i] {
			if alike(picture, earlier) {
				f.t.Errorf("it draws the same with %s at %v and at %v", p.Name, values[j], values[i])
			}
		}
	}
}

// sweepBeyondSliders checks that the pixels stay valid when every number passes its slider's end, as far as its hard
// limits allow, and when every number is zero.
func (f fixture) sweepBeyondSliders(def *effects.Definition) {
	for _, reach := range [][2]float64{{2, -1}, {0, 0}, {-1, 2}} {
		var values paramValues
		for i := range def.Params {
			p := &def.Params[i]
			if p.Type == effects.TypeFloat && p.Min.IsSet() && p.Max.IsSet() {
				values = values.with(p.Name, effects.Number(p.Limited(0, reach[0]*p.Min.Num+reach[1]*p.Max.Num)))
			}
		}
		if _, valid := f.drawAudited(f.sweepDocument(def, values), 2, true); !valid {
			f.t.Errorf("with %v it draws pixels that are not finite, premultiplied colours", values)
		}
	}
}

// sweepLoop checks that an effect with a speed loops. One with state, such as a simulation, need not.
func (f fixture) sweepLoop(def *effects.Definition) {
	if p, ok := def.Param("speed"); ok {
		doc := f.sweepDocument(def, f.enablingValues(def, p).with("speed", effects.Number(min(3, p.Max.Num))))
		if !f.Compile(doc).Stateful {
			f.checkLoop(doc)
		}
	}
}

// checkLoop checks that a document without state moves, and ends its loop where it began.
func (f fixture) checkLoop(doc *graph.Document) {
	f.t.Helper()
	const frames = 40000
	doc.Loop = frames / enginetest.FPS
	first := testImage{f.Play(doc, 0)}
	if mean, _ := first.diff(testImage{f.Frame(frames - 1)}); mean > 0.3 {
		f.t.Errorf("it jumps by %.2f as the loop closes", mean)
	}
	if mean, _ := first.diff(testImage{f.Frame(frames / 7)}); mean < 2 {
		f.t.Errorf("it moves by only %.2f in a seventh of the loop", mean)
	}
}

// sweepSize checks that an effect looks the same at another size.
// An effect with state is skipped, because it may develop differently.
func (f fixture) sweepSize(def *effects.Definition) {
	hint := sweepHints[def.ID]
	doc, large := f.sweepDocument(def, hint.start), f.sweepDocument(def, hint.start)
	if hint.pixelSized || f.Compile(doc).Stateful {
		return
	}
	doc.Width, doc.Height = 80, 120
	large.Width, large.Height = 240, 360
	small := testImage{f.Play(doc, 2)}
	big := testImage{f.Play(large, 2)}
	if mean, _ := small.diff(big.shrunk(3)); mean > 2 {
		f.t.Errorf("it differs by %.2f at three times the size", mean)
	}
}
