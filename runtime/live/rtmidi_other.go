//go:build !linux

package live

// On Windows, C++'s runtime is linked in so that the program needs no DLL beside it.

// #cgo windows LDFLAGS: -static
import "C"

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strconv"
	"sync"
	"time"

	"gitlab.com/gomidi/midi/v2/drivers/rtmididrv/imported/rtmidi"
)

const (
	// midiPoll is how long a message may wait to be read. The binding's callbacks would not make it wait,
	// but they panic on a message that comes while the port is being closed.
	midiPoll = 2 * time.Millisecond
	// midiQueue is how many messages may wait.
	midiQueue = 4096
)

// The binding's own errors quote memory that it has freed.
var (
	errNoMIDI   = errors.New("the system's MIDI service does not answer")
	errMIDIBusy = errors.New("another program may be using it")
)

// rtMIDI is Core MIDI or Windows' multimedia API, through RtMidi.
type rtMIDI struct{ scans chan<- chan<- portScan }

type portScan struct {
	ports []Port
	err   error
}

var systemMIDI = sync.OnceValue(func() MIDIDriver {
	scans := make(chan chan<- portScan)
	go serveScans(scans)
	return rtMIDI{scans}
})

// serveScans keeps to one thread, because Core MIDI tells only the thread that first used it of devices that come and go.
func serveScans(scans <-chan chan<- portScan) {
	runtime.LockOSThread()
	in, err := newMIDIIn()
	for answer := range scans {
		if err != nil {
			answer <- portScan{err: err}
		} else {
			answer <- scanPorts(in)
		}
	}
}

func newMIDIIn() (rtmidi.MIDIIn, error) {
	in, err := rtmidi.NewMIDIIn(rtmidi.APIUnspecified, "Weft", midiQueue)
	if err != nil {
		return nil, errNoMIDI
	}
	return in, nil
}

func scanPorts(in rtmidi.MIDIIn) (scan portScan) {
	count, err := in.PortCount()
	for i := 0; i < count && err == nil; i++ {
		port := Port{ID: strconv.Itoa(i)}
		port.Name, err = in.PortName(i)
		scan.ports = append(scan.ports, port)
	}
	if err != nil {
		return portScan{err: errNoMIDI}
	}
	return scan
}

func (r rtMIDI) Ports() ([]Port, error) {
	answer := make(chan portScan)
	r.scans <- answer
	scan := <-answer
	return scan.ports, scan.err
}

// Open gives a wire that only falls silent when its device is pulled out. The device then leaves Ports.
func (rtMIDI) Open(p Port) (io.ReadCloser, error) {
	number, err := strconv.Atoi(p.ID)
	if err != nil {
		return nil, err
	}
	in, err := newMIDIIn()
	if err != nil {
		return nil, err
	}
	// Without system exclusive messages, none is longer than three bytes. Timing is kept for the clock.
	if in.IgnoreTypes(true, false, true) != nil || in.OpenPort(number, "Weft") != nil {
		in.Destroy()
		return nil, errMIDIBusy
	}
	return &rtWire{in: in}, nil
}

// rtWire is an open port.
type rtWire struct {
	mu sync.Mutex
	in rtmidi.MIDIIn // nil once closed
}

// Read waits for one message, for which p must have room.
func (w *rtWire) Read(p []byte) (int, error) {
	for {
		if message, err := w.next(); len(message) > 0 || err != nil {
			return copy(p, message), err
		}
		time.Sleep(midiPoll)
	}
}

func (w *rtWire) next() ([]byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.in == nil {
		return nil, os.ErrClosed
	}
	message, _, err := w.in.Message()
	return message, err
}

func (w *rtWire) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	in := w.in
	w.in = nil
	return in.Close()
}
