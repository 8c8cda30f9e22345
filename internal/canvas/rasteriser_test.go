package canvas

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"
)

var testBox = image.Rect(-10, 5, 60, 85)

func coverage(path Path, rule FillRule) *image.Alpha {
	all := image.NewAlpha(testBox)
	for mask := range new(Rasteriser).Masks(path, rule, testBox) {
		draw.Draw(all, mask.Rect, mask, mask.Rect.Min, draw.Over)
	}
	return all
}

// area returns how many pixels a path covers within testBox.
func area(path Path) (sum float64) {
	for _, cover := range coverage(path, NonZero).Pix {
		sum += float64(cover) / 255
	}
	return sum
}

// winding returns how many times a polygon goes round a point, and how near its sides come to that point.
func winding(polygon Path, p Point) (turns int, distance float64) {
	angle := 0.0
	distance = math.Inf(1)
	for i, v := range polygon {
		a, b := v.Sub(p), polygon[(i+1)%len(polygon)].Sub(p)
		angle += math.Atan2(a.Cross(b), a.Dot(b))
		side := b.Sub(a)
		distance = min(distance, a.lerp(b, min(max(-a.Dot(side)/side.Dot(side), 0), 1)).Length())
	}
	return int(math.Round(angle / (2 * math.Pi))), distance
}

func TestFillRulesAgreeWithWindingNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		var polygon Path
		reach := 40 * math.Pow(100, random.Float64()*random.Float64()) // Some corners lie far outside the box.
		for range 3 + random.IntN(7) {
			polygon.LineTo(Pt(25+random.NormFloat64()*reach, 45+random.NormFloat64()*reach))
		}
		nonZero, evenOdd := coverage(polygon, NonZero), coverage(polygon, EvenOdd)
		for i := range nonZero.Pix {
			x, y := testBox.Min.X+i%nonZero.Stride, testBox.Min.Y+i/nonZero.Stride
			turns, distance := winding(polygon, Pt(float64(x)+0.5, float64(y)+0.5))
			wrong := func(cover uint8, inside bool) bool { return inside && cover < 253 || !inside && cover > 2 }
			if distance > 0.8 && (wrong(nonZero.Pix[i], turns != 0) || wrong(evenOdd.Pix[i], turns%2 != 0)) {
				t.Fatalf("%v goes %d times round (%d, %d), which has the coverage %d, or %d by the even-odd rule",
					polygon, turns, x, y, nonZero.Pix[i], evenOdd.Pix[i])
			}
		}
	}
}

func TestCoverageAddsUpToArea(t *testing.T) {
	var sliver, ellipse, quadratic, cubic, endless Path
	sliver.Rect(Identity(), Pt(0.3, 10.5), Pt(0.55, 80.5))
	ellipse.Arc(Identity().Translate(25, 45).Rotate(1).Scale(30, 10), Pt(1, 0), 2*math.Pi)
	quadratic.MoveTo(Pt(0, 10))
	quadratic.QuadTo(Pt(20, 130), Pt(40, 10))
	cubic.MoveTo(Pt(0, 10))
	cubic.CubicTo(Pt(0, 90), Pt(40, 90), Pt(40, 10))
	endless.Rect(Identity(), Pt(-1e300, -1e300), Pt(1e300, 1e300))
	for name, tt := range map[string]struct {
		path Path
		want float64
	}{
		"a sliver":          {sliver, 17.5},
		"an ellipse":        {ellipse, 300 * math.Pi},
		"a quadratic curve": {quadratic, 40 * 60 * 2 / 3},
		"a cubic curve":     {cubic, 40 * 80 * 3 / 5},
		"a huge rectangle":  {endless, 70 * 80},
		"nothing":           {nil, 0},
	} {
		if got := area(tt.path); math.Abs(got-tt.want) > tt.want/100 {
			t.Errorf("%s covers %.2f pixels, want %.2f", name, got, tt.want)
		}
	}
}

func TestDiagonalDoesNotCostItsBoundingBox(t *testing.T) {
	var line Path
	line.Rect(Identity().Rotate(math.Pi/4), Pt(0, 0), Pt(2800, 1))
	pixels := 0
	for mask := range new(Rasteriser).Masks(line, NonZero, image.Rect(0, 0, 2000, 2000)) {
		pixels += len(mask.Pix)
	}
	if pixels == 0 || pixels > 2000*2*bandHeight {
		t.Errorf("a thin line takes masks of %d pixels", pixels)
	}
}

func TestInverseUndoesATransform(t *testing.T) {
	m := Identity().Translate(3, -7).Rotate(0.4).Scale(2, -5)
	if got := m.Inverse().Apply(m.Apply(Pt(11, 13))); got.Sub(Pt(11, 13)).Length() > 1e-9 {
		t.Errorf("the point comes back as %v", got)
	}
}
