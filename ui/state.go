// Package ui is what the editor's panes have in common. A pane reads a State and asks for changes
// with Actions; it keeps nothing of its own but gestures, scroll positions and caches.
package ui

import (
	"fmt"
	"image"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// State is what the panes show. They never modify it.
type State struct {
	Doc       *graph.Document
	Catalog   *effects.Catalog
	Selection Selection
	Viewed    graph.NodeID        // the node in the viewer; "" for the output
	Compared  graph.NodeID        // the node on the other side of the viewer's wipe; "" for none
	Note      graph.NoteID        // the selected note; "" for none
	Trial     *effects.Definition // the effect that the viewer shows in place of Viewed, while the search is on it
	Status    player.Status
	Live      live.Status
	Learning  Lesson
	Scene     graph.SceneID // that was stored or recalled last

	Missing map[string]bool // the paths that the document names and the disk lacks

	Problems diag.List                  // most serious first
	ByNode   map[graph.NodeID]diag.List // the same, by the node concerned

	// Preview returns what there is of a picture so far, and asks for the rest. Earlier calls in a frame come first.
	Preview func(preview.Wish) preview.Result

	// Do carries an action out at once: when it returns, the State shows the result.
	Do func(Action)
}

// Edit asks for e as an undo step of its own.
func (s *State) Edit(e graph.Edit) { s.Do(Edit{Edit: e}) }

// Title returns what a node is called on screen. One that shows a file goes by that file.
func (s *State) Title(n *graph.Node) string {
	def, known := s.Catalog.Lookup(n.Effect)
	switch {
	case n.Name != "":
		return n.Name
	case known && n.Values["file"].Text != "" && def.IsStarter():
		return filepath.Base(n.Values["file"].Text)
	case known && def.Name != "":
		return def.Name
	}
	return n.Effect.Func()
}

// LoopPosition returns how far through the loop the player is, from 0 to 1.
func (s *State) LoopPosition() float64 {
	return float64(s.Status.Frame%s.LoopFrames()) / float64(s.LoopFrames())
}

// LoopFrames returns the length of the loop, which is at least 1.
func (s *State) LoopFrames() int { return max(int(s.Doc.Loop*player.FPS+0.5), 1) }

// FrameAt returns the frame at a place in the loop, from 0 to 1.
func (s *State) FrameAt(at float64) int { return int(math.Round(at * float64(s.LoopFrames()))) }

// Snap returns the nearest place in the loop that is on a frame.
func (s *State) Snap(at float64) float64 {
	return float64(s.FrameAt(min(max(at, 0), 1))) / float64(s.LoopFrames())
}

// Wording gives a label in sentence case, whether its author wrote "edge width" or "edgeWidth".
func Wording(label string) string {
	var b strings.Builder
	runes := []rune(label)
	for i, r := range runes {
		switch {
		case i == 0:
			r = unicode.ToUpper(r)
		case unicode.IsUpper(r) && unicode.IsLower(runes[i-1]):
			b.WriteByte(' ')
			if i+1 < len(runes) && unicode.IsLower(runes[i+1]) {
				r = unicode.ToLower(r)
			}
		}
		b.WriteRune(r)
	}
	return b.String()
}

// Selection is an immutable set of nodes, in the order they were picked.
type Selection struct {
	ids []graph.NodeID
	set map[graph.NodeID]bool
}

// NewSelection holds those of ids that doc has.
func NewSelection(doc *graph.Document, ids []graph.NodeID) Selection {
	s := Selection{set: make(map[graph.NodeID]bool, len(ids))}
	for _, id := range ids {
		if doc.Nodes[id] != nil && !s.set[id] {
			s.ids, s.set[id] = append(s.ids, id), true
		}
	}
	return s
}

// IDs lists the nodes. The caller must not modify the slice.
func (s Selection) IDs() []graph.NodeID { return slices.Clip(s.ids) }

// Has reports whether the node is selected.
func (s Selection) Has(id graph.NodeID) bool { return s.set[id] }

// Active returns the node picked last, which the inspector shows; "" if there is none.
func (s Selection) Active() graph.NodeID {
	if len(s.ids) == 0 {
		return ""
	}
	return s.ids[len(s.ids)-1]
}

// Without lists the nodes other than id.
func (s Selection) Without(id graph.NodeID) []graph.NodeID {
	return slices.DeleteFunc(slices.Clone(s.ids), func(other graph.NodeID) bool { return other == id })
}

// NamedSize is a size of picture that people ask for.
type NamedSize struct {
	Name string
	Size image.Point
}

func (s NamedSize) String() string { return fmt.Sprintf("%d × %d", s.Size.X, s.Size.Y) }

// Sizes are those that the menus offer.
var Sizes = []NamedSize{
	{"Draft", image.Pt(640, 360)},
	{"HD", image.Pt(1280, 720)},
	{"Full HD", image.Pt(1920, 1080)},
	{"4K", image.Pt(3840, 2160)},
	{"Portrait", image.Pt(1080, 1920)},
	{"Portrait 4:5", image.Pt(1080, 1350)},
	{"Square", image.Pt(1080, 1080)},
}

// SizeScale is the range of the controls for a picture's width and height.
var SizeScale = widget.Scale{Min: 1, Max: graph.MaxSize, Whole: true, Loose: true, Unit: " px"}

// LoopScale is the range of the controls for the loop's length.
var LoopScale = widget.Scale{Min: 0.1, Max: graph.MaxLoop, Step: 0.1, Loose: true, Unit: " s"}

// ScaleOf returns the range of a parameter's component.
func ScaleOf(p *effects.Param, component int) widget.Scale {
	part := func(v effects.Value, fallback float64) float64 {
		if component < len(v.Vec) {
			return v.Vec[component]
		}
		return v.Or(fallback)
	}
	return widget.Scale{Min: part(p.Min, math.Inf(-1)), Max: part(p.Max, math.Inf(1)), Step: part(p.Step, 0), Whole: p.Type == effects.TypeInt}
}

// DrawPreview fills r with a preview, or with an empty well while there is none.
func DrawPreview(c *widget.Context, r image.Rectangle, result preview.Result) {
	if result.Picture != nil {
		c.Image(r, result.Picture)
		return
	}
	c.Fill(r, theme.Well)
	if result.Err != nil {
		c.Icon(r, assets.WarningIcon, theme.Faint)
	}
}
