package expr

// Pointer is the state of the mouse or the pen over the viewer. Each position runs from 0 to 1, from the bottom left
// of the picture. The zero Pointer has never been there, as in every export.
type Pointer struct {
	At      [2]float64 // where it was last seen
	Dragged [2]float64 // where it was last seen with its button down
	Pressed [2]float64 // where its button last went down
	Down    bool
	Clicked bool // its button has gone down since the last frame
}
