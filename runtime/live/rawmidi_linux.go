package live

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

func systemMIDI() MIDIDriver { return rawMIDI{root: "/"} }

// rawMIDI is ALSA's raw MIDI devices, which are files.
type rawMIDI struct{ root string }

func (r rawMIDI) Ports() ([]Port, error) {
	paths, err := filepath.Glob(filepath.Join(r.root, "dev/snd/midiC*D*"))
	var ports []Port
	for _, path := range paths {
		card, device, _ := strings.Cut(strings.TrimPrefix(filepath.Base(path), "midiC"), "D")
		about, _ := os.ReadFile(filepath.Join(r.root, "proc/asound/card"+card, "midi"+device)) // a container may hide it
		name, rest, _ := strings.Cut(string(about), "\n")
		if name == "" || strings.Contains(rest, "Input") {
			ports = append(ports, Port{ID: path, Name: cmp.Or(name, filepath.Base(path))})
		}
	}
	return ports, err
}

// Open does not block, or it would wait for as long as another program has the device.
func (rawMIDI) Open(p Port) (io.ReadCloser, error) {
	return os.OpenFile(p.ID, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
