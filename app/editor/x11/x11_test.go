//go:build linux

package x11

import (
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/screensaver"
	"github.com/weft/weft/app/editor/x11/x11test"
)

func TestEnableTouchesNothingThatConnectionsShare(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	conn, err := Connect(x11test.Start(t, "-screen", "0", "16x16x24"))
	must(err)
	defer conn.Close()

	before := len(xgb.NewEventFuncs) + len(xgb.NewErrorFuncs)
	for _, extension := range []string{RandR, ScreenSaver} {
		must(Enable(conn, extension))
	}
	must(screensaver.SuspendChecked(conn, 1).Check())
	if added := len(xgb.NewEventFuncs) + len(xgb.NewErrorFuncs) - before; added != 0 {
		t.Errorf("%d entries were added to the shared maps", added)
	}
	if Enable(conn, "NO-SUCH-EXTENSION") == nil {
		t.Error("an extension that the server lacks was enabled")
	}
}
