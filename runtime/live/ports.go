package live

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"
)

// openPort is a MIDI device that is being read.
type openPort struct {
	io.ReadCloser
	lost atomic.Bool
}

func (h *Hub) keepMIDI(wanted bool) {
	ports, fault := h.drivers.MIDI.Ports()
	for port, open := range h.ports {
		if !wanted || open.lost.Load() || !slices.Contains(ports, port) {
			_ = open.Close() // it was only read
			delete(h.ports, port)
		}
	}
	var names []string
	for _, port := range ports {
		if names = append(names, port.Name); !wanted || h.ports[port] != nil {
			continue
		}
		wire, err := h.drivers.MIDI.Open(port)
		if err != nil {
			fault = errors.Join(fault, fmt.Errorf("%s cannot be opened: %w", port.Name, err))
			continue
		}
		open := &openPort{ReadCloser: wire}
		h.ports[port] = open
		h.workers.Go(func() { h.readMIDI(open) })
	}
	h.publishNames(&h.status.MIDI, names)
	publish(h, &h.status.MIDIFault, message(fault))
}

// readMIDI reads a port until it is lost or closed, and then lets go of its notes.
func (h *Hub) readMIDI(port *openPort) {
	var parser midiParser
	buffer := make([]byte, 256)
	for !port.lost.Load() {
		n, err := port.Read(buffer)
		now := time.Now()
		h.update(func() (news bool) {
			for _, b := range buffer[:n] {
				if m, complete := parser.parse(b); complete {
					news = h.receive(port, m, now) || news
				}
			}
			if err != nil {
				port.lost.Store(true)
				h.keyboard.release(func(k *key) bool { return k.port == port })
			}
			return news || err != nil
		})
	}
}
