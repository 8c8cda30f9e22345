package live

// These calls go straight to the RtMidi that the binding compiles, because the binding has no safe and cheap way
// to receive. Its callbacks panic on a message that comes while the port is being closed, and its polling
// allocates 64 KiB each time. RtMidi's reasons for a failure point to freed memory, so they are never read.

/*
// On Windows, C++'s runtime is linked in so that the program needs no DLL beside it.
#cgo windows LDFLAGS: -static

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// This is the start of RtMidiWrapper in rtmidi_c.h. Once a call has failed, ok stays false.
typedef struct { void *object, *callback; bool ok; } weftMIDIIn;

extern weftMIDIIn *rtmidi_in_create(int api, const char *client, unsigned queueSize);
extern void rtmidi_in_free(weftMIDIIn *);
extern unsigned rtmidi_get_port_count(weftMIDIIn *);
extern int rtmidi_get_port_name(weftMIDIIn *, unsigned number, char *name, int *size);
extern void rtmidi_in_ignore_types(weftMIDIIn *, bool systemExclusive, bool timing, bool activeSensing);
extern void rtmidi_in_set_callback(weftMIDIIn *, void *callback, uintptr_t data);
extern void rtmidi_open_port(weftMIDIIn *, unsigned number, const char *name);
extern void rtmidi_close_port(weftMIDIIn *);

extern void weftMIDIReceived(double, void *, size_t, uintptr_t);
*/
import "C"

import (
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"unsafe"

	_ "gitlab.com/gomidi/midi/v2/drivers/rtmididrv/imported/rtmidi" // it compiles and links RtMidi
)

// maxQueuedMessages is how many messages of one port may wait to be read. Any more are dropped.
const maxQueuedMessages = 4096

var (
	errNoMIDI   = errors.New("MIDI is unavailable: the system's MIDI service does not answer")
	errMIDIBusy = errors.New("another program may be using it")
)

// clientName is how other programs see Weft in their lists of MIDI connections.
var clientName = C.CString("Weft")

var (
	// openClients holds each client whose port is open, by its ID. A message for any other ID is dropped.
	openClients  sync.Map
	lastClientID atomic.Uintptr
)

// midiClient is a connection to the system's MIDI service. It can list the ports, and read one of them.
type midiClient struct {
	native   *C.weftMIDIIn
	id       uintptr
	messages chan []byte
	closed   chan struct{}
}

func newMIDIClient() (*midiClient, error) {
	const defaultAPI, unusedQueueSize = 0, 1
	native := C.rtmidi_in_create(defaultAPI, clientName, unusedQueueSize)
	if !native.ok {
		C.rtmidi_in_free(native)
		return nil, errNoMIDI
	}
	return &midiClient{native: native, id: lastClientID.Add(1), closed: make(chan struct{})}, nil
}

// portNames returns the system's name for each port, in the order of their numbers.
func (c *midiClient) portNames() ([]string, error) {
	var names []string
	count := C.rtmidi_get_port_count(c.native)
	for i := C.uint(0); i < count && c.native.ok; i++ {
		var name [512]C.char
		size := C.int(len(name))
		C.rtmidi_get_port_name(c.native, i, &name[0], &size)
		names = append(names, C.GoString(&name[0]))
	}
	if !c.native.ok {
		return nil, errNoMIDI
	}
	return names, nil
}

// open starts to receive from the port with that number.
func (c *midiClient) open(number int) error {
	c.messages = make(chan []byte, maxQueuedMessages)
	openClients.Store(c.id, c)
	// System exclusive messages are ignored, so none is long. Timing messages are kept for the clock.
	C.rtmidi_in_ignore_types(c.native, true, false, true)
	C.rtmidi_in_set_callback(c.native, C.weftMIDIReceived, C.uintptr_t(c.id))
	C.rtmidi_open_port(c.native, C.uint(number), clientName)
	if !c.native.ok {
		return errMIDIBusy
	}
	return nil
}

// weftMIDIReceived runs on a thread of the system, which must never wait.
//
//export weftMIDIReceived
func weftMIDIReceived(_ C.double, message unsafe.Pointer, size C.size_t, id C.uintptr_t) {
	if client, ok := openClients.Load(uintptr(id)); ok {
		select {
		case client.(*midiClient).messages <- C.GoBytes(message, C.int(size)):
		default:
		}
	}
}

// Read waits for one message, for which p must have room.
func (c *midiClient) Read(p []byte) (int, error) {
	select {
	case message := <-c.messages:
		return copy(p, message), nil
	case <-c.closed:
		return 0, os.ErrClosed
	}
}

// Close frees the client, and ends any Read. It must be called only once.
func (c *midiClient) Close() error {
	openClients.Delete(c.id)
	C.rtmidi_close_port(c.native) // this stops the callbacks, whose data the next call frees
	C.rtmidi_in_free(c.native)
	close(c.closed)
	return nil
}
