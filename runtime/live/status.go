package live

import (
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
)

// Settings are what the user has switched on. They belong to the session, not to the document, so that
// opening a file never opens a microphone or a port. The zero Settings has everything off.
type Settings struct {
	Listen bool   // take sound from an input, in place of the document's audio file
	Input  string // one of Status.Inputs; "" for the system's default
	// Browse keeps Status.Inputs and MIDIOutputs up to date even while they are not used. Set it while they are shown.
	Browse bool
	Mute   bool // do not play the audio file on the speakers

	OSC bool
	// OSCAddress is a port, which is then on loopback, or host:port, such as 0.0.0.0:9000 for every
	// network. "" is DefaultOSCAddress.
	OSCAddress string

	// OSCFeedback is where the state of the controls is sent: a port on loopback, or host:port. "" is nowhere.
	OSCFeedback  string
	MIDIFeedback string // one of Status.MIDIOutputs; "" for none

	FollowClock bool // let MIDI clock give the tempo and the beat
	FollowSound bool // find them in the sound, while no clock gives them
}

// Status is the state of the devices. Nothing in it is modified once published.
type Status struct {
	Settings
	Learning bool

	MIDI      []string // the names of the MIDI devices that are plugged in
	MIDIFault string   // why MIDI is unavailable, or why a device cannot be read

	Inputs     []string // the names of the audio inputs, while Settings.Browse or Listen is set
	Listening  bool     // sound is coming in
	InputFault string   // why no sound comes in although Listen is set; the input is tried until it works

	TrackSeconds float64 // the length of the document's audio file; 0 until it is decoded
	TrackFault   string  // why the audio file, or its latest version, cannot be decoded
	SpeakerFault string  // why the audio file cannot be played; it still drives the picture

	Waveform *Waveform // the outline of the audio file; nil until it is decoded

	OSCListening string // the address that OSC is received on; "" for none
	OSCFault     string

	MIDIOutputs   []string
	FeedbackFault string

	BPM float64 // the tempo that was last followed; 0 for none
}

// Event is something that the owner of the document must act on. Exactly one of Learned, Launch, BPM and Message is
// set.
type Event struct {
	// Learned ends a Learn. It is a knob, a channel's notes or an OSC address. For notes, Note is the one
	// that was pressed, which a cue needs.
	Learned expr.Modulator
	Note    int
	// Launch is a cue whose MIDI note was pressed.
	Launch graph.Cue
	// BPM is a new tempo of the clock or the sound that is followed.
	BPM float64
	// Message has come to one of the OwnAddresses, at the time At.
	Message Message
	At      time.Time
}
