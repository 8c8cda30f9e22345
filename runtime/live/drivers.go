package live

import "io"

// Drivers is the boundary with the operating system.
type Drivers struct {
	MIDI  MIDIDriver
	Audio AudioDriver
}

// System returns the computer's own devices.
func System() Drivers { return Drivers{MIDI: systemMIDI(), Audio: miniaudio{}} }

// Port is a MIDI input or output. Name is for people, and ID is different for each port, even of identical devices.
type Port struct{ ID, Name string }

// MIDIDriver finds and opens MIDI inputs and outputs.
type MIDIDriver interface {
	Ports() ([]Port, error)
	// Open returns the port's MIDI bytes. Read fails once the reader is closed, and may fail once the device has gone.
	Open(Port) (io.ReadCloser, error)
	Outputs() ([]Port, error)
	// OpenOutput returns a writer that takes whole messages of three bytes each.
	OpenOutput(Port) (io.WriteCloser, error)
}

// AudioDriver opens audio devices. All sound is stereo at SampleRate, in 16-bit little-endian samples.
// The functions that it is given run on the driver's own thread.
type AudioDriver interface {
	Inputs() ([]string, error)
	// Record opens an input by name, or the default for "".
	Record(name string, receive func(pcm []byte)) (Stream, error)
	// Play opens the default output.
	Play(fill func(pcm []byte)) (Stream, error)
}

// Stream is an open audio device.
type Stream interface {
	// Running turns false when the device is lost.
	Running() bool
	Close()
}
