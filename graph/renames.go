package graph

import "github.com/weft/weft/internal/nilmap"

// renames maps the old name of each port or parameter that has changed to its new name, or to "" if it is gone.
type renames map[string]string

func (r renames) of(name string) string {
	if renamed, ok := r[name]; ok {
		return renamed
	}
	return name
}

// withRenamed returns a copy of the node that holds its wires, values, drivers and scenes under their new names.
func (n *Node) withRenamed(inputs, params renames) *Node {
	next := *n
	next.Inputs = renameKeys(n.Inputs, inputs)
	next.Values = renameKeys(n.Values, params)
	next.Drivers = renameEach(n.Drivers, params, func(t *Target) *string { return &t.Param })
	next.Scenes = nil
	for scene, values := range n.Scenes {
		nilmap.Put(&next.Scenes, scene, renameOmissions(renameKeys(values, params), params))
	}
	return &next
}

func renameKeys[V any](m map[string]V, r renames) map[string]V {
	return renameEach(m, r, func(key *string) *string { return key })
}

// renameEach returns a copy of a map in which the name within each key is the new one. A renamed entry replaces one
// that already had its new name.
func renameEach[K comparable, V any](m map[K]V, r renames, nameIn func(*K) *string) (next map[K]V) {
	for key, v := range m {
		name := nameIn(&key)
		_, isRenamed := r[*name]
		*name = r.of(*name)
		if _, taken := next[key]; *name != "" && (isRenamed || !taken) {
			nilmap.Put(&next, key, v)
		}
	}
	return next
}
