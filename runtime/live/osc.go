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

	"github.com/weft/weft/graph"
)

// DefaultOSCAddress is where OSC is received unless the settings say otherwise.
const DefaultOSCAddress = "127.0.0.1:9000"

const (
	// maxAddresses bounds the values kept for addresses that nothing uses yet, and maxAddress their length.
	maxAddresses = 1024
	maxAddress   = 1024
	bundleHeader = "#bundle\x00"
)

// oscAddress returns where to listen: on loopback, unless a host is named.
func oscAddress(setting string) string {
	address := cmp.Or(strings.TrimSpace(setting), DefaultOSCAddress)
	if port := strings.TrimPrefix(address, ":"); !strings.Contains(port, ":") {
		return "127.0.0.1:" + port
	}
	return address
}

func (h *Hub) keepOSC(s Settings) {
	address := oscAddress(s.OSCAddress)
	if h.server != nil && (!s.OSC || address != h.serving) {
		_ = h.server.Close() // it was only read
		h.server = nil
		publish(h, &h.status.OSCListening, "")
	}
	fault := ""
	if s.OSC && h.server == nil {
		if conn, err := net.ListenPacket("udp", address); err != nil {
			fault = fmt.Sprintf("OSC cannot be received on %s: %v", address, cmp.Or(errors.Unwrap(err), err))
		} else {
			h.server, h.serving = conn, address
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
		h.update(func() (news bool) {
			parseOSC(packet[:n], func(address string, v float64) {
				used := h.learn(graph.Driver{Source: graph.OSC, Address: address}, 0) || h.needs.addresses[address]
				if _, known := h.osc[address]; used || known || len(h.osc) < maxAddresses {
					h.osc[address] = min(max(v, 0), 1)
				}
				news = news || used
			})
			return news
		})
	}
}

// parseOSC finds the first number of each message in a packet. A bundle counts at once, whatever its
// time, and what is malformed is passed over.
func parseOSC(packet []byte, found func(address string, v float64)) {
	if bytes.HasPrefix(packet, []byte(bundleHeader)) {
		for rest := packet[min(len(bundleHeader)+8, len(packet)):]; len(rest) >= 4; {
			size := binary.BigEndian.Uint32(rest)
			if rest = rest[4:]; int64(size) > int64(len(rest)) {
				return
			}
			parseOSC(rest[:size], found)
			rest = rest[size:]
		}
		return
	}
	address, rest := oscString(packet)
	tags, rest := oscString(rest)
	if v := firstNumber(tags, rest); strings.HasPrefix(address, "/") && len(address) <= maxAddress && !math.IsNaN(v) {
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

// firstNumber returns NaN if there is none before the first argument of an unknown type.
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
