package live_test

import (
	"encoding/binary"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/live/livetest"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
)

func TestAClipIsHeardWhileItsSoundIsOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "clip.avi")
	err := exec.Command("ffmpeg", "-f", "lavfi", "-i", "color=s=2x2:d=1", "-f", "lavfi", "-i", "aevalsrc=0.5:d=1",
		"-c:v", "rawvideo", "-c:a", "pcm_s16le", path).Run()
	if err != nil {
		t.Fatal(err)
	}
	source, err := media.Probe(media.Request{Path: path, Accept: effects.VideoMedia})
	if err != nil {
		t.Fatal(err)
	}
	feed := &plan.Feed{Source: source, Node: "clip", Controls: map[string]plan.SlotID{effects.ClipSound: 1}}
	p := &plan.Plan{
		Nodes:    []plan.Node{{Path: "clip"}},
		Slots:    []plan.Slot{{}, {Kind: plan.ParamSlot, Value: effects.Bool(true)}},
		Textures: []plan.Texture{{Feed: feed}},
	}
	r := newRig(t, graph.Document{}, nil)
	r.SetCard("speakers")
	r.FollowPlan(p, nil)
	livetest.Await(t, "the speakers", func() bool { return r.Devices.Hear(nil) })
	r.Frame(plan.Clock{Frame: 30, FPS: 60}, true)
	pcm := make([]byte, 4)
	if !r.Devices.Hear(pcm) || binary.LittleEndian.Uint16(pcm) != 1<<14 {
		t.Errorf("the speakers play %v", pcm)
	}
	r.FollowPlan(p, []plan.Change{{Slot: 1, Value: effects.Bool(false)}})
	livetest.Await(t, "silence", func() bool { return !r.Audible() })
}
