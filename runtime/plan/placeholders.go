package plan

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media"
)

// reportPlaceholders reports each node whose placeholder reaches the document's picture.
// It must run before the passes are culled or tuned, so that every way of planning gives the same findings.
func (c *compiler) reportPlaceholders() {
	if !slices.ContainsFunc(c.textures, func(t texture) bool { return t.Feed.isPlaceholder() }) {
		return
	}
	reported := map[string]bool{}
	for _, d := range c.diags {
		if d.Severity == diag.Error {
			reported[d.Node] = true // A file that cannot be read also leaves a placeholder.
		}
	}
	for id, used := range c.outputTextures() {
		feed := c.textures[id].Feed
		if used && feed.isPlaceholder() && !reported[string(feed.Node)] {
			reported[string(feed.Node)] = true
			c.report(c.byID[feed.Node], feed.placeholderFinding())
		}
	}
}

// isPlaceholder reports whether the feed, which may be nil, has no file behind it. A camera has none.
func (f *Feed) isPlaceholder() bool { return f != nil && f.Path == "" && f.Kind != media.TextSource }

// placeholderFinding is an error for a crossed frame, which nobody wants in a finished picture. The placeholders
// for a mesh and a LUT draw a proper picture that programs may rely on, so they only get a warning.
func (f *Feed) placeholderFinding() diag.Diagnostic {
	const code, hint = "placeholder", "choose a file for it, or bypass it"
	switch f.Kind {
	case media.CameraSource:
		return diag.Errorf(f.Span, code, "%s is a camera, which an export cannot record", f.Node).
			WithHint("replace it with a video, or bypass it")
	case media.MeshSource:
		return diag.Warningf(f.Span, code, "%s has no file, so its model is an octahedron", f.Node).WithHint(hint)
	case media.LUTSource:
		return diag.Warningf(f.Span, code, "%s has no file, so its table changes nothing", f.Node).WithHint(hint)
	}
	return diag.Errorf(f.Span, code, "%s has no file, so the export would show a placeholder", f.Node).WithHint(hint)
}

// outputTextures reports, for each texture, whether the document's picture depends on it.
// It leaves out the passes that a condition switches off in every frame.
func (c *compiler) outputTextures() []bool {
	values := NewValues(&c.plan)
	values.Advance(Clock{FPS: 1})
	moving := movingSlots(c.plan.Slots, nil)
	moves := func(p Predicate) bool { return moving[p.Slot] }
	off := make([]bool, len(c.plan.Passes))
	for i := range c.plan.Passes {
		pass := &c.plan.Passes[i]
		off[i] = values.Runs(pass) == 0 && !slices.ContainsFunc(slices.Concat(pass.RunIf, pass.SkipIf), moves)
	}

	output := c.plan.Taps[0].Texture
	l := c.newLiveness()
	copy(l.live, off) // The search does not go through a pass that is already marked.
	l.reach(output)
	used := make([]bool, len(c.textures))
	used[output] = true
	for i := range c.plan.Passes {
		if !l.live[i] || off[i] {
			continue
		}
		for step := range c.plan.Passes[i].Steps() {
			for id := range c.reads(step) {
				used[id] = true
			}
		}
	}
	return used
}
