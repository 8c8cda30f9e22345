package wire

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

type plain struct {
	Flag     bool
	Small    int8
	Short    int16
	Word     uint32
	Number   int
	Long     uint64
	Single   float32
	Double   float64
	Text     string
	Bytes    []byte
	Corners  [2]struct{ X, Y int }
	Lists    [][]string
	ByName   map[string][2]float64
	Optional *int
}

type shape interface{ isShape() }

type (
	circle  struct{ Radius float64 }
	polygon struct{ Corners []int }
	star    struct{ Points int }
)

func (circle) isShape()   {}
func (*polygon) isShape() {}
func (star) isShape()     {}

func init() { Register(circle{}, &polygon{}) }

type tree struct {
	Shapes   []shape
	When     time.Time
	Children []*tree
	hidden   int
}

func roundTrip[T any](t rapid.TB, value T) (got T) {
	t.Helper()
	data, err := Append(nil, &value)
	if err != nil {
		t.Fatal(err)
	}
	rest, err := Decode(append(data, 7), &got)
	if err != nil || len(rest) != 1 {
		t.Fatalf("decoding left %d bytes, want 1; error %v", len(rest), err)
	}
	return got
}

func TestPlainDataSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Make[plain]().Draw(t, "value")
		got := roundTrip(t, want)
		for i := range want.Lists {
			want.Lists[i] = append([]string(nil), want.Lists[i]...)
		}
		want.Lists = append([][]string(nil), want.Lists...)
		want.Bytes = append([]byte(nil), want.Bytes...)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestEqualMapsGiveEqualBytes(t *testing.T) {
	squares := map[int]int{}
	for i := range 100 {
		squares[i] = i * i
	}
	first, _ := Append(nil, squares)
	if second, err := Append(nil, squares); err != nil || string(first) != string(second) {
		t.Errorf("the same map has two encodings; error %v", err)
	}
}

func TestFloatsKeepTheirBits(t *testing.T) {
	for _, want := range []float64{math.Copysign(0, -1), math.NaN(), math.Inf(-1), math.SmallestNonzeroFloat64} {
		if got := roundTrip(t, want); math.Float64bits(got) != math.Float64bits(want) {
			t.Errorf("%v became %v", want, got)
		}
	}
}

func exampleTree() tree {
	return tree{
		Shapes:   []shape{circle{}, nil, &polygon{[]int{-1, 300}}},
		When:     time.Unix(1e9, 5).UTC(),
		Children: []*tree{nil, {Shapes: []shape{circle{2}}}},
	}
}

func TestInterfacesAndRecursiveTypesSurvive(t *testing.T) {
	sent := exampleTree()
	sent.hidden = 1
	if got := roundTrip(t, sent); !reflect.DeepEqual(got, exampleTree()) {
		t.Errorf("got %+v, want %+v", got, exampleTree())
	}
}

func TestWhatCannotBeEncodedIsRefused(t *testing.T) {
	for want, value := range map[string]any{
		"not registered":    tree{Shapes: []shape{star{}}},
		"no exported field": struct{ hidden int }{},
		"nil":               (*tree)(nil),
	} {
		if _, err := Append(nil, value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error for %#v is %v, want one with %q", value, err, want)
		}
	}
}

func TestDamagedDataIsRefused(t *testing.T) {
	data, err := Append(nil, exampleTree())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Decode(data, new(plain)); err == nil {
		t.Error("the data of one type was read as another")
	}
	for i := range data {
		if _, err := Decode(data[:i], new(tree)); err == nil {
			t.Errorf("the first %d of %d bytes were accepted", i, len(data))
		}
		data[i] ^= 0xff
		_, _ = Decode(data, new(tree)) // It may be another valid tree, but it must not panic.
		data[i] ^= 0xff
	}
}
