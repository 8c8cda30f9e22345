// Package tree holds a definition as a tree of plain values, whether it was written in JavaScript or in JSON. The
// tree keeps the order of the fields and their positions in the source.
package tree

import (
	"fmt"
	"strconv"

	"github.com/weft/weft/internal/diag"
)

// Limits on one tree, far above what real definitions use.
const (
	MaxDepth = 64
	MaxNodes = 200_000
)

// Kind says which fields of a Node hold its value.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
	Function
	Other // something that no field accepts; Text says what
)

var kindNames = [...]string{
	Null:     "null",
	Bool:     "true or false",
	Number:   "a number",
	String:   "a string",
	Array:    "an array",
	Object:   "an object",
	Function: "a function",
	Other:    "something else",
}

func (k Kind) String() string { return kindNames[k] }

// Node is one value.
type Node struct {
	Kind     Kind
	Key      string    // its name in the object that holds it
	Span     diag.Span // where its key is written, or else the value, or else the nearest thing around it
	Num      float64   // a finite number, or 0 or 1 for a Bool
	Text     string
	Children []*Node // an array's items or an object's fields, in order; no key occurs twice
}

// Get returns the field of an object with that key, or nil.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Object {
		return nil
	}
	for _, child := range n.Children {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// Describe names the value for a message.
func (n *Node) Describe() string {
	switch n.Kind {
	case Bool:
		return strconv.FormatBool(n.Num != 0)
	case Number:
		return strconv.FormatFloat(n.Num, 'g', -1, 64)
	case String:
		return fmt.Sprintf("%.60q", n.Text)
	case Array:
		return fmt.Sprintf("an array of %d", len(n.Children))
	case Other:
		return n.Text
	}
	return n.Kind.String()
}

// Budget keeps a tree that is being built within the limits. Its zero value is ready to use.
type Budget struct{ nodes int }

// Spend accounts for one node at that depth, and returns a diag.List once a limit is passed.
func (b *Budget) Spend(at diag.Span, depth int) error {
	b.nodes++
	switch {
	case depth > MaxDepth:
		return diag.List{diag.Errorf(at, "limit", "values are nested deeper than the limit of %d", MaxDepth)}
	case b.nodes > MaxNodes:
		return diag.List{diag.Errorf(at, "limit", "there are more values than the limit of %d", MaxNodes)}
	}
	return nil
}
