package player

import (
	"image"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// FPS is the rate at which a player counts frames.
const FPS = 60

// Scene is what a player should show.
type Scene struct {
	Doc     *graph.Document
	Catalog *effects.Catalog

	View     graph.NodeID // the node in the viewer; "" for the document's output
	ViewSize image.Point  // the pixels that its picture is read back at; zero for no picture

	Thumbnails    []graph.NodeID // the nodes in view on the canvas
	ThumbnailSize image.Point
}

// Status is what a player has to show. Its pictures are opaque, with a checkerboard under any
// transparency, and nothing in it is modified once published.
type Status struct {
	Picture    *image.RGBA // nil until the first frame
	Thumbnails map[graph.NodeID]*image.RGBA
	Problems   diag.List // faults in the document, its effects and their shaders, each with its Node

	Playing   bool
	Frame     int           // counts from 0 at FPS, and does not wrap with the loop
	FrameTime time.Duration // smoothed time to draw and read back a frame
	Passes    int
	Memory    int64  // bytes of texture
	Adapter   string // "" until the engine has opened one

	Err error // set when nothing can be drawn at all, as on a machine with no adapter
}
