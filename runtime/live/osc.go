package live

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net"
	"strings"

	"github.com/weft/weft/graph/expr"
)

// DefaultOSCAddress is where OSC is received unless the settings say otherwise.
const DefaultOSCAddress = "127.0.0.1:9000"

const (
	// maxAddresses is how many addresses that nothing uses yet may have their values kept.
	maxAddresses     = 1024
	maxAddressLength = 1024
	bundleHeader     = "#bundle\x00"
)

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
			parseOSC(packet[:n], func(address string, v float64) {
				used := h.learn(expr.Address(address), 0) || h.needs.addresses[address]
				_, known := h.oscValues[address]
				if used || known || len(h.oscValues) < maxAddresses {
					h.oscValues[address] = min(max(v, 0), 1)
				}
				changed = changed || used
			})
			return changed
		})
	}
}

// parseOSC finds the first number of each message in a packet. A bundle takes effect at once, whatever its
// time tag says. Anything that is malformed is skipped.
func parseOSC(packet []byte, found func(address string, v float64)) {
	if bytes.HasPrefix(packet, []byte(bundleHeader)) {
		for rest := packet[min(len(bundleHeader)+8, len(packet)):]; len(rest) >= 4; {
			size := binary.BigEndian.Uint32(rest)
			rest = rest[4:]
			if int64(size) > int64(len(rest)) {
				return
			}
			parseOSC(rest[:size], found)
			rest = rest[size:]
		}
		return
	}
	address, rest := oscString(packet)
	tags, rest := oscString(rest)
	v := firstNumber(tags, rest)
	if strings.HasPrefix(address, "/") && len(address) <= maxAddressLength && !math.IsNaN(v) {
		found(address, v)
	}
}

// oscString takes a string, which is padded to four bytes, off the front of data.
func oscString(data []byte) (s string, rest []byte) {
	end := bytes.IndexByte(data, 0)
	if end < 0 {
		return "", nil
	}
	return string(data[:end]), data[min(end/4*4+4, len(data)):]
}

// firstNumber returns a message's first numeric argument. It returns NaN if there is none, or if an argument
// of an unknown type comes before it.
func firstNumber(tags string, data []byte) float64 {
	for _, tag := range strings.TrimPrefix(tags, ",") {
		switch {
		case tag == 'f' && len(data) >= 4:
			return float64(math.Float32frombits(binary.BigEndian.Uint32(data)))
		case tag == 'i' && len(data) >= 4:
			return float64(int32(binary.BigEndian.Uint32(data)))
		case tag == 'd' && len(data) >= 8:
			return math.Float64frombits(binary.BigEndian.Uint64(data))
		case tag == 'h' && len(data) >= 8:
			return float64(int64(binary.BigEndian.Uint64(data)))
		case tag == 'T':
			return 1
		case tag == 'F':
			return 0
		case tag == 's' || tag == 'S':
			_, data = oscString(data)
		default:
			return math.NaN()
		}
	}
	return math.NaN()
}
