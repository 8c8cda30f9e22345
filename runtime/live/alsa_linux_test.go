package live_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/live/livetest"
)

// withSequencer is set in a test process that has testdata/sequencer.c in place of the kernel's sequencer.
const withSequencer = "WEFT_TEST_SEQUENCER"

func TestMIDIThroughALSA(t *testing.T) {
	if os.Getenv(withSequencer) != "" {
		plugAndPlay(t)
		return
	}
	t.Parallel()
	dir := t.TempDir()
	library := filepath.Join(dir, "sequencer.so")
	compile := exec.Command("cc", "-shared", "-fPIC", "-o", library, "testdata/sequencer.c")
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.Command(self, "-test.run=^"+t.Name()+"$")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), withSequencer+"=1", "LD_PRELOAD="+library)
	cmd.Stderr = &stderr
	if out, err := cmd.Output(); err != nil || stderr.Len() > 0 {
		t.Errorf("%v\n%s\nstandard error: %s", err, out, &stderr)
	}
}

// The types of event in <sound/asequencer.h>.
const (
	noteOnEvent   = 6
	portExitEvent = 64
)

// sequencer plays the part of the kernel, through the files that testdata/sequencer.c describes.
type sequencer struct{ t *testing.T }

func (s sequencer) setPorts(ports ...string) {
	if err := os.WriteFile("next", []byte(strings.Join(ports, "\n")), 0o600); err != nil {
		s.t.Fatal(err)
	}
	if err := os.Rename("next", "ports"); err != nil {
		s.t.Fatal(err)
	}
}

// connection waits until a port has a connection, and returns its file descriptor.
func (s sequencer) connection(address string) (descriptor int) {
	livetest.Await(s.t, "a connection to "+address, func() bool {
		target, _ := os.Readlink(address)
		descriptor, _ = strconv.Atoi(target)
		return descriptor != 0
	})
	return descriptor
}

// send gives an event to the subscriber of a port.
func (s sequencer) send(address string, kind byte, data ...byte) {
	subscriber := s.connection(address)
	event := [28]byte{kind}
	copy(event[16:], data)
	if _, err := syscall.Write(subscriber, event[:]); err != nil {
		s.t.Fatal(err)
	}
}

// disconnect ends the subscription to the first port of a client, and announces that the port has gone.
func (s sequencer) disconnect(client byte) {
	if err := os.Remove(strconv.Itoa(int(client)) + ":0"); err != nil {
		s.t.Fatal(err)
	}
	s.send("0:1", portExitEvent, client, 0)
}

func plugAndPlay(t *testing.T) {
	r := rig{Hub: live.NewHub(live.System(), func() {}), t: t}
	defer r.Close()
	kernel := sequencer{t}
	node := &graph.Node{Drivers: map[graph.Target]expr.Expr{graph.Whole("x"): expr.Mapping{Modulator: expr.Notes{}}}}
	r.Follow(&graph.Document{Nodes: map[graph.NodeID]*graph.Node{"a": node}})
	awaitKeys := func(what string, want ...int) {
		livetest.Await(t, what, func() bool { return slices.Equal(slices.Sorted(slices.Values(r.down())), want) })
	}
	awaitNames := func(want ...string) {
		r.await(strings.Join(want, ", "), func(s live.Status) bool {
			return slices.Equal(s.MIDI, want) && s.MIDIFault == ""
		})
	}

	fault := r.await("a fault", func(s live.Status) bool { return s.MIDIFault != "" }).MIDIFault
	if !strings.Contains(fault, "/dev/snd/seq") || !strings.Contains(fault, "modprobe snd-seq") {
		t.Errorf("with no sequencer, the fault is %q", fault)
	}

	const (
		firstKeys  = "20 0 Keys:Keys MIDI 1"
		secondKeys = "24 0 Keys:Keys MIDI 1"
		pads       = "28 0 Pads:Pads DAW\n28 1 Pads:Pads MIDI"
		program    = "100 0 Sequencer:out\n101 0 Weft:Weft"
	)
	kernel.setPorts(firstKeys, secondKeys, pads, program)
	awaitNames("Keys MIDI 1", "Keys MIDI 1 #2", "Pads DAW", "Pads MIDI", "Sequencer: out")
	for i, address := range []string{"20:0", "24:0", "28:1", "100:0"} {
		kernel.send(address, noteOnEvent, 0, byte(60+i), 100)
	}
	awaitKeys("two identical devices, a second port and a program", 60, 61, 62, 63)

	kernel.setPorts(secondKeys, pads, program)
	kernel.disconnect(20)
	awaitNames("Keys MIDI 1", "Pads DAW", "Pads MIDI", "Sequencer: out")
	awaitKeys("the notes of the devices that stayed", 61, 62, 63)

	kernel.disconnect(24) // it is back before the next scan, so it never leaves the list
	kernel.send("24:0", noteOnEvent, 0, 70, 100)
	awaitKeys("a device that was plugged in again", 62, 63, 70)

	r.SetFeedback(live.Feedback{Notes: []expr.Note{{Channel: 3, Key: 36, Velocity: 127}}})
	r.Set(live.Settings{MIDIFeedback: "Pads MIDI"})
	var event [28]byte
	livetest.Await(t, "feedback", func() bool {
		n, _ := syscall.Read(kernel.connection(">28:1"), event[:])
		return n > 0
	})
	if event[0] != noteOnEvent || !bytes.Equal(event[16:19], []byte{2, 36, 127}) {
		t.Errorf("the feedback is the event %v", event)
	}
}
