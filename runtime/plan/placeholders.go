package plan

import (
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media"
)

// reportPlaceholders reports each node whose placeholder reaches an output. It must run before the passes are culled
// or tuned, so that every way of planning gives the same findings.
func reportPlaceholders(c *compiler) {
	if !slices.ContainsFunc(c.textures, func(t texture) bool { return t.Feed.isPlaceholder() }) {
		return
	}
	reported := map[graph.NodeID]bool{}
	for _, finding := range c.findings {
		if finding.Severity == diag.Error {
			reported[graph.NodeID(finding.Node)] = true // A file that cannot be read also leaves a placeholder.
		}
	}
	for id, used := range outputTextures(c) {
		feed := c.textures[id].Feed
		if used && feed.isPlaceholder() && !reported[feed.Node.Canvas()] {
			reported[feed.Node.Canvas()] = true
			c.byPath[feed.Node].report(feed.placeholderFinding())
		}
	}
}

// isPlaceholder reports whether the feed, which may be nil, has no file behind it. A camera has none.
func (f *Feed) isPlaceholder() bool {
	return f != nil && f.Path == "" && f.Kind != media.TextSource && !f.Kind.IsValue()
}

// placeholderFinding returns the finding for a feed with no file. The placeholder for a picture is a crossed frame,
// which nobody wants in an export, so that is an error. The placeholders for a mesh and a LUT draw a proper picture
// that programs may rely on, so they get only a warning.
func (f *Feed) placeholderFinding() diag.Diagnostic {
	const code = "placeholder"
	const hint = "choose a file for it, or bypass it"
	switch f.Kind {
	case media.CameraSource:
		return diag.Errorf(f.Span, code, "%s is a camera, which an export cannot record", f.Node).
			WithHint("replace it with a video, or bypass it")
	case media.StreamSource:
		return diag.Errorf(f.Span, code, "%s is a live stream, which an export cannot record", f.Node).
			WithHint("record an output while it plays, or bypass it")
	case media.MeshSource, media.ModelSource:
		return diag.Warningf(f.Span, code, "%s has no file, so its model is an octahedron", f.Node).WithHint(hint)
	case media.LUTSource:
		return diag.Warningf(f.Span, code, "%s has no file, so its table changes nothing", f.Node).WithHint(hint)
	}
	return diag.Errorf(f.Span, code, "%s has no file, so the export would show a placeholder", f.Node).WithHint(hint)
}

// outputTextures reports, for each texture, whether an output depends on it.
// It leaves out the passes that a condition switches off in every frame.
func outputTextures(c *compiler) []bool {
	p := c.plan
	values := firstValues(p.Slots)
	moving := movingSlots(p.Slots, nil)
	off := make([]bool, len(p.Passes))
	for i := range p.Passes {
		off[i] = values.Runs(&p.Passes[i]) == 0 && !p.Passes[i].conditionMoves(moving)
	}

	used := make([]bool, len(c.textures))
	l := newLiveness(c)
	copy(l.live, off) // The search does not go through a pass that is already marked.
	for _, out := range p.Outputs {
		used[out.Picture.Texture] = true
		l.reach(out.Picture.Texture)
	}
	for i := range p.Passes {
		if !l.live[i] || off[i] {
			continue
		}
		for step := range p.Passes[i].Steps() {
			for id := range p.reads(step) {
				used[id] = true
			}
		}
	}
	return used
}
