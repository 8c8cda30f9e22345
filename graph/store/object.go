package store

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/weft/weft/graph"
)

// object is a JSON object on its way to a file. Its members keep their order, and each has a line of
// its own, so that a changed setting is one changed line.
type object struct {
	members []member
	inline  bool // all on one line
	closed  bool // its keys are IDs or ports, so that it takes no unknown field
}

// member has text or an object. With neither, or an empty object that is optional, it is left out.
type member struct {
	key      string
	text     string
	object   *object
	optional bool
}

func (o *object) set(key, text string) { o.members = append(o.members, member{key: key, text: text}) }

// setIf is set, but a field that is not wanted only holds its key against an unknown field.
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

// restore puts back the unknown fields. One whose place has been taken or removed since is left out.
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
		pointer, parent := jsontext.Pointer(path), o
		for key := range pointer.Parent().Tokens() {
			if parent != nil {
				parent = index(parent)[key]
			}
		}
		if parent == nil || parent.closed || !jsontext.Value(extra[path]).IsValid() {
			continue
		}
		if _, taken := index(parent)[pointer.LastToken()]; !taken {
			parent.set(pointer.LastToken(), spread(extra[path], parent.inline))
			index(parent)[pointer.LastToken()] = nil
		}
	}
}

// spread lays valid JSON out: over several lines if it holds objects and need not be inline.
func spread(raw []byte, inline bool) string {
	v := jsontext.Value(raw).Clone()
	options := []jsontext.Options{jsontext.PreserveRawStrings(true), jsontext.SpaceAfterColon(true)}
	if inline || !bytes.ContainsRune(v, '{') {
		options = append(options, jsontext.SpaceAfterComma(true))
	} else {
		options = append(options, jsontext.WithIndent(indent))
	}
	_ = v.Format(options...) // fails only on invalid JSON
	return string(v)
}

const indent = "  "

// append writes o, whose lines after the first begin with newline.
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
		if out = append(out, ": "...); m.object != nil {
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
