// Package livetest has devices for tests, which a test plugs in and pulls out.
package livetest

import (
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/weft/weft/runtime/live"
)

// Devices is a computer's MIDI and audio devices. It starts with none.
type Devices struct {
	mu      sync.Mutex
	midi    map[string]*io.PipeWriter // nil until opened
	written map[string][]byte         // what each MIDI device has been sent
	card    string
	streams map[bool]*stream // true for the input, and false for the output
}

// New returns a computer with nothing plugged in.
func New() *Devices {
	return &Devices{
		midi: map[string]*io.PipeWriter{}, written: map[string][]byte{}, streams: map[bool]*stream{},
	}
}

// Drivers returns the drivers for a hub or a player.
func (d *Devices) Drivers() live.Drivers { return live.Drivers{MIDI: d, Audio: d} }

// Await waits until something holds, and fails the test if it never does.
func Await(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

func locked[T any](d *Devices, get func() T) T {
	d.mu.Lock()
	defer d.mu.Unlock()
	return get()
}

// Plug adds a MIDI device.
func (d *Devices) Plug(name string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.midi[name] = nil
}

// Pull removes a MIDI device.
func (d *Devices) Pull(name string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if pipe := d.midi[name]; pipe != nil {
		pipe.CloseWithError(errors.New("no such device"))
	}
	delete(d.midi, name)
}

// Send waits until a MIDI device is open, and returns once the bytes have been acted on.
func (d *Devices) Send(tb testing.TB, name string, data ...byte) {
	tb.Helper()
	Await(tb, name+" to be read", func() bool {
		pipe := locked(d, func() *io.PipeWriter { return d.midi[name] })
		if pipe == nil {
			return false
		}
		_, err := pipe.Write(data)
		_, _ = pipe.Write(nil) // this returns only at the next read, after the bytes have been acted on
		return err == nil
	})
}

// Ports implements live.MIDIDriver.
func (d *Devices) Ports() (ports []live.Port, _ error) {
	for _, name := range locked(d, func() []string { return slices.Sorted(maps.Keys(d.midi)) }) {
		ports = append(ports, live.Port{ID: name, Name: name})
	}
	return ports, nil
}

// Open implements live.MIDIDriver.
func (d *Devices) Open(p live.Port) (io.ReadCloser, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, ok := d.midi[p.ID]; !ok {
		return nil, os.ErrNotExist
	}
	r, w := io.Pipe()
	d.midi[p.ID] = w
	return r, nil
}

// Outputs implements live.MIDIDriver. Every device has an output.
func (d *Devices) Outputs() ([]live.Port, error) { return d.Ports() }

// OpenOutput implements live.MIDIDriver.
func (d *Devices) OpenOutput(p live.Port) (io.WriteCloser, error) { return midiOutput{d, p.ID}, nil }

// Written returns all that a MIDI device has been sent.
func (d *Devices) Written(name string) []byte {
	return locked(d, func() []byte { return slices.Clone(d.written[name]) })
}

type midiOutput struct {
	devices *Devices
	name    string
}

func (o midiOutput) Write(p []byte) (int, error) {
	o.devices.mu.Lock()
	defer o.devices.mu.Unlock()
	o.devices.written[o.name] = append(o.devices.written[o.name], p...)
	return len(p), nil
}

func (midiOutput) Close() error { return nil }

type stream struct {
	devices *Devices
	records bool
	data    func([]byte)
}

func (s *stream) Running() bool {
	return locked(s.devices, func() bool { return s.devices.streams[s.records] == s })
}

func (s *stream) Close() {
	s.devices.mu.Lock()
	defer s.devices.mu.Unlock()
	delete(s.devices.streams, s.records)
}

// SetCard plugs in the one sound card, which has an input and an output; "" pulls it out.
func (d *Devices) SetCard(name string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.card = name
	clear(d.streams)
}

// Inputs implements live.AudioDriver.
func (d *Devices) Inputs() ([]string, error) {
	if card := locked(d, func() string { return d.card }); card != "" {
		return []string{card}, nil
	}
	return nil, nil
}

// Record implements live.AudioDriver.
func (d *Devices) Record(name string, receive func([]byte)) (live.Stream, error) {
	return d.open(name, &stream{d, true, receive})
}

// Play implements live.AudioDriver.
func (d *Devices) Play(fill func([]byte)) (live.Stream, error) {
	return d.open("", &stream{d, false, fill})
}

func (d *Devices) open(name string, s *stream) (live.Stream, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.card == "" || name != "" && name != d.card {
		return nil, errors.New("no such device")
	}
	d.streams[s.records] = s
	return s, nil
}

// Speak gives sound to the input, and reports whether that is open.
func (d *Devices) Speak(pcm []byte) bool { return d.exchange(true, pcm) }

// Hear fills pcm from the output, and reports whether that is open.
func (d *Devices) Hear(pcm []byte) bool { return d.exchange(false, pcm) }

func (d *Devices) exchange(records bool, pcm []byte) bool {
	s := locked(d, func() *stream { return d.streams[records] })
	if s != nil {
		s.data(pcm)
	}
	return s != nil
}

// Tone returns a sine, as an audio driver has it.
func Tone(hertz, amplitude, seconds float64) (pcm []byte) {
	for i := range int(seconds * live.SampleRate) {
		v := uint16(int16(amplitude * math.MaxInt16 * math.Sin(2*math.Pi*hertz*float64(i)/live.SampleRate)))
		pcm = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(pcm, v), v)
	}
	return pcm
}

// WriteWAV writes sounds to a file, one after another.
func WriteWAV(tb testing.TB, path string, sounds ...[]byte) {
	tb.Helper()
	pcm := slices.Concat(sounds...)
	words := func(values ...uint32) []byte {
		data, _ := binary.Append(nil, binary.LittleEndian, values)
		return data
	}
	format := words(16, 1|2<<16, live.SampleRate, 4*live.SampleRate, 4|16<<16)
	wav := slices.Concat([]byte("RIFF"), words(uint32(36+len(pcm))), []byte("WAVEfmt "), format,
		[]byte("data"), words(uint32(len(pcm))), pcm)
	if err := os.WriteFile(path, wav, 0o600); err != nil {
		tb.Fatal(err)
	}
}
