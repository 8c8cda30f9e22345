package flat

import "github.com/weft/weft/graph"

// Timebase says how a node's clock turns the playhead into the time that its shaders, scripts and drivers see.
type Timebase struct {
	Loop    float64 // the length of the loop, in seconds
	Tempo   graph.Tempo
	Retimer Path // the time node that sets the clock; "" for the project's clock
}
