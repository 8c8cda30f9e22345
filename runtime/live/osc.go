package live

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net"
	"strings"
	"time"

	"github.com/weft/weft/graph/expr"
)

// DefaultOSCAddress is where OSC is received unless the settings say otherwise.
const DefaultOSCAddress = "127.0.0.1:9000"

// OwnAddresses is how the OSC addresses begin that Weft itself gives a meaning.
const OwnAddresses = "/weft/"

// maxAddresses is how many addresses that nothing uses yet may have their values kept.
const maxAddresses = 1024

// oscAddress returns where to listen: on loopback, unless a host is named.
func oscAddress(setting string) string {
	address := cmp.Or(strings.TrimSpace(setting), DefaultOSCAddress)
	if port := strings.TrimPrefix(address, ":"); !strings.Contains(port, ":") {
		return "127.0.0.1:" + port
	}
	return address
}

// syncOSC starts, moves or stops the OSC server, as the settings say.
func (h *Hub) syncOSC(s Settings) {
	address := oscAddress(s.OSCAddress)
	if h.oscServer != nil && (!s.OSC || address != h.oscAddress) {
		_ = h.oscServer.Close() // it was only read
		h.oscServer = nil
		publish(h, &h.status.OSCListening, "")
	}
	fault := ""
	if s.OSC && h.oscServer == nil {
		if conn, err := net.ListenPacket("udp", address); err != nil {
			fault = fmt.Sprintf("OSC cannot be received on %s: %v", address, cmp.Or(errors.Unwrap(err), err))
		} else {
			h.oscServer = conn
			h.oscAddress = address
			h.workers.Go(func() { h.readOSC(conn) })
			publish(h, &h.status.OSCListening, conn.LocalAddr().String())
		}
	}
	publish(h, &h.status.OSCFault, fault)
}

func (h *Hub) readOSC(conn net.PacketConn) {
	packet := make([]byte, math.MaxUint16)
	for {
		n, _, err := conn.ReadFrom(packet)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		h.update(func() (changed bool) {
			parseOSC(packet[:n], func(m Message) { changed = h.receiveOSC(m) || changed })
			return changed
		})
	}
}

// receiveOSC acts on a message, and reports whether anything uses it. The caller holds the lock.
func (h *Hub) receiveOSC(m Message) bool {
	own := strings.HasPrefix(m.Address, OwnAddresses)
	if own {
		h.emit(Event{Message: m, At: time.Now()})
	}
	if len(m.Numbers) == 0 {
		return own
	}
	used := !own && h.learn(expr.Address(m.Address), 0) || h.readsOSC(m.Address)
	_, known := h.oscValues[m.Address]
	if used || known || len(h.oscValues) < maxAddresses {
		h.oscValues[m.Address] = min(max(m.Numbers[0], 0), 1)
	}
	return used || own
}
