package bezier

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func parse(t *testing.T, text string) Path {
	t.Helper()
	path, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "",
		"m1-2.5.5,1e1h2v-1z":         "M 1 -2.5 L 1.5 7.5 L 3.5 7.5 L 3.5 6.5 Z",
		"M0 0L1 0L1 1L0 0Z":          "M 0 0 L 1 0 L 1 1 Z",
		"M0 0h1v1zl2 2":              "M 0 0 L 1 0 L 1 1 Z M 0 0 L 2 2",
		"M0 0c0 1 1 2 2 2s2-1 2-2":   "M 0 0 C 0 1 1 2 2 2 C 3 2 4 1 4 0",
		"M0 0Q3 3 6 0t6 0":           "M 0 0 C 2 2 4 2 6 0 C 8 -2 10 -2 12 0",
		"M0 0a0 5 0 014 0":           "M 0 0 L 4 0",
		"M0 0h1Zsubtract m1 1 h1 z ": "M 0 0 L 1 0 Z subtract M 1 1 L 2 1 Z",
	} {
		if got := parse(t, text).String(); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"L 1 1":         "at character 1 of the path, expected M",
		"M 0 0 L 1 x":   "at character 11 of the path, expected a number for L",
		"M 0 0 Z 1":     "expected a command",
		"M 0 0 exclude": "where a shape should begin",
		"M 1e999 0":     "expected a number for M",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %q", text, err, want)
		}
	}
}

func TestTheFlagsChooseAnArc(t *testing.T) {
	// The chord is 6 long and the radius is 5, so the centre lies 4 from the chord.
	for flags, furthest := range map[string]float64{"0 0": 1, "0 1": -1, "1 0": 9, "1 1": -9} {
		got := 0.0
		for _, p := range parse(t, "M -3 0 A 5 5 0 "+flags+" 3 0")[0].Flatten(nil, 1e-4) {
			if math.Abs(p.Y) > math.Abs(got) {
				got = p.Y
			}
		}
		if math.Abs(got-furthest) > 1e-3 {
			t.Errorf("with the flags %s the arc reaches %v, want %v", flags, got, furthest)
		}
	}
}

func TestTextKeepsAClosedShapeExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	points := []Point{{}, {X: random.Float64(), Y: -1e-7}, {X: 12345.678, Y: random.NormFloat64()}}
	pick := func() Point { return points[random.IntN(len(points))] }
	for range 500 {
		s := Shape{Closed: true, Operation: Operation(random.IntN(4))}
		for range 1 + random.IntN(3) {
			s.Anchors = append(s.Anchors, Anchor{pick(), pick(), pick()})
		}
		want := Path{s, s}
		if got := parse(t, want.String()); !reflect.DeepEqual(got, want) {
			t.Fatalf("%v comes back as %v", want, got)
		}
	}
}

func TestMixingShapesOfDifferentCountsStartsFromTheFirst(t *testing.T) {
	disc := Path{Ellipse(Point{X: -1, Y: -1}, Point{X: 1, Y: 1})}
	polygon := parse(t, "M 3 0 L 3 3 L 0 3 L -3 3 L -3 0 L -3 -3 L 0 -3 Z M 0 0 L 1 1")
	start := Mix(disc, polygon, 0)
	for _, p := range start[0].Flatten(nil, 1e-3) {
		if math.Abs(p.Length()-1) > 1e-3 {
			t.Fatalf("%v is not on the circle", p)
		}
	}
	half := Mix(disc, polygon, 0.5)
	if len(half) != 1 || len(half[0].Anchors) != 7 || half[0].Anchors[0].At != (Point{X: 2}) {
		t.Errorf("halfway, the path is %v", half)
	}
	if end := Mix(disc, polygon, 1); !reflect.DeepEqual(end, polygon) {
		t.Errorf("at the end, the path is %v", end)
	}
}
