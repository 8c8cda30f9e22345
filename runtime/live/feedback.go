package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/graph/expr"
)

// feedbackInterval is the least time between two rounds of feedback, so that a slow controller is not flooded.
const feedbackInterval = 25 * time.Millisecond

// Feedback is what the controllers are to show. The hub adds the positions of the knobs. It sends what has changed,
// and only to where the Settings say.
type Feedback struct {
	OSC   []Message
	Notes []expr.Note // Their velocities light the pads.
}

// SetFeedback replaces what the controllers are to show. The lists must not be modified afterwards.
func (h *Hub) SetFeedback(f Feedback) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.feedback = f
	wake(h.feedbackNow)
}

// packet is the latest state of one thing that a controller shows.
type packet struct {
	key  string // names the thing
	data string
	echo bool // The controller itself has caused it, so only a new connection needs it.
}

// feedbackOutput is a connection to a controller, which remembers what it has sent.
type feedbackOutput struct {
	name   string // identifies the destination; "" for none
	writer io.WriteCloser
	sent   map[string]string
	fault  error
	retry  time.Time // when to try again after a fault
}

// send connects to a destination if necessary, and sends the packets that are news to it.
func (o *feedbackOutput) send(name string, open func() (io.WriteCloser, error), packets []packet) {
	if name != o.name {
		o.close()
		*o = feedbackOutput{name: name}
	}
	isNew := o.writer == nil
	if name == "" || isNew && time.Now().Before(o.retry) {
		return
	}
	if isNew {
		o.sent = map[string]string{}
		o.writer, o.fault = open()
	}
	for _, p := range packets {
		if o.fault == nil && o.sent[p.key] != p.data && (isNew || !p.echo) {
			_, o.fault = io.WriteString(o.writer, p.data)
		}
		o.sent[p.key] = p.data
	}
	if o.fault != nil {
		o.close()
		o.retry = time.Now().Add(scanInterval)
	}
}

func (o *feedbackOutput) close() {
	if o.writer != nil {
		_ = o.writer.Close() // Feedback that is lost is sent again on the next connection.
		o.writer = nil
	}
}

// sendFeedback sends feedback until ctx is done. It has a goroutine of its own, because a device may make it wait.
func (h *Hub) sendFeedback(ctx context.Context) {
	var osc, midi feedbackOutput
	defer osc.close()
	defer midi.close()
	for {
		select {
		case <-h.feedbackNow:
		case <-ctx.Done():
			return
		}
		h.mu.Lock()
		status := h.status
		oscPackets := h.oscFeedback()
		midiPackets := h.midiFeedback()
		port := h.feedbackPort
		h.mu.Unlock()
		dial := func() (io.WriteCloser, error) { return dialOSC(ctx, status.OSCFeedback, status.OSCListening) }
		osc.send(strings.TrimSpace(status.OSCFeedback), dial, oscPackets)
		midi.send(port.ID, func() (io.WriteCloser, error) { return h.drivers.MIDI.OpenOutput(port) }, midiPackets)
		fault := ""
		if err := cmp.Or(osc.fault, midi.fault); err != nil {
			fault = fmt.Sprintf("Feedback cannot be sent: %v", err)
		}
		publish(h, &h.status.FeedbackFault, fault)
		time.Sleep(feedbackInterval)
	}
}

// dialOSC connects to a port on loopback, or to host:port. listening is where Weft itself receives OSC.
func dialOSC(ctx context.Context, setting, listening string) (io.WriteCloser, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "udp", oscAddress(setting))
	if err != nil {
		return nil, err
	}
	to := conn.RemoteAddr().(*net.UDPAddr)
	isHere := to.IP.IsLoopback() || to.IP.Equal(conn.LocalAddr().(*net.UDPAddr).IP)
	if isHere && strings.HasSuffix(listening, fmt.Sprint(":", to.Port)) {
		return nil, errors.Join(fmt.Errorf("%s is where Weft itself receives OSC", to), conn.Close())
	}
	return conn, nil
}

// syncFeedback lists the MIDI outputs, and finds the one that the settings name.
func (h *Hub) syncFeedback(s Settings) {
	var ports []Port
	if s.Browse || s.MIDIFeedback != "" {
		ports, _ = h.drivers.MIDI.Outputs() // Ports reports the same fault.
	}
	var names []string
	var chosen Port
	for _, port := range ports {
		names = append(names, port.Name)
		if port.Name == s.MIDIFeedback {
			chosen = port
		}
	}
	h.publishNames(&h.status.MIDIOutputs, names)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.feedbackPort = chosen
	wake(h.feedbackNow)
}

// oscFeedback returns all that an OSC controller is to show. The caller holds the lock.
func (h *Hub) oscFeedback() (packets []packet) {
	for _, m := range h.feedback.OSC {
		packets = append(packets, packet{key: m.Address, data: string(m.encode())})
	}
	return packets
}

// midiFeedback returns all that a MIDI controller is to show. The caller holds the lock.
func (h *Hub) midiFeedback() (packets []packet) {
	message := func(kind byte, channel, number, value int) string {
		return string([]byte{kind | byte(channel-1), byte(number), byte(value)})
	}
	for _, note := range h.feedback.Notes {
		data := message(noteOn, note.Channel, note.Key, note.Velocity)
		packets = append(packets, packet{key: data[:2], data: data})
	}
	// If a controller is used in several ways, it shows the lowest value.
	inOrder := func(a, b expr.Knob) int {
		return cmp.Or(a.Channel-b.Channel, a.Control-b.Control, cmp.Compare(h.knobs.level(a), h.knobs.level(b)))
	}
	used := slices.SortedFunc(maps.Keys(h.knobs.stored), inOrder)
	for _, knob := range slices.CompactFunc(used, func(a, b expr.Knob) bool { return a.Plain() == b.Plain() }) {
		level := h.knobs.level(knob)
		data := message(controlChange, knob.Channel, knob.Control, int(math.Round(level*maxCoarse)))
		if knob.Mode == expr.Fine {
			fine := int(math.Round(level * expr.MaxFine))
			data = message(controlChange, knob.Channel, knob.Control, fine>>7) +
				message(controlChange, knob.Channel, knob.Control+expr.FineControls, fine&maxCoarse)
		}
		_, heard := h.knobs.levels[knob]
		packets = append(packets, packet{key: data[:2], data: data, echo: heard && !knob.IsRelative()})
	}
	return packets
}
