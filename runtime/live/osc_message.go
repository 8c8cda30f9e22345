package live

import (
	"bytes"
	"encoding/binary"
	"math"
	"strings"
)

const (
	maxAddressLength = 1024
	bundleHeader     = "#bundle\x00"
)

// Message is an OSC message.
type Message struct {
	Address string
	Numbers []float64 // its arguments that are finite numbers or switches
	Texts   []string  // its arguments that are strings
}

// parseOSC finds the messages in a packet. A bundle takes effect at once, whatever its time tag says. Anything that is
// malformed is skipped.
func parseOSC(packet []byte, found func(Message)) {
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
	m := Message{Address: address}
	complete := m.readArguments(strings.TrimPrefix(tags, ","), rest)
	if strings.HasPrefix(address, "/") && len(address) <= maxAddressLength && (complete || len(m.Numbers) > 0) {
		found(m)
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

// readArguments reads arguments up to the first that is cut short, is not a number or has an unknown type. It reports
// whether it has read them all.
func (m *Message) readArguments(tags string, data []byte) bool {
	for _, tag := range tags {
		var n float64
		size := 0
		switch {
		case tag == 'f' && len(data) >= 4:
			n, size = float64(math.Float32frombits(binary.BigEndian.Uint32(data))), 4
		case tag == 'i' && len(data) >= 4:
			n, size = float64(int32(binary.BigEndian.Uint32(data))), 4
		case tag == 'd' && len(data) >= 8:
			n, size = math.Float64frombits(binary.BigEndian.Uint64(data)), 8
		case tag == 'h' && len(data) >= 8:
			n, size = float64(int64(binary.BigEndian.Uint64(data))), 8
		case tag == 'T' || tag == 'I':
			n = 1
		case tag == 'F':
		case tag == 's' || tag == 'S':
			var text string
			text, data = oscString(data)
			m.Texts = append(m.Texts, strings.ToValidUTF8(text, "\uFFFD"))
			continue
		default:
			return false
		}
		if math.IsNaN(n) {
			return false
		}
		m.Numbers = append(m.Numbers, min(max(n, -math.MaxFloat32), math.MaxFloat32))
		data = data[size:]
	}
	return true
}

// encode returns the message as a packet, with its numbers as floats.
func (m Message) encode() []byte {
	appendString := func(packet []byte, s string) []byte {
		return append(append(packet, s...), make([]byte, 4-len(s)%4)...)
	}
	packet := appendString(nil, m.Address)
	packet = appendString(packet, ","+strings.Repeat("f", len(m.Numbers))+strings.Repeat("s", len(m.Texts)))
	for _, n := range m.Numbers {
		packet = binary.BigEndian.AppendUint32(packet, math.Float32bits(float32(n)))
	}
	for _, text := range m.Texts {
		packet = appendString(packet, text)
	}
	return packet
}
