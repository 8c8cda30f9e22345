// Package stream sends live pictures to other programs and to files, and receives them from other programs.
//
// Neither end ever makes its caller wait. A sender that is behind drops frames, and both ends connect again by
// themselves when the other program comes back.
package stream

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"
)

// Kind is a way of carrying pictures. It is the start of an address, before the colon.
type Kind string

// The kinds of address.
const (
	PipeWire  Kind = "pipewire"
	SRT       Kind = "srt"
	RTMP      Kind = "rtmp"
	RTMPS     Kind = "rtmps"
	Recording Kind = "record"
)

// retryDelay is how long each end waits before it connects again.
const retryDelay = 500 * time.Millisecond

// Address says where pictures go, or where they come from.
type Address struct {
	Kind Kind
	// Name is the name of a PipeWire node, the path of a recording, or the host and the port of a server.
	Name string
	url  string // It may hold a key or a passphrase, so it is never shown.
}

// Parse reads an address such as pipewire:Weft, srt://host:9000, rtmp://host/app/key or record:show.mp4.
func Parse(text string) (Address, error) {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(text), ":")
	a := Address{Kind: Kind(strings.ToLower(scheme)), Name: strings.TrimSpace(rest)}
	switch a.Kind {
	case PipeWire:
		if a.Name == "" {
			return a, errors.New("the address needs a name, as in pipewire:Weft")
		}
	case Recording:
		if !strings.EqualFold(filepath.Ext(a.Name), ".mp4") {
			return a, errors.New("the name of a recording must end in .mp4, as in record:show.mp4")
		}
	case SRT, RTMP, RTMPS:
		a.url = string(a.Kind) + ":" + a.Name
		parsed, err := url.Parse(a.url)
		switch {
		case a.Kind == SRT && (err != nil || parsed.Port() == ""):
			return Address{}, errors.New("the address needs a port, as in srt://127.0.0.1:9000")
		case err != nil || parsed.Host == "":
			return Address{}, fmt.Errorf("the address needs a host, as in %s://host/app/key", a.Kind)
		}
		a.Name = parsed.Host
	default:
		return Address{}, errors.New("an address starts with pipewire:, record:, srt://, rtmp:// or rtmps://")
	}
	return a, nil
}

// String returns the address without any part that may be secret.
func (a Address) String() string {
	if a.url != "" {
		return string(a.Kind) + "://" + a.Name
	}
	return string(a.Kind) + ":" + a.Name
}

// redact takes the secrets out of a message from ffmpeg.
func (a Address) redact(message string) string {
	if a.url == "" {
		return message
	}
	return strings.ReplaceAll(message, a.url, a.String())
}
