package graphtest

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// Meaning describes everything in a document except its IDs, positions and libraries, with one line for each node.
// A value that equals its default counts as unset, and an opaque colour is the same with or without alpha.
func Meaning(doc *graph.Document, cat *effects.Catalog) string {
	// Each node is named by a hash of its own description and of the names of its sources.
	// Each round of the loop takes in one more step upstream.
	own := map[graph.NodeID]string{}
	names := map[graph.NodeID]string{}
	for id, n := range doc.Nodes {
		own[id] = describe(doc, n, cat)
	}
	var lines []string
	for range len(doc.Nodes) + 1 {
		next := map[graph.NodeID]string{}
		lines = lines[:0]
		for id, n := range doc.Nodes {
			line := own[id]
			for _, port := range n.Ports() {
				w := n.Inputs[port]
				newChain := w.NewChain && !w.Delay && port == effects.MainPort
				line += fmt.Sprintf(" %s<-%s(delay %t, new %t)", port, names[w.From], w.Delay, newChain)
			}
			next[id] = fmt.Sprintf("%.4x", sha256.Sum256([]byte(line)))
			lines = append(lines, names[id]+" "+line)
		}
		names = next
	}
	slices.Sort(lines)
	for _, id := range doc.NoteIDs() {
		lines = append(lines, fmt.Sprintf("note %q", doc.Notes[id].Text))
	}
	for _, id := range doc.SceneIDs() {
		lines = append(lines, negativeZero.ReplaceAllString(fmt.Sprintf("scene %s %+v", id, doc.Scenes[id]), "0$1"))
	}
	if !reflect.ValueOf(doc.Timeline).IsZero() {
		lines = append(lines, fmt.Sprintf("timeline %+v", doc.Timeline))
	}
	if doc.Audio != "" {
		lines = append(lines, "audio "+doc.Audio)
	}
	for _, path := range doc.Fonts {
		lines = append(lines, "font "+path)
	}
	settings := fmt.Sprintf("%dx%d %vs %v %s", doc.Width, doc.Height, doc.Loop, doc.Tone, doc.Extra)
	return settings + "\n" + strings.Join(lines, "\n") + "\n"
}

var negativeZero = regexp.MustCompile(`-0([^.])`)

func describe(doc *graph.Document, n *graph.Node, cat *effects.Catalog) string {
	values := maps.Clone(n.Values)
	if def, ok := cat.Lookup(n.Effect); ok {
		for name, v := range values {
			p, ok := def.Param(name)
			isDefault := ok && v.Equal(p.Default)
			if ok && p.Type == effects.TypeColor && len(v.Vec) == 4 && v.Vec[3] == 1 {
				v.Vec = v.Vec[:3]
			}
			values[name] = v
			if ok && !p.IsPort() && (isDefault || v.Equal(p.Default)) {
				delete(values, name)
			}
		}
	}
	text := fmt.Sprintf("%s output %t bypass %t %q group %q %q %+v %#v %s",
		n.Effect, n.ID == doc.Output, n.Bypass, n.Name, n.Group, doc.Groups[n.Group].Name, values, n.Drivers, n.Extra)
	if n.Resolution != (graph.Resolution{}) {
		text += fmt.Sprintf(" resolution %v", n.Resolution)
	}
	if n.Active != (graph.Interval{}) {
		text += fmt.Sprintf(" span %v", n.Active)
	}
	if n.Scenes != nil {
		text += fmt.Sprintf(" %+v", n.Scenes)
	}
	return negativeZero.ReplaceAllString(text, "0$1")
}

// Wiring gives a document's wires and output on one line, as in "blur1.in=noise1(late) out=blur1".
func Wiring(doc *graph.Document) string {
	var b strings.Builder
	for _, id := range doc.IDs() {
		for _, port := range doc.Nodes[id].Ports() {
			w := doc.Nodes[id].Inputs[port]
			fmt.Fprintf(&b, "%s.%s=%s", id, port, w.From)
			if w.Delay {
				b.WriteString("(late)")
			} else if w.NewChain {
				b.WriteString("(new)")
			}
			b.WriteByte(' ')
		}
	}
	return b.String() + "out=" + string(doc.Output)
}
