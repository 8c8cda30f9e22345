package model

import (
	"math"
	"slices"
)

// maxSmoothedFaces is the most faces at one point that are compared with each other. Where there are more, as at the
// tip of a fine cone, each is compared only with the mean of all.
const maxSmoothedFaces = 64

// complete makes a primitive what its type promises. It gives a normal to each corner of a triangle that has none, and
// drops the vertices that are not in use. Faces that differ by less than crease degrees share their new normals.
func (p *Primitive) complete(crease float64) {
	normals := make([]Vec3, len(p.Positions))
	for i, n := range p.Normals {
		normals[i] = unit(n)
	}
	p.Normals = nil
	lacksNormal := func(vertex uint32) bool { return normals[vertex] == Vec3{} }
	var generated []Vec3
	if p.Topology == Triangles && slices.ContainsFunc(p.Indices, lacksNormal) {
		generated = p.cornerNormals(crease)
	}

	// The new vertices that stem from one old vertex form a list, with the latest first. These count from 1.
	latest := make([]uint32, len(p.Positions))
	expected := len(p.Positions)
	if generated != nil && crease == 0 {
		expected = len(p.Indices)
	}
	earlier, sources, kept := make([]uint32, 0, expected), make([]uint32, 0, expected), make([]Vec3, 0, expected)
	indices := make([]uint32, len(p.Indices))
	for i, old := range p.Indices {
		normal := normals[old]
		if generated != nil && lacksNormal(old) {
			normal = generated[i]
		}
		found := latest[old]
		for tries := 0; found != 0 && kept[found-1] != normal; tries++ {
			found = earlier[found-1]
			if tries == 8 {
				found = 0
			}
		}
		if found == 0 {
			earlier = append(earlier, latest[old])
			sources = append(sources, old)
			kept = append(kept, normal)
			found = uint32(len(kept))
			latest[old] = found
		}
		indices[i] = found - 1
	}
	*p = p.withVertices(sources)
	p.Indices = indices
	p.Normals = kept
}

// withVertices returns a primitive whose vertices are copies of those that are listed. It has no indices.
func (p *Primitive) withVertices(sources []uint32) Primitive {
	out := Primitive{
		Topology:  p.Topology,
		Material:  p.Material,
		Positions: gather(p.Positions, sources),
		Normals:   gather(p.Normals, sources),
		UVs:       [2][]Vec2{gather(p.UVs[0], sources), gather(p.UVs[1], sources)},
		Colours:   gather(p.Colours, sources),
		Joints:    gather(p.Joints, sources),
		Weights:   gather(p.Weights, sources),
	}
	for _, t := range p.Targets {
		out.Targets = append(out.Targets, MorphTarget{gather(t.Positions, sources), gather(t.Normals, sources)})
	}
	return out
}

func gather[T any](list []T, indices []uint32) []T {
	if list == nil {
		return nil
	}
	out := make([]T, len(indices))
	for i, index := range indices {
		out[i] = list[index]
	}
	return out
}

// cornerNormals returns a normal for each corner. It is the mean of the faces at the corner's point that lie within
// crease degrees of its own face, weighted by their angles there.
func (p *Primitive) cornerNormals(crease float64) []Vec3 {
	faces := make([]Vec3, len(p.Indices)/3)
	angles := make([]float32, len(p.Indices))
	for f := range faces {
		var sides [3]Vec3
		for k := range sides {
			sides[k] = unit(subtract(p.Positions[p.Indices[3*f+(k+1)%3]], p.Positions[p.Indices[3*f+k]]))
		}
		faces[f] = unit(cross(sides[0], sides[1]))
		for k := range sides {
			angles[3*f+k] = float32(math.Acos(float64(min(max(-dot(sides[k], sides[(k+2)%3]), -1), 1))))
		}
	}
	normals := make([]Vec3, len(p.Indices))
	least := float32(math.Cos(crease*math.Pi/180)) - 1e-6
	mean := func(corners []int32, own Vec3, least float32) (sum Vec3) {
		for _, other := range corners {
			if dot(own, faces[other/3]) >= least {
				sum = add(sum, scale(faces[other/3], angles[other]))
			}
		}
		return unit(sum)
	}
	for _, corners := range p.cornersByPoint() {
		whole := mean(corners, Vec3{}, -1)
		isSmooth := len(corners) <= maxSmoothedFaces && allWithin(corners, faces, least)
		for _, c := range corners {
			normal := faces[c/3]
			switch {
			case len(corners) <= maxSmoothedFaces && !isSmooth:
				normal = mean(corners, normal, least)
			case isSmooth || dot(normal, whole) >= least:
				normal = whole
			}
			if normal == (Vec3{}) {
				normal = Vec3{0, 1, 0} // The face has no area.
			}
			normals[c] = normal
		}
	}
	return normals
}

// allWithin reports whether the cosine between any two of the faces at some corners is at least least.
func allWithin(corners []int32, faces []Vec3, least float32) bool {
	for i, c := range corners {
		for _, other := range corners[i:] {
			if dot(faces[c/3], faces[other/3]) < least {
				return false
			}
		}
	}
	return true
}

// pointNumbers numbers points in the order in which they first come. Its keys are bits, which hash sooner than floats.
type pointNumbers map[[3]uint32]int32

func (n pointNumbers) of(point Vec3) (number int32, isNew bool) {
	var key [3]uint32
	for axis, x := range point {
		if x != 0 { // Both zeros have one key.
			key[axis] = math.Float32bits(x)
		}
	}
	number, known := n[key]
	if !known {
		number = int32(len(n))
		n[key] = number
	}
	return number, !known
}

// cornersByPoint returns the corners in groups that lie at one point.
func (p *Primitive) cornersByPoint() [][]int32 {
	points := make(pointNumbers, len(p.Positions))
	pointOf := make([]int32, len(p.Positions))
	for i, position := range p.Positions {
		pointOf[i], _ = points.of(position)
	}
	counts := make([]int, len(points))
	for _, vertex := range p.Indices {
		counts[pointOf[vertex]]++
	}
	groups := make([][]int32, len(points))
	room := make([]int32, len(p.Indices))
	for point, count := range counts {
		groups[point] = room[:0]
		room = room[count:]
	}
	for c, vertex := range p.Indices {
		groups[pointOf[vertex]] = append(groups[pointOf[vertex]], int32(c))
	}
	return groups
}
