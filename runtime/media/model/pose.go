package model

import (
	"iter"
	"math"
	"slices"
)

// Pose is where the nodes of a model are at one time. Its lists have one entry for each node.
type Pose struct {
	World   []Matrix    // from the node's space to the model's
	Weights [][]float32 // of its morph targets
}

// Pose returns the model at a time in one of its animations. Before and after the animation, its first and last keys
// hold. If there is no animation of that index, the model is at rest.
func (m *Model) Pose(animation int, seconds float64) Pose {
	pose := Pose{World: make([]Matrix, len(m.Nodes)), Weights: make([][]float32, len(m.Nodes))}
	transforms := make([]Transform, len(m.Nodes))
	for i := range m.Nodes {
		n := &m.Nodes[i]
		pose.World[i], pose.Weights[i], transforms[i] = n.Matrix, n.Weights, n.Transform
	}
	var channels []Channel
	if animation >= 0 && animation < len(m.Animations) {
		channels = m.Animations[animation].Channels
	}
	for i := range channels {
		c := &channels[i]
		if c.Property == MorphWeights {
			pose.Weights[c.Node] = slices.Clone(pose.Weights[c.Node])
			c.sample(float32(seconds), pose.Weights[c.Node])
			continue
		}
		t := &transforms[c.Node]
		c.sample(float32(seconds), [...][]float32{t.Translation[:], t.Rotation[:], t.Scale[:]}[c.Property])
		t.Rotation = unitQuaternion(t.Rotation)
		pose.World[c.Node] = t.Matrix()
	}
	for i := range m.Nodes {
		if parent := m.Nodes[i].Parent; parent != None {
			pose.World[i] = pose.World[parent].Times(pose.World[i])
		}
	}
	return pose
}

// JointMatrices returns, for each joint of a skin, the matrix from the space of its mesh to the model's.
// They take the place of the matrix of the mesh's own node.
func (s *Skin) JointMatrices(pose Pose) []Matrix {
	matrices := make([]Matrix, len(s.Joints))
	for i, joint := range s.Joints {
		matrices[i] = pose.World[joint].Times(s.InverseBind[i])
	}
	return matrices
}

// Parts yields each primitive that the model shows, with the index of its node. Several nodes may show one primitive.
func (m *Model) Parts() iter.Seq2[int, *Primitive] {
	return func(yield func(int, *Primitive) bool) {
		for node := range m.Nodes {
			mesh := m.Nodes[node].Mesh
			for i := 0; mesh != None && i < len(m.Meshes[mesh].Primitives); i++ {
				if !yield(node, &m.Meshes[mesh].Primitives[i]) {
					return
				}
			}
		}
	}
}

// Posed returns the model's parts, in the order of Parts, with their morph targets, skins and nodes applied. They are
// in the model's space, and have no joints or targets. They share with the model the lists that a pose leaves alone.
func (m *Model) Posed(pose Pose) (parts []Primitive) {
	joints := make([][]Matrix, len(m.Skins))
	for i := range m.Skins {
		joints[i] = m.Skins[i].JointMatrices(pose)
	}
	for node, primitive := range m.Parts() {
		part := primitive.morphed(pose.Weights[node])
		if skin := m.Nodes[node].Skin; skin != None && part.Joints != nil {
			part.bend(joints[skin])
		} else {
			part.place(&pose.World[node])
		}
		part.Joints, part.Weights, part.Targets = nil, nil, nil
		parts = append(parts, part)
	}
	return parts
}

// morphed returns a copy of the primitive with positions and normals of its own.
func (p *Primitive) morphed(weights []float32) Primitive {
	part := *p
	part.Positions, part.Normals = slices.Clone(p.Positions), slices.Clone(p.Normals)
	for t, target := range p.Targets {
		if weights[t] == 0 {
			continue
		}
		for i, offset := range target.Positions {
			part.Positions[i] = add(part.Positions[i], scale(offset, weights[t]))
		}
		for i, offset := range target.Normals {
			part.Normals[i] = add(part.Normals[i], scale(offset, weights[t]))
		}
	}
	return part
}

func (p *Primitive) bend(joints []Matrix) {
	for i := range p.Positions {
		var blended Matrix
		for k, joint := range p.Joints[i] {
			for cell, x := range &joints[joint] {
				blended[cell] += p.Weights[i][k] * x
			}
		}
		turn := blended.forNormals()
		p.Positions[i], p.Normals[i] = blended.Point(p.Positions[i]), turn.apply(p.Normals[i])
	}
}

func (p *Primitive) place(world *Matrix) {
	turn := world.forNormals()
	for i := range p.Positions {
		p.Positions[i], p.Normals[i] = world.Point(p.Positions[i]), turn.apply(p.Normals[i])
	}
	if world.Mirrors() && p.Topology == Triangles {
		p.Indices = slices.Clone(p.Indices)
		for triangle := range slices.Chunk(p.Indices, 3) {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
	}
}

// Sphere holds some geometry.
type Sphere struct {
	Centre Vec3
	Radius float64
}

// BoundingSphere returns the smallest sphere around the middle of the parts' box that holds all their vertices.
func BoundingSphere(parts []Primitive) Sphere {
	const huge = math.MaxFloat32
	low, high := Vec3{huge, huge, huge}, Vec3{-huge, -huge, -huge}
	for i := range parts {
		for _, position := range parts[i].Positions {
			for axis, x := range position {
				low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
			}
		}
	}
	sphere := Sphere{Centre: add(scale(low, 0.5), scale(high, 0.5))}
	for i := range parts {
		for _, position := range parts[i].Positions {
			sphere.Radius = max(sphere.Radius, length(subtract(position, sphere.Centre)))
		}
	}
	return sphere
}
