package live

import "testing"

func TestDevicesWithOneNameAreOpenedAgainWhenOneGoes(t *testing.T) {
	var r rtMIDI
	before := r.identify([]string{"Keys", "Keys", "Pads"})
	after := r.identify([]string{"Keys", "Pads"})
	if before[0].ID == before[1].ID || after[0].ID == before[0].ID || after[0].ID == before[1].ID {
		t.Errorf("the ports were %q and are %q, so the one that went may be taken for the other", before, after)
	}
	if after[1].ID != before[2].ID {
		t.Errorf("a device that stayed was %q and is %q", before[2], after[1])
	}
}
