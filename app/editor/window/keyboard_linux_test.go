package window

import (
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"gioui.org/app"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/system"
	"gioui.org/op"

	"github.com/weft/weft/app/editor/x11/x11test"
)

// reportKeys opens a window that sends "" when it is ready, then each text that is typed,
// and "Ctrl+S" for that shortcut.
func reportKeys(t *testing.T) <-chan string {
	reports := make(chan string, 16)
	closed := make(chan struct{})
	var ready sync.Once
	w := new(Window)
	w.Start(app.Title("keys"), app.CustomRenderer(true))
	go func() {
		defer close(closed)
		defer w.Stop()
		for {
			switch e := w.Event().(type) {
			case app.DestroyEvent:
				return
			case app.FrameEvent:
				gtx := app.NewContext(new(op.Ops), e)
				event.Op(gtx.Ops, w)
				gtx.Execute(key.FocusCmd{Tag: w})
				for {
					e, ok := gtx.Event(key.FocusFilter{Target: w}, key.Filter{Name: "S", Required: key.ModCtrl})
					if !ok {
						break
					}
					if text, ok := e.(key.EditEvent); ok {
						reports <- text.Text
					} else if press, ok := e.(key.Event); ok && press.State == key.Press {
						reports <- "Ctrl+S"
					}
				}
				e.Frame(gtx.Ops)
				if gtx.Focused(w) {
					ready.Do(func() { reports <- "" })
				}
			}
		}
	}()
	t.Cleanup(func() {
		w.Perform(system.ActionClose)
		w.Wake()
		<-closed
	})
	return reports
}

func TestDeadKeysAndLayoutsThatAreNotLatin(t *testing.T) {
	run := func(command string) {
		words := strings.Fields(command)
		if output, err := exec.Command(words[0], words[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", command, err, output)
		}
	}
	t.Setenv("DISPLAY", x11test.Start(t, "-screen", "0", "320x200x24"))
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	t.Setenv("LC_ALL", "C.UTF-8")
	reports := reportKeys(t)
	<-reports // The first frame has been drawn.
	run("xdotool mousemove 10 10")
	// xdotool takes a number as the code of a key. 21 is left of Backspace, 26 is E, 38 is A, 39 is S and 47 follows L.
	for _, tt := range []struct{ layout, keys, want string }{
		{"de", "21 26", "é"},
		{"de", "shift+21 shift+38", "À"},
		{"gr", "47 38", "ά"},
		{"ru", "39", "ы"},
		{"ru", "ctrl+39", "Ctrl+S"},
		{"gr,us", "ctrl+39", "Ctrl+S"},
	} {
		run("setxkbmap -layout " + tt.layout)
		run("xdotool key " + tt.keys)
		select {
		case got := <-reports:
			if got != tt.want {
				t.Errorf("the keys %s of the layout %s give %q, want %q", tt.keys, tt.layout, got, tt.want)
			}
		case <-time.After(20 * time.Second):
			t.Fatalf("the keys %s of the layout %s give nothing, want %q", tt.keys, tt.layout, tt.want)
		}
	}
}
