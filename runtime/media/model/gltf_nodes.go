package model

import (
	"slices"

	"github.com/qmuntal/gltf"
)

// readNodes reads the whole tree of nodes, because a skin may use any of them. Only those of the default scene show
// their meshes. If there is no scene, all do.
func (g *gltfReader) readNodes() {
	parents := g.parents()
	shown := g.sceneNodes()
	var order []int
	for index := range g.doc.Nodes {
		if parents[index] == None {
			order = append(order, index)
		}
	}
	for i := 0; i < len(order); i++ {
		g.nodeAt[order[i]] = i
		order = append(order, g.doc.Nodes[order[i]].Children...)
	}
	for index := range g.doc.Nodes {
		if _, reached := g.nodeAt[index]; !reached {
			pointer("/nodes").index(index).fail("it is its own ancestor, or lies below a node that is")
		}
	}
	for _, index := range order {
		source, at := item(g.doc.Nodes, "nodes", index, "/nodes")
		n := placedNode(source, at)
		if parent := parents[index]; parent != None {
			n.Parent = g.nodeAt[parent]
			shown[index] = shown[index] || shown[parent]
		}
		if shown[index] && source.Mesh != nil {
			g.showMesh(&n, source, at)
		}
		g.Nodes = append(g.Nodes, n)
	}
	for _, index := range order {
		g.addInstances(index)
	}
}

// parents returns the parent of each of the document's nodes.
func (g *gltfReader) parents() []int {
	if len(g.doc.Nodes) > maxNodes {
		pointer("/nodes").fail("there are more than the limit of %d", maxNodes)
	}
	parents := slices.Repeat([]int{None}, len(g.doc.Nodes))
	for index := range g.doc.Nodes {
		n, at := item(g.doc.Nodes, "nodes", index, "/nodes")
		for i, child := range n.Children {
			item(g.doc.Nodes, "nodes", child, at.key("children").index(i))
			if parents[child] != None {
				at.key("children").index(i).fail("node %d has a parent already", child)
			}
			parents[child] = index
		}
	}
	return parents
}

// sceneNodes reports, for each of the document's nodes, whether the default scene lists it.
func (g *gltfReader) sceneNodes() []bool {
	listed := slices.Repeat([]bool{len(g.doc.Scenes) == 0}, len(g.doc.Nodes))
	if len(g.doc.Scenes) == 0 {
		return listed
	}
	index := 0
	if g.doc.Scene != nil {
		index = *g.doc.Scene
	}
	scene, at := item(g.doc.Scenes, "scenes", index, "/scene")
	for i, node := range scene.Nodes {
		item(g.doc.Nodes, "nodes", node, at.key("nodes").index(i))
		listed[node] = true
	}
	return listed
}

// placedNode returns a node that has only its name and its place.
func placedNode(source *gltf.Node, at pointer) Node {
	n := Node{Name: source.Name, Parent: None, Mesh: None, Skin: None}
	n.Transform = Transform{
		Translation: Vec3(narrowed(at, source.Translation[:]...)),
		Rotation:    unitQuaternion(Vec4(narrowed(at, source.Rotation[:]...))),
		Scale:       Vec3(narrowed(at, source.Scale[:]...)),
	}
	n.Matrix = Matrix(narrowed(at, source.Matrix[:]...))
	if n.Matrix == Identity {
		n.Matrix = n.Transform.Matrix()
	}
	return n
}

func (g *gltfReader) showMesh(n *Node, source *gltf.Node, at pointer) {
	n.Mesh = g.mesh(*source.Mesh, at.key("mesh"))
	if source.Skin != nil {
		n.Skin = g.skin(*source.Skin, at.key("skin"))
	}
	targets := 0
	for _, p := range g.Meshes[n.Mesh].Primitives {
		targets = max(targets, len(p.Targets))
		g.spend(1+len(p.Joints)+len(p.Targets)*len(p.Positions), at)
		if n.Skin == None {
			continue
		}
		count := len(g.Skins[n.Skin].Joints)
		if slices.ContainsFunc(p.Joints, func(joints [4]uint16) bool { return int(slices.Max(joints[:])) >= count }) {
			at.key("skin").fail("its mesh uses more joints than the %d of its skin", count)
		}
	}
	weights := source.Weights
	if weights == nil {
		weights = g.doc.Meshes[*source.Mesh].Weights
	}
	n.Weights = make([]float32, targets)
	copy(n.Weights, narrowed(at, weights[:min(len(weights), targets)]...))
}

