// Package ui is what the editor's panes have in common. A pane reads a State and asks for changes
// with Actions; it keeps nothing of its own but gestures, scroll positions and caches.
package ui

import (
	"math"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/preview"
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
	Learning  LearnTarget
	Scene     graph.SceneID // that was stored or recalled last

	Cameras []string        // by their numbers; nil until a pane has asked for them with ListCameras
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

// Active returns the node that was selected last, and its effect. Both are nil if there is no such node, or if its
// effect is not in the catalog.
func (s *State) Active() (*graph.Node, *effects.Definition) {
	if n := s.Doc.Nodes[s.Selection.Active()]; n != nil {
		if def, ok := s.Catalog.Lookup(n.Effect); ok {
			return n, def
		}
	}
	return nil, nil
}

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
