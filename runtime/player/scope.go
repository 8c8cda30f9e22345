package player

import (
	"cmp"

	"github.com/weft/weft/runtime/engine"
	_ "github.com/weft/weft/runtime/scopes" // so that the engine's process has them
)

// scope asks for the scene's scope of the viewed node, if it has one.
func (sh *shoot) scope(scene Scene) {
	sh.status.Scope = nil
	if tap, ok := sh.tap(cmp.Or(scene.View, sh.loader.doc.Output), scene.Signal); ok && scene.Scope != "" {
		sh.add(engine.View{Tap: tap, Size: scene.ScopeSize, Backdrop: engine.Black, Through: scene.Scope}, into(&sh.status.Scope))
	}
}
