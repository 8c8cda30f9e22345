package perform

import (
	"image"
	"maps"
	"slices"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/widget"
)

// refreshInterval is the least time between two pictures of one cue, so that a drag does not keep previews busy.
const refreshInterval = time.Second

// thumbnailBox is the size in pixels that a thumbnail fits in. It also serves as the cue's preview.
var thumbnailBox = image.Rect(0, 0, 320, 180)

// thumbnail is the still picture of a cue. It is drawn in the background, so it costs the show's engine nothing.
type thumbnail struct {
	source    *graph.Document // the project, as it was when the request was last checked
	checkedAt time.Time
	request   preview.Request
	last      preview.Result
}

// result returns the latest picture of a cue, and asks for a new one if the cue has changed.
func (t *thumbnail) result(c *widget.Context, st *ui.State, cue graph.Cue) preview.Result {
	due := t.checkedAt.Add(refreshInterval)
	switch {
	case st.Doc == t.source && st.Catalog == t.request.Catalog:
	case t.source != nil && c.Now.Before(due):
		c.RedrawAt(due)
	default:
		t.source = st.Doc
		t.checkedAt = c.Now
		if doc := documentOf(st.Doc, cue); st.Catalog != t.request.Catalog || !drawTheSame(doc, t.request.Doc) {
			size := widget.Fit(thumbnailBox, image.Pt(doc.Width, doc.Height)).Size()
			t.request = preview.Request{Catalog: st.Catalog, Doc: doc, Size: size}
		}
	}
	if result := st.Preview(t.request); result.Picture != nil || result.Err != nil {
		t.last = result
	}
	return t.last
}

// documentOf returns a document whose output is what a cue would show.
func documentOf(doc *graph.Document, cue graph.Cue) *graph.Document {
	var edit graph.Edit = graph.SetOutput{Node: sourceOf(doc, cue)}
	if cue.Scene != "" {
		edit = graph.RecallScene{ID: cue.Scene}
	}
	if launched, err := edit.Apply(doc); err == nil {
		return launched
	}
	return doc
}

// drawTheSame reports whether the outputs of two documents come from the same nodes and settings. That includes the
// nodes that only formulas read. before may be nil.
func drawTheSame(doc, before *graph.Document) bool {
	if before == nil || doc.Width != before.Width || doc.Height != before.Height || doc.Tone != before.Tone ||
		doc.Output != before.Output || !maps.Equal(doc.Components, before.Components) ||
		!slices.Equal(doc.Fonts, before.Fonts) || !slices.EqualFunc(doc.Controls, before.Controls, sameDefault) {
		return false
	}
	return slices.EqualFunc(doc.Needs(doc.Output), before.Needs(before.Output), func(id, earlier graph.NodeID) bool {
		a, b := doc.Nodes[id], before.Nodes[earlier]
		return a == b || id == earlier && a.DrawsLike(b)
	})
}

func sameDefault(p, q effects.Param) bool { return p.Default.Equal(q.Default) }
