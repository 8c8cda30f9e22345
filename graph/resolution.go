package graph

import (
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
)

// SizeMode says where a node takes its size from.
type SizeMode uint8

// The modes.
const (
	// AutomaticSize is the project's size, except that an effect which only changes colours keeps the size of a file.
	AutomaticSize SizeMode = iota
	ProjectSize
	// InputSize is that of the main input. With it, a transform joins the transforms before it.
	InputSize
	// FileSize is that of the picture or the video that the node reads.
	FileSize
	FractionSize // a fraction of the project's size
	OwnSize
)

// MaxFraction is the largest multiple of the project's size that a node can have.
const MaxFraction = 8

// sizeWords names the modes that take no number, as the project file and the DSL write them.
var sizeWords = []string{AutomaticSize: "automatic", ProjectSize: "project", InputSize: "input", FileSize: "file"}

// Resolution says how many pixels a node draws. The fields that its mode does not use are 0.
type Resolution struct {
	Mode          SizeMode
	Fraction      float64
	Width, Height int
}

// ResolutionNamed returns the resolution whose Word that is.
func ResolutionNamed(word string) (Resolution, error) {
	i := slices.Index(sizeWords, word)
	if i < 0 {
		return Resolution{}, fmt.Errorf(`the resolution is %q, but must be "project", "input" or "file"`, word)
	}
	return Resolution{Mode: SizeMode(i)}, nil
}

// Word returns the name of a resolution that has no numbers, and otherwise "".
func (r Resolution) Word() string {
	if int(r.Mode) < len(sizeWords) {
		return sizeWords[r.Mode]
	}
	return ""
}

// Check returns an error if the resolution is not valid in a document.
func (r Resolution) Check() error {
	switch {
	case r.Mode == FractionSize && !(r.Fraction > 0 && r.Fraction <= MaxFraction):
		const message = "the resolution is %v times the project's, but must be above 0 and at most %d times"
		return fmt.Errorf(message, r.Fraction, MaxFraction)
	case r.Mode == OwnSize && (min(r.Width, r.Height) < 1 || max(r.Width, r.Height) > MaxSize):
		const message = "the resolution is %dx%d, but each side must be from 1 to %d pixels"
		return fmt.Errorf(message, r.Width, r.Height, MaxSize)
	}
	return nil
}

// ResolutionForNew returns the resolution that the editor gives a new node. A file keeps its own pixels, and a
// transform joins those before it.
func ResolutionForNew(def *effects.Definition) Resolution {
	switch {
	case def.OnlyPlaces():
		return Resolution{Mode: FileSize}
	case def.OnlyWarps():
		return Resolution{Mode: InputSize}
	}
	return Resolution{}
}

// SetResolution sets the size of a node.
type SetResolution struct {
	Node       NodeID
	Resolution Resolution
}

// Label implements Edit.
func (SetResolution) Label() string { return "Set resolution" }

// Apply implements Edit.
func (e SetResolution) Apply(doc *Document) (*Document, error) {
	if err := e.Resolution.Check(); err != nil {
		return nil, err
	}
	return doc.change(func(n *Node) bool { return assign(&n.Resolution, e.Resolution) }, e.Node)
}
