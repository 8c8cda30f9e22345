package effectcode

import (
	"maps"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library/language"
	"github.com/weft/weft/ui/code"
	"github.com/weft/weft/ui/widget"
)

// checkDelay is how long typing must pause before its errors are looked for. Until then a line is seldom complete.
const checkDelay = 400 * time.Millisecond

// checker finds the errors in shaders that have been typed and not saved.
type checker struct {
	typed   language.Effect // as it was last seen
	due     time.Time       // when to check it; zero once that has begun
	running bool

	checked effects.ID // the effect that the faults are of, or "" if there is no result
	faults  diag.List
}

// effect returns what the pane is to show of an effect. While a shader has unsaved text, the problems in its shaders
// are those of that text.
func (c *Controller) effect(gtx *widget.Context, id effects.ID) code.Effect {
	libraries := &c.config.Session.Libraries
	lib := libraries.Current()
	effect := code.Effect{
		ID:       id,
		Files:    c.watcher.files(lib, id),
		Problems: slices.Concat(c.config.State.Problems, libraries.Findings()),
	}
	effect.Origin, _ = lib.Origin(id)
	effect.Definition, _ = lib.Catalog().Lookup(id)

	k := &c.checker
	typed, unsaved := c.pane.Typed(effect)
	if !unsaved {
		*k = checker{running: k.running}
		return effect
	}
	if typed.Definition != k.typed.Definition || !maps.Equal(typed.Texts, k.typed.Texts) {
		k.typed = typed
		k.due = gtx.Now.Add(checkDelay)
	}
	c.checkWhenDue(gtx, id)
	if k.checked == id {
		inShader := func(d diag.Diagnostic) bool { return language.IsShader(d.Span.File) }
		effect.Problems = append(slices.DeleteFunc(effect.Problems, inShader), k.faults...)
	}
	return effect
}

func (c *Controller) checkWhenDue(gtx *widget.Context, id effects.ID) {
	k := &c.checker
	switch {
	case k.due.IsZero() || k.running:
	case gtx.Now.Before(k.due):
		gtx.RedrawAt(k.due)
	default:
		k.due = time.Time{}
		k.running = true
		typed := k.typed
		c.config.Tasks.Start(func() func() {
			_, faults := typed.Revised()
			return func() {
				k.running = false
				if maps.Equal(typed.Texts, k.typed.Texts) { // Otherwise their places are already out of date.
					k.checked = id
					k.faults = faults
				}
			}
		})
	}
}
