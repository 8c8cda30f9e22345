package shapes

import "math"

// Cube returns a cube from -1 to 1. Each face has a colour of its own, and shows the whole of a texture.
func Cube() (m Mesh) {
	x, y, z := vector{1, 0, 0}, vector{0, 1, 0}, vector{0, 0, 1}
	grey := white.times(0.5)
	for _, face := range []struct{ normal, alongV vector }{
		{y.times(-1), z}, {x, z}, {y, z}, {x.times(-1), z}, {z, y}, {z.times(-1), y.times(-1)},
	} {
		alongU := face.normal.cross(face.alongV)
		colour := grey
		if face.normal[2] >= 0 {
			colour = grey.plus(face.normal.times(0.5))
		}
		for _, corner := range quadCorners {
			u, v := float64(corner[0]), float64(1-corner[1])
			position := face.normal.plus(alongU.times(2*u - 1)).plus(face.alongV.times(2*v - 1))
			m.vertices = append(m.vertices, vertex{position, face.normal, colour, u, v})
		}
	}
	return m
}

// Plane returns a square with sides of 1, which faces along z.
func Plane() (m Mesh) {
	for _, corner := range quadCorners {
		u, v := float64(corner[0]), float64(corner[1])
		m.vertices = append(m.vertices, vertex{vector{u - 0.5, v - 0.5, 0}, vector{0, 0, 1}, white, u, v})
	}
	return m
}

// Sphere returns a sphere with that many segments around its axis, and rings from pole to pole.
func Sphere(radius float64, segments, rings int) (m Mesh) {
	m.revolve(segments, rings, math.Pi/2, func(t float64) profilePoint {
		sin, cos := math.Sincos(math.Pi * (t - 0.5))
		return profilePoint{radius * cos, radius * sin, cos, sin}
	})
	return m
}

// Torus returns a ring that lies flat. thickness is the radius of its tube.
func Torus(radius, thickness float64, segments, sides int) (m Mesh) {
	m.revolve(segments, sides, 0, func(t float64) profilePoint {
		sin, cos := math.Sincos(2 * math.Pi * t)
		return profilePoint{radius - thickness*sin, thickness * cos, -sin, cos}
	})
	return m
}

// Cone describes an upright cone, which may be cut off at the top. With equal radii it is a cylinder.
type Cone struct {
	BottomRadius, TopRadius, Height float64
	Segments, Rings                 int
	BottomCap, TopCap               bool
}

// Mesh returns the cone, with its middle at the origin.
func (c Cone) Mesh() (m Mesh) {
	if c.BottomCap {
		m.revolve(c.Segments, 1, 0, func(t float64) profilePoint {
			return profilePoint{t * c.BottomRadius, -c.Height / 2, 0, -1}
		})
	}
	up, out := math.Sincos(math.Atan2(c.BottomRadius-c.TopRadius, c.Height))
	m.revolve(c.Segments, c.Rings, 0, func(t float64) profilePoint {
		return profilePoint{c.BottomRadius + t*(c.TopRadius-c.BottomRadius), (t - 0.5) * c.Height, out, up}
	})
	if c.TopCap {
		m.revolve(c.Segments, 1, 0, func(t float64) profilePoint {
			return profilePoint{(1 - t) * c.TopRadius, c.Height / 2, 0, 1}
		})
	}
	return m
}

// profilePoint is a point of the outline of a surface of revolution, with its normal.
type profilePoint struct{ radius, height, normalOut, normalUp float64 }

// revolve adds the surface that an outline sweeps around the y axis. The outline is a function from 0 to 1, and rises
// on the outer side. start is the angle of the first segment, from z towards x.
func (m *Mesh) revolve(segments, rings int, start float64, outline func(t float64) profilePoint) {
	for ring := range rings {
		for segment := range segments {
			for _, corner := range quadCorners {
				p := outline(float64(ring+corner[1]) / float64(rings))
				sin, cos := math.Sincos(start + 2*math.Pi*float64(segment+corner[0])/float64(segments))
				position := vector{p.radius * sin, p.height, p.radius * cos}
				m.vertices = append(m.vertices, vertex{
					position: position,
					normal:   vector{p.normalOut * sin, p.normalUp, p.normalOut * cos},
					colour:   white,
					u:        math.Atan2(position[2], position[0])/(2*math.Pi) + 0.5,
					v:        p.height/2 + 0.5,
				})
			}
		}
	}
}
