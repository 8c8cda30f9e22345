package ui

import (
	"image"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/live"
)

// Action is something that a pane asks of the editor.
type Action interface{ isAction() }

// Input names an input of a node, and so the wire that goes into it.
type Input struct {
	Node graph.NodeID
	Port string
}

// Place says where a new node goes and what it is wired to. The node takes its input from From, if that is set,
// and feeds To, if that is set. With both set, it is inserted into the wire between them.
type Place struct {
	Pos    graph.Point
	Screen image.Point
	From   graph.NodeID
	Output string // the output of From; "" for its main one
	To     Input
	Value  graph.NodeTarget // if it is set, a value that is to drive one of the new node's parameters
}

// LearnTarget is what a controller is being learned for: a node's parameter, or a scene or a clip.
type LearnTarget struct {
	Node   graph.NodeID
	Target graph.Target
	Cue    graph.Cue
}

// The actions.
type (
	// Edit changes the document. If Continues is set, it is undone together with the Edit before it.
	Edit struct {
		Edit      graph.Edit
		Continues bool
		Project   bool // The edit applies to State.Project, and not to State.Doc, even while a component is open.
	}
	// Select replaces the selection.
	Select struct{ Nodes []graph.NodeID }
	// SelectNote selects a note, and no node.
	SelectNote struct{ Note graph.NoteID }
	// Reveal selects a node and brings it into view.
	Reveal struct{ Node graph.NodeID }
	// View shows a node in the viewer. An empty ID shows the output.
	View struct{ Node graph.NodeID }
	// Compare opens the viewer's wipe, or closes it.
	Compare struct{}
	// OpenPresets offers the presets of the selected node's effect.
	OpenPresets struct{ Anchor image.Rectangle }
	// Randomise gives the selected node random values.
	Randomise struct{}
	// Vary offers variations of the selected node to pick from.
	Vary struct{}
	// AddLibrary asks for a folder of effects.
	AddLibrary struct{}
	// Search offers the effects that could be added at a place.
	Search struct{ Place Place }
	// OfferDelay asks whether to make a wire, which closes a loop, with a one-frame delay.
	OfferDelay struct {
		Edit   graph.Edit
		Screen image.Point
	}
	// OpenMenu shows the commands for a wire or, if Wire is not set, for the selection.
	OpenMenu struct {
		Screen image.Point
		Wire   Input
		Link   graph.Unlink // set in place of Wire for a wire that carries a value; it removes that wire
	}
	// OfferLink asks which parameter of the node To a value is to drive. Removal, unless it is nil, takes away the
	// wire that was picked up to make this one.
	OfferLink struct {
		From    graph.NodeTarget
		To      graph.NodeID
		Screen  image.Point
		Removal graph.Edit
	}
	// Enter opens the body of a use of a component.
	Enter struct{ Node graph.NodeID }
	// MakeUnique gives a use its own copy of its component.
	MakeUnique struct{ Node graph.NodeID }
	// Unpack replaces a use with the nodes of its component.
	Unpack struct{ Node graph.NodeID }
	// ShowControls opens the Controls panel.
	ShowControls struct{}
	// Refuse tells the user why something cannot be done.
	Refuse struct{ Reason error }
	// ApplyDSL replaces the graph with a program.
	ApplyDSL struct{ Text string }
	// ShowProblem goes to a problem's node, and to its line if that lies in an effect.
	ShowProblem struct{ Problem diag.Diagnostic }
	// PickFile asks the user for a file to use in place of File, which may have no path yet.
	PickFile struct{ File graph.FileRef }
	// ListCameras asks for State.Cameras to be brought up to date.
	ListCameras struct{}
	// ShowTimeline opens the pane of keyframes.
	ShowTimeline struct{}
	// Learn waits for a knob, a note or an OSC message. The zero LearnTarget stops waiting.
	Learn struct{ Target LearnTarget }
	// SetLive switches devices on and off.
	SetLive struct{ Settings live.Settings }
	// Undo takes back the last step.
	Undo struct{}
	// TogglePlay plays or pauses.
	TogglePlay struct{}
	// Seek goes to a frame.
	Seek struct{ Frame int }
	// Step pauses and moves by some frames.
	Step struct{ Frames int }
	// Reset clears the simulations and goes to the first frame.
	Reset struct{}
	// Pulse makes a parameter true for one frame.
	Pulse struct {
		Node  graph.NodeID
		Param string
	}
)

func (Edit) isAction()         {}
func (Select) isAction()       {}
func (SelectNote) isAction()   {}
func (Compare) isAction()      {}
func (OpenPresets) isAction()  {}
func (Randomise) isAction()    {}
func (Vary) isAction()         {}
func (AddLibrary) isAction()   {}
func (Reveal) isAction()       {}
func (View) isAction()         {}
func (Search) isAction()       {}
func (OfferDelay) isAction()   {}
func (OpenMenu) isAction()     {}
func (Refuse) isAction()       {}
func (ApplyDSL) isAction()     {}
func (ShowProblem) isAction()  {}
func (PickFile) isAction()     {}
func (ListCameras) isAction()  {}
func (ShowTimeline) isAction() {}
func (Learn) isAction()        {}
func (SetLive) isAction()      {}
func (Undo) isAction()         {}
func (TogglePlay) isAction()   {}
func (Seek) isAction()         {}
func (Step) isAction()         {}
func (Reset) isAction()        {}
func (Pulse) isAction()        {}
func (OfferLink) isAction()    {}
func (Enter) isAction()        {}
func (MakeUnique) isAction()   {}
func (Unpack) isAction()       {}
func (ShowControls) isAction() {}
