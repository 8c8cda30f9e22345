// Package ui is what the editor's panes have in common. A pane reads a State and asks for changes
// with Actions. It keeps no state of its own except gestures, scroll positions and caches.
package ui

import (
	"path/filepath"
	"slices"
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
	// Project is the whole document. Doc is the same, or the body of the component that is open.
	Project *graph.Document
	// Scope lists the uses of components that lead from the project to Doc. It is empty at the top level.
	Scope []graph.NodeID

	Doc        *graph.Document
	Catalog    *effects.Catalog
	Selection  Selection
	Viewed     graph.NodeID        // the node in the viewer; "" for the output
	Shown      graph.NodeID        // the path in the project of the node in the viewer; "" for the project's output
	Compared   graph.NodeID        // the node on the other side of the viewer's wipe; "" for none
	Layer      SelectLayer         // the layer that was chosen last; see ChosenLayer
	Note       graph.NoteID        // the selected note; "" for none
	Trial      *effects.Definition // the effect under the search's cursor, which the viewer shows instead of Viewed
	Status     player.Status
	Live       live.Status
	Learning   LearnTarget
	Eyedropper *Eyedropper   // nil unless a control is waiting for a colour from the picture
	Scene      graph.SceneID // the scene that was stored or recalled last

	Cameras []string        // the cameras' names, by number; nil until a pane has asked for them with ListCameras
	Missing map[string]bool // the paths that the document names but that are not on disk

	Problems diag.List                  // most serious first
	ByNode   map[graph.NodeID]diag.List // the same, by the node concerned

	// Preview returns a preview if it is ready, and otherwise requests it. Requests made earlier in a frame are
	// rendered first.
	Preview func(preview.Request) preview.Result

	// Do carries an action out at once: when it returns, the State shows the result.
	Do func(Action)
}

// Edit asks for e as an undo step of its own.
func (s *State) Edit(e graph.Edit) { s.Do(Edit{Edit: e}) }

// Outer returns the state of the graph that holds the open use of a component. Its edits apply to that graph. It is
// good until the next edit, and there must be an open component.
func (s *State) Outer() *State {
	outer := *s
	outer.Scope = s.Scope[:len(s.Scope)-1]
	outer.Doc = s.Project
	component, nested := s.Project.ComponentAt(s.Catalog, outer.Scope)
	if nested {
		outer.Doc, _ = s.Project.Open(s.Catalog, component)
	}
	outer.Catalog = outer.Doc.Catalog(s.Catalog)
	outer.Selection = Selection{}
	outer.Do = func(action Action) {
		if edit, ok := action.(Edit); ok && !edit.Project {
			if nested {
				edit.Edit = graph.Inside{Catalog: outer.Catalog, Component: component, Edit: edit.Edit}
			}
			edit.Project = true
			action = edit
		}
		s.Do(action)
	}
	return &outer
}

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

// Title returns the name that a node has on screen. A source node that shows a file is named after that file.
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

// SentenceCase returns a label in sentence case, whether its author wrote "edge width" or "edgeWidth".
func SentenceCase(label string) string {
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

// initialisms are the names of choices that are written in capitals.
var initialisms = []string{"rgb", "rgba", "cmyk", "hsl", "hsv", "uv", "xy", "xz", "yz", "xyz"}

// ChoiceLabel returns the name of a choice as a list shows it, such as "Ease out" for easeOut.
func ChoiceLabel(choice effects.Choice) string {
	name := strings.TrimSuffix(choice.Name, ":") // A heading ends in a colon.
	if slices.Contains(initialisms, name) {
		return strings.ToUpper(name)
	}
	if size, ok := strings.CutPrefix(name, "x"); ok && size != "" && strings.Trim(size, "0123456789") == "" {
		return size // A name cannot begin with a digit, so the size 64 is called x64.
	}
	return SentenceCase(name)
}
