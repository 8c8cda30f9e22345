package engine_test

import (
	"strings"
	"testing"
)

func TestAFrameOfManyPassesIsSubmittedInParts(t *testing.T) {
	r := newRig(t, "")
	// Halving and doubling are exact, so only a pass that is lost or out of order changes the picture.
	doc := document(t, r, "ramp()"+strings.Repeat(".gain(amount: 0.5).gain(amount: 2)", 300)+".write(o0)")
	want := r.Play(document(t, r, "ramp().write(o0)"), 0)
	r.Play(doc, 0)
	before := r.Engine.Stats().Submits
	if off := differing(want, r.Frame(1)); off > 0 {
		t.Errorf("%d pixels differ", off)
	}
	if submits := r.Engine.Stats().Submits - before; submits != 3 {
		t.Errorf("%d passes took %d submits, want 3", len(r.Plan.Passes), submits)
	}
}
