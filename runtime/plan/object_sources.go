package plan

import "github.com/weft/weft/effects"

// addedObjects returns the objects that the node adds to its 3D scene, before it has changed them.
func (n *node) addedObjects() []*object {
	if n.Def.Objects.Adds == effects.EmptyObject {
		return []*object{newObject()}
	}
	return nil
}
