package live

import "io"

// Drivers is the boundary with the operating system.
type Drivers struct {
	MIDI  MIDIDriver
	Audio AudioDriver
}

// System returns the computer's own devices.
func System() Drivers { return Drivers{MIDI: systemMIDI(), Audio: miniaudio{}} }

// Port is a MIDI input. Name is for people, and ID tells two of a kind apart.
type Port struct{ ID, Name string }

// MIDIDriver finds and opens MIDI inputs.
type MIDIDriver interface {
	Ports() ([]Port, error)
	// Open returns the bytes on the wire. Read fails once the device is pulled out or closed.
	Open(Port) (io.ReadCloser, error)
}

// AudioDriver opens audio devices. All sound is stereo at SampleRate, in 16-bit little-endian samples.
// The functions that it is given run on a thread of its own.
type AudioDriver interface {
	Inputs() ([]string, error)
	// Record opens an input by name, or the default for "".
	Record(name string, heard func(pcm []byte)) (Stream, error)
	// Play opens the default output.
	Play(fill func(pcm []byte)) (Stream, error)
}

// Stream is an open audio device.
type Stream interface {
	// Running turns false when the device is lost.
	Running() bool
	Close()
}
