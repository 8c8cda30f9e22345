package author

import (
	"bytes"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

// This file edits and writes the tree of a packed definition.

func children(object *tree.Node, key string) []*tree.Node {
	if n := object.Get(key); n != nil {
		return n.Children
	}
	return nil
}

// set gives an object a field of that kind with the zero value, and returns it.
func set(object *tree.Node, key string, kind tree.Kind) *tree.Node {
	n := object.Get(key)
	if n == nil {
		n = new(tree.Node)
		object.Children = append(object.Children, n)
	}
	*n = tree.Node{Kind: kind, Key: key}
	return n
}

func setText(object *tree.Node, key, text string) { set(object, key, tree.String).Text = text }

func clone(n *tree.Node) *tree.Node {
	c := *n
	c.Children = make([]*tree.Node, len(n.Children))
	for i, child := range n.Children {
		c.Children[i] = clone(child)
	}
	return &c
}

// writeJSON writes a tree as JSON. It keeps the order of fields, because that is the order of the parameters.
// A value that JSON cannot hold is written as null.
func writeJSON(b *bytes.Buffer, n *tree.Node) {
	switch n.Kind {
	case tree.Bool, tree.Number:
		b.WriteString(n.Describe())
	case tree.String:
		b.WriteString(quote(n.Text, '"'))
	case tree.Array, tree.Object:
		brackets := "[]"
		if n.Kind == tree.Object {
			brackets = "{}"
		}
		b.WriteByte(brackets[0])
		for i, child := range n.Children {
			if i > 0 {
				b.WriteByte(',')
			}
			if n.Kind == tree.Object {
				b.WriteString(quote(child.Key, '"') + ":")
			}
			writeJSON(b, child)
		}
		b.WriteByte(brackets[1])
	default:
		b.WriteString("null")
	}
}

// put gives an object a field. It does nothing if the value is nil.
func put(object *tree.Node, key string, value *tree.Node) {
	if value != nil {
		field := set(object, key, value.Kind)
		*field = *value
		field.Key = key
	}
}

func remove(object *tree.Node, key string) {
	object.Children = slices.DeleteFunc(object.Children, func(f *tree.Node) bool { return f.Key == key })
}

// fieldsOf returns an object of the fields that are not nil, in order.
func fieldsOf(fields ...*tree.Node) *tree.Node {
	isNil := func(f *tree.Node) bool { return f == nil }
	return &tree.Node{Kind: tree.Object, Children: slices.DeleteFunc(fields, isNil)}
}

// keyed names a value, which may be nil, for fieldsOf.
func keyed(key string, value *tree.Node) *tree.Node {
	if value != nil {
		value.Key = key
	}
	return value
}

// listOf returns an array of the items in that form, or nil if there are none.
func listOf[T any](items []T, form func(T) *tree.Node) *tree.Node {
	if len(items) == 0 {
		return nil
	}
	list := &tree.Node{Kind: tree.Array}
	for _, item := range items {
		list.Children = append(list.Children, form(item))
	}
	return list
}

// textNode returns nil for an empty text.
func textNode(text string) *tree.Node {
	if text == "" {
		return nil
	}
	return &tree.Node{Kind: tree.String, Text: text}
}

func numberNode[N int | float64](n N) *tree.Node {
	return &tree.Node{Kind: tree.Number, Num: float64(n)}
}

// flagNode returns nil for false.
func flagNode(on bool) *tree.Node {
	if !on {
		return nil
	}
	return valueNode(effects.Bool(true))
}

// valueNode returns nil for a value that is absent.
func valueNode(v effects.Value) *tree.Node {
	switch v.Kind {
	case effects.NumberKind:
		return numberNode(v.Num)
	case effects.BoolKind:
		return &tree.Node{Kind: tree.Bool, Num: v.Num}
	case effects.VectorKind:
		return listOf(v.Vec, numberNode)
	case effects.TextKind:
		return &tree.Node{Kind: tree.String, Text: v.Text}
	}
	return nil
}
