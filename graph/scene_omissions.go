package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
)

// OmitKey is the entry among a node's values for a scene that says what the scene leaves out. It is a text that lists
// the names of parameters with spaces between them. WholeNode among them stands for all.
const OmitKey = "_omit"

// WholeNode takes the place of a parameter's name where a scene leaves out a whole node.
const WholeNode = "*"

func omissions(stored map[string]effects.Value) []string { return strings.Fields(stored[OmitKey].Text) }

func withOmissions(stored map[string]effects.Value, names []string) map[string]effects.Value {
	if len(names) == 0 {
		return without(stored, OmitKey)
	}
	slices.Sort(names)
	return with(stored, OmitKey, effects.Text(strings.Join(slices.Compact(names), " ")))
}

// Recalls reports whether recalling a scene sets one of the node's parameters. For WholeNode it reports whether the
// scene includes the node at all.
func (n *Node) Recalls(scene SceneID, param string) bool {
	stored, ok := n.Scenes[scene]
	omitted := omissions(stored)
	return ok && !slices.Contains(omitted, WholeNode) && !slices.Contains(omitted, param)
}

// commonOmissions lists what all of the node's scenes leave out. A new scene leaves that out too.
func (n *Node) commonOmissions() (common []string) {
	first := true
	for _, stored := range n.Scenes {
		omitted := omissions(stored)
		if first {
			common = omitted
		}
		first = false
		common = slices.DeleteFunc(common, func(name string) bool { return !slices.Contains(omitted, name) })
	}
	return common
}

// renameOmissions returns a node's values for a scene, with the parameters that it leaves out under their new names.
func renameOmissions(stored map[string]effects.Value, r renames) map[string]effects.Value {
	var names []string
	for _, name := range omissions(stored) {
		if renamed := r.of(name); renamed != "" {
			names = append(names, renamed)
		}
	}
	return withOmissions(stored, names)
}

// withRecalled returns a node's values for a scene, in which one parameter is included or left out.
func withRecalled(stored map[string]effects.Value, param string, recalled bool) map[string]effects.Value {
	names := slices.DeleteFunc(omissions(stored), func(name string) bool { return name == param })
	if !recalled {
		names = append(names, param)
	}
	return withOmissions(stored, names)
}

// SetRecalled says whether recalling a scene sets a parameter of a node, or any of them if Param is WholeNode.
type SetRecalled struct {
	Scene    SceneID
	Node     NodeID
	Param    string
	Recalled bool
}

// Label implements Edit.
func (e SetRecalled) Label() string {
	if e.Recalled {
		return "Include in scene"
	}
	return "Leave out of scene"
}

// Apply implements Edit.
func (e SetRecalled) Apply(doc *Document) (*Document, error) {
	if _, ok := doc.Scenes[e.Scene]; !ok {
		return nil, fmt.Errorf("there is no scene %q", e.Scene)
	}
	return doc.change(func(n *Node) bool {
		stored, ok := n.Scenes[e.Scene]
		if !ok {
			stored = n.sceneValues()
		}
		if ok && slices.Contains(omissions(stored), e.Param) != e.Recalled {
			return false
		}
		n.Scenes = with(n.Scenes, e.Scene, withRecalled(stored, e.Param, e.Recalled))
		return true
	}, e.Node)
}
