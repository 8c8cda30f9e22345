package live

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// rtMIDI is ALSA's sequencer, Core MIDI or Windows' multimedia API, through RtMidi.
type rtMIDI struct {
	// calls are run on one thread, because Core MIDI tells only the thread that first used it of devices
	// that come and go. The other fields belong to that thread.
	calls        chan func()
	lister       *midiClient // nil while the system's MIDI service cannot be reached
	outputLister *midiClient // the same, for outputs
	watcher      portWatcher
}

// ownPort begins the name of each port that ALSA makes for one of Weft's own connections. Those are never listed,
// because Weft would otherwise hear its own feedback.
const ownPort = "Weft:Weft "

var systemMIDI = sync.OnceValue(func() MIDIDriver {
	r := &rtMIDI{calls: make(chan func())}
	go func() {
		runtime.LockOSThread()
		for call := range r.calls {
			call()
		}
	}()
	return r
})

// onThread runs a function on the driver's thread, and waits for it.
func (r *rtMIDI) onThread(call func()) {
	done := make(chan struct{})
	r.calls <- func() {
		call()
		close(done)
	}
	<-done
}

func (r *rtMIDI) Ports() (ports []Port, err error) {
	r.onThread(func() { ports, err = r.ports(&r.lister, newMIDIClient) })
	return ports, err
}

func (r *rtMIDI) Outputs() (ports []Port, err error) {
	r.onThread(func() { ports, err = r.ports(&r.outputLister, newMIDIOutput) })
	return ports, err
}

// ports lists the ports that a lister sees. It makes the lister with connect if there is none.
func (r *rtMIDI) ports(lister **midiClient, connect func() (*midiClient, error)) ([]Port, error) {
	err := r.watcher.update()
	if err == nil && *lister == nil {
		*lister, err = connect()
	}
	if err != nil {
		return nil, err
	}
	names, err := (*lister).portNames()
	if err != nil {
		_ = (*lister).Close() // a client that has failed stays failed, so the next scan makes another
		*lister = nil
	}
	isOwn := func(p Port) bool { return strings.HasPrefix(p.ID, ownPort) }
	return slices.DeleteFunc(r.identify(names), isOwn), err
}

// Open returns a reader that only falls silent when its device is pulled out. The port then leaves Ports.
func (r *rtMIDI) Open(port Port) (_ io.ReadCloser, err error) {
	var client *midiClient
	r.onThread(func() { client, err = r.open(port, newMIDIClient) })
	if err != nil {
		return nil, err
	}
	return client, nil
}

func (r *rtMIDI) OpenOutput(port Port) (_ io.WriteCloser, err error) {
	var client *midiClient
	r.onThread(func() { client, err = r.open(port, newMIDIOutput) })
	if err != nil {
		return nil, err
	}
	return client, nil
}

func (r *rtMIDI) open(port Port, connect func() (*midiClient, error)) (*midiClient, error) {
	client, err := connect()
	if err != nil {
		return nil, err
	}
	// RtMidi opens a port by its place in the list, which may have changed since the last scan.
	names, err := client.portNames()
	if err == nil {
		err = errors.New("it has been unplugged")
		if number := slices.IndexFunc(r.identify(names), func(p Port) bool { return p.ID == port.ID }); number >= 0 {
			err = client.open(number)
		}
	}
	if err != nil {
		_ = client.Close()
		return nil, err
	}
	return client, nil
}

// identify gives each port an ID that stays the same while other devices come and go, so that it stays open.
//
// Core MIDI gives two identical devices the same name. Their IDs hold how many there are, so when one is
// pulled out the other is opened again, and is never mistaken for the first.
func (r *rtMIDI) identify(names []string) []Port {
	total := map[string]int{}
	for _, name := range names {
		total[name]++
	}
	var ports []Port
	seenNames, seenLabels := map[string]int{}, map[string]int{}
	for _, name := range names {
		seenNames[name]++
		id := fmt.Sprintf("%s %d/%d %d", name, seenNames[name], total[name], r.watcher.generation(name))
		label := portLabel(name)
		seenLabels[label]++
		if n := seenLabels[label]; n > 1 {
			label += fmt.Sprintf(" #%d", n)
		}
		ports = append(ports, Port{ID: id, Name: label})
	}
	return ports
}
