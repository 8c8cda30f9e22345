package stage

import "image"

// Frame is one picture of an output.
type Frame struct {
	// Picture is opaque, and is never changed afterwards, so a sender may keep it. Its size is the output's. It can
	// differ from the last frame's if the output has the project's size.
	Picture *image.RGBA
	// Number is the playhead. It starts again with each lap, and skips frames when drawing is slow.
	Number int
	// Again is set if the player has drawn the same playhead once more, as it does for an edit while it is paused.
	Again bool
	FPS   float64
	// Sound, unless it is nil, fills pcm with what is heard up to the end of this frame. cursor is for it to keep its
	// place in, from one frame to the next. It may be called only during Send.
	Sound func(pcm []byte, cursor *int64)
}

// Sound has two channels, and samples of 16 bits with the low byte first.
const (
	SampleRate  = 44100
	SampleBytes = 4 // for both channels
)

// Sender takes the frames of an output to another program or to a file.
type Sender interface {
	// Send offers a frame. It is called on the player's goroutine for each frame that is drawn, and so it must return
	// at once: a sender that is behind drops frames. No frames come while the player is paused or its engine restarts.
	// One more frame may come during Close, or after it.
	Send(Frame)
	// Status says in a few words what the sender is doing, or else what is wrong. Any goroutine may call it.
	Status() (string, error)
	// Close stops the sender and finishes its work, which may take some time.
	Close() error
}
