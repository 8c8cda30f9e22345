package live

/*
#cgo LDFLAGS: -lasound
#include <alsa/asoundlib.h>

static void weftIgnore(const char *file, int line, const char *function, int err, const char *format, ...) {}

static void weftQuietALSA(void) { snd_lib_error_set_handler(weftIgnore); }

typedef struct { snd_seq_t *seq; int result; } weftWatcher;

// weftWatchPorts opens a client that hears the sequencer's announcements. If it fails, the result is a negative errno.
static weftWatcher weftWatchPorts(void) {
	snd_seq_t *seq = NULL;
	int result = snd_seq_open(&seq, "default", SND_SEQ_OPEN_INPUT, SND_SEQ_NONBLOCK);
	if (result < 0) return (weftWatcher){NULL, result};
	snd_seq_set_client_name(seq, "Weft");
	result = snd_seq_create_simple_port(
		seq, "Announcements", SND_SEQ_PORT_CAP_WRITE | SND_SEQ_PORT_CAP_NO_EXPORT, SND_SEQ_PORT_TYPE_APPLICATION);
	if (result >= 0) result = snd_seq_connect_from(seq, result, SND_SEQ_CLIENT_SYSTEM, SND_SEQ_PORT_SYSTEM_ANNOUNCE);
	if (result < 0) snd_seq_close(seq);
	return (weftWatcher){seq, result};
}

// weftNextExit finds the next announcement that a port has gone. It returns a negative errno if there is none.
static int weftNextExit(snd_seq_t *seq, snd_seq_addr_t *address) {
	snd_seq_event_t *event;
	int result;
	while ((result = snd_seq_event_input(seq, &event)) >= 0 && event->type != SND_SEQ_EVENT_PORT_EXIT) {}
	if (result >= 0) *address = event->data.addr;
	return result;
}
*/
import "C"

import (
	"fmt"
	"strings"
	"sync"
	"syscall"
)

// quietALSA stops the dozens of lines that ALSA prints at each try for a device that is not there.
var quietALSA = sync.OnceFunc(func() { C.weftQuietALSA() })

// portWatcher counts how often each of the sequencer's ports has gone away. A device that comes back between
// two scans has the same name and address as before, but its connections are gone, and RtMidi does not say so.
type portWatcher struct {
	sequencer *C.snd_seq_t   // nil until it could be opened
	exits     map[string]int // by address, such as "24:0"
	overruns  int            // how often announcements were lost; any port may have gone then
}

// update reads the announcements so far. Its error says why the sequencer cannot be used.
func (w *portWatcher) update() error {
	if w.sequencer == nil {
		quietALSA()
		opened := C.weftWatchPorts()
		if opened.result < 0 {
			return noSequencer(syscall.Errno(-opened.result))
		}
		w.sequencer = opened.seq
		w.exits = map[string]int{}
	}
	for {
		var address C.snd_seq_addr_t
		result := C.weftNextExit(w.sequencer, &address)
		switch {
		case result >= 0:
			w.exits[fmt.Sprintf("%d:%d", address.client, address.port)]++
		case syscall.Errno(-result) == syscall.ENOSPC:
			w.overruns++
		default:
			return nil
		}
	}
}

func noSequencer(reason syscall.Errno) error {
	advice := ""
	switch reason {
	case syscall.ENOENT, syscall.ENODEV:
		advice = "; load it with `sudo modprobe snd-seq`"
	case syscall.EACCES:
		advice = "; add yourself to the audio group"
	}
	return fmt.Errorf("MIDI is unavailable: ALSA's sequencer, /dev/snd/seq, cannot be opened (%w)%s", reason, advice)
}

// generation changes whenever the port with that name may have gone away.
func (w *portWatcher) generation(name string) int {
	_, address := splitAddress(name)
	return w.exits[address] + w.overruns
}

// portLabel shortens a name such as "Launchpad X:Launchpad X MIDI 2 24:1" to "Launchpad X MIDI 2".
func portLabel(name string) string {
	name, _ = splitAddress(name)
	client, port, _ := strings.Cut(name, ":")
	if strings.HasPrefix(port, client) {
		return port
	}
	return client + ": " + port
}

// splitAddress separates the address that RtMidi puts after each name.
func splitAddress(name string) (rest, address string) {
	space := strings.LastIndexByte(name, ' ')
	return name[:max(space, 0)], name[space+1:]
}
