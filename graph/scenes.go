package graph

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/nilmap"
)

// SceneID identifies a scene, such as "scene1". It never changes.
type SceneID string

// Scene is a stored set of values that the user can recall. The nodes hold the values (see Node.Scenes), so they stay
// with a node through any edit. Wires, drivers, bypasses and files are not part of a scene.
type Scene struct {
	Name string
	Key  string // the key that recalls it, as the window names it, such as "1"; "" for none
	// Channel, from 1, and Note are the MIDI note that recalls it. Channel is 0 for none.
	Channel, Note int
	Morph         float64 // how long a recall takes, in seconds unless InBeats is set
	InBeats       bool
	Quantum       Quantum // A recall waits for the start of this.
}

// MorphSeconds returns how long a recall takes at a tempo.
func (s Scene) MorphSeconds(tempo Tempo) float64 {
	if s.InBeats {
		return s.Morph * 60 / tempo.Rate()
	}
	return s.Morph
}

// MaxMorph is the longest morph, in seconds or beats.
const MaxMorph = 3600

// Scene returns an ID for a new scene.
func (m Namer) Scene(doc *Document) SceneID { return fresh(m, "scene", doc.Scenes) }

// SceneIDs lists the scenes in the order of their numbers.
func (d *Document) SceneIDs() []SceneID { return slices.SortedFunc(maps.Keys(d.Scenes), byNumber) }

// SetScene adds a scene or changes its settings, and leaves its values alone.
// A new scene is a Batch of this, with an ID from Namer.Scene, and StoreScene.
type SetScene struct {
	ID    SceneID
	Scene Scene
}

// Label implements Edit.
func (SetScene) Label() string { return "Change scene" }

// Apply implements Edit.
func (e SetScene) Apply(doc *Document) (*Document, error) {
	s := e.Scene
	switch {
	case e.ID == "":
		return nil, fmt.Errorf("the scene %q needs an ID", s.Name)
	case !finite(s.Morph) || s.Morph < 0 || s.Morph > MaxMorph:
		return nil, fmt.Errorf("the morph takes %v seconds, but must take from 0 to %d", s.Morph, MaxMorph)
	case s.Quantum < AtOnce || s.Quantum > FourBars:
		return nil, fmt.Errorf("a scene is quantised to one of %s", strings.Join(QuantumNames, ", "))
	}
	if err := (Trigger{Channel: s.Channel, Note: s.Note}).check(); err != nil {
		return nil, err
	}
	if old, ok := doc.Scenes[e.ID]; ok && old == e.Scene {
		return doc, nil
	}
	next := *doc
	next.Scenes = with(doc.Scenes, e.ID, e.Scene)
	return &next, nil
}

// StoreScene stores the present values of every node in a scene.
type StoreScene struct{ ID SceneID }

// Label implements Edit.
func (StoreScene) Label() string { return "Store scene" }

// Apply implements Edit.
func (e StoreScene) Apply(doc *Document) (*Document, error) {
	return doc.changeScene(e.ID, func(n *Node) bool {
		old, stored := n.Scenes[e.ID]
		omitted := omissions(old)
		if !stored {
			omitted = n.commonOmissions()
		}
		values := withOmissions(n.sceneValues(), omitted)
		n.Scenes = with(n.Scenes, e.ID, values)
		return !stored || !maps.EqualFunc(old, values, effects.Value.Equal)
	})
}

// sceneValues returns those of the node's values that a scene stores.
func (n *Node) sceneValues() (values map[string]effects.Value) {
	for name, v := range n.Values {
		if v.Kind != effects.FileKind && !n.IsTrigger(name) {
			nilmap.Put(&values, name, v)
		}
	}
	return values
}

// RecallScene gives every node the values that it had when a scene was stored. What the scene leaves out keeps
// its values, and so does a node that was added later. The document changes at once, and the player's Morph makes
// the picture change gradually.
type RecallScene struct{ ID SceneID }

// Label implements Edit.
func (RecallScene) Label() string { return "Recall scene" }

// Apply implements Edit.
func (e RecallScene) Apply(doc *Document) (*Document, error) {
	return doc.changeScene(e.ID, func(n *Node) bool {
		var values map[string]effects.Value
		for name, v := range n.Scenes[e.ID] {
			if name != OmitKey && n.Recalls(e.ID, name) {
				nilmap.Put(&values, name, v)
			}
		}
		for name, v := range n.Values {
			if v.Kind == effects.FileKind || n.IsTrigger(name) || !n.Recalls(e.ID, name) {
				nilmap.Put(&values, name, v)
			}
		}
		old := n.Values
		n.Values = values
		return !maps.EqualFunc(old, values, effects.Value.Equal)
	})
}

// DeleteScene removes a scene and its values.
type DeleteScene struct{ ID SceneID }

// Label implements Edit.
func (DeleteScene) Label() string { return "Delete scene" }

// Apply implements Edit.
func (e DeleteScene) Apply(doc *Document) (*Document, error) {
	emptied, err := doc.changeScene(e.ID, func(n *Node) bool {
		_, stored := n.Scenes[e.ID]
		n.Scenes = without(n.Scenes, e.ID)
		return stored
	})
	if err != nil {
		return nil, err
	}
	next := *emptied
	next.Scenes = without(doc.Scenes, e.ID)
	return &next, nil
}

// changeScene passes every node through edit, as change does. It fails if the scene does not exist.
func (d *Document) changeScene(id SceneID, edit func(*Node) bool) (*Document, error) {
	if _, ok := d.Scenes[id]; !ok {
		return nil, fmt.Errorf("there is no scene %q", id)
	}
	return d.change(edit, d.IDs()...)
}
