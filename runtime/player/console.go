package player

import (
	"sync"

	"github.com/weft/weft/graph"
)

// maxPrinted is how many of the last lines Status.Printed holds.
const maxPrinted = 500

// Printed is a line that a node's script has printed.
type Printed struct {
	Serial int // counts the player's lines from 1
	Node   graph.NodeID
	Text   string
}

// console keeps what scripts print. It only appends, so a slice that it has handed out never changes.
type console struct {
	mu    sync.Mutex
	count int
	lines []Printed
}

func (c *console) print(node graph.NodeID, text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.count++
	c.lines = append(c.lines[max(len(c.lines)+1-maxPrinted, 0):], Printed{c.count, node, text})
}

func (c *console) read() []Printed {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lines[:len(c.lines):len(c.lines)]
}
