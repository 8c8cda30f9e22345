package graph

import (
	"testing"

	"github.com/weft/weft/effects"
)

func TestMovingAClipMovesItsBarAndItsPictures(t *testing.T) {
	def := &effects.Definition{Params: []effects.Param{
		{Name: "begin", Uniform: effects.ClipBegin, Default: effects.Number(0)},
		{Name: "rate", Uniform: effects.ClipSpeed, Default: effects.Number(2)},
	}}
	for _, tt := range []struct {
		bar     Interval
		seconds float64
		want    Interval
	}{
		{Interval{}, 2, Interval{Start: 2}},
		{Interval{1, 3}, 2, Interval{3, 5}},
		{Interval{1, 3}, -2, Interval{End: 1}},
	} {
		doc := New()
		doc.Nodes["clip"] = &Node{ID: "clip", Active: tt.bar}
		clip, _ := ClipOf(doc.Nodes["clip"], def)
		doc, err := clip.Move(tt.seconds).Apply(doc)
		if err != nil {
			t.Fatal(err)
		}
		clip, _ = ClipOf(doc.Nodes["clip"], def)
		if start, length := clip.Passes(8); clip.Bar() != tt.want || start != tt.seconds || length != 4 {
			t.Errorf("%+v gives the bar %v, and passes of %v s from %v", tt, clip.Bar(), length, start)
		}
	}
}
