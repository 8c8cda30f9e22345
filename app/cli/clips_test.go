package cli

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestTruncatedClipIsReported(t *testing.T) {
	inWorkspace(t, "", "")
	const clip = "-f lavfi -i testsrc2=s=64x48:r=10:d=4 -g 10 -c:v mpeg4 whole.mkv"
	if stderr, err := exec.Command("ffmpeg", strings.Fields(clip)...).CombinedOutput(); err != nil {
		t.Fatal(err, string(stderr))
	}
	whole, err := os.ReadFile("whole.mkv")
	if err != nil {
		t.Fatal(err)
	}
	for name, contents := range map[string]string{
		"cut.mkv": string(whole[:len(whole)/2]),
		"a.dsl":   "search synth\nvideo(file: \"cut.mkv\").write(o0)",
	} {
		if err := os.WriteFile(name, []byte(contents), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const render = "render a.dsl --size 8x8 --fps 10 -o - --frames "
	for _, tt := range []struct {
		line, severity string
		succeeds       bool
	}{
		{"check a.dsl", "warning: video1 reads", true},
		{render + "0-9", "warning: video1 reads", true},
		{render + "0-39", "error: video1 cannot read", false},
	} {
		status, _, stderr := weft(tt.line)
		named := strings.Count(stderr, tt.severity) == 1 && strings.Contains(stderr, "cut.mkv: it is cut short")
		if !named || (status == exitOK) != tt.succeeds {
			t.Errorf("weft %s: status %d\n%s", tt.line, status, stderr)
		}
	}
}
