package ui

import "github.com/weft/weft/graph"

// The actions of a performer. They all concern the whole project, even while a component is open.
type (
	// Tap marks a beat, for setting the tempo.
	Tap struct{}
	// Downbeat marks the first beat of a bar.
	Downbeat struct{}
	// Nudge moves the picture ahead of the music by some beats, or back if that is negative.
	Nudge struct{ Beats float64 }
	// SetBPM sets the tempo. If Continues is set, it is undone together with the SetBPM before it.
	SetBPM struct {
		BPM       float64
		Continues bool
	}
	// NewScene stores the present values as a scene.
	NewScene struct{}
	// StoreScene stores the present values in a scene that exists.
	StoreScene struct{ Scene graph.SceneID }
	// Launch starts a scene or a clip, on the beat that it is quantised to.
	Launch struct{ Cue graph.Cue }
)

func (Tap) isAction()        {}
func (Downbeat) isAction()   {}
func (Nudge) isAction()      {}
func (SetBPM) isAction()     {}
func (NewScene) isAction()   {}
func (StoreScene) isAction() {}
func (Launch) isAction()     {}
