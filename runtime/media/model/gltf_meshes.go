package model

import (
	"slices"

	"github.com/qmuntal/gltf"
)

// maxTargets is the most morph targets of one mesh.
const maxTargets = 1024

// mesh returns the index in the Model of a mesh, which it reads when that is first needed.
func (g *gltfReader) mesh(index int, from pointer) int {
	if known, ok := g.meshAt[index]; ok {
		return known
	}
	source, at := item(g.doc.Meshes, "meshes", index, from)
	var mesh Mesh
	for i, p := range source.Primitives {
		if p == nil {
			continue
		}
		if primitive := g.primitive(p, at.key("primitives").index(i)); len(primitive.Indices) > 0 {
			mesh.Primitives = append(mesh.Primitives, primitive)
		}
	}
	g.meshAt[index] = len(g.Meshes)
	g.Meshes = append(g.Meshes, mesh)
	return len(g.Meshes) - 1
}

// gltfAttributes reads the attributes of one primitive, or of one of its morph targets.
type gltfAttributes struct {
	*gltfReader
	accessors gltf.PrimitiveAttributes
	at        pointer
	vertices  int
}

// read returns the numbers of an attribute, or nil if there is no such attribute. A number that is not finite
// becomes 0. Exporters write those for the normals of faces with no area, and the shape does not depend on them.
func (a gltfAttributes) read(name string, widths ...int) []float32 {
	index, ok := a.accessors[name]
	if !ok {
		return nil
	}
	numbers, width := a.accessor(index, a.at.key(name), widths...)
	if len(numbers) != a.vertices*width {
		a.at.key(name).fail("it has %d elements, and there are %d positions", len(numbers)/width, a.vertices)
	}
	for i, x := range numbers {
		if !allFinite(x) {
			numbers[i] = 0
		}
	}
	return numbers
}

func (g *gltfReader) primitive(source *gltf.Primitive, at pointer) (p Primitive) {
	a := gltfAttributes{gltfReader: g, accessors: source.Attributes, at: at.key("attributes")}
	index, ok := source.Attributes[gltf.POSITION]
	if !ok {
		return p // The specification says to skip it.
	}
	positions, _ := g.finite(index, a.at.key(gltf.POSITION), 3)
	p.Positions = grouped[Vec3](positions)
	a.vertices = len(p.Positions)
	p.Normals = grouped[Vec3](a.read(gltf.NORMAL, 3))
	p.UVs = [2][]Vec2{grouped[Vec2](a.read(gltf.TEXCOORD_0, 2)), grouped[Vec2](a.read(gltf.TEXCOORD_1, 2))}
	p.Colours = a.colours()
	p.Joints, p.Weights = a.joints()
	if len(source.Targets) > maxTargets {
		at.key("targets").fail("it has more than the limit of %d morph targets", maxTargets)
	}
	for i, accessors := range source.Targets {
		t := gltfAttributes{g, accessors, at.key("targets").index(i), a.vertices}
		target := MorphTarget{grouped[Vec3](t.read(gltf.POSITION, 3)), grouped[Vec3](t.read(gltf.NORMAL, 3))}
		p.Targets = append(p.Targets, target)
	}

	var order []uint32
	if source.Indices != nil {
		numbers, _ := g.accessor(*source.Indices, at.key("indices"), 1)
		order = checkedIndices(numbers, a.vertices, at.key("indices"))
	} else {
		for i := range uint32(a.vertices) {
			order = append(order, i)
		}
	}
	p.Topology, p.Indices = listed(source.Mode, order)
	if len(p.Indices) > MaxCorners {
		at.fail("%v", ErrTooManyTriangles)
	}
	isUnusable := func(normal Vec3) bool { return normal == Vec3{} }
	if p.Topology != Triangles || p.Normals == nil || slices.ContainsFunc(p.Normals, isUnusable) {
		g.spend(6*p.solidCorners()*len(p.Targets), at) // Each corner may become a vertex of its own.
	}
	p.Material = g.material(source.Material, p.Colours != nil, at.key("material"))
	p.complete(0) // The specification asks for flat faces where there are no normals.
	return p
}

func (a gltfAttributes) colours() (colours []Vec4) {
	numbers := a.read(gltf.COLOR_0, 3, 4)
	if len(numbers) == 0 {
		return nil
	}
	for channels := range slices.Chunk(numbers, len(numbers)/a.vertices) {
		rgba := white
		for i, x := range channels {
			rgba[i] = saturate(x)
		}
		colours = append(colours, rgba)
	}
	return colours
}

// joints returns the first four joints of each vertex, with weights that add up to 1.
func (a gltfAttributes) joints() (joints [][4]uint16, weights []Vec4) {
	numbers := grouped[Vec4](a.read(gltf.JOINTS_0, 4))
	weights = grouped[Vec4](a.read(gltf.WEIGHTS_0, 4))
	if numbers == nil || weights == nil {
		return nil, nil
	}
	joints = make([][4]uint16, len(weights))
	for i := range weights {
		w := &weights[i]
		sum := saturate(w[0]) + saturate(w[1]) + saturate(w[2]) + saturate(w[3])
		if sum < 1e-6 {
			*w = Vec4{1}
			sum = 1
		}
		for k := range w {
			w[k] = saturate(w[k]) / sum
			if w[k] > 0 {
				joints[i][k] = uint16(min(max(numbers[i][k], 0), 0xffff))
			}
		}
	}
	return joints, weights
}

// listed turns strips, loops and fans into plain lists. It drops the indices that are left over at the end.
func listed(mode gltf.PrimitiveMode, order []uint32) (_ Topology, indices []uint32) {
	switch mode {
	case gltf.PrimitivePoints:
		return Points, order
	case gltf.PrimitiveLines:
		return Lines, order[:len(order)/2*2]
	case gltf.PrimitiveLineStrip, gltf.PrimitiveLineLoop:
		if mode == gltf.PrimitiveLineLoop && len(order) > 2 {
			order = append(order, order[0])
		}
		for i := 1; i < len(order); i++ {
			indices = append(indices, order[i-1], order[i])
		}
		return Lines, indices
	case gltf.PrimitiveTriangleStrip:
		for i := 2; i < len(order); i++ {
			indices = append(indices, order[i-2+i%2], order[i-1-i%2], order[i])
		}
	case gltf.PrimitiveTriangleFan:
		for i := 2; i < len(order); i++ {
			indices = append(indices, order[0], order[i-1], order[i])
		}
	default:
		indices = order[:len(order)/3*3]
	}
	return Triangles, indices
}
