package live

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"
)

// openPort is a MIDI input that is being read.
type openPort struct {
	io.ReadCloser
	lost atomic.Bool
}

// syncMIDI opens every port if MIDI is wanted, and closes those that are not wanted or have gone.
func (h *Hub) syncMIDI(wanted bool) {
	ports, fault := h.drivers.MIDI.Ports()
	for id, open := range h.ports {
		present := slices.ContainsFunc(ports, func(p Port) bool { return p.ID == id })
		if !wanted || !present || open.lost.Load() {
			_ = open.Close() // it was only read
			delete(h.ports, id)
		}
	}
	var names []string
	for _, port := range ports {
		names = append(names, port.Name)
		if !wanted || h.ports[port.ID] != nil {
			continue
		}
		reader, err := h.drivers.MIDI.Open(port)
		if err != nil {
			fault = errors.Join(fault, fmt.Errorf("%s cannot be opened: %w", port.Name, err))
			continue
		}
		open := &openPort{ReadCloser: reader}
		h.ports[port.ID] = open
		h.workers.Go(func() { h.readMIDI(open) })
	}
	h.publishNames(&h.status.MIDI, names)
	publish(h, &h.status.MIDIFault, errorText(fault))
}

// readMIDI reads a port until it is lost or closed, and then releases its notes.
func (h *Hub) readMIDI(port *openPort) {
	var parser midiParser
	buffer := make([]byte, 256)
	for !port.lost.Load() {
		n, err := port.Read(buffer)
		now := time.Now()
		h.update(func() (changed bool) {
			for _, b := range buffer[:n] {
				if m, complete := parser.parse(b); complete {
					changed = h.receive(port, m, now) || changed
				}
			}
			if err != nil {
				port.lost.Store(true)
				h.keyboard.release(func(k *key) bool { return k.port == port })
			}
			return changed || err != nil
		})
	}
}
