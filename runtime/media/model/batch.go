package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// List names one of the lists of a Batch. docs/authors/objects.md describes those that any mesh may have.
type List uint8

// The lists. Each has four floats for each vertex, unless it says otherwise.
const (
	PositionList List = iota // with u
	NormalList               // with v, which runs up the picture
	IndexList                // one float for each corner
	ColourList
	// The rest are for a batch that moves. Its positions and normals are those that the pose has yet to change.
	RestList   // where the vertices are while the model is at rest
	JointList  // the addresses of four matrices in the Rig's table
	WeightList // the shares of those
	// MorphList gives each vertex the range of addresses at which its offsets follow. Each takes two texels: that of
	// the position, with the address of its weight in the Rig's table, and that of the normal.
	MorphList
	Lists // the number of lists
)

// Width returns the number of floats in one item of the list.
func (l List) Width() int {
	if l == IndexList {
		return 1
	}
	return 4
}

// Batch is all the parts of a model that one draw can show, as the lists of an object in a 3D scene.
type Batch struct {
	Material Material // whose textures all use the batch's coordinates as they are
	Lists    [Lists][]float32
	Radius   float64 // of the solids that stand for points or lines; 0 for a surface
}

// Placement says how a model is brought into a scene.
type Placement struct {
	Fit bool // It is centred, and scaled to touch the unit sphere while it is at rest.
	ZUp bool // It is turned so that its z axis points up.
}

// Packed is a model in the form in which a scene draws it. It must not be changed once it is shared.
type Packed struct {
	Batches  []Batch
	Rig      *Rig // nil if nothing moves
	Images   []Image
	Warnings []string
}

// batchKey holds what the parts of one batch have in common.
type batchKey struct {
	material        int
	topology        Topology
	moves, coloured bool
}

// batchPart is one primitive as one node shows it.
type batchPart struct {
	node           int
	source, atRest *Primitive
}

// Pack joins the parts of a model into as few batches as it can. What no animation moves is put in its place once.
func (m *Model) Pack(placement Placement) (*Packed, error) {
	solids := m.withSolids()
	rest := solids.Posed(solids.Pose(None, 0))
	bounds := BoundingSphere(rest)
	if !allFinite(float32(bounds.Radius)) {
		return nil, errors.New("its nodes move or enlarge it beyond the range of numbers")
	}
	root, radius := placement.matrix(bounds)
	rig := newRig(m, root)

	var keys []batchKey
	parts := map[batchKey][]batchPart{}
	for node, p := range solids.Parts() {
		key := batchKey{p.Material, p.Topology, rig.moves(node, p), p.Colours != nil}
		if parts[key] == nil {
			keys = append(keys, key)
		}
		rest[0].place(&root)
		parts[key] = append(parts[key], batchPart{node, p, &rest[0]})
		rest = rest[1:]
	}
	packed := &Packed{Images: m.Images, Warnings: slices.Clone(m.Warnings)}
	for _, key := range keys {
		b := Batch{Material: m.Materials[key.material]}
		mapping := packed.unifyTextures(&b.Material)
		b.reserve(parts[key], key)
		for _, part := range parts[key] {
			b.add(part, key.moves, mapping)
		}
		if key.moves {
			packed.Rig = rig
			if err := b.addMotion(parts[key], rig); err != nil {
				return nil, err
			}
		}
		if key.topology != Triangles {
			b.Radius = radius * solidRadius(key.topology, m.countSolids(key.topology))
		}
		packed.Batches = append(packed.Batches, b)
	}
	return packed, nil
}

// withSolids returns a copy of the model in which triangles stand for the points and the lines.
func (m *Model) withSolids() *Model {
	out := *m
	out.Meshes = make([]Mesh, len(m.Meshes))
	for i, mesh := range m.Meshes {
		for _, p := range mesh.Primitives {
			out.Meshes[i].Primitives = append(out.Meshes[i].Primitives, p.asSolids())
		}
	}
	return &out
}

func (m *Model) countSolids(topology Topology) (total int) {
	for _, p := range m.Parts() {
		if p.Topology == topology {
			_, count := p.solidShape()
			total += count
		}
	}
	return total
}

// matrix returns the matrix from the space of a model with those bounds to the scene's, and the radius there.
func (p Placement) matrix(bounds Sphere) (m Matrix, radius float64) {
	m, radius = Identity, bounds.Radius
	if radius < 1e-30 {
		radius = 1 // It is a single point.
	}
	if p.Fit {
		k := float32(1 / radius)
		m = Transform{Translation: scale(bounds.Centre, -k), Rotation: Vec4{3: 1}, Scale: Vec3{k, k, k}}.Matrix()
		radius = 1
	}
	if p.ZUp {
		m = Matrix{0: 1, 6: -1, 9: 1, 15: 1}.Times(m)
	}
	return m, radius
}

