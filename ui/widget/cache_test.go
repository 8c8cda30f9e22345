package widget

import (
	"strconv"
	"testing"

	"gioui.org/layout"
	"gioui.org/op"

	"github.com/weft/weft/ui/theme"
)

func TestLabelsThatNoLongerShowAreForgotten(t *testing.T) {
	c := NewContext()
	for frame := range 10 * agingFrames {
		c.Begin(layout.Context{Ops: new(op.Ops)})
		c.TextWidth(strconv.Itoa(frame), theme.Body)
	}
	if kept := len(c.text.labels.young) + len(c.text.labels.old); kept > 2*agingFrames {
		t.Errorf("%d labels are kept", kept)
	}
}
