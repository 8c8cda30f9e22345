package builtins

import (
	"cmp"
	"image"
	"image/draw"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// TestSweep holds every built-in effect to the same standard, in a subtest named by its function.
func TestSweep(t *testing.T) {
	for _, def := range builtins(newGallery(t).Catalog) {
		t.Run(def.ID.Func(), func(t *testing.T) {
			g := newGallery(t)
			g.sweepParameters(def)
			g.sweepLoop(def)
			g.sweepSize(def)
			g.sweepModes(def)
		})
	}
}

// sweepModes checks that every way of planning draws the same picture. Fused passes round less,
// which can tip a few pixels over a threshold.
func (g gallery) sweepModes(def *effects.Definition) {
	const frame = 3
	doc := g.show(def, nil)
	want := galleryPicture{g.Play(doc, frame)}
	for mode := range g.Modes() {
		if mean, most := want.gap(galleryPicture{g.Play(doc, frame)}); mean > 0.25 {
			g.t.Errorf("its %s plan differs by %.2f on average, and by up to %.0f", mode, mean, most)
		}
	}
}

// audited draws a document's frame through the audit probe, and reports whether every pixel is sound.
func (g gallery) audited(doc *graph.Document, frame int, bright bool) (picture galleryPicture, sound bool) {
	doc.Nodes["audit"] = &graph.Node{ID: "audit", Effect: "user.audit", Inputs: map[string]graph.Wire{effects.MainPort: {From: doc.Output}}}
	doc.Output = "audit"
	if bright {
		doc.Nodes["audit"].Values = gallerySetting{"excess": effects.Number(65504)}
	}
	picture = galleryPicture{g.Play(doc, frame)}
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] == 255 {
			return picture, false
		}
	}
	return picture, true
}

func TestAuditFindsColourAboveAlpha(t *testing.T) {
	g := newGallery(t)
	if _, sound := g.audited(g.document("fill(color: [1, 0, 0, 0.5])", 4, 4), 0, false); sound {
		t.Error("the probe passes it")
	}
}

// drawSound draws an effect at a setting, and checks its pixels.
func (g gallery) drawSound(def *effects.Definition, s gallerySetting) galleryPicture {
	picture, sound := g.audited(g.show(def, s), cmp.Or(sweepHints[def.ID].frame, sweepFrame), sweepHints[def.ID].bright)
	if !sound {
		g.t.Errorf("with %v it draws pixels that are not finite, premultiplied colours", s)
	}
	return picture
}

func (g gallery) sweepParameters(def *effects.Definition) {
	if slices.Max(g.drawSound(def, nil).Pix) == 0 {
		g.t.Error("it is blank at its defaults")
	}
	var lowest, highest gallerySetting
	for i := range def.Params {
		p := &def.Params[i]
		if values := trials(def, p); values != nil {
			lowest, highest = lowest.with(p.Name, values[0]), highest.with(p.Name, values[len(values)-1])
			g.checkParameter(def, p)
		}
	}
	g.drawSound(def, lowest)
	g.drawSound(def, highest)
}

// checkParameter checks that a parameter's extremes draw sound pixels, and that it changes the picture.
func (g gallery) checkParameter(def *effects.Definition, p *effects.Param) {
	base, values := g.enabling(def, p), trials(def, p)
	var seen []galleryPicture
	for _, v := range values {
		seen = append(seen, g.drawSound(def, base.with(p.Name, v)))
	}
	if slices.Contains(sweepHints[def.ID].unseen, p.Name) {
		return
	}
	alike := func(a, b galleryPicture) bool {
		_, most := a.gap(b)
		return most < 3
	}
	if len(p.Choices) == 0 && p.Type != effects.TypeBoolean && alike(seen[0], seen[1]) {
		// The ends of the range of an angle or a phase are one angle.
		values[0] = uniformly(p, p.Min.Or(0)+0.09*(p.Max.Or(1)-p.Min.Or(0)))
		seen[0] = g.drawSound(def, base.with(p.Name, values[0]))
	}
	for i, picture := range seen {
		for j, earlier := range seen[:i] {
			if alike(picture, earlier) {
				g.t.Errorf("it draws the same with %s at %v and at %v", p.Name, values[j], values[i])
			}
		}
	}
}

// sweepLoop checks that an effect with a speed loops. One with state, such as a simulation, need not.
func (g gallery) sweepLoop(def *effects.Definition) {
	if p, ok := def.Param("speed"); ok {
		if doc := g.show(def, g.enabling(def, p).with("speed", effects.Number(min(3, p.Max.Num)))); !g.Compile(doc).Stateful {
			g.checkLoop(doc)
		}
	}
}

// checkLoop checks that a document without state moves, and ends its loop where it began.
func (g gallery) checkLoop(doc *graph.Document) {
	g.t.Helper()
	const frames = 40000
	doc.Loop = frames / enginetest.FPS
	first := galleryPicture{g.Play(doc, 0)}
	if mean, _ := first.gap(galleryPicture{g.Frame(frames - 1)}); mean > 0.3 {
		g.t.Errorf("it jumps by %.2f as the loop closes", mean)
	}
	if mean, _ := first.gap(galleryPicture{g.Frame(frames / 7)}); mean < 2 {
		g.t.Errorf("it moves by only %.2f in a seventh of the loop", mean)
	}
}

// sweepSize checks that a look survives a change of size. An effect with state may take another course.
func (g gallery) sweepSize(def *effects.Definition) {
	hint := sweepHints[def.ID]
	doc, large := g.show(def, hint.start), g.show(def, hint.start)
	if hint.pixelSized || g.Compile(doc).Stateful {
		return
	}
	doc.Width, doc.Height, large.Width, large.Height = 80, 120, 240, 360
	small, big := galleryPicture{g.Play(doc, 2)}, galleryPicture{g.Play(large, 2)}
	if mean, _ := small.gap(big.shrunk(3)); mean > 2 {
		g.t.Errorf("it differs by %.2f at three times the size", mean)
	}
}

// shrunk returns the mean of each square of pixels with that side.
func (p galleryPicture) shrunk(side int) galleryPicture {
	small := image.NewRGBA(image.Rectangle{Max: p.Rect.Size().Div(side)})
	for i := range small.Pix {
		x, y, sum := i/4%small.Rect.Dx()*side, i/small.Stride*side, 0.0
		for j := range side * side {
			sum += p.premultiplied(p.PixOffset(x+j%side, y+j/side) + i%4)
		}
		small.Pix[i] = uint8(sum/float64(side*side) + 0.5)
	}
	straight := image.NewNRGBA(small.Rect)
	draw.Draw(straight, small.Rect, small, image.Point{}, draw.Src)
	return galleryPicture{straight}
}
