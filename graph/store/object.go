package store

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/weft/weft/graph"
)

// object is a JSON object that is being built for a file. Its members keep their order, and each has a line of
// its own, so that changing one setting changes one line.
type object struct {
	members []member
	inline  bool // The whole object is written on one line.
	closed  bool // Its keys are IDs or ports, so no unknown field may be restored into it.
}

// member is a key whose value is either JSON text or an object. It is not written if it has neither,
// or if it is optional and its object is empty.
type member struct {
	key      string
	text     string
	object   *object
	optional bool
}

func (o *object) set(key, text string) { o.members = append(o.members, member{key: key, text: text}) }

// setIf sets a field if it is wanted. Otherwise it only reserves the key, so that no unknown field is restored to it.
func (o *object) setIf(wanted bool, key, text string) {
	if !wanted {
		text = ""
	}
	o.set(key, text)
}

// entry adds an object that is written even if it is empty.
func (o *object) entry(key string, child *object) {
	o.members = append(o.members, member{key: key, object: child})
}

// section adds an object that is left out while it is empty.
func (o *object) section(key string, closed bool) *object {
	child := &object{closed: closed}
	o.members = append(o.members, member{key: key, object: child, optional: true})
	return child
}

// restore puts back the unknown fields. It leaves out a field whose key is now in use, or whose parent is gone.
func (o *object) restore(extra graph.Extra) {
	if len(extra) == 0 {
		return
	}
	indexes := map[*object]map[string]*object{}
	index := func(parent *object) map[string]*object {
		if indexes[parent] == nil {
			indexes[parent] = make(map[string]*object, len(parent.members))
			for _, m := range parent.members {
				indexes[parent][m.key] = m.object
			}
		}
		return indexes[parent]
	}
	for _, path := range slices.Sorted(maps.Keys(extra)) {
		pointer := jsontext.Pointer(path)
		parent := o
		for key := range pointer.Parent().Tokens() {
			if parent != nil {
				parent = index(parent)[key]
			}
		}
		if parent == nil || parent.closed || !jsontext.Value(extra[path]).IsValid() {
			continue
		}
		if _, taken := index(parent)[pointer.LastToken()]; !taken {
			parent.set(pointer.LastToken(), formatJSON(extra[path], parent.inline))
			index(parent)[pointer.LastToken()] = nil
		}
	}
}

// formatJSON formats valid JSON. It uses several lines if the value holds objects and need not be inline.
func formatJSON(raw []byte, inline bool) string {
	v := jsontext.Value(raw).Clone()
	options := []jsontext.Options{jsontext.PreserveRawStrings(true), jsontext.SpaceAfterColon(true)}
	if inline || !bytes.ContainsRune(v, '{') {
		options = append(options, jsontext.SpaceAfterComma(true))
	} else {
		options = append(options, jsontext.WithIndent(indent))
	}
	_ = v.Format(options...) // This fails only on invalid JSON.
	return string(v)
}

const indent = "  "

// append appends the JSON text of o to out. newline is a line break followed by the indentation of o.
func (o *object) append(out []byte, newline string) []byte {
	inner := newline + indent
	separator, next := inner, ","+inner
	if o.inline {
		separator, next = "", ", "
	}
	out = append(out, '{')
	for _, m := range o.members {
		if m.text == "" && (m.object == nil || m.optional && len(m.object.members) == 0) {
			continue
		}
		out, _ = jsontext.AppendQuote(append(out, separator...), m.key)
		out = append(out, ": "...)
		if m.object != nil {
			out = m.object.append(out, inner)
		} else {
			out = append(out, strings.ReplaceAll(m.text, "\n", inner)...)
		}
		separator = next
	}
	if separator == next && !o.inline {
		out = append(out, newline...)
	}
	return append(out, '}')
}

// quote returns s as a JSON string. A byte that is not UTF-8 becomes U+FFFD.
func quote(s string) string {
	quoted, _ := jsontext.AppendQuote(nil, s)
	return string(quoted)
}
