package model

import "slices"

// matrixTexels is the size of a matrix in a Rig's table, which holds its first three rows.
const matrixTexels = 3

// Rig makes the table from which a shader poses the batches of a model. That holds a texel for the weight of each
// morph target, and then the matrices of the joints and of the nodes that move.
type Rig struct {
	skeleton Model  // which has no meshes
	root     Matrix // from the model's space to the scene's
	animated []bool // by node: an animation moves it or one of its ancestors
	morphed  []bool // by node: an animation sets its weights
	bent     []bool // by skin: one of its joints is animated

	weights     int   // how many there are
	firstWeight []int // the address for each node
	bones       []bone
	nodeBone    map[int]int // These give an index in bones.
	skinBone    map[int]int
}

// bone is one matrix of the table.
type bone struct {
	node        int
	inverseBind Matrix
}

func newRig(m *Model, root Matrix) *Rig {
	r := &Rig{
		skeleton: Model{Nodes: m.Nodes, Skins: m.Skins, Animations: m.Animations}, root: root,
		animated: make([]bool, len(m.Nodes)), morphed: make([]bool, len(m.Nodes)),
		nodeBone: map[int]int{}, skinBone: map[int]int{},
	}
	for _, animation := range m.Animations {
		for _, c := range animation.Channels {
			if c.Property == MorphWeights {
				r.morphed[c.Node] = true
			} else {
				r.animated[c.Node] = true
			}
		}
	}
	for i, n := range m.Nodes {
		r.animated[i] = r.animated[i] || n.Parent != None && r.animated[n.Parent]
		r.firstWeight = append(r.firstWeight, r.weights)
		r.weights += len(n.Weights)
	}
	for _, skin := range m.Skins {
		r.bent = append(r.bent, slices.ContainsFunc(skin.Joints, func(joint int) bool { return r.animated[joint] }))
	}
	return r
}

// moves reports whether some animation changes a primitive that a node shows.
func (r *Rig) moves(node int, p *Primitive) bool {
	moves := r.animated[node]
	if skin := r.skeleton.Nodes[node].Skin; skin != None && p.Joints != nil {
		moves = r.bent[skin]
	}
	return moves || r.morphed[node] && p.Targets != nil
}

// firstMatrix returns the address of the matrices that move a primitive, which it adds to the table if they are new.
// It reports whether they are those of a skin.
func (r *Rig) firstMatrix(node int, p *Primitive) (address int, skinned bool) {
	skin := r.skeleton.Nodes[node].Skin
	skinned = skin != None && p.Joints != nil
	known, key, joints := r.nodeBone, node, Skin{Joints: []int{node}, InverseBind: []Matrix{Identity}}
	if skinned {
		known, key, joints = r.skinBone, skin, r.skeleton.Skins[skin]
	}
	if _, ok := known[key]; !ok {
		known[key] = len(r.bones)
		for i, joint := range joints.Joints {
			r.bones = append(r.bones, bone{joint, joints.InverseBind[i]})
		}
	}
	return r.weights + matrixTexels*known[key], skinned
}

// Animations returns those of the model.
func (r *Rig) Animations() []Animation { return r.skeleton.Animations }

// Texels returns the length of the table.
func (r *Rig) Texels() int { return r.weights + matrixTexels*len(r.bones) }

// Table returns the table for a time in one of the animations, as four floats for each texel.
func (r *Rig) Table(animation int, seconds float64) []float32 {
	pose := r.skeleton.Pose(animation, seconds)
	table := make([]float32, 0, 4*r.Texels())
	for _, weights := range pose.Weights {
		for _, w := range weights {
			table = append(table, w, 0, 0, 0)
		}
	}
	for _, b := range r.bones {
		m := r.root.Times(pose.World[b.node].Times(b.inverseBind))
		for row := range matrixTexels {
			table = append(table, m[row], m[4+row], m[8+row], m[12+row])
		}
	}
	return table
}
