package canvas

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func polyline(coordinates ...float64) (path Path) {
	for i := 0; i < len(coordinates); i += 2 {
		path.LineTo(Pt(coordinates[i], coordinates[i+1]))
	}
	return path
}

func TestStrokeAreas(t *testing.T) {
	line, dot := polyline(0, 20, 30, 60), polyline(20, 20, 20, 20)
	square := polyline(10, 20, 40, 20, 40, 50, 10, 50, 10, 20)
	var circle Path
	circle.Arc(Identity().Translate(25, 45).Scale(20, 20), Pt(1, 0), -2*math.Pi)
	for name, tt := range map[string]struct {
		path   Path
		stroke Stroke
		want   float64
	}{
		"butt caps":          {line, Stroke{8, ButtCap, MitreJoin, 0}, 50 * 8},
		"square caps":        {line, Stroke{8, SquareCap, MitreJoin, 0}, 58 * 8},
		"round caps":         {line, Stroke{8, RoundCap, MitreJoin, 0}, 50*8 + 16*math.Pi},
		"a hairline":         {line, Stroke{0.5, ButtCap, MitreJoin, 0}, 25},
		"a round dot":        {dot, Stroke{20, RoundCap, MitreJoin, 0}, 100 * math.Pi},
		"a dot with no caps": {dot, Stroke{20, ButtCap, MitreJoin, 0}, 0},
		"a lone point":       {dot[:1], Stroke{20, RoundCap, MitreJoin, 0}, 0},
		"mitres":             {square, Stroke{10, RoundCap, MitreJoin, 0}, 1200},
		"bevels":             {square, Stroke{10, SquareCap, BevelJoin, 0}, 1200 - 50},
		"round joins":        {square, Stroke{10, SquareCap, RoundJoin, 0}, 1100 + 25*math.Pi},
		"a circle":           {circle, Stroke{6, ButtCap, MitreJoin, 0}, 40 * math.Pi * 6},
		"turning right back": {polyline(0, 20, 30, 20, 10, 20), Stroke{8, ButtCap, MitreJoin, 0}, 30 * 8},
	} {
		if got := area(tt.stroke.AppendOutline(nil, tt.path)); math.Abs(got-tt.want) > tt.want/100 {
			t.Errorf("%s: the stroke covers %.2f pixels, want %.2f", name, got, tt.want)
		}
	}
}

func TestRoundStrokeCoversWhatIsNearItsPath(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		var path Path
		step := 30 * random.Float64() * random.Float64() // Some lines are much shorter than the stroke is wide.
		for range 3 + random.IntN(7) {
			path.LineTo(Pt(25+random.NormFloat64()*step, 45+random.NormFloat64()*step))
		}
		stroke := Stroke{2 + 20*random.Float64(), RoundCap, RoundJoin, 0}
		closed := slices.Clone(path)
		closed.Close()
		covered := coverage(stroke.AppendOutline(nil, closed), NonZero)
		for i, cover := range covered.Pix {
			at := Pt(float64(testBox.Min.X+i%covered.Stride)+0.5, float64(testBox.Min.Y+i/covered.Stride)+0.5)
			_, distance := winding(path, at)
			if gap := distance - stroke.Width/2; gap < -0.8 && cover < 253 || gap > 0.8 && cover > 2 {
				t.Fatalf("%v along %v gives %v the coverage %d", stroke, path, at, cover)
			}
		}
	}
}