// addInstances gives a node a child for each instance that EXT_mesh_gpu_instancing lists. Those take over its mesh.
func (g *gltfReader) addInstances(index int) {
	const name = "EXT_mesh_gpu_instancing"
	source, at := item(g.doc.Nodes, "nodes", index, "/nodes")
	parent := g.nodeAt[index]
	var listed struct{ Attributes map[string]int }
	if g.Nodes[parent].Mesh == None || !extension(source.Extensions, name, &listed, at) {
		return
	}
	at = at.key("extensions").key(name)
	read := func(attribute string, width int) (numbers []float32) {
		if accessor, ok := listed.Attributes[attribute]; ok {
			numbers, _ = g.finite(accessor, at.key("attributes").key(attribute), width)
		}
		return numbers
	}
	translations, rotations, scales := read("TRANSLATION", 3), read("ROTATION", 4), read("SCALE", 3)
	count := max(len(translations)/3, len(rotations)/4, len(scales)/3)
	if len(g.Nodes)+count > maxNodes {
		at.fail("with these instances there are more than the limit of %d nodes", maxNodes)
	}
	for i := range count {
		t := Transform{Scale: Vec3{1, 1, 1}}
		copy(t.Translation[:], translations[min(3*i, len(translations)):])
		copy(t.Rotation[:], rotations[min(4*i, len(rotations)):])
		copy(t.Scale[:], scales[min(3*i, len(scales)):])
		t.Rotation = unitQuaternion(t.Rotation)
		n := Node{Parent: parent, Mesh: g.Nodes[parent].Mesh, Skin: None, Matrix: t.Matrix(), Transform: t}
		n.Weights = g.Nodes[parent].Weights
		g.spend(len(n.Weights), at)
		g.Nodes = append(g.Nodes, n)
	}
	g.Nodes[parent].Mesh = None
}

// skin returns the index in the Model of a skin, which it reads when that is first needed.
func (g *gltfReader) skin(index int, from pointer) int {
	if known, ok := g.skinAt[index]; ok {
		return known
	}
	source, at := item(g.doc.Skins, "skins", index, from)
	var skin Skin
	for i, joint := range source.Joints {
		item(g.doc.Nodes, "nodes", joint, at.key("joints").index(i))
		skin.Joints = append(skin.Joints, g.nodeAt[joint])
		skin.InverseBind = append(skin.InverseBind, Identity)
	}
	if source.InverseBindMatrices != nil {
		numbers, _ := g.finite(*source.InverseBindMatrices, at.key("inverseBindMatrices"), 16)
		if copy(skin.InverseBind, grouped[Matrix](numbers)) < len(skin.Joints) {
			at.key("inverseBindMatrices").fail("it has fewer matrices than the skin has joints")
		}
	}
	g.skinAt[index] = len(g.Skins)
	g.Skins = append(g.Skins, skin)
	return len(g.Skins) - 1
}

func (g *gltfReader) readAnimations() {
	for index := range g.doc.Animations {
		source, at := item(g.doc.Animations, "animations", index, "/animations")
		animation := Animation{Name: source.Name}
		for i, channel := range source.Channels {
			if channel == nil || channel.Target.Node == nil {
				continue // It moves something that an extension defines.
			}
			if c, ok := g.channel(source, at, i); ok {
				animation.Channels = append(animation.Channels, c)
				animation.Duration = max(animation.Duration, float64(c.Times[len(c.Times)-1]))
			}
		}
		g.Animations = append(g.Animations, animation)
	}
	// Some programs write an animation for each object that moves, and mean them to play together.
	if len(g.Animations) > 1 {
		all := Animation{Name: "all"}
		for _, animation := range g.Animations {
			all.Channels = append(all.Channels, animation.Channels...)
			all.Duration = max(all.Duration, animation.Duration)
		}
		g.Animations = append(g.Animations, all)
	}
}

var (
	gltfProperties = map[gltf.TRSProperty]Property{
		gltf.TRSRotation: Rotation, gltf.TRSScale: Scale, gltf.TRSWeights: MorphWeights,
	}
	gltfInterpolations = map[gltf.Interpolation]Interpolation{
		gltf.InterpolationStep: Step, gltf.InterpolationCubicSpline: CubicSpline,
	}
)

// channel reads one channel of the animation at a place. It reports whether the channel moves anything.
func (g *gltfReader) channel(animation *gltf.Animation, in pointer, index int) (c Channel, ok bool) {
	source, from := animation.Channels[index], in.key("channels").index(index)
	item(g.doc.Nodes, "nodes", *source.Target.Node, from.key("target").key("node"))
	sampler, at := item(animation.Samplers, "samplers", source.Sampler, from.key("sampler"))
	at = in + at
	c.Node = g.nodeAt[*source.Target.Node]
	c.Property = gltfProperties[source.Target.Path]
	c.Interpolation = gltfInterpolations[sampler.Interpolation]
	perKey := [...]int{3, 4, 3, len(g.Nodes[c.Node].Weights)}[c.Property]
	if perKey == 0 {
		return c, false
	}
	if c.Interpolation == CubicSpline {
		perKey *= 3
	}
	c.Times, _ = g.finite(sampler.Input, at.key("input"), 1)
	c.Values, _ = g.finite(sampler.Output, at.key("output"), [...]int{3, 4, 3, 1}[c.Property])
	if !slices.IsSorted(c.Times) {
		at.key("input").fail("its times are not in order")
	}
	if len(c.Values) != perKey*len(c.Times) {
		at.key("output").fail("it has %d numbers, and its keys call for %d", len(c.Values), perKey*len(c.Times))
	}
	return c, len(c.Times) > 0
}
