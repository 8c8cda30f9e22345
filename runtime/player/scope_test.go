package player

import (
	"image"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/scopes"
)

func TestScopeFollowsTheGradedPicture(t *testing.T) {
	r := newRig(t, "", "fill().gain(amount: 0.4).write(o0)")
	if s := r.awaitRed(102, 0); s.Scope != nil {
		t.Error("there is a scope that nothing asked for")
	}
	redAt := func(level int) func(Status) bool {
		return func(s Status) bool { return s.Scope != nil && s.Scope.RGBAAt(level, 8).R > 128 }
	}
	r.scene.Scope, r.scene.ScopeSize = scopes.Histogram, image.Pt(256, 16)
	r.Show(r.scene)
	r.await("the histogram", redAt(102))
	r.edit(graph.SetExposure{Stops: 1})
	r.awaitRed(141, 0)
	r.await("the histogram move", redAt(141))
	r.scene.Scope = ""
	r.Show(r.scene)
	r.await("the scope go", func(s Status) bool { return s.Scope == nil })
}
