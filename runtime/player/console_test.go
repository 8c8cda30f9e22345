package player

import (
	"strconv"
	"testing"
)

func TestConsoleKeepsTheLastLinesAndNeverChangesThoseRead(t *testing.T) {
	var c console
	c.print("a", "first")
	early := c.read()
	for i := range 3 * maxPrinted {
		c.print("b", strconv.Itoa(i))
	}
	late := c.read()
	want := Printed{3*maxPrinted + 1, "b", strconv.Itoa(3*maxPrinted - 1)}
	if len(late) != maxPrinted || late[maxPrinted-1] != want {
		t.Errorf("it holds %d lines, the last %+v", len(late), late[len(late)-1])
	}
	if len(early) != 1 || early[0].Text != "first" {
		t.Errorf("what was read before is now %+v", early)
	}
}
