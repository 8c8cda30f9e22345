package live

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestRawMIDIListsInputsAndStopsReadingWhenClosed(t *testing.T) {
	t.Chdir(t.TempDir())
	const device = "dev/snd/midiC1D0"
	err := errors.Join(os.MkdirAll(filepath.Dir(device), 0o700), os.MkdirAll("proc/asound/card1", 0o700), syscall.Mkfifo(device, 0o600),
		os.WriteFile("proc/asound/card1/midi0", []byte("Desk\n\nOutput 0\nInput 0\n"), 0o600),
		os.WriteFile("dev/snd/midiC1D1", nil, 0o600), os.WriteFile("proc/asound/card1/midi1", []byte("Lights\n\nOutput 0\n"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	driver := rawMIDI{root: "."}
	ports, err := driver.Ports()
	if err != nil || len(ports) != 1 || ports[0].Name != "Desk" {
		t.Fatal(ports, err)
	}
	far, err := os.OpenFile(device, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer far.Close()
	wire, err := driver.Open(ports[0])
	if err != nil {
		t.Fatal(err)
	}
	results := make(chan error)
	go func() {
		for range 2 {
			_, err := wire.Read(make([]byte, 1))
			results <- err
		}
	}()
	_, _ = far.Write([]byte{clockTick})
	if err := errors.Join(<-results, wire.Close()); err != nil || !errors.Is(<-results, os.ErrClosed) {
		t.Errorf("reading did not go on until it was closed: %v", err)
	}
}
