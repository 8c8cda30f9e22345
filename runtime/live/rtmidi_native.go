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
typedef struct { void *object, *callback; bool ok; } weftMIDI;

extern weftMIDI *rtmidi_in_create(int api, const char *client, unsigned queueSize);
extern void rtmidi_in_free(weftMIDI *);
extern weftMIDI *rtmidi_out_create(int api, const char *client);
extern void rtmidi_out_free(weftMIDI *);
extern int rtmidi_out_send_message(weftMIDI *, const unsigned char *message, int length);
extern unsigned rtmidi_get_port_count(weftMIDI *);
extern int rtmidi_get_port_name(weftMIDI *, unsigned number, char *name, int *size);
extern void rtmidi_in_ignore_types(weftMIDI *, bool systemExclusive, bool timing, bool activeSensing);
extern void rtmidi_in_set_callback(weftMIDI *, void *callback, uintptr_t data);
extern void rtmidi_open_port(weftMIDI *, unsigned number, const char *name);
extern void rtmidi_close_port(weftMIDI *);

extern void weftMIDIReceived(double, void *, size_t, uintptr_t);
*/
import "C"

import (
	"errors"
	"os"
	"slices"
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

// midiClient is a connection to the system's MIDI service. It can list the ports, and read or write one of them.
type midiClient struct {
	native   *C.weftMIDI
	writes   bool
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

func newMIDIOutput() (*midiClient, error) {
	const defaultAPI = 0
	native := C.rtmidi_out_create(defaultAPI, clientName)
	if !native.ok {
		C.rtmidi_out_free(native)
		return nil, errNoMIDI
	}
	return &midiClient{native: native, writes: true, closed: make(chan struct{})}, nil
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

// open connects to the port with that number.
func (c *midiClient) open(number int) error {
	if !c.writes {
		c.messages = make(chan []byte, maxQueuedMessages)
		openClients.Store(c.id, c)
		// System exclusive messages are ignored, so none is long. Timing messages are kept for the clock.
		C.rtmidi_in_ignore_types(c.native, true, false, true)
		C.rtmidi_in_set_callback(c.native, C.weftMIDIReceived, C.uintptr_t(c.id))
	}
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

// Write sends messages of three bytes each.
func (c *midiClient) Write(p []byte) (int, error) {
	for message := range slices.Chunk(p, 3) {
		if C.rtmidi_out_send_message(c.native, (*C.uchar)(&message[0]), C.int(len(message))) != 0 {
			return 0, errNoMIDI
		}
	}
	return len(p), nil
}

// Close frees the client, and ends any Read. It must be called only once.
func (c *midiClient) Close() error {
	openClients.Delete(c.id)
	C.rtmidi_close_port(c.native) // this stops the callbacks, whose data the next call frees
	if c.writes {
		C.rtmidi_out_free(c.native)
	} else {
		C.rtmidi_in_free(c.native)
	}
	close(c.closed)
	return nil
}