// unifyTextures returns the texture whose coordinates a batch gets, because a scene's mesh has only one set.
// It removes the material's textures that need others.
func (p *Packed) unifyTextures(m *Material) Texture {
	first := cmp.Or(m.BaseColourTexture, m.EmissiveTexture, m.NormalTexture, m.MetallicRoughnessTexture,
		m.OcclusionTexture, &Texture{Transform: untransformed})
	for _, t := range m.textures() {
		if *t == nil || (*t).UVSet == first.UVSet && (*t).Transform == first.Transform {
			continue
		}
		if t == &m.EmissiveTexture {
			m.Emissive = Vec3{}
		}
		*t = nil
		const warning = "a texture is left out, because it has other coordinates than the rest of its material"
		if !slices.Contains(p.Warnings, warning) {
			p.Warnings = append(p.Warnings, warning)
		}
	}
	return *first
}

func (m *Material) textures() []**Texture {
	return []**Texture{
		&m.BaseColourTexture, &m.EmissiveTexture, &m.NormalTexture, &m.MetallicRoughnessTexture, &m.OcclusionTexture,
	}
}

// Wrap returns the way in which the material's first texture wraps.
func (m *Material) Wrap() [2]Wrap {
	for _, t := range m.textures() {
		if *t != nil {
			return (*t).Wrap
		}
	}
	return [2]Wrap{}
}

func (b *Batch) push(list List, v Vec3, w float32) {
	b.Lists[list] = append(b.Lists[list], v[0], v[1], v[2], w)
}

// reserve makes room for some parts. Growing the lists as they fill would take several times their memory.
func (b *Batch) reserve(parts []batchPart, key batchKey) {
	vertices := 0
	corners := 0
	for _, part := range parts {
		vertices += len(part.source.Positions)
		corners += len(part.source.Indices)
	}
	lists := []List{PositionList, NormalList}
	if key.coloured {
		lists = append(lists, ColourList)
	}
	if key.moves {
		lists = append(lists, RestList, JointList, WeightList, MorphList)
	}
	for _, list := range lists {
		b.Lists[list] = make([]float32, 0, list.Width()*vertices)
	}
	b.Lists[IndexList] = make([]float32, 0, corners)
}

// add appends the vertices and the indices of a part.
func (b *Batch) add(part batchPart, moves bool, mapping Texture) {
	p := part.atRest
	if moves {
		p = part.source
		for _, position := range part.atRest.Positions {
			b.push(RestList, position, 0)
		}
	}
	first := uint32(len(b.Lists[PositionList]) / 4)
	for _, index := range p.Indices {
		b.Lists[IndexList] = append(b.Lists[IndexList], float32(first+index))
	}
	for i := range p.Positions {
		uv := Vec3{0, 0, 1}
		if set := p.UVs[mapping.UVSet]; set != nil {
			uv = Vec3{set[i][0], set[i][1], 1}
		}
		b.push(PositionList, p.Positions[i], dot(mapping.Transform[0], uv))
		b.push(NormalList, p.Normals[i], 1-dot(mapping.Transform[1], uv))
	}
	for _, rgba := range p.Colours {
		if b.Material.AlphaMode == Opaque {
			rgba[3] = 1
		}
		b.push(ColourList, Vec3(rgba[:]), rgba[3])
	}
}

// addMotion adds the lists with which a shader poses the parts. A part without a skin follows one matrix.
func (b *Batch) addMotion(parts []batchPart, rig *Rig) error {
	vertices := len(b.Lists[PositionList]) / 4
	var offsets []float32
	for _, part := range parts {
		p := part.source
		first, skinned := rig.firstMatrix(part.node, p)
		for i := range p.Positions {
			joints, weights := [4]uint16{}, Vec4{1}
			if skinned {
				joints, weights = p.Joints[i], p.Weights[i]
			}
			for _, joint := range joints {
				b.Lists[JointList] = append(b.Lists[JointList], float32(first+matrixTexels*int(joint)))
			}
			b.push(WeightList, Vec3(weights[:]), weights[3])

			start := vertices + len(offsets)/4
			offsets = p.appendOffsets(offsets, i, rig.firstWeight[part.node])
			end := vertices + len(offsets)/4
			if end > MaxCorners {
				return fmt.Errorf("its morph targets hold more than the limit of %d offsets", MaxCorners/2)
			}
			b.push(MorphList, Vec3{float32(start), float32(end)}, 0)
		}
	}
	b.Lists[MorphList] = append(b.Lists[MorphList], offsets...)
	if offsets == nil {
		b.Lists[MorphList] = nil
	}
	if rig.Texels() > MaxCorners {
		return errors.New("it has too many joints and morph targets")
	}
	return nil
}

// appendOffsets appends two texels for each morph target that moves a vertex.
func (p *Primitive) appendOffsets(texels []float32, vertex, firstWeight int) []float32 {
	for t, target := range p.Targets {
		position, normal := vectorAt(target.Positions, int32(vertex)), vectorAt(target.Normals, int32(vertex))
		if position != (Vec3{}) || normal != (Vec3{}) {
			texels = append(append(texels, position[:]...), float32(firstWeight+t))
			texels = append(append(texels, normal[:]...), 0)
		}
	}
	return texels
}
